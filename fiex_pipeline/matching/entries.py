"""Collapses offers that say the same into one entry, so that copies cost nothing to compare."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby

from fiex_pipeline.matching.facts import Facts, colours_are_one, facts_of, listed, with_short_sizes
from fiex_pipeline.matching.items import MatchItem
from fiex_pipeline.matching.words import Kind, TitleTokens, is_standard, read_title, words_of
from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.pack import GENERIC, MORE_INFO

# Under one title a store may list a product twice, or sell two sizes that only their prices tell apart.
# These are the ratios of prices up to which its offers are taken for duplicates.
_PRICE_BAND_OF_A_MODEL = 2.0
_PRICE_BAND = 1.25
_MOST_DUPLICATES = 3  # a title with more prices and no model, such as "Running Shoes", names many products
PART_NUMBER = 5  # characters
_CROWD = 16  # entries with one title, above which their stores are not told apart
_CROWD_PRICE_BAND = 2.0
_SHORT_GB = re.compile(r"(?<![\w-])(\d{1,3})[Gg](?![\w-])")


@dataclass(frozen=True, slots=True)
class Entry:
    reading: TitleTokens
    facts: Facts
    model_tokens: frozenset[str]
    name: frozenset[str]  # the words of its model and edition, where they tell the product
    colour_tokens: frozenset[str]
    type_tokens: frozenset[str]  # "Scotch", "Laptop"
    described_tokens: frozenset[str]  # of its other labelled values, such as "GDDR7"
    store: str | None = None
    currency: str | None = None
    price: float = 0.0  # 0 for none
    items: tuple[int, ...] = ()  # their places in the input

    @property
    def model(self) -> tuple[object, ...] | None:
        """What names the product however the rest is worded: "Apple iPhone SE, 64 GB"."""
        facts = self.facts
        sizes = [value for spec, value in facts.specs if spec in listed("told_with_model")]
        return (facts.brand, self.name, facts.is_new, *sizes) if facts.brand and self.name and sizes else None

    @property
    def is_vague(self) -> bool:
        """Whether the title could be that of many products: "Blue shirt", or 'Samsung 46" 1080p LED TV'."""
        tokens, facts = self.reading.tokens, self.facts
        if self.model_tokens or self.name or not all(map(is_standard, self.reading.codes)):
            return False
        if facts.pack in listed("vague_without_model"):
            return True
        has_number = any(kind is Kind.NUMBER for _, kind in tokens)
        if facts.brand and (facts.pack != GENERIC or facts.is_bottle or has_number):
            return len(tokens) < 2
        return len(tokens) < 3 or sum(token.kind is not Kind.QUANTITY for token in tokens) < 2

    @property
    def part_numbers(self) -> list[str]:
        """The stated one, or else the title's codes that are long enough to be one."""
        if self.facts.mpn:
            return [self.facts.mpn]
        return [code for code in self.reading.codes if len(code) >= PART_NUMBER and not is_standard(code)]


def entries_of(items: Sequence[MatchItem], marks: Mapping[int, object] | None = None) -> list[Entry]:
    """In an order that the input's does not change. Items whose `marks` differ never share an entry."""
    known: dict[object, Entry] = {}
    alike: dict[tuple[Entry, object], list[int]] = defaultdict(list)
    for place, item in enumerate(items):
        stated = (item.variant, item.gtin, item.mpn, item.condition, item.pack)
        said = (item.title, *stated, *item.values, *item.specs.items())
        if said not in known:
            known[said] = _entry(item)
        entry = known[said]
        says_nothing = not (entry.reading.tokens or entry.facts.gtin)
        alike[entry, place if says_nothing else marks.get(place) if marks else None].append(place)
    entries = [
        each for (entry, _), places in alike.items() for each in _by_store_and_price(entry, items, places)
    ]
    return sorted(entries, key=lambda entry: _order(entry, items))


def _entry(item: MatchItem) -> Entry:
    models = [text for name, text in item.values if name == "model"]
    colours = [text for name, text in item.values if name == "color"]
    types = [text for name, text in item.values if name == "product_type"]
    described = [
        text for name, text in item.values if name not in ("model", "color", "product_type", MORE_INFO)
    ]
    title = item.full_title
    if item.pack in listed("g_means_gb"):
        title = _SHORT_GB.sub(r"\1GB", title)
    if colours_are_one(item.pack):
        for colour in colours:
            title = title.replace(colour, " ")
        colours = []
        if not item.gtin:  # else the colour says whether two GTINs may be one product
            item = replace(item, specs={name: item.specs[name] for name in item.specs if name != "color"})
    reading = read_title(title)
    facts = facts_of(item, reading)
    if facts.size:
        reading = read_title(with_short_sizes(title))
    described += [facts.brand or "", facts.size or ""]
    if facts.is_bottle:
        described += [f"{strength:g}%" for strength in dict(facts.amounts).get("percent", ())]
    name = _name(facts, reading)
    return Entry(reading, facts, _tokens(models), name, _tokens(colours), _tokens(types), _tokens(described))


def _name(facts: Facts, reading: TitleTokens) -> frozenset[str]:
    if facts.pack not in listed("told_by_model"):
        return _NO_TOKENS
    specs = dict(facts.specs)
    words = _tokens([str(specs.get(spec, "")) for spec in ("model_name", "chip")])
    return words and (words - listed("optional_in_names")) | _editions_in(reading, facts.pack)


def _editions_in(reading: TitleTokens, pack: str) -> frozenset[str]:
    return editions_of(pack).intersection(text for text, kind in reading.tokens if kind is not Kind.PIECE)


@cache
def editions_of(pack: str) -> frozenset[str]:
    own = read_lexicon("matching")["editions_by_pack"].get(pack, ())
    return listed("editions").union(own, () if pack in listed("told_by_model") else phrases("variety_words"))


_NO_TOKENS = frozenset[str]()


def _tokens(values: Sequence[str]) -> frozenset[str]:
    return _shared_tokens(*values) if values else _NO_TOKENS


@lru_cache(maxsize=10_000)
def _shared_tokens(*values: str) -> frozenset[str]:
    """Many entries have the same brand or type, and a set for each would be a large part of their memory."""
    return _NO_TOKENS.union(*map(words_of, values))


def _by_store_and_price(entry: Entry, items: Sequence[MatchItem], places: list[int]) -> list[Entry]:
    found = list(_bands(entry, items, places, by_store=True))
    if len(found) > _CROWD and not entry.is_vague:
        return list(_bands(entry, items, places, by_store=False))
    return found


def _bands(entry: Entry, items: Sequence[MatchItem], places: list[int], by_store: bool) -> Iterator[Entry]:
    offers = sorted(
        ((by_store and item.store) or "", item.currency or "", max(float(item.price or 0), 0), place)
        for place, item in ((place, items[place]) for place in places)
    )
    for (store, currency), group in groupby(offers, lambda offer: offer[:2]):
        bands: list[tuple[float, list[int]]] = []
        its = list(group)
        width = _band_width(entry, len({offer[2] for offer in its})) if by_store else _CROWD_PRICE_BAND
        for _, _, price, place in its:
            if not bands or price > bands[-1][0] * width:
                bands.append((price, []))
            bands[-1][1].append(place)
        for price, band in bands:
            yield replace(
                entry, store=store or None, currency=currency or None, price=price, items=tuple(band)
            )


def _band_width(entry: Entry, prices: int) -> float:
    if entry.name or entry.part_numbers:
        return _PRICE_BAND_OF_A_MODEL
    has_code = not all(map(is_standard, entry.reading.codes))
    return _PRICE_BAND if has_code or (prices <= _MOST_DUPLICATES and not entry.is_vague) else 1


def _order(entry: Entry, items: Sequence[MatchItem]) -> tuple[object, ...]:
    title = min(items[place].full_title for place in entry.items)
    facts = entry.facts
    stated = (
        facts.gtin or "",
        facts.mpn or "",
        facts.condition or "",
        facts.brand or "",
        facts.pack,
        str(facts.specs),
        facts.size or "",
    )
    return (title, entry.store or "", entry.currency or "", entry.price, stated)
