"""What an offer says of itself that no likeness of titles can outweigh."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from stdnum import ean

from fiex_pipeline.matching.items import Item
from fiex_pipeline.matching.words import Kind, Reading, pattern_of, plain, squeeze
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.pack import GENERIC, SpecValue
from fiex_plugins.text import fold

_SHORTEST_PART_NUMBER = 4
_ADDED_THING = re.compile(r"(?<= )\+ [a-z]{4,}(?: [a-z]+)?$")  # at the end of a title: "+ Milk Frother"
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

    @property
    def is_new(self) -> bool:
        return self.condition in (None, "new")


def facts_of(item: Item, reading: Reading) -> Facts:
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
        gtin=valid_gtin(item.gtin),
        mpn=mpn if len(mpn) >= _SHORTEST_PART_NUMBER and re.search("[1-9]", mpn) else None,
        pack=item.pack,
        specs=tuple(sorted(specs.items())),
        amounts=tuple(sorted((measure, tuple(sorted(found))) for measure, found in amounts.items())),
        accessory=_accessory(text, noun) if noun and item.pack == GENERIC else None,
        names_accessory=bool(noun),
        bundle=_bundle(text) if extra else None,
        names_extra=bool(extra),
    )


def valid_gtin(text: str | None) -> str | None:
    """The number in 14 digits, unless it is mistyped, a placeholder, or one that any store may give itself.

    >>> valid_gtin("4006381333931"), valid_gtin("36000291452"), valid_gtin("4006381333932")
    ('04006381333931', '00036000291452', None)
    >>> valid_gtin("0000000000000"), valid_gtin("2000000000015")
    (None, None)
    """
    digits = re.sub(r"[ .'-]", "", text or "")
    if not (digits.isascii() and digits.isdigit() and 8 <= len(digits) <= 14):
        return None
    gtin = digits.zfill(14)  # a spreadsheet drops the zeros in front
    body = gtin[:-1].lstrip("0")
    is_placeholder = len(set(body)) < 2 or len(body) < 6 or body in "1234567890123"
    is_in_store = gtin[1] == "2" or gtin[1:3] in ("02", "04")
    return gtin if ean.is_valid(gtin) and not is_placeholder and not is_in_store else None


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
