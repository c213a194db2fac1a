"""What the extractors find in each page."""

from fiex_pipeline.extraction import steps
from fiex_pipeline.runner import rows
from fiex_pipeline.runner.page_stage import PageStage
from fiex_pipeline.runner.stages.parsed_pages import CLEANED_TEXT, REGULAR_REGIONS

CONTENT_REGIONS = PageStage(
    name="content_regions",
    description="The part of each page that holds offers.",
    inputs=(CLEANED_TEXT, REGULAR_REGIONS),
    step=steps.FIND_CONTENT,
    rows_of=rows.of_content,
    activity="Finding offers",
    depends_on=lambda _plan, part: (part.method, part.settings.select),
)
