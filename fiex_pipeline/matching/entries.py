"""Collapses offers that say the same into one entry, so that copies cost nothing to compare."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby

from fiex_pipeline.matching.facts import Facts, colours_are_one, facts_of, listed
from fiex_pipeline.matching.items import Item
from fiex_pipeline.matching.words import Kind, Reading, read_title
from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.pack import GENERIC

# Under one title a store may sell two sizes, which only their prices tell apart. Unless the title names
# a model, any difference in price keeps two offers for the score to judge.
_PRICE_BAND = 1.2
_CROWD = 16  # entries with one title, above which their stores are not told apart
_CROWD_PRICE_BAND = 2.0


@dataclass(frozen=True, slots=True)
class Entry:
    reading: Reading
    facts: Facts
    model_tokens: frozenset[str]
    name: frozenset[str]  # the words of its model and edition, where they tell the product
    colour_tokens: frozenset[str]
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
        """Whether the title, like "Blue shirt", could be that of many products."""
        tokens = self.reading.tokens
        words = sum(token.kind is not Kind.QUANTITY for token in tokens)
        return not (self.reading.codes or self.model_tokens) and (words < 2 or len(tokens) < 3)


def entries_of(items: Sequence[Item], marks: Mapping[int, object] | None = None) -> list[Entry]:
    """In an order that the input's does not change. Items whose `marks` differ never share an entry."""
    known: dict[object, Entry] = {}
    alike: dict[tuple[Entry, object], list[int]] = defaultdict(list)
    for place, item in enumerate(items):
        stated = (item.variant, item.gtin, item.mpn, item.condition, item.pack)
        said = (item.title, *stated, *item.models, *item.specs.items())
        if said not in known:
            known[said] = _entry(item)
        entry = known[said]
        says_nothing = not (entry.reading.tokens or entry.facts.gtin)
        alike[entry, place if says_nothing else marks.get(place) if marks else None].append(place)
    entries = [
        each for (entry, _), places in alike.items() for each in _by_store_and_price(entry, items, places)
    ]
    return sorted(entries, key=lambda entry: _order(entry, items))


def _entry(item: Item) -> Entry:
    title, colours = item.full_title, item.colours
    if colours_are_one(item.pack):
        for colour in colours:
            title = title.replace(colour, " ")
        colours = ()
        if not item.gtin:  # else the colour says whether two GTINs may be one product
            item = replace(item, specs={name: item.specs[name] for name in item.specs if name != "color"})
    reading = read_title(title)
    facts = facts_of(item, reading)
    return Entry(reading, facts, _tokens(item.models), _name(facts, reading), _tokens(colours))


def _name(facts: Facts, reading: Reading) -> frozenset[str]:
    if facts.pack not in listed("told_by_model"):
        return _NO_TOKENS
    specs = dict(facts.specs)
    words = _tokens([str(specs.get(spec, "")) for spec in ("model_name", "chip")])
    return words and (words - listed("optional_in_names")) | editions_in(reading, facts.pack)


def editions_in(reading: Reading, pack: str) -> frozenset[str]:
    return _editions(pack).intersection(text for text, kind in reading.tokens if kind is not Kind.PIECE)


@cache
def _editions(pack: str) -> frozenset[str]:
    own = read_lexicon("matching")["editions_by_pack"].get(pack, ())
    return listed("editions").union(own, phrases("variety_words") if pack == GENERIC else ())


_NO_TOKENS = frozenset[str]()


def _tokens(values: Sequence[str]) -> frozenset[str]:
    return _tokens_of(" ".join(values))


@lru_cache(maxsize=20_000)
def _tokens_of(text: str) -> frozenset[str]:
    return frozenset(token.text for token in read_title(text).tokens)


def _by_store_and_price(entry: Entry, items: Sequence[Item], places: list[int]) -> list[Entry]:
    found = list(_bands(entry, items, places, by_store=True))
    if len(found) > _CROWD and not entry.is_vague:
        return list(_bands(entry, items, places, by_store=False))
    return found


def _bands(entry: Entry, items: Sequence[Item], places: list[int], by_store: bool) -> Iterator[Entry]:
    width = _CROWD_PRICE_BAND if not by_store else _PRICE_BAND if entry.reading.codes or entry.name else 1
    offers = sorted(
        ((by_store and item.store) or "", item.currency or "", max(float(item.price or 0), 0), place)
        for place, item in ((place, items[place]) for place in places)
    )
    for (store, currency), group in groupby(offers, lambda offer: offer[:2]):
        bands: list[tuple[float, list[int]]] = []
        for _, _, price, place in group:
            if not bands or price > bands[-1][0] * width:
                bands.append((price, []))
            bands[-1][1].append(place)
        for price, band in bands:
            yield replace(
                entry, store=store or None, currency=currency or None, price=price, items=tuple(band)
            )


def _order(entry: Entry, items: Sequence[Item]) -> tuple[object, ...]:
    title = min(items[place].full_title for place in entry.items)
    facts = entry.facts
    stated = (
        facts.gtin or "",
        facts.mpn or "",
        facts.condition or "",
        facts.brand or "",
        facts.pack,
        str(facts.specs),
    )
    return (title, entry.store or "", entry.currency or "", entry.price, stated)
