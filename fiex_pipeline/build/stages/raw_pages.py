"""The saved pages, copied into the database."""

from fiex_pipeline.build.build import Build
from fiex_pipeline.build.ingest import ingest
from fiex_pipeline.build.stage import Stage
from fiex_pipeline.build.stages.fetched_pages import FETCHED_PAGES
from fiex_pipeline.store import rows
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.rows import SnapshotKey


class _RawPages(Stage):
    def update(self, build: Build) -> int:
        build.survey, count = ingest(build.draft, build.request, build.listener)
        return count

    def version(self, build: Build) -> str:
        query = "SELECT digest, captured_at, settings FROM raw_pages NATURAL JOIN _fiex.files ORDER BY ALL"
        return fingerprint(rows.fetch(build.draft.reader, query))

    def lagging(self, build: Build) -> set[SnapshotKey]:
        """The snapshots whose files were left unread. Where this run did not look, the last word stands."""
        query = "SELECT collection, snapshot FROM stale_stages WHERE stage = ?"
        before = set(rows.fetch(build.draft.reader, query, self.name))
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
