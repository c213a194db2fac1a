import itertools
import os
import subprocess
import sys
import time

import psutil
import pytest

from fiex_pipeline.parallel import Shared, WorkerDiedError, map_ordered, open_executor, usable_cores
from fiex_plugins.errors import FiexError
from tests.parallel import tasks


@pytest.fixture(scope="module")
def pool():
    with open_executor(2) as executor:
        yield executor


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_results_come_in_order_and_lazily(pool):
    numbers = itertools.count()
    squares = map_ordered(pool, tasks.slow_square, numbers)
    assert list(itertools.islice(squares, 10)) == [number**2 for number in range(10)]
    assert next(numbers) < 20


def test_all_cores_by_default_and_no_process_for_one_worker_or_one_item(pool):
    with open_executor() as default, open_executor(1) as single:
        assert default.workers == usable_cores()
        assert set(map_ordered(single, tasks.process_id, range(2))) == {os.getpid()}
    assert set(map_ordered(pool, tasks.process_id, range(1))) == {os.getpid()}
    assert len(set(map_ordered(pool, tasks.process_id, range(4))) - {os.getpid()}) == 2


@pytest.mark.parametrize(("quota", "cores"), [("150000 100000", 2), ("max 100000", 64)])
def test_a_containers_quota_limits_the_cores(tmp_path, monkeypatch, quota, cores):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr("fiex_pipeline.parallel.mapping.CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    assert usable_cores() == cores


def test_a_dead_workers_task_is_run_again(pool, tmp_path):
    assert list(map_ordered(pool, tasks.die_once, [tmp_path / name for name in "abc"])) == list("abc")


def test_a_task_that_always_kills_its_worker_ends_in_a_clear_error(pool):
    with pytest.raises(WorkerDiedError, match="a worker process died"):
        list(map_ordered(pool, tasks.die, range(2)))


def test_a_tasks_error_comes_back_as_itself(pool):
    with pytest.raises(FiexError, match="not 0"):
        list(map_ordered(pool, tasks.refuse, range(2)))


def test_a_shared_value_is_unpickled_once_a_worker(pool):
    seen = set(map_ordered(pool, tasks.identity_of_value, [Shared({"a": 1})] * 20))
    assert len(seen) == len({pid for pid, _ in seen})


@pytest.mark.parametrize("signal", [9, 2], ids=["kill -9", "ctrl-c"])
def test_busy_workers_end_with_their_parent(tmp_path, pytestconfig, signal):
    script = (  # with no `if __name__` guard, as users write them
        "import pathlib, signal; from fiex_pipeline.parallel import *; from tests.parallel import tasks\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "with open_executor(2) as pool:\n"
        f"    list(map_ordered(pool, tasks.announce_and_hang, [pathlib.Path({str(tmp_path)!r})] * 4))"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=pytestconfig.rootpath) as parent:
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
            parent.send_signal(signal)
            parent.wait(30)
        finally:
            parent.kill()
    wait_until(lambda: all(is_gone(int(file.name)) for file in tmp_path.iterdir()))
