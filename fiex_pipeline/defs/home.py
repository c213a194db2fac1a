"""Dagster's home: the run history that `fiex run` and `fiex ui` share."""

import os
import shutil
from importlib.resources import files
from pathlib import Path

import dagster as dg
from filelock import FileLock

from fiex_pipeline.store.database import state_folder


def prepare_home(db: Path) -> Path:
    """DAGSTER_HOME if the user has set it, else a folder beside the database."""
    chosen = os.environ.get("DAGSTER_HOME")
    home = Path(chosen).expanduser().resolve() if chosen else state_folder(db) / "dagster"
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(home.with_name(f"{home.name}.lock")):
            if not home.exists():
                _create(home)
    return home


def _create(home: Path) -> None:
    """Made aside and then renamed, since a home that a killed run left half made would never open."""
    draft = home.with_name(f"{home.name}.new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    (draft / "dagster.yaml").write_bytes(files(__package__).joinpath("dagster.yaml").read_bytes())
    with dg.DagsterInstance.from_config(str(draft)):
        pass
    draft.rename(home)
