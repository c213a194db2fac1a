"""The example stores, and the `fiex` command as a user runs it."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parents[1]
PAGES = ROOT / "examples" / "pages"
GOLD = ROOT / "examples" / "gold.jsonl"


def fiex(*arguments, status=0, **options):
    command = [sys.executable, "-m", "fiex_pipeline", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == status, done.stderr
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
