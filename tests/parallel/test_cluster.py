import os
import socket
import sys

import pytest

from fiex_pipeline.parallel import cluster, map_ordered, open_executor
from fiex_plugins.errors import FiexError
from tests.parallel import tasks

distributed = pytest.importorskip("distributed")


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def test_work_runs_in_order_on_the_cluster_and_survives_a_dead_worker(tmp_path):
    (tmp_path / "a").touch()
    with local_cluster(2) as dask, open_executor(scheduler=dask.scheduler_address) as executor:
        assert (executor.workers, executor.shares_disk) == (2, False)
        assert os.getpid() not in map_ordered(executor, tasks.process_id, range(1))
        assert list(map_ordered(executor, tasks.slow_square, range(20))) == [n * n for n in range(20)]
        assert list(map_ordered(executor, tasks.die_once, [tmp_path / "a", tmp_path / "b"])) == ["a", "b"]
        with pytest.raises(FiexError, match="not 0"):
            list(map_ordered(executor, tasks.refuse, range(2)))


def test_a_scheduler_that_goes_away_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with local_cluster(1) as dask, open_executor(scheduler=dask.scheduler_address) as executor:
        dask.close()
        with pytest.raises(FiexError, match="connection to the Dask scheduler was lost"):
            list(map_ordered(executor, tasks.slow_square, range(2)))


def test_a_cluster_with_no_workers_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_WAIT_SECONDS", 0.2)
    with local_cluster(0) as dask, pytest.raises(FiexError, match="has no workers"):
        cluster.ClusterExecutor(dask.scheduler_address)


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held but not listening, so nobody else can be there
        with pytest.raises(FiexError, match="not a scheduler's address"):
            cluster.ClusterExecutor(f"http://127.0.0.1:{ours.getsockname()[1]}")
        with pytest.raises(FiexError, match="cannot reach a Dask scheduler"):
            cluster.ClusterExecutor(f"tcp://127.0.0.1:{ours.getsockname()[1]}")


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(FiexError, match="the dask extra"):
        cluster.ClusterExecutor("never used")
