"""The offers of each page, and what users read of them."""

from collections.abc import Sequence

from fiex_pipeline.build import rows, tasks
from fiex_pipeline.build.build import Build
from fiex_pipeline.build.history import update_history
from fiex_pipeline.build.page_stage import PageStage
from fiex_pipeline.build.stage import Byproduct
from fiex_pipeline.build.stages.blocks import BLOCKS
from fiex_pipeline.model.offer import PageOffers
from fiex_pipeline.stages import steps
from fiex_pipeline.store.rows import SnapshotKey


def label_records(task: tasks.Task) -> tasks.Done:
    def work(blocks: Sequence[steps.PageBlocks]) -> list[PageOffers]:
        return steps.label_records(blocks, task.packs.value, task.method, task.collection, task.settings)

    return tasks.run(task, steps.PageBlocks, work, rows.of_offers)


def _record_history(build: Build, snapshots: list[SnapshotKey]) -> None:
    """Not left to `price_history`: by the time that is selected, the pages may have been saved over."""
    update_history(build, snapshots, LABELLED_RECORDS.all_work)
    build.relabelled = {collection for collection, _ in snapshots}


LABELLED_RECORDS = PageStage(
    name="labelled_records",
    description="Each page's offers, with prices and labelled values.",
    inputs=(BLOCKS,),
    preview=("collection", "title", "price", "currency", "pack", "specs"),
    work=label_records,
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
