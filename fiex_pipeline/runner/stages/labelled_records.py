"""The offers of each page, and what users read of them."""

from fiex_pipeline.extraction import steps
from fiex_pipeline.runner import rows
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.history import update_history
from fiex_pipeline.runner.page_stage import PageStage
from fiex_pipeline.runner.stage import Byproduct
from fiex_pipeline.runner.stages.blocks import BLOCKS
from fiex_pipeline.store.rows import SnapshotKey


def _record_history(context: RunContext, snapshots: list[SnapshotKey]) -> None:
    """Not left to `price_history`: by the time that is selected, the pages may have been saved over."""
    update_history(context, snapshots, LABELLED_RECORDS.all_work)
    context.relabelled = {collection for collection, _ in snapshots}


LABELLED_RECORDS = PageStage(
    name="labelled_records",
    description="Each page's offers, with prices and labelled values.",
    inputs=(BLOCKS,),
    preview=("collection", "title", "price", "currency", "pack", "specs"),
    step=steps.LABEL,
    rows_of=rows.of_offers,
    activity="Labelling",
    depends_on=lambda plan, part: (part.settings, [plan.files[page].captured_at for page in part.pages]),
    needs_packs=True,
    more_tables=("_fiex.page_facts",),
    afterwards=_record_history,
)
OFFERS = Byproduct(
    name="offers",
    description="The offers of each collection's latest snapshot.",
    inputs=(LABELLED_RECORDS,),
    preview=("collection", "title", "price", "currency", "in_stock", "url"),
    made_by=LABELLED_RECORDS,
)
PRICE_HISTORY = Byproduct(
    name="price_history",
    description="Every observation of an offer. `price_changes` and `offer_events` come from it.",
    inputs=(LABELLED_RECORDS,),
    preview=("collection", "title", "price", "currency", "captured_at"),
    made_by=LABELLED_RECORDS,
)
