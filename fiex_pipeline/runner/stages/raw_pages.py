"""The saved pages, copied into the database."""

from fiex_pipeline.runner.build import Build
from fiex_pipeline.runner.ingest import ingest
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.runner.stages.fetched_pages import FETCHED_PAGES
from fiex_pipeline.runner.watches import store_watches
from fiex_pipeline.store import snapshots
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.rows import SnapshotKey


class _RawPages(Stage):
    def update(self, build: Build) -> int:
        build.survey, count = ingest(build.draft, build.request, build.listener)
        store_watches(build.draft, build.request.paths, build.survey.scan)
        return count

    def version(self, build: Build) -> str:
        return fingerprint([file[2:5] for _, file in sorted(build.plan.files.items())])

    def lagging(self, build: Build) -> set[SnapshotKey]:
        """The snapshots whose files were left unread. Where this run did not look, the last word stands."""
        before = {row[:2] for row in snapshots.stale(build.draft.reader) if row[2] == self.name}
        if build.survey is None:
            return before
        elsewhere = build.plan.options.keys() - build.plan.under_path
        return {key for key in before if key[0] in elsewhere} | build.survey.unread(build.request)


RAW_PAGES = _RawPages(
    name="raw_pages",
    description="The saved pages, from files and archives.",
    inputs=(FETCHED_PAGES,),
    preview=("collection", "snapshot", "page", "size", "page_url"),
)
