"""The rows that each stage's result of a page adds to the database's tables."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

import msgspec

from fiex_pipeline.history.keys import offer_keys
from fiex_pipeline.model.card import PageContent
from fiex_pipeline.model.fields import STORED_FIELDS
from fiex_pipeline.model.offer import Method, Offer, PageOffers
from fiex_pipeline.model.record import PageBlocks
from fiex_pipeline.model.region import Parsed
from fiex_pipeline.model.source import PageError, Settings

Rows = Iterable[tuple[str, dict[str, Any]]]  # a table's name, and a row without its page's key

TEXT_SHOWN = 100_000
LARGEST_AMOUNT = 10**15 - 1  # of DECIMAL(19, 4)
LARGEST_COUNT = 2**31 - 1


class Origin(NamedTuple):
    """When a page was saved, and how it was read."""

    method: Method
    settings: Settings
    captured_at: datetime


def of_parsed(parsed: Parsed, _: Origin) -> Rows:
    text, regions = parsed
    yield "cleaned_text", {"text": text.text[:TEXT_SHOWN]}
    for region in regions or ():
        row = {"xpath": region.xpath, "coefficient": region.coefficient, "item_count": region.item_count}
        yield "regular_regions", row


def of_content(content: PageContent, _: Origin) -> Rows:
    yield "content_regions", {"route": content.route, "text": content.text[:TEXT_SHOWN]}


def of_blocks(blocks: PageBlocks, _: Origin) -> Rows:
    for position, title, pack, texts in blocks.rows():
        yield "blocks", {"position": position, "title": title, "pack": pack, "blocks": texts}


def of_offers(labelled: PageOffers, origin: Origin) -> Rows:
    shared = {"store": origin.settings.store, "captured_at": origin.captured_at}
    for offer, key in zip(labelled.offers, offer_keys(labelled.offers), strict=True):
        yield "labelled_records", _record(offer) | shared | {"offer_key": key}
    facts = labelled.facts
    row = {"page_url": facts.page_url, "page_type": facts.page_type, "next_url": facts.next_url}
    why = {"reason": facts.explanation, "reason_code": facts.reason and facts.reason.value}
    is_withdrawn = facts.says_withdrawn and not any(offer.in_stock for offer in labelled.offers)
    signs = {"is_withdrawn": is_withdrawn, "has_menus": facts.has_menus}
    yield "_fiex.page_facts", row | why | signs | {"offers": len(labelled.offers)}


def _record(offer: Offer) -> dict[str, Any]:
    row = {name: _storable(getattr(offer, name)) for name in STORED_FIELDS}
    row["spans"] = [span._asdict() for span in offer.spans]
    row["specs"] = msgspec.json.encode(offer.specs).decode()
    return row


def _storable(value: object) -> object:
    """A number that its column cannot hold would fail the whole batch, so it fails its page here."""
    largest = LARGEST_COUNT if isinstance(value, int) else LARGEST_AMOUNT
    if isinstance(value, Decimal | int) and not -largest <= value <= largest:
        raise PageError(f"the number {value} is too large to store")
    return f"{value:f}" if isinstance(value, Decimal) else value
