"""Settings for the processes that FIEX owns: the command and its workers, never a caller's own."""

import atexit
import gc
import os

# Our arrays are small and our parallelism is by process, so numpy's thread pools would only spin.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def tune_process() -> None:
    """Call before numpy is imported."""
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    # A page makes many small objects and few cycles, so frequent collections find nothing. The older
    # generations follow closely, which bounds the garbage in a long run.
    gc.set_threshold(500_000, 1, 1)
    atexit.register(gc.freeze)  # or the exit would walk every cache, several times
