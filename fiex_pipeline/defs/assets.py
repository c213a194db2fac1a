"""The stages as assets. They are one step, which publishes first and reports afterwards.

So any executor can run them, an asset downstream starts only once the database is in place, and the UI never
shows what the database lacks.
"""

from collections.abc import Iterator

import dagster as dg

from fiex_pipeline.defs.checks import OF_EVERY_RUN, as_evaluation, check_results, check_specs
from fiex_pipeline.defs.metadata import materialised, not_fetched, staleness
from fiex_pipeline.defs.names import DefinitionNames
from fiex_pipeline.defs.pipeline import Pipeline
from fiex_pipeline.defs.serve import ending_with_the_ui
from fiex_pipeline.model.run import Listener, StrictError
from fiex_pipeline.runner.run import RunOutcome, run_stages
from fiex_pipeline.runner.stages import STAGES
from fiex_pipeline.runner.stages.fetched_pages import FETCHED_PAGES
from fiex_plugins.errors import FiexError

Result = dg.MaterializeResult[None] | dg.AssetCheckResult | dg.AssetCheckEvaluation | dg.AssetObservation


def build_assets(names: DefinitionNames, usual: Pipeline, listener: Listener) -> dg.AssetsDefinition:
    specs = [
        dg.AssetSpec(
            names.key(stage.name),
            deps=[names.key(each.name) for each in stage.inputs],
            description=stage.description,
            group_name=names.of("fiex"),
            kinds={"file" if stage is FETCHED_PAGES else "duckdb"},
            skippable=True,
        )
        for stage in STAGES
    ]

    @dg.multi_asset(
        name=names.of("fiex_stages"),
        specs=specs,
        check_specs=check_specs(names),
        can_subset=True,
        required_resource_keys={names.of("pipeline")},
    )
    def stages(context: dg.AssetExecutionContext) -> Iterator[Result]:
        def warn(text: str) -> None:
            context.log.warning(text)
            listener.warn(text)

        def tell(text: str) -> None:
            context.log.info(text)
            listener.tell(text)

        pipeline: Pipeline = getattr(context.resources, names.of("pipeline"))
        selected = {stage.name for stage in STAGES if names.key(stage.name) in context.selected_asset_keys}
        # "Materialize all" is no request to connect to the stores.
        skips_fetch = not pipeline.fetch and len(selected) == len(STAGES)
        if pipeline.fetch:
            selected.add(FETCHED_PAGES.name)
        elif skips_fetch:
            selected.remove(FETCHED_PAGES.name)
        db, request = pipeline.database(usual), pipeline.request(usual)
        try:
            with ending_with_the_ui():
                outcome = run_stages(
                    db, request, Listener(warn, listener.progress, tell=tell), selected, describe_tables=True
                )
        except Exception as error:
            if skips_fetch:
                yield from _report_no_fetch(context, names)
            if isinstance(error, FiexError):
                raise dg.Failure(str(error), allow_retries=False) from error
            raise
        listener.summary = outcome.summary
        failure = outcome.failure
        if not failure and pipeline.strict and _fails_strict(outcome):
            failure = StrictError(outcome.summary)
        if failure and (skips_fetch or _had_nothing_to_fetch(outcome)):
            yield from _report_no_fetch(context, names)
        yield from _report(context, names, outcome, pipeline.strict)
        if failure:
            raise dg.Failure(str(failure), allow_retries=False) from failure

    return stages


def _report_no_fetch(context: dg.AssetExecutionContext, names: DefinitionNames) -> Iterator[Result]:
    """Dagster blames a failed run on each selected asset that was not reported, and would run it again."""
    if (key := names.key(FETCHED_PAGES.name)) in context.selected_asset_keys:
        yield not_fetched(key, names.of(names.fetching_job))


def _report(
    context: dg.AssetExecutionContext, names: DefinitionNames, outcome: RunOutcome, strict: bool
) -> Iterator[Result]:
    context.log.info(f"Published {outcome.summary.db}" if outcome.changed else "Nothing had changed")
    for stage in _succeeded(outcome):
        if names.key(stage) in context.selected_asset_keys:
            yield materialised(names.key(stage), stage, outcome)
    # These are yielded, because Dagster drops the events that a failing step has only logged.
    for stage, snapshots in outcome.stale.items():
        context.log.warning(f"{stage} is out of date. The table stale_stages says where")
        yield dg.AssetObservation(names.key(stage), "Out of date", staleness(snapshots))
    for key, result in check_results(names, outcome, strict).items():
        if key in context.selected_asset_check_keys:
            yield result
        elif key.name in OF_EVERY_RUN:
            yield as_evaluation(result)


def _succeeded(outcome: RunOutcome) -> list[str]:
    """Not the stages that failed, nor those that a failure has left out of date."""
    failed = [stage for stage in STAGES if stage.name in outcome.failures]
    held_back = {stage.name for stage in STAGES if any(map(stage.follows, failed))} & outcome.stale.keys()
    skipped = {FETCHED_PAGES.name} if _had_nothing_to_fetch(outcome) else set()
    return [name for name in outcome.tables if name not in {*outcome.failures, *held_back, *skipped}]


def _had_nothing_to_fetch(outcome: RunOutcome) -> bool:
    return outcome.redone.get(FETCHED_PAGES.name) == 0 and FETCHED_PAGES.name not in outcome.failures


def _fails_strict(outcome: RunOutcome) -> bool:
    """Without `metrics`, the failed checks would be those of an earlier run."""
    summary = outcome.summary
    return bool(
        summary.faults or ("metrics" in outcome.redone and (summary.bad_pages or summary.failed_checks))
    )
