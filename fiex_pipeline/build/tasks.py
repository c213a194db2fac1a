"""What a worker does for each stage: decode its input, call the stage, and make the rows.

Bytes and Arrow tables go to and fro, so the main process never builds an object for an offer.
Nothing here reads a file or the database, so a worker may be on another machine.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar, cast

import msgspec
import pyarrow as pa

from fiex_pipeline.api.extraction import skip_failing_pages
from fiex_pipeline.formats import SCALAR_FIELDS
from fiex_pipeline.model.offer import Method, Offer, PageOffers
from fiex_pipeline.model.source import PageError, RawPage, Settings
from fiex_pipeline.parallel import Shared
from fiex_pipeline.quality import gold as gold_files
from fiex_pipeline.quality.metrics import Metric, measure
from fiex_pipeline.stages import steps as stages
from fiex_pipeline.store import codec
from fiex_pipeline.store.keys import offer_keys
from fiex_plugins.pack import Pack

T = TypeVar("T")
R = TypeVar("R")
Rows = Iterable[tuple[str, dict[str, Any]]]  # a table's name, and a row without its page's key

TEXT_SHOWN = 100_000
LARGEST_AMOUNT = 10**15 - 1  # of DECIMAL(18, 3)
LARGEST_COUNT = 2**31 - 1


class Page(NamedTuple):
    name: str
    captured_at: datetime
    blob: bytes  # its result of the stage before


@dataclass(frozen=True)
class Task:
    """Pages of one snapshot, and how to treat them."""

    collection: str
    snapshot: str
    pages: Sequence[Page]
    method: Method = "auto"
    settings: Settings = field(default_factory=Settings)  # its `pack`, if any, is a key of the packs
    packs: Shared[Mapping[str, Pack]] = field(default_factory=lambda: Shared({}))


class Done(NamedTuple):
    results: list[bytes | PageError]  # one a page
    tables: dict[str, pa.Table]


def parse(task: Task) -> Done:
    def rows(parsed: stages.Parsed, _: Page) -> Rows:
        text, regions = parsed
        yield "cleaned_text", {"text": text.text[:TEXT_SHOWN]}
        for region in regions or ():
            row = {"xpath": region.xpath, "coefficient": region.coefficient, "item_count": region.item_count}
            yield "regular_regions", row

    return _run(task, RawPage, lambda pages: [stages.parse_page(page) for page in pages], rows, pooled=False)


def find_content(task: Task) -> Done:
    def rows(content: stages.PageContent, _: Page) -> Rows:
        yield "content_regions", {"route": content.route, "text": content.text[:TEXT_SHOWN]}

    return _run(
        task,
        cast(type[stages.Parsed], stages.Parsed),
        lambda pages: stages.find_content(pages, task.method),
        rows,
    )


def make_blocks(task: Task) -> Done:
    def work(contents: Sequence[stages.PageContent]) -> list[stages.PageBlocks]:
        return stages.make_blocks(contents, task.packs.value, task.method, task.settings.pack)

    def rows(blocks: stages.PageBlocks, _: Page) -> Rows:
        for position, title, pack, texts in blocks.rows():
            yield "blocks", {"position": position, "title": title, "pack": pack, "blocks": texts}

    return _run(task, stages.PageContent, work, rows)


def label_records(task: Task) -> Done:
    def work(blocks: Sequence[stages.PageBlocks]) -> list[PageOffers]:
        return stages.label_records(blocks, task.packs.value, task.method, task.collection, task.settings)

    def rows(labelled: PageOffers, page: Page) -> Rows:
        shared = {"store": task.settings.store, "captured_at": page.captured_at}
        for offer, key in zip(labelled.offers, offer_keys(labelled.offers), strict=True):
            yield "labelled_records", _record(offer) | shared | {"offer_key": key}

    return _run(task, stages.PageBlocks, work, rows)


def measure_snapshot(job: tuple[Task, gold_files.Gold | None]) -> list[Metric]:
    task, gold = job

    def pages() -> Iterator[PageOffers]:
        return (codec.decode(page.blob, PageOffers) for page in task.pages)

    scores = gold_files.score(gold, task.collection, pages(), task.snapshot) if gold else []
    return measure(pages(), task.packs.value) + scores


def _run(
    task: Task,
    kind: type[T],
    work: Callable[[Sequence[T]], list[R]],
    rows_of: Callable[[R, Page], Rows],
    pooled: bool = True,
) -> Done:
    """Whatever goes wrong with a page, in the stage or in storing its result, costs that page alone."""

    def attempt(pages: Sequence[Page]) -> list[tuple[bytes, list[tuple[str, dict[str, Any]]]]]:
        results = work([codec.decode(page.blob, kind) for page in pages])
        return [
            (codec.encode(result), list(rows_of(result, page)))
            for result, page in zip(results, pages, strict=True)
        ]

    groups = [list(task.pages)] if pooled else [[page] for page in task.pages]
    outcomes = [outcome for group in groups for outcome in skip_failing_pages(attempt, group)]
    results: list[bytes | PageError] = []
    tables: dict[str, list[dict[str, Any]]] = {}
    for page, outcome in zip(task.pages, outcomes, strict=True):
        if isinstance(outcome, PageError):
            results.append(outcome)
            continue
        results.append(outcome[0])
        key = {"collection": task.collection, "snapshot": task.snapshot, "page": page.name}
        for table, row in outcome[1]:
            tables.setdefault(table, []).append(row | key)
    return Done(results, {table: pa.Table.from_pylist(rows) for table, rows in tables.items()})


def _record(offer: Offer) -> dict[str, Any]:
    row = {name: _storable(getattr(offer, name)) for name in (*SCALAR_FIELDS, "product_id", "details")}
    row["spans"] = [span._asdict() for span in offer.spans]
    row["specs"] = msgspec.json.encode(offer.specs).decode()
    return row


def _storable(value: object) -> object:
    """A number that its column cannot hold would fail the whole batch, so it fails its page here."""
    largest = LARGEST_COUNT if isinstance(value, int) else LARGEST_AMOUNT
    if isinstance(value, Decimal | int) and not -largest <= value <= largest:
        raise PageError(f"the number {value} is too large to store")
    return f"{value:f}" if isinstance(value, Decimal) else value
