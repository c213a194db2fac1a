"""The first stage that knows of categories."""

from collections.abc import Sequence

from fiex_pipeline.build import rows, tasks
from fiex_pipeline.build.page_stage import PageStage
from fiex_pipeline.build.stages.content_regions import CONTENT_REGIONS
from fiex_pipeline.build.stages.knowledge_bases import KNOWLEDGE_BASES
from fiex_pipeline.stages import steps


def make_blocks(task: tasks.Task) -> tasks.Done:
    def work(contents: Sequence[steps.PageContent]) -> list[steps.PageBlocks]:
        return steps.make_blocks(contents, task.packs.value, task.method, task.settings.pack)

    return tasks.run(task, steps.PageContent, work, rows.of_blocks)


BLOCKS = PageStage(
    name="blocks",
    description="Each title's pack, and its terms in blocks.",
    inputs=(CONTENT_REGIONS, KNOWLEDGE_BASES),
    work=make_blocks,
    activity="Blocking",
    depends_on=lambda _plan, part: part.choice and part.choice.fingerprint,
    needs_packs=True,
)
