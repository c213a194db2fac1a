"""Run tasks on a Dask cluster, whose workers need FIEX but none of our files."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from typing import Any, ParamSpec, TypeVar, cast
from uuid import uuid4

from fiex_pipeline.parallel.executors import Executor, WorkerDiedError
from fiex_plugins.errors import FiexError

P = ParamSpec("P")
R = TypeVar("R")

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 60  # how long the cluster may be without any worker
POLL_SECONDS = 5


class ClusterExecutor(Executor):
    """Dask moves a dead worker's tasks to the others. This adds clear errors where it would wait for ever."""

    shares_disk = False

    def __init__(self, address: str) -> None:
        self._address = address
        self._client = _connect(address)
        try:
            self._wait_for_a_worker()
            self._check_versions()
            self.workers = sum(self._client.nthreads().values())
        except BaseException:
            self._client.close()
            raise
        self._waiters = ThreadPoolExecutor(2 * self.workers, thread_name_prefix="fiex-cluster")

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        return self._waiters.submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._waiters.shutdown(wait=not cancel_futures, cancel_futures=cancel_futures)
        self._client.close()
        self._waiters.shutdown()

    def _run(self, task: Callable[[], R]) -> R:
        from distributed import KilledWorker

        self._check_connection()
        future = self._client.submit(task, key=f"fiex-{uuid4().hex}")
        while True:
            try:
                return cast(R, future.result(timeout=POLL_SECONDS))
            except TimeoutError:
                if future.status == "error":
                    raise
                self._wait_for_a_worker()
            except KilledWorker:
                raise WorkerDiedError(f"{self._address}: one task killed several workers in a row") from None
            except CancelledError:
                raise self._lost() from None

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise self._lost()

    def _lost(self) -> FiexError:
        return FiexError(f"{self._address}: the connection to the Dask scheduler was lost")

    def _wait_for_a_worker(self) -> None:
        self._check_connection()
        try:
            self._client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise FiexError(
                f"{self._address}: the cluster has no workers. Start one: dask worker {self._address}"
            ) from None
        except OSError:
            raise self._lost() from None

    def _check_versions(self) -> None:
        ours = version("fiex")
        for worker, theirs in self._client.run(version, "fiex", on_error="return").items():
            if theirs != ours and not isinstance(theirs, OSError):  # an OSError: that worker has just died
                found = f"has FIEX {theirs}" if isinstance(theirs, str) else "does not have FIEX"
                raise FiexError(f"the Dask worker at {worker} {found}. Install FIEX {ours} there")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise FiexError("--scheduler needs the dask extra: pip install 'fiex[dask]'") from None
    try:
        get_address_host_port(address)  # a client given a bad address hangs as it closes
    except (ValueError, NotImplementedError):
        raise FiexError(f"{address}: not a scheduler's address, which looks like tcp://HOST:8786") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise FiexError(f"{address}: cannot reach a Dask scheduler there ({error})") from None
