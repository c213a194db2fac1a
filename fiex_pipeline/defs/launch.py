"""Materialise the assets in this process: `fiex run`."""

import os
import sqlite3
from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import dagster as dg
from sqlalchemy.exc import SQLAlchemyError

from fiex_pipeline.api.functions import check_method, check_variants, log_warning
from fiex_pipeline.defs.definitions import OWN_NAMES, assemble
from fiex_pipeline.defs.home import close_killed_runs, open_home, process_tags
from fiex_pipeline.defs.pipeline import Pipeline
from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.run import DEFAULT_DB, Listener, RunSummary, default_path
from fiex_pipeline.model.source import Variants
from fiex_pipeline.sources.scan import scan
from fiex_plugins.errors import FiexError

AnyPath = str | PathLike[str]

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def run(
    path: AnyPath | None = None,
    *more_paths: AnyPath,
    db: AnyPath = DEFAULT_DB,
    pack: AnyPath | None = None,
    method: Method = "auto",
    variants: Variants | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    gold: AnyPath | None = None,
    strict: bool = False,
    reextract: bool = False,
    fetch: bool = False,
) -> RunSummary:
    """Bring the database up to date with the pages under the paths, as `fiex run` does.

    Raises FiexError if nothing could be done, or if `strict` meets a bad page, a failed check or a fault.
    It does so too, once the rest is published, for a bad `fiex.yaml` or a store that `fetch` failed on.
    """
    check_method(method)
    check_variants(variants)
    listener = Listener(log_warning)
    paths = [*([] if path is None else [path]), *more_paths]
    return launch(
        listener,
        paths,
        db,
        pack,
        gold,
        method=method,
        variants=variants,
        workers=workers,
        scheduler=scheduler,
        strict=strict,
        reextract=reextract,
        fetch=fetch,
    )


def launch(
    listener: Listener,
    paths: Sequence[AnyPath],
    db: AnyPath,
    pack: AnyPath | None,
    gold: AnyPath | None,
    keeps_choices: bool = False,
    **settings: Any,
) -> RunSummary:
    """`settings` are the other fields of `Pipeline`.

    With `keeps_choices`, each collection keeps the pack and the variants that it was last run with.
    """
    first, *others = paths or [default_path()]
    for path in (first, *others):
        if not os.path.lexists(path):  # before anything is created on disk
            scan([Path(path)])
    settings |= {
        "path": fspath(first),
        "more_paths": [fspath(path) for path in others],
        "db": fspath(db),
        "gold": gold and fspath(gold),
    }
    if not keeps_choices:
        settings |= {"pack": fspath(pack or ""), "variants": settings.get("variants") or "settings"}
    pipeline = Pipeline(**settings)
    name = OWN_NAMES.fetching_job if pipeline.fetch else OWN_NAMES.job
    job = assemble(OWN_NAMES, pipeline, listener).resolve_job_def(name)
    try:
        with _open_history(Path(db), listener) as instance:
            close_killed_runs(instance)
            job.execute_in_process(_QUIET, instance, tags=process_tags())
    except dg.Failure as failure:
        if isinstance(failure.__cause__, FiexError):
            raise failure.__cause__ from None
        raise
    except dg.DagsterExecutionInterruptedError:
        raise KeyboardInterrupt from None
    except (SQLAlchemyError, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0]
        raise FiexError(f"the run stopped, as its history could not be written: {cause}") from error
    assert listener.summary is not None
    return listener.summary


def _open_history(db: Path, listener: Listener) -> dg.DagsterInstance:
    """The offers matter more than the record of the run."""
    try:
        return open_home(db)
    except Exception as error:
        cause = str(error).partition("\n")[0]
        listener.warn(f"this run will not be in the UI's history, which could not be opened: {cause}")
        return dg.DagsterInstance.ephemeral()
