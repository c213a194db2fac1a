"""The example stores, and the `fiex` command as a user runs it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb

from tests.forking import can_fork, run_forked

ROOT = Path(__file__).resolve().parents[1]
PAGES = ROOT / "examples" / "pages"
GOLD = ROOT / "examples" / "gold.jsonl"


def fiex(*arguments, status=0, cwd=".", env=None, input="", **options):
    """The command, in a process of its own. `options` are for `subprocess.run`."""
    arguments, env = list(map(str, arguments)), dict(os.environ if env is None else env)
    if can_fork(env) and not options:
        done = run_forked(arguments, cwd, env, input)
    else:
        command = [sys.executable, "-m", "fiex_pipeline", *arguments]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", cwd=cwd, env=env, input=input, **options
        )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def query(db, sql):
    with duckdb.connect(db, read_only=True) as connection:
        return connection.execute(sql).fetchall()


def changed_copy(db, folder, sql):
    """A copy of the database, for a state that would take long to reach through pages."""
    copy = shutil.copy(db, folder / "changed.duckdb")
    with duckdb.connect(copy) as connection:
        connection.execute(sql)
    return copy
