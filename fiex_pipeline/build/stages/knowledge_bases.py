"""The packs in use."""

from fiex_pipeline.build.build import Build
from fiex_pipeline.build.stage import Stage
from fiex_pipeline.store import rows
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.packs import update_packs


class _KnowledgeBases(Stage):
    def update(self, build: Build) -> int:
        return update_packs(build.draft, build.plan.packs, build.listener)

    def version(self, build: Build) -> str:
        return fingerprint(rows.fetch(build.draft.reader, "SELECT fingerprint FROM _fiex.packs ORDER BY ALL"))


KNOWLEDGE_BASES = _KnowledgeBases(
    name="knowledge_bases", description="The known values of each pack's attributes."
)
