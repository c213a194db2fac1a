"""A pool of fresh Python processes, each fed through its own pipe by its own thread.

The standard pool does not fit. Forking is unsafe beside Dagster's and DuckDB's threads, spawning
runs the caller's script again, and one dead worker breaks the tasks of all the others.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar, cast

from fiex_pipeline.parallel.executors import Executor, WorkerDiedError
from fiex_pipeline.parallel.tuning import ONE_THREAD
from fiex_pipeline.parallel.worker import receive, send

P = ParamSpec("P")
R = TypeVar("R")


class ProcessPool(Executor):
    """Starts a process only when a task needs one, and replaces any that dies."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="fiex-pool")
        self._process_of_thread: dict[int, _Process] = {}
        self._lock = threading.Lock()
        self._abandoned = False

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        return self._threads.submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """With `cancel_futures`, running tasks are abandoned too, so Ctrl-C takes effect at once."""
        self._threads.shutdown(wait=not cancel_futures, cancel_futures=cancel_futures)
        with self._lock:
            self._abandoned = True
            processes = list(self._process_of_thread.values())
        for process in processes:
            process.stop()
        self._threads.shutdown()

    def _run(self, task: Callable[[], R]) -> R:
        thread = threading.get_ident()
        with self._lock:
            if self._abandoned:
                raise WorkerDiedError("the pool was shut down")
            process = self._process_of_thread.get(thread)
            if process is None or process.has_ended():
                process = self._process_of_thread[thread] = _Process()
        return process.run(task)


def run_apart(task: Callable[[], R]) -> R:
    """In a process that ends with the task."""
    process = _Process()
    try:
        return process.run(task)
    finally:
        process.stop()


class _Process:
    def __init__(self) -> None:
        import_path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)  # noqa: PTH100
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", "from fiex_pipeline.parallel.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**ONE_THREAD, **os.environ, "PYTHONPATH": import_path},
        )

    def run(self, task: Callable[[], R]) -> R:
        assert self._popen.stdin and self._popen.stdout
        request = pickle.dumps(task, pickle.HIGHEST_PROTOCOL)
        try:
            send(self._popen.stdin, request)
            reply = receive(self._popen.stdout)
        except (OSError, EOFError):
            self.stop()
            raise WorkerDiedError(
                f"a worker process died (status {self._popen.returncode}). Fewer workers need less memory"
            ) from None
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return cast(R, result)

    def has_ended(self) -> bool:
        return self._popen.poll() is not None

    def stop(self) -> None:
        self._popen.kill()
        self._popen.wait()
        for pipe in filter(None, (self._popen.stdin, self._popen.stdout)):
            with suppress(OSError):
                pipe.close()
