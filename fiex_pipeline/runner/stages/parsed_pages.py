"""One parse of a page fills two tables."""

from fiex_pipeline.extraction import steps
from fiex_pipeline.runner import rows
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.page_stage import PageStage
from fiex_pipeline.runner.stage import Byproduct
from fiex_pipeline.runner.stages.raw_pages import RAW_PAGES
from fiex_pipeline.store import page_errors
from fiex_pipeline.store.results import stored_results
from fiex_pipeline.store.rows import SnapshotKey
from fiex_pipeline.store.snapshots import archived_paths
from fiex_plugins.errors import FiexError


def _refuse_if_nothing_parsed(context: RunContext, _: list[SnapshotKey]) -> None:
    """Earlier results are worth more than a folder of nothing but bad pages."""
    reader, under_path = context.draft.reader, context.plan.under_path
    pages = [
        result for page, result in stored_results(reader, CLEANED_TEXT.name).items() if page[0] in under_path
    ]
    has_older = any(name in under_path for name, _ in archived_paths(reader))
    if pages and not has_older and all(result.blob is None for result in pages):
        causes = [
            f"\n  {row.path}: {row.cause}"
            for row in page_errors.stored(reader)
            if row.collection in under_path
        ]
        raise FiexError(
            f"{context.request.where}: no page could be read, so nothing was changed{''.join(causes[:20])}"
        )


CLEANED_TEXT = PageStage(
    name="cleaned_text",
    description="Each page's text, without markup.",
    inputs=(RAW_PAGES,),
    step=steps.PARSE,
    rows_of=rows.of_parsed,
    activity="Parsing",
    more_tables=("regular_regions",),
    afterwards=_refuse_if_nothing_parsed,
)
REGULAR_REGIONS = Byproduct(
    name="regular_regions",
    description="Runs of alike items: grids, menus.",
    inputs=(RAW_PAGES,),
    made_by=CLEANED_TEXT,
)
