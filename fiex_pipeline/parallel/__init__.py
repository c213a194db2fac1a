"""Where work runs: in this process, in a pool of processes, or on a Dask cluster."""

from fiex_pipeline.parallel.executors import Executor, WorkerDiedError
from fiex_pipeline.parallel.mapping import map_ordered, open_executor, usable_cores
from fiex_pipeline.parallel.shared import Shared

__all__ = ["Executor", "Shared", "WorkerDiedError", "map_ordered", "open_executor", "usable_cores"]
