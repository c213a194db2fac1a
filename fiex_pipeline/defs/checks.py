"""The run's checks as Dagster's asset checks on `metrics`. Each covers every collection of the run."""

from collections import defaultdict

import dagster as dg

from fiex_pipeline.model.run import RunSummary
from fiex_pipeline.quality import drift

MOST_FAULTS_SHOWN = 50

_READABLE = "pages_readable"
_CHECKS = {**drift.CHECKS, _READABLE: "Every page could be read."}

CHECK_SPECS = [dg.AssetCheckSpec(name, asset="metrics", description=text) for name, text in _CHECKS.items()]


def check_results(summary: RunSummary, strict: bool) -> list[dg.AssetCheckResult]:
    faults = defaultdict(list)
    for check in summary.failed_checks:
        faults[check.name].append(f"{check.collection}: {check.message}")
    faults[_READABLE] = [f"{page.path}: {page.cause}" for page in summary.bad_pages]
    return [
        dg.AssetCheckResult(
            check_name=name,
            passed=not faults[name],
            severity=dg.AssetCheckSeverity.ERROR if strict else dg.AssetCheckSeverity.WARN,
            # As JSON, since a description would be read as Markdown.
            metadata={
                "failures": len(faults[name]),
                "found": dg.MetadataValue.json(faults[name][:MOST_FAULTS_SHOWN]),
            },
        )
        for name in _CHECKS
    ]
