"""The run's checks as Dagster's asset checks. Each covers every collection under the run's paths."""

from collections import defaultdict

import dagster as dg

from fiex_pipeline.defs.names import DefinitionNames
from fiex_pipeline.quality import drift
from fiex_pipeline.runner.run import RunOutcome

MOST_FAILURES_SHOWN = 50

_READABLE, _NO_FAULTS, _UP_TO_DATE = "pages_readable", "no_faults", "up_to_date"
_CHECKS = {  # by stage and name
    **{("metrics", name): text for name, text in drift.CHECKS.items()},
    ("metrics", _READABLE): "Every page could be read.",
    ("metrics", _NO_FAULTS): "Neither FIEX nor a plugin raised an exception.",
    ("raw_pages", _UP_TO_DATE): "No collection has pages that were left unread.",
    ("offers", _UP_TO_DATE): "Every collection's offers come from its present pages, packs and settings.",
}
_PACKS_FOUND = "packs_found"
# Any run can change these. One that left them out would leave an earlier run's pass on show.
OF_EVERY_RUN = (_UP_TO_DATE, _PACKS_FOUND)


def check_specs(names: DefinitionNames) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(name, asset=names.key(stage), description=text)
        for (stage, name), text in _CHECKS.items()
    ]


def check_results(
    names: DefinitionNames, outcome: RunOutcome, strict: bool
) -> dict[dg.AssetCheckKey, dg.AssetCheckResult]:
    failures = _failures(outcome)
    return {
        dg.AssetCheckKey(names.key(stage), name): dg.AssetCheckResult(
            asset_key=names.key(stage),
            check_name=name,
            passed=not failures[stage, name],
            severity=dg.AssetCheckSeverity("ERROR" if strict and name != _UP_TO_DATE else "WARN"),
            # As JSON, since a description would be read as Markdown.
            metadata={
                "failures": len(failures[stage, name]),
                "found": dg.MetadataValue.json(failures[stage, name][:MOST_FAILURES_SHOWN]),
            },
        )
        for stage, name in _CHECKS
    }


def as_evaluation(result: dg.AssetCheckResult) -> dg.AssetCheckEvaluation:
    """A check that was not selected has no output to fill, but it can still be an event."""
    assert result.asset_key and result.check_name
    return dg.AssetCheckEvaluation(
        result.asset_key, result.check_name, result.passed, result.metadata, severity=result.severity
    )


def _failures(outcome: RunOutcome) -> dict[tuple[str, str], list[str]]:
    summary = outcome.summary
    failures = defaultdict(list)
    for check in summary.failed_checks:
        failures["metrics", check.name].append(f"{check.collection}: {check.message}")
    failures["metrics", _READABLE] = [f"{page.path}: {page.cause}" for page in summary.bad_pages]
    failures["metrics", _PACKS_FOUND] = list(outcome.pack_problems)
    failures["metrics", _NO_FAULTS] = list(summary.faults)
    for stage, snapshots in outcome.stale.items():
        failures[stage, _UP_TO_DATE] = sorted({collection for collection, _ in snapshots})
    return failures
