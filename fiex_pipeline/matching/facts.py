"""What an offer says of itself that no likeness of titles can outweigh."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from fiex_pipeline.matching.items import MatchItem
from fiex_pipeline.matching.words import Kind, TitleTokens, pattern_of, plain, squeeze, words_of
from fiex_pipeline.model.gtin import global_gtin
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.pack import GENERIC, SpecValue
from fiex_plugins.text import fold

_SHORTEST_PART_NUMBER = 4
_ADDED_THING = re.compile(r"(?<= )\+ [a-z]{4,}(?: [a-z]+)?$")  # at the end of a title: "+ Milk Frother"
_NUMBERED_SIZE = re.compile(r"\d{1,2}(?:[.,]5)?\b")
_LAST_WORD = re.compile(r"(?<=[^\d] )(?<!extra )[a-z-]+$")
_NOUNS = ("accessory_nouns", "part_nouns")


class Mention(NamedTuple):
    words: str
    is_sure: bool


class Facts(NamedTuple):
    condition: str | None
    brand: str | None
    gtin: str | None
    mpn: str | None
    pack: str
    specs: tuple[tuple[str, SpecValue], ...]
    amounts: tuple[tuple[str, tuple[float, ...]], ...]  # the title's, by measure
    accessory: Mention | None  # that it is for another product
    names_accessory: bool  # anywhere, perhaps as a thing that comes with it
    bundle: Mention | None  # that another product comes with it
    names_extra: bool  # any word that a bundle could have
    size: str | None
    variant: tuple[str, frozenset[str]] | None

    @property
    def is_new(self) -> bool:
        return self.condition in (None, "new")

    @property
    def is_bottle(self) -> bool:
        """Whether a brand and a few amounts may be its whole name, as in "Ardbeg 10 Year 70cl"."""
        return self.pack in listed("told_by_specs") or {"years", "ml"} <= dict(self.amounts).keys()


def facts_of(item: MatchItem, reading: TitleTokens) -> Facts:
    amounts = defaultdict(list)
    for token in reading.tokens:
        if token.kind is Kind.QUANTITY:
            amount, measure = token.text.split()
            if measure == "g" and item.pack != GENERIC:
                measure = "network" if amount in ("3", "4", "5") and colours_are_one(item.pack) else ""
            if measure in listed("defining_measures", "telling_measures"):
                amounts[measure].append(float(amount))
    specs = {
        name: _comparable(value) for name, value in item.specs.items() if name not in listed("loose_specs")
    }
    mpn = squeeze(item.mpn or "")
    if _is_part_number(str(specs.get("model_name", ""))):  # those are compared as codes
        del specs["model_name"]
    brand = str(specs.pop("brand", ""))
    text = plain(item.full_title)
    extra = pattern_of(*_NOUNS, "bundled_nouns", "bundle_words", "set_words").search(text)
    extra = extra or _ADDED_THING.search(text)
    noun = extra and pattern_of(*_NOUNS).search(text)
    return Facts(
        condition=item.condition,
        brand=brand or None,
        gtin=global_gtin(item.gtin),
        mpn=mpn if len(mpn) >= _SHORTEST_PART_NUMBER and re.search("[1-9]", mpn) else None,
        pack=item.pack,
        specs=tuple(sorted(specs.items())),
        amounts=tuple(sorted((measure, tuple(sorted(found))) for measure, found in amounts.items())),
        accessory=_accessory(text, noun) if noun and item.pack == GENERIC else None,
        names_accessory=bool(noun),
        bundle=_bundle(text) if extra else None,
        names_extra=bool(extra),
        size=_size(item, text),
        variant=_variant(item),
    )


@lru_cache(maxsize=20_000)
def sizes_of(facts: Facts) -> list[tuple[str, float]]:
    """Those of the title, and those that a card or a page gives beside it."""
    measures = read_lexicon("matching")["size_measures"]
    stated = [(measure, amounts[-1]) for measure, amounts in facts.amounts if measure in measures]
    stated += [
        (measure, value)
        for name, value in facts.specs
        for measure, specs in measures.items()
        if name in specs and isinstance(value, float)
    ]
    return [size for size in stated if size != ("pieces", 1)]


def size_tokens(facts: Facts) -> set[str]:
    """Its sizes as a title's tokens: "750 ml"."""
    return {f"{amount:g} {measure}" for measure, amount in sizes_of(facts)}


def _variant(item: MatchItem) -> tuple[str, frozenset[str]] | None:
    """The product's title and the variant's words, so that one product's variants can be told apart."""
    if not item.variant:
        return None
    text = fold(item.variant)
    if colours_are_one(item.pack):
        for attribute, value in item.values:
            text = text.replace(fold(value), " ") if attribute == "color" else text
    words = words_of(with_short_sizes(text))
    return (squeeze(item.title), words) if words else None


def with_short_sizes(text: str) -> str:
    """
    >>> with_short_sizes("Tee, Extra Large")
    'tee, xl'
    """
    return _size_pattern().sub(lambda size: _sizes()[size[0]], fold(text))


def _size(item: MatchItem, text: str) -> str | None:
    """A garment's or a shoe's size: an option of the variant, or what follows "size" in the title."""
    options = [fold(option).strip() for option in (item.variant or "").split(" / ")]
    if word := pattern_of("size_words").search(text):
        after = text[word.end() :].strip(" :.")
        size = _size_pattern().match(after) or _NUMBERED_SIZE.match(after)
        options += [size[0]] if size else []
    sizes = [_sizes().get(one, one) for one in options if one in _sizes() or _NUMBERED_SIZE.fullmatch(one)]
    if not sizes and item.pack == GENERIC and (last := _LAST_WORD.search(text)) and last[0] in _sizes():
        return _sizes()[last[0]]
    return " ".join(dict.fromkeys(sizes)).replace(",", ".") or None


@cache
def _sizes() -> dict[str, str]:
    return {
        name: size for size, names in read_lexicon("matching")["sizes"].items() for name in (size, *names)
    }


@cache
def _size_pattern() -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{'|'.join(sorted(_sizes(), key=len, reverse=True))})\b")


def colours_are_one(pack: str) -> bool:
    return pack in listed("colours_are_one")


@cache
def listed(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in read_lexicon("matching")[name])


def _comparable(value: SpecValue) -> SpecValue:
    return fold(value) if isinstance(value, str) else float(value)


def _is_part_number(name: str) -> bool:
    return " " not in name and len(name) > 5 and any(map(str.isdigit, name))


def _accessory(text: str, noun: re.Match[str]) -> Mention | None:
    """The noun is what is sold, unless it comes with the product."""
    before, fits = text[: noun.start()], pattern_of("fits_words")
    if (" +" in before or pattern_of("included_words").search(before)) and not fits.search(before):
        return None
    if sure := pattern_of("accessory_nouns").search(text):
        return Mention(sure[0], True)
    if second := pattern_of("part_nouns").match(text, noun.end() + 1):  # "Replacement Band"
        return Mention(f"{noun[0]} {second[0]}", True)
    return Mention(noun[0], bool(fits.search(text, noun.end()) or fits.match(text)))


def _bundle(text: str) -> Mention | None:
    if word := pattern_of("bundle_words").search(text):
        return Mention(word[0], True)
    for plus in re.finditer(r"(?<=\s)\+|\+(?=[a-z])", text):
        added = " ".join(re.split("[,+|(]", text[plus.end() :])[0].split()[:4])
        if pattern_of("accessory_nouns", "bundled_nouns").search(added):
            return Mention(f"+ {added}", True)
    if (word := pattern_of("included_words").search(text)) and (
        thing := pattern_of("bundled_nouns").search(text, word.end())
    ):
        return Mention(thing[0], False)
    word = pattern_of("set_words").search(text) or _ADDED_THING.search(text)
    return word and Mention(word[0], False)
