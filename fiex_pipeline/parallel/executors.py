"""What all executors have in common, and the one that needs no other process."""

import concurrent.futures
from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

from fiex_plugins.errors import FiexError

P = ParamSpec("P")
R = TypeVar("R")


class WorkerDiedError(FiexError):
    """The process that had a task ended without an answer."""


class Executor(concurrent.futures.Executor):
    """A standard executor that also tells how many workers it has, and whether they see our files."""

    workers: int = 1
    shares_disk: bool = True


class InlineExecutor(Executor):
    """Runs each task at once, in the caller's thread."""

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        future: Future[R] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future
