"""The saved pages, copied into the database."""

from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.ingest import ingest
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.runner.stages.fetched_pages import FETCHED_PAGES
from fiex_pipeline.runner.watches import store_watches
from fiex_pipeline.store import snapshots
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.rows import SnapshotKey


class _RawPages(Stage):
    def update(self, context: RunContext) -> int:
        context.survey, count = ingest(context.draft, context.request, context.listener)
        store_watches(context.draft, context.request.paths, context.survey.scan)
        return count

    def version(self, context: RunContext) -> str:
        return fingerprint([file[2:5] for _, file in sorted(context.plan.files.items())])

    def lagging(self, context: RunContext) -> set[SnapshotKey]:
        """The snapshots whose files were left unread. Where this run did not look, the last word stands."""
        before = {row[:2] for row in snapshots.stale(context.draft.reader) if row[2] == self.name}
        if context.survey is None:
            return before
        elsewhere = context.plan.options.keys() - context.plan.under_path
        return {key for key in before if key[0] in elsewhere} | context.survey.unread(context.request)


RAW_PAGES = _RawPages(
    name="raw_pages",
    description="The saved pages, from files and archives.",
    inputs=(FETCHED_PAGES,),
    preview=("collection", "snapshot", "page", "size", "page_url"),
)
