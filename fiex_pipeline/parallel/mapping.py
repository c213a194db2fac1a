"""Choose an executor, and stream work through it."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from fiex_pipeline.parallel.executors import Executor, InlineExecutor, WorkerDiedError
from fiex_plugins.errors import FiexError

T = TypeVar("T")
R = TypeVar("R")

TASKS_AHEAD = 4  # for each worker: enough that one slow task leaves the others busy
ATTEMPTS = 3
CGROUP = Path("/sys/fs/cgroup")
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))  # versions 2 and 1


def usable_cores() -> int:
    """The cores that this process may run on. A container sees all of its host's, so its quota counts."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # no such file, or a quota of "max"
            quota, period = (int(word) for file in files for word in (CGROUP / file).read_text().split())
            if quota > 0:
                cores = min(cores, math.ceil(quota / period))
    return cores


@contextmanager
def open_executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[Executor]:
    """A Dask cluster if `scheduler` names one; else `workers` local processes, by default one a core."""
    executor = _make_executor(usable_cores() if workers is None else workers, scheduler)
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


def _make_executor(workers: int, scheduler: str | None) -> Executor:
    if scheduler:
        from fiex_pipeline.parallel.cluster import ClusterExecutor

        return ClusterExecutor(scheduler)
    if workers < 1:
        raise FiexError(f"workers must be 1 or more, not {workers}")
    if workers == 1:
        return InlineExecutor()
    from fiex_pipeline.parallel.pool import ProcessPool

    return ProcessPool(workers)


def map_ordered(executor: Executor, fn: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Lazily yield `fn(item)` for each item, in order, with only a few tasks in flight.

    A task whose worker dies is run again, so `fn` must be free of side effects.
    """
    items = iter(items)
    first = list(islice(items, 2))
    if executor.shares_disk and (executor.workers == 1 or len(first) < 2):
        yield from map(fn, chain(first, items))  # nothing to share out, so no process is started
        return
    in_flight: deque[tuple[T, Future[R]]] = deque()
    for item in chain(first, items):
        in_flight.append((item, executor.submit(fn, item)))
        if len(in_flight) >= TASKS_AHEAD * executor.workers:
            yield _result(executor, fn, *in_flight.popleft())
    while in_flight:
        yield _result(executor, fn, *in_flight.popleft())


def _result(executor: Executor, fn: Callable[[T], R], item: T, future: Future[R]) -> R:
    for _ in range(ATTEMPTS - 1):
        try:
            return future.result()
        except WorkerDiedError:
            future = executor.submit(fn, item)
    return future.result()
