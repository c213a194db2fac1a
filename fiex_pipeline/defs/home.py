"""Dagster's home: the run history that `fiex run` and `fiex ui` share."""

import os
import shutil
import socket
from importlib.resources import files
from pathlib import Path

import dagster as dg
from filelock import FileLock

from fiex_pipeline.formats.files import replacing
from fiex_pipeline.store.database import state_folder

_HOST_TAG, _PID_TAG = "fiex/host", "fiex/pid"


def prepare_home(db: Path) -> Path:
    """DAGSTER_HOME if the user has set it, else a folder beside the database."""
    chosen = os.environ.get("DAGSTER_HOME")
    home = Path(chosen).expanduser().resolve() if chosen else state_folder(db) / "dagster"
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(home.with_name(f"{home.name}.lock")):
            if not home.exists():
                _create(home)
    if not chosen and (settings := home / "dagster.yaml").read_bytes() != _settings():
        with replacing(settings) as draft:  # an earlier release wrote it
            draft.write_bytes(_settings())
    return home


def open_home(db: Path) -> dg.DagsterInstance:
    """For one run in this process. A user's own DAGSTER_HOME may name any storage, so it is left alone."""
    home = prepare_home(db)
    if os.environ.get("DAGSTER_HOME"):
        return dg.DagsterInstance.from_config(str(home))
    event_log = {
        "module": "fiex_pipeline.defs.event_log",
        "class": "ConnectedEventLog",
        "config": {"base_dir": str(home / "history" / "runs")},
    }
    return dg.DagsterInstance.local_temp(str(home), overrides={"event_log_storage": event_log})


def _settings() -> bytes:
    return files(__package__).joinpath("dagster.yaml").read_bytes()


def process_tags() -> dict[str, str]:
    """Tags for a run in this process."""
    return {_HOST_TAG: socket.gethostname(), _PID_TAG: str(os.getpid())}


def close_killed_runs(instance: dg.DagsterInstance) -> None:
    """A run whose process was killed would show as running for ever."""
    unfinished = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTED]
    for run in instance.get_runs(dg.RunsFilter(statuses=unfinished, tags={_HOST_TAG: socket.gethostname()})):
        if not is_alive(int(run.tags[_PID_TAG])):
            instance.report_run_failed(run, "The run's process was killed.")


def is_alive(pid: int) -> bool:
    if os.name != "posix":  # signal 0 is Ctrl-C there
        return True
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def _create(home: Path) -> None:
    """Made aside and then renamed, since a home that a killed run left half made would never open."""
    draft = home.with_name(f"{home.name}.new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    (draft / "dagster.yaml").write_bytes(_settings())
    with dg.DagsterInstance.from_config(str(draft)):
        pass
    draft.rename(home)
