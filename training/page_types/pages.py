"""Every labelled page with its type, and harder copies of the shops' pages."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from fiex_pipeline.extractors.choice import EXTRACTORS, ask_extractors
from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.outline import Outline
from fiex_pipeline.extractors.product.reading import ProductReading, read_products
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.offer import PageType
from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from training.core import Example, copies
from training.core.corpus import DATA_LISTINGS, LISTINGS, NO_OFFERS, PRODUCTS, Collection, collections
from training.page_types.made_up import made_up_pages
from training.products.buy_boxes import made_up_stores

# By the first word of the `shape` in a source.json of none/.
_REASONS = {
    "block": Reason.BLOCKED,
    "no-results": Reason.NO_RESULTS,
    "not-found": Reason.NOT_FOUND,
    "shell": Reason.NEEDS_JAVASCRIPT,
}
_COPY_IMPORTANCE = 0.5
_CHANGES = {
    "product": (
        *(copies.without_metadata, copies.bare),
        *(copies.in_an_unknown_language, copies.in_an_unknown_language),
        *(copies.generated, copies.with_a_plain_title),
    ),
    "listing": (copies.generated, copies.in_an_unknown_language),
    "none": (copies.without_metadata, copies.bare, copies.in_an_unknown_language, copies.generated),
}


@dataclass
class TypedPage:
    store: str
    note: str
    page: PageText
    page_type: PageType
    reason: Reason | None = None
    importance: float = 1.0
    is_made_up: bool = False

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.page)

    @cached_property
    def view(self) -> PageView:
        return PageView(self.page, None, self.outline)

    @cached_property
    def proposals(self) -> Proposals:
        """Those of the extractors that run before a page is read as a product's."""
        return ask_extractors([self.view], [one for one in EXTRACTORS if one.name != "product"])[0]

    @cached_property
    def reading(self) -> ProductReading | None:
        return read_products([self.view], [self.proposals])[0]

    def example(self, candidates: list, right: list[bool], importance: float) -> Example:
        return Example(self.store, candidates, right, self.note, importance, self.is_made_up)

    def copy(self, name: str, page: PageText) -> "TypedPage":
        return replace(self, note=f"{self.note}, {name}", page=page, importance=_COPY_IMPORTANCE)


@cache
def typed_pages() -> list[TypedPage]:
    """A store's pages share a template, so its first stands for all."""
    found = [
        TypedPage(f"made-up {one.kind}", str(at), one.page, one.page_type, one.reason, 0.5, is_made_up=True)
        for at, one in enumerate(made_up_pages())
    ]
    for name, ((html, gold), *_) in list(made_up_stores())[::3]:
        if gold["prices"]:
            page = parse(RawPage(name, html.encode()))
            found.append(TypedPage("made-up buy box", name, page, "product", None, 0.5, is_made_up=True))
    types = {"listing": (*LISTINGS, *DATA_LISTINGS, "cases"), "product": PRODUCTS, "none": NO_OFFERS}
    for page_type, sets in types.items():
        for number, collection in enumerate(collections(*sets)):
            for page in collection.pages()[:1]:
                note, reason = f"{collection.set}/{collection.name}", _reason(collection)
                typed = TypedPage(collection.store, note, page, page_type, reason)
                typed.is_made_up = collection.set == "cases"
                found += [typed, *(_copies(typed, number) if page.elements else ())]
    return found


def _reason(collection: Collection) -> Reason | None:
    if collection.set not in NO_OFFERS:
        return None
    return _REASONS.get(collection.source.get("shape", "").partition(" ")[0], Reason.NOT_A_SHOP)


def _copies(typed: TypedPage, number: int) -> Iterator[TypedPage]:
    """The kinds take turns, because reading a page costs far more than learning from it."""
    page, turn = typed.page, number % 2
    # With no price shown and no metadata, nobody could tell that a page is a shop's.
    if typed.page_type == "none" or _shows_its_prices(typed):
        yield from (
            typed.copy(change.__name__, change(page)) for change in _CHANGES[typed.page_type][turn::2]
        )
    if typed.page_type != "listing":
        return
    cards = {card.element for card in typed.proposals["cards"].cards if card.amounts}
    items = typed.proposals["cards"].examined
    listed = [item for item in items if item.first in cards]
    if len(listed) > 2:
        kept = listed[len(listed) // 2 :][: 1 + turn]
        gone = [item for item in items if not any(item.first <= one.first <= item.last for one in kept)]
        indices = {index for item in gone for index in range(item.first, item.last + 1)}
        yield typed.copy(f"cut to {len(kept)}", copies.without_elements(page, indices))


def _shows_its_prices(typed: TypedPage) -> bool:
    if typed.page_type == "product":
        return bool(typed.reading and typed.reading.prices[0].amount)
    return not typed.is_made_up and any(card.amounts for card in typed.proposals["cards"].cards)
