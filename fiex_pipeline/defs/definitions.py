"""The definitions that the UI, the command line and the tests all load."""

from typing import Any

import dagster as dg

from fiex_pipeline.defs.assets import ASSETS
from fiex_pipeline.defs.automation import all_assets, changed_pages, daily
from fiex_pipeline.defs.pipeline import Pipeline
from fiex_pipeline.model.run import Listener


def build_defs(listener: Listener | None = None, **settings: Any) -> dg.Definitions:
    """`settings` are the fields of `Pipeline`. A run's config may override them."""
    return dg.Definitions(
        assets=ASSETS,
        jobs=[all_assets],
        sensors=[changed_pages],
        schedules=[daily],
        resources={"pipeline": Pipeline(listener=listener or Listener(), **settings)},
        # The steps share one draft, and a process a step would cost seconds each.
        executor=dg.in_process_executor,
    )


@dg.definitions
def defs() -> dg.Definitions:
    return build_defs()
