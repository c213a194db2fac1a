"""What the extractors find in each page."""

from typing import cast

from fiex_pipeline.build import rows, tasks
from fiex_pipeline.build.page_stage import PageStage
from fiex_pipeline.build.stages.parsed_pages import CLEANED_TEXT, REGULAR_REGIONS
from fiex_pipeline.stages import steps


def find_content(task: tasks.Task) -> tasks.Done:
    kind = cast(type[steps.Parsed], steps.Parsed)
    method, select = task.method, task.settings.select
    return tasks.run(task, kind, lambda pages: steps.find_content(pages, method, select), rows.of_content)


CONTENT_REGIONS = PageStage(
    name="content_regions",
    description="The part of each page that holds offers.",
    inputs=(CLEANED_TEXT, REGULAR_REGIONS),
    work=find_content,
    activity="Finding offers",
    depends_on=lambda _plan, part: (part.method, part.settings.select),
)
