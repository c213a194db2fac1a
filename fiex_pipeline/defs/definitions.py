"""The definitions that the UI, the command line and the tests all load."""

import os
from typing import Any

import dagster as dg

from fiex_pipeline.defs.assets import ASSETS
from fiex_pipeline.defs.automation import all_assets, changed_pages, daily
from fiex_pipeline.defs.pipeline import Pipeline
from fiex_pipeline.store.request import DEFAULT_DB, Listener, default_path

PATH_VARIABLE = "FIEX_PATH"
DB_VARIABLE = "FIEX_DB"


def build_defs(listener: Listener | None = None, log_level: str = "INFO", **settings: Any) -> dg.Definitions:
    """`settings` are the fields of `Pipeline`. A run's config may override them."""
    return dg.Definitions(
        assets=ASSETS,
        jobs=[all_assets],
        sensors=[changed_pages],
        schedules=[daily],
        resources={"pipeline": Pipeline(listener=listener or Listener(), **settings)},
        # The steps share one draft, and a process a step would cost seconds each.
        executor=dg.in_process_executor,
        loggers={"console": dg.colored_console_logger.configured({"log_level": log_level})},
    )


@dg.definitions
def defs() -> dg.Definitions:
    return build_defs(
        path=os.environ.get(PATH_VARIABLE) or str(default_path()),
        db=os.environ.get(DB_VARIABLE) or str(DEFAULT_DB),
    )
