"""What goes wrong around `fiex run`, with real processes."""

import random
import resource
import signal
import sys
import time
from contextlib import contextmanager
from subprocess import PIPE

import dagster as dg
import duckdb
import psutil
import pytest

from fiex_pipeline.defs.home import prepare_home
from fiex_pipeline.store.draft import Draft
from tests.examples import fiex
from tests.processes import FIEX, children, started, wait_until
from tests.shop import ACER, FIRST, SECOND

PAGES = 12
BEFORE, AFTER = (1, 5, 5), (1 + PAGES, 5 + 10 * PAGES, 5 + 10 * PAGES)
CLIENT = """
import sys, duckdb
connection = duckdb.connect("fiex.duckdb", read_only=sys.argv[1] == "read")
for query in sys.stdin:
    print(connection.execute(query).fetchall(), flush=True)
"""


@pytest.fixture
def changed(shop):
    """A published database, and pages that it has not seen."""
    shop.save("old/1.html", FIRST)
    shop.run()
    for number in range(PAGES):
        shop.save(f"new/{number}.html", [ACER.at(100 + number), *FIRST[1:], *SECOND])
    return shop


def state(shop):
    return tuple(map(shop.count, ["raw_pages", "offers", "price_history"]))


@contextmanager
def client(mode):
    """Another program with the database open. Yields its process and a function that queries."""
    with started([sys.executable, "-c", CLIENT, mode], stdin=PIPE, stdout=PIPE) as process:

        def ask(query):
            print(query, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        assert ask("SELECT 1") == "[(1,)]"
        yield process, ask


def draft_file(shop):
    return shop.folder / ".fiex/fiex.duckdb/draft/draft.duckdb"


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_kill_9_at_random_moments_leaves_the_database_whole_and_the_next_run_completes(changed):
    def stamp():
        try:
            return draft_file(changed).stat().st_mtime_ns
        except FileNotFoundError:
            return None

    moments = random.Random(7)
    for limit in (0.1, 1, 2, 4):
        left_over = stamp()
        with started([*FIEX, "run", "--workers", 2], stdout=PIPE) as run:
            wait_until(
                lambda old=left_over: stamp() not in (None, old) or run.poll() is not None, pause=0.005
            )
            time.sleep(moments.uniform(limit / 2, limit))
            workers = children(run)
            run.kill()
        assert state(changed) in (BEFORE, AFTER)
        wait_until(lambda workers=workers: all(map(has_ended, workers)))
    fiex("run")
    assert state(changed) == AFTER
    assert not draft_file(changed).exists()
    with dg.DagsterInstance.from_config(str(prepare_home(changed.db))) as instance:
        assert all(run.is_finished for run in instance.get_runs())


def test_ctrl_c_stops_without_a_traceback(changed):
    with started([*FIEX, "run", "--workers", 2], stderr=PIPE) as run:
        wait_until(draft_file(changed).exists, pause=0.005)
        run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.stderr.read()
        assert run.wait() == 130
    assert state(changed) == BEFORE
    assert not draft_file(changed).exists()


def test_two_runs_at_once_both_finish_and_neither_loses_the_others_work(changed):
    changed.save("old/2.html", SECOND)
    runs = [started([*FIEX, "run", f"pages/{name}"], stderr=PIPE) for name in ("old", "new")]
    with runs[0] as first, runs[1] as second:
        with Draft(changed.db, print):  # so that both are sure to want the file at the same moment
            assert all("waiting for another run" in run.stderr.readline() for run in (first, second))
        assert (first.wait(), second.wait()) == (0, 0)
    assert changed.count("offers") == AFTER[1] + 5


def test_an_open_reader_blocks_nothing_and_keeps_its_view(changed):
    with client("read") as (_, ask):
        fiex("run")
        assert ask("SELECT count(*) FROM offers") == "[(5,)]"
    assert state(changed) == AFTER


def test_an_open_writer_is_named_and_its_table_survives_its_crash_and_the_next_run(changed, monkeypatch):
    monkeypatch.setenv("FIEX_WRITER_WAIT", "0.5")
    with client("write") as (writer, ask):
        ask("CREATE TABLE watched AS SELECT 'TV' AS title")
        message = fiex("run", status=1).stderr
        assert "is open for writing in" in message
        assert f"PID {writer.pid}" in message
    log = changed.folder / "fiex.duckdb.wal"
    assert log.exists()
    fiex("run")
    assert not log.exists()
    assert (state(changed), changed.column("FROM watched")) == (AFTER, ["TV"])


def test_no_writer_gets_in_while_a_run_has_its_copy(changed):
    with Draft(changed.db, print) as draft:
        draft.writer.execute("CREATE TABLE added (x INTEGER)")
        with started([sys.executable, "-c", CLIENT, "write"], stdin=PIPE, stderr=PIPE) as writer:
            assert "Conflicting lock" in writer.communicate("")[1]


def test_the_log_of_a_deleted_database_never_meets_the_new_one(changed):
    with client("write") as (_, ask):
        ask("DELETE FROM labelled_records")
    changed.db.unlink()
    changed.run()
    with duckdb.connect(changed.db) as connection:
        assert connection.execute("SELECT count(*) FROM offers").fetchall() == [(AFTER[1],)]


@pytest.mark.parametrize("room", [0.5, 1.01], ids=["copying", "writing"])
def test_a_full_disk_loses_nothing(changed, room):
    limit = int(changed.db.stat().st_size * room)
    before = changed.db.read_bytes()
    done = fiex("run", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert "could not be written, and is as it was before" in done.stderr
    assert changed.db.read_bytes() == before
    assert not draft_file(changed).exists()
    changed.run()
    assert state(changed) == AFTER


def test_a_dead_worker_loses_nothing(changed):
    with started([*FIEX, "run", "--workers", 2]) as run:
        wait_until(draft_file(changed).exists, pause=0.005)
        wait_until(lambda: children(run), pause=0.005)[0].kill()
        assert run.wait() == 0
    assert (state(changed), changed.count("page_errors")) == (AFTER, 0)


def test_a_wrong_or_emptied_path_wipes_nothing(changed):
    assert "pagez: no such file or folder" in fiex("run", "pagez", status=1).stderr
    (changed.pages / "old/1.html").unlink()
    assert "no saved pages there" in fiex("run", "pages/old", status=1).stderr
    assert state(changed) == BEFORE
