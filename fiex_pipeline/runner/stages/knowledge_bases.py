"""The packs in use."""

from fiex_pipeline.runner.build import Build
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.packs import update_packs


class _KnowledgeBases(Stage):
    def update(self, build: Build) -> int:
        known = build.plan.known_packs
        return update_packs(build.draft, build.plan.packs, known.copy_of, known.lost, build.listener)

    def version(self, build: Build) -> str:
        return fingerprint(sorted(pack.fingerprint for pack in build.plan.packs.values()))


KNOWLEDGE_BASES = _KnowledgeBases(
    name="knowledge_bases", description="The known values of each pack's attributes."
)
