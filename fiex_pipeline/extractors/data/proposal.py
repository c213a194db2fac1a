"""Proposes the offers in a page's data."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from fiex_pipeline.extractors.data.fields import listed_categories
from fiex_pipeline.extractors.data.groups import Group, find_groups
from fiex_pipeline.extractors.data.keys import may_hold_prices, written
from fiex_pipeline.extractors.data.lists import (
    PossibleList,
    ScoredList,
    aside_key,
    find_lists,
    score_lists,
    showcase_key,
    shown,
    variants_key,
)
from fiex_pipeline.extractors.data.offers import cards_of
from fiex_pipeline.extractors.data.own_product import own_product
from fiex_pipeline.extractors.data.price_lists import join_prices
from fiex_pipeline.extractors.data.table import Shown, Table
from fiex_pipeline.extractors.interface import Proposal, Proposals
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.offer import PageType
from fiex_pipeline.model.page import PageText, StatedOffer
from fiex_pipeline.pages.embedded import Document, read_documents
from fiex_pipeline.sources import urls

LIKELY = 0.5
FULL_LISTING = 16  # cards, which are then more than a carousel
_NEARLY_ALL = 0.9
_FEWEST_STATED = 2
_JSON_LD = "JSON-LD"


class PageData:
    """A page's data, with the lists in it scored. `cards` are the offers that its markup shows."""

    def __init__(self, view: PageView, cards: Sequence[Card] = ()) -> None:
        self.page, self.shown = view.page, Shown(view)
        is_full = len(cards) >= FULL_LISTING
        self._fewest = len(cards) // 4 if is_full else 0  # a shorter list could add nothing to the cards
        is_explained = is_full and _is_explained(view.page, cards)
        self.groups = [] if is_explained else find_groups(read_documents(view.page, may_hold_prices))
        join_prices(self.groups)

    @cached_property
    def candidates(self) -> list[PossibleList]:
        groups = [*self.groups, *find_groups(_json_ld_lists(self.page.products))]
        return find_lists([group for group in groups if len(group.objects) >= self._fewest], self.shown)

    @cached_property
    def lists(self) -> list[ScoredList]:
        """The best first."""
        return score_lists(self.candidates)

    @cached_property
    def table(self) -> Table:
        """All of the best list."""
        best = self.lists[0].candidate
        groups = [one.group for one in (best, *best.siblings)]
        in_order = sorted(groups, key=lambda group: _place(group, self.groups))
        return Table([one for group in in_order for one in group.objects], self.shown)

    @property
    def has_offers(self) -> bool:
        is_likely = bool(self.lists) and self.lists[0].probability >= LIKELY
        return is_likely and bool(self.table.titles and self.table.prices)


def propose(views: Sequence[PageView], earlier: Sequence[Proposals]) -> list[Proposal]:
    cards = (made["cards"].cards if "cards" in made else () for made in earlier)
    return [proposal_from(PageData(view, its)) for view, its in zip(views, cards, strict=True)]


def proposal_from(data: PageData) -> Proposal:
    own = own_product(data.groups, data.shown)
    if not data.has_offers:
        return Proposal(stated=own, evidence={"own product": len(own)})
    best, probability = data.lists[0]
    categories = listed_categories(data.groups) if data.shown.is_feed else {}
    cards = cards_of(data.table, f"data {written(best.group.path)}", probability, categories)
    evidence = {
        "own product": len(own),
        "list": probability,
        "items": len(cards),
        "shown": shown(best),
        "rival": aside_key(best) or showcase_key(best),
        "variants": variants_key(best),
    }
    # The page's products have those of JSON-LD already, and a response has no other cards to join them to.
    is_known = best.group.path[0] == _JSON_LD or data.shown.is_response
    listed = [card.stated._replace(relation="listed") for card in cards if card.stated and not is_known]
    page_type: PageType = "listing" if best.group.is_repeated else "product"
    return Proposal(cards, page_type=page_type, evidence=evidence, stated=[*own, *listed])


def _is_explained(page: PageText, cards: Sequence[Card]) -> bool:
    """Whether the metadata lists the cards, their ids are known, and no script speaks of variants."""
    stated = [one for one in page.products if one.price and one.relation != "related"]
    ids = max(sum(bool(one.sku) for one in stated), sum(bool(card.product_id) for card in cards))
    is_known = min(len(stated), ids) >= _NEARLY_ALL * len(cards)
    return is_known and not any('variants"' in script.text for script in page.scripts)


def _place(group: Group, groups: Sequence[Group]) -> int:
    return next((place for place, other in enumerate(groups) if other is group), 0)


def _json_ld_lists(products: Sequence[StatedOffer]) -> list[Document]:
    """JSON-LD's products as plain objects, each at its lowest price, to be weighed like any other list."""
    stated = [one for one in products if one.source == "json-ld" and one.name and one.relation != "related"]
    variants: dict[tuple[str, str | None], list[StatedOffer]] = {}
    for one in stated:
        address = None if one.group else urls.parse(one.url).path
        variants.setdefault((one.group or one.name, address), []).append(one)
    objects = [
        _plain_object(
            name, min(its, key=lambda one: (not one.price, one.in_stock is False, float(one.price or 0)))
        )
        for (name, _), its in variants.items()
    ]
    is_list = len(objects) >= _FEWEST_STATED or any(one.relation == "listed" for one in stated)
    return [Document(_JSON_LD, {"products": objects})] if is_list else []


def _plain_object(name: str, stated: StatedOffer) -> dict[str, Any]:
    amounts = {"price": stated.price, "list_price": stated.list_price, "max_price": stated.max_price}
    fields: tuple[str, ...] = (
        "url",
        "currency",
        "in_stock",
        "image",
        "sku",
        "gtin",
        "mpn",
        "brand",
        "condition",
    )
    fields += ("rating", "reviews", "seller")
    return (
        {"name": name}
        | {key: f"{Decimal(amount or 0):.4f}" for key, amount in amounts.items()}
        | {"category": " > ".join(stated.category or ()), "shipping": stated.shipping}
        | {field: getattr(stated, field) for field in fields}
    )
