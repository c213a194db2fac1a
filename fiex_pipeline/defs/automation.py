"""Runs that start by themselves: when pages change, and once a day."""

import json

import dagster as dg

from fiex_pipeline.build.ingest import pending_changes
from fiex_pipeline.defs.pipeline import Pipeline
from fiex_plugins.errors import FiexError

SENSOR_SECONDS = 30

all_assets = dg.define_asset_job("all_assets", description="From saved pages to offers and their metrics.")

daily = dg.ScheduleDefinition(
    name="daily", job=all_assets, cron_schedule="0 6 * * *", description="Run everything at 06:00 UTC."
)


@dg.sensor(
    job=all_assets, minimum_interval_seconds=SENSOR_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING
)
def changed_pages(context: dg.SensorEvaluationContext, pipeline: Pipeline) -> dg.RunRequest | dg.SkipReason:
    """Runs each collection whose pages changed, once they stay the same from one look to the next."""
    try:
        changes = pending_changes(pipeline.db_path(), pipeline.pages_path())
    except FiexError as error:
        return dg.SkipReason(str(error))
    cursor = json.loads(context.cursor or '{"seen": {}, "requested": {}}')
    settled = {name: change for name, change in changes.items() if cursor["seen"].get(name) == change}
    # A change is asked for once, so a run that fails is not repeated for ever.
    due = sorted(name for name, change in settled.items() if cursor["requested"].get(name) != change)
    context.update_cursor(json.dumps({"seen": changes, "requested": settled}))
    if not due:
        is_busy = len(settled) < len(changes)
        return dg.SkipReason(
            "Pages have changed, and may still be being written." if is_busy else "Nothing is new."
        )
    config = {"path": str(pipeline.pages_path()), "db": str(pipeline.db_path()), "collections": due}
    return dg.RunRequest(run_config={"resources": {"pipeline": {"config": config}}})
