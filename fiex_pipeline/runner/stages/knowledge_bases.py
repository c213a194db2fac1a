"""The packs in use."""

from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.packs import update_packs


class _KnowledgeBases(Stage):
    def update(self, context: RunContext) -> int:
        known = context.plan.known_packs
        return update_packs(context.draft, context.plan.packs, known.copy_of, known.lost, context.listener)

    def version(self, context: RunContext) -> str:
        return fingerprint(sorted(pack.fingerprint for pack in context.plan.packs.values()))


KNOWLEDGE_BASES = _KnowledgeBases(
    name="knowledge_bases", description="The known values of each pack's attributes."
)
