"""Finds, among the offers that a page's data states, the one that a card shows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import STRUCK, StatedOffer
from fiex_pipeline.pages.metadata import combined, common_to
from fiex_pipeline.prices.money import to_decimal
from fiex_pipeline.sources import urls
from fiex_plugins.text import fold

_NOT_A_WORD = re.compile(r"[\W_]+")
_CODE_IN_A_LINK = re.compile(r"[A-Za-z]*[0-9]{5}[A-Za-z0-9]*")
_MOST_WORDS = 0.6
_SHORTEST_STEM = 15  # letters of a title that the store has cut short


def name_key(name: str) -> str:
    return _NOT_A_WORD.sub("", fold(name))


def link_keys(link: str | None) -> list[str]:
    """A link with its query, and then without.

    >>> link_keys("https://shop.example/p/1/?from=list#top"), link_keys("/")
    (['p/1/?from=list', 'p/1'], [])
    """
    address = urls.parse(link)
    return [key for key in dict.fromkeys([address.path_and_query.strip("/"), address.path.strip("/")]) if key]


def shown_prices(card: Card) -> set[Decimal]:
    if card.prices:
        return {card.prices.price} if card.prices.price else set()
    return {to_decimal(amount.number) for amount in card.amounts if not amount.flags & STRUCK}


class StatedIndex:
    """Stated offers by their id, link and name."""

    def __init__(self, offers: Sequence[StatedOffer]) -> None:
        self.offers = offers
        self._places: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._names = [name_key(offer.group or offer.name) for offer in offers]
        for place, offer in enumerate(offers):
            names = [offer.name, offer.group or "", f"{offer.brand} {offer.name}" if offer.brand else ""]
            keys = [
                ("id", offer.sku or ""),
                ("price", _price_key(offer.price)),
                *(("link", key) for key in link_keys(offer.url)),
            ]
            for key in {*keys, *(("name", name_key(name)) for name in names)}:
                if key[1]:
                    self._places[key].append(place)

    def find(self, card: Card, titles: Iterable[str]) -> list[int]:
        """The places of the offers that are this card's product, given the texts that may be its title."""
        titles = list(titles)
        named = self.find_names(titles)
        for key in self._exact_keys(card):
            places = self._places.get(key, [])
            # A link that several products share, as "/item.php" is, names none of them.
            if len({self._names[place] for place in places}) == 1:
                # Another source may know the same product by its name alone.
                sources = {self.offers[place].source for place in places}
                return places + [place for place in named if self.offers[place].source not in sources]
            if agreed := [place for place in places if place in named]:
                return agreed
        return named or self._alike(card, titles)

    def find_names(self, titles: Iterable[str]) -> list[int]:
        return list(dict.fromkeys(place for title in titles for place in self._named(title)))

    def stated_for(self, card: Card, places: Iterable[int]) -> StatedOffer | None:
        """The card's own statement, filled in from each source's variant at the price that it shows."""
        by_source = defaultdict(list)
        for place in places:
            by_source[self.offers[place].source].append(self.offers[place])
        sources = [_variant(variants, card) for variants in by_source.values()]
        sources = [card.stated, *sources] if card.stated else sources
        return combined(sources) if sources else None

    def _exact_keys(self, card: Card) -> Iterator[tuple[str, str]]:
        own = card.stated or StatedOffer("")
        yield from (("id", code) for code in (card.product_id, own.sku) if code)
        links = dict.fromkeys([card.link, own.url, *(line.link for line in card.lines)])
        yield from (("link", key) for link in links for key in link_keys(link))
        yield from (("id", code) for link in links for code in _CODE_IN_A_LINK.findall(link or ""))

    def _alike(self, card: Card, titles: Sequence[str]) -> list[int]:
        """The one product at the card's price whose name has a title's words, with a few more or fewer."""
        priced = [
            place
            for price in shown_prices(card)
            for place in self._places.get(("price", _price_key(price)), ())
        ]
        worded = list(map(_words, titles)) if priced else []
        found = [
            place
            for place in priced
            if any(_is_within(_words(self.offers[place].name), its) for its in worded)
        ]
        return found if len({self._names[place] for place in found}) == 1 else []

    def _named(self, title: str) -> list[int]:
        key = name_key(title)
        if places := self._places.get(("name", key)):
            return places
        if title.endswith(("...", "…")) and len(key) >= _SHORTEST_STEM:
            return [place for place, name in enumerate(self._names) if name.startswith(key)]
        return []


def _price_key(price: str | Decimal | None) -> str:
    return str(float(price)) if price else ""


@lru_cache(maxsize=2_000)
def _words(name: str) -> frozenset[str]:
    return frozenset(filter(None, _NOT_A_WORD.split(fold(name))))


def _is_within(words: frozenset[str], others: frozenset[str]) -> bool:
    fewer, more = sorted((words, others), key=len)
    return fewer <= more and len(fewer) >= max(3, _MOST_WORDS * len(more))


def _variant(variants: list[StatedOffer], card: Card) -> StatedOffer:
    if len(variants) == 1:
        return variants[0]
    shown = shown_prices(card)
    priced = [(Decimal(one.price), one) for one in variants if one.price and Decimal(one.price) in shown]
    lowest = min((price for price, _ in priced), default=None)
    return common_to([one for price, one in priced if price == lowest] or variants)
