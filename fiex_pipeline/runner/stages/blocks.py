"""The first stage that knows of categories."""

from fiex_pipeline.extraction import steps
from fiex_pipeline.runner import rows
from fiex_pipeline.runner.page_stage import PageStage
from fiex_pipeline.runner.stages.content_regions import CONTENT_REGIONS
from fiex_pipeline.runner.stages.knowledge_bases import KNOWLEDGE_BASES

BLOCKS = PageStage(
    name="blocks",
    description="Each title's pack, and its terms in blocks.",
    inputs=(CONTENT_REGIONS, KNOWLEDGE_BASES),
    step=steps.MAKE_BLOCKS,
    rows_of=rows.of_blocks,
    activity="Blocking",
    depends_on=lambda _plan, part: part.choice and part.choice.fingerprint,
    needs_packs=True,
)
