"""The outbox of alerts. It is filled during the run, and sent once the database is published."""

from pathlib import Path

from fiex_pipeline.alerts.collect import collect_alerts
from fiex_pipeline.alerts.deliver import deliver
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.runner.stages.comparison import MY_PRODUCTS
from fiex_pipeline.runner.stages.labelled_records import PRICE_HISTORY
from fiex_pipeline.runner.stages.products import PRODUCTS
from fiex_pipeline.store.alerts import collections_with_unchecked_events
from fiex_pipeline.store.rows import SnapshotKey
from fiex_pipeline.store.snapshots import latest_snapshots


class _Alerts(Stage):
    def update(self, context: RunContext) -> int:
        plan, db = context.plan, context.draft.path
        folders = {name: Path(options.folder) for name, options in plan.options.items()}
        added, rules, mistakes = collect_alerts(context.draft, folders, plan.in_scope, plan.packs.values())
        context.failures[self.name] += mistakes
        if rules:
            context.after_publishing.append(lambda: context.failures[self.name].extend(deliver(db, rules)))
        return added

    def version(self, context: RunContext) -> str:
        return PRICE_HISTORY.version(context)

    def lagging(self, context: RunContext) -> set[SnapshotKey]:
        behind = collections_with_unchecked_events(context.draft.reader)
        return {key for key in latest_snapshots(context.draft.reader).items() if key[0] in behind}


ALERTS = _Alerts(
    name="alerts",
    description="The events that your rules ask for, sent to their recipients.",
    inputs=(PRICE_HISTORY, PRODUCTS, MY_PRODUCTS),
    table="_fiex.alerts",
    preview=("collection", "captured_at", "text"),
    fails_alone=True,
)
