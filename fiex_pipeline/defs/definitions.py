"""The definitions that the UI, the command line and a user's own Dagster project load."""

from collections.abc import Iterable, Sequence
from os import PathLike, fspath

import dagster as dg

from fiex_pipeline.defs.assets import build_assets
from fiex_pipeline.defs.names import DefinitionNames
from fiex_pipeline.defs.pipeline import Pipeline
from fiex_pipeline.defs.sensor import build_sensor
from fiex_pipeline.model.run import Listener
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.runner.stages import STAGES

# Where FIEX is alone, plain names clash with nothing. The UI's history and switches are kept under them.
OWN_NAMES = DefinitionNames(job="all_assets", fetching_job="fetch_and_run", schedule="daily")


def build_defs(
    path: str | PathLike[str] | None = None,
    *,
    db: str | PathLike[str] | None = None,
    key_prefix: str | Sequence[str] | None = None,
) -> dg.Definitions:
    """FIEX's assets, checks, jobs, sensor and schedule, for `Definitions.merge`. It reads and writes nothing.

    `path` and `db` default as for `fiex run`. `key_prefix` goes before every asset key and every other name.
    """
    usual = Pipeline(path=None if path is None else fspath(path), db=None if db is None else fspath(db))
    return assemble(DefinitionNames.under(key_prefix), usual, Listener())


def assemble(names: DefinitionNames, usual: Pipeline, listener: Listener) -> dg.Definitions:
    assets = build_assets(names, usual, listener)

    def selection(stages: Iterable[Stage]) -> dg.AssetSelection:
        """Selecting a key would also select the checks that a user has put on it."""
        keys = dg.AssetSelection.assets(*(names.key(stage.name) for stage in stages))
        return keys.without_checks() | dg.AssetSelection.checks(*assets.check_keys)

    job = dg.define_asset_job(
        names.of(names.job),
        selection(stage for stage in STAGES if not stage.on_request),
        description="From saved pages to offers, the comparison and alerts.",
    )
    fetching = {
        "resources": {
            names.of("pipeline"): {"config": usual.model_dump(exclude_defaults=True) | {"fetch": True}}
        }
    }
    fetching_job = dg.define_asset_job(
        names.of(names.fetching_job),
        selection(STAGES),
        fetching,
        description="Fetch the `urls`, then run all.",
    )
    schedule = dg.ScheduleDefinition(
        name=names.of(names.schedule),
        job=fetching_job,
        cron_schedule="0 6 * * *",
        description="Fetch and run all at 06:00 UTC.",
    )
    return dg.Definitions(
        assets=[assets],
        jobs=[job, fetching_job],
        sensors=[build_sensor(names, usual, job)],
        schedules=[schedule],
        resources={names.of("pipeline"): usual},
    )


@dg.definitions
def defs() -> dg.Definitions:
    # There is one step, and a process of its own would only cost seconds.
    own = dg.Definitions(executor=dg.in_process_executor)
    return dg.Definitions.merge(assemble(OWN_NAMES, Pipeline(), Listener()), own)
