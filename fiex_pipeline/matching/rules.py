"""What forbids a match, what settles one, and what keeps one from being `same`. Each gives its reason."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel

from fiex_pipeline.matching.entries import Entry, editions_in
from fiex_pipeline.matching.facts import Facts, colours_are_one, listed
from fiex_pipeline.matching.words import squeeze
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.pack import GENERIC, SpecValue

_WIDEST_PRICE_RATIO = 2.5
_LONG_CODE = 8
_LIKE_CODES = 0.8


class Difference(NamedTuple):
    reason: str
    forbids: bool  # else it only keeps the match from being `same`


def clash(a: Entry, b: Entry) -> str | None:
    """Why these cannot be one product."""
    return next((found.reason for found in differences(a, b) if found.forbids), None)


def differences(a: Entry, b: Entry) -> tuple[Difference, ...]:
    ours, theirs = a.facts, b.facts
    found = _in_facts(ours, theirs)
    if ours.brand and theirs.brand and ours.brand != theirs.brand and not _share_gtin(ours, theirs):
        # One of them may be a line's name or a flavour, which the other title then has too.
        named = _names(a, theirs.brand) + _names(b, ours.brand)
        if named < 2 and not _are_one_maker(ours.brand, theirs.brand):
            return (Difference(f"brand: {ours.brand} against {theirs.brand}", not named), *found)
    return found


@lru_cache(maxsize=20_000)
def _in_facts(a: Facts, b: Facts) -> tuple[Difference, ...]:
    if a == b:
        return ()
    found = [*_in_condition(a, b), *_in_specs(a, b), *_in_amounts(a, b)]
    for one, other in ((a, b), (b, a)):
        if one.bundle and not other.bundle and (one.bundle.is_sure or not other.names_extra):
            forbids = one.bundle.is_sure and not other.names_extra
            found.append(Difference(f'only one is a bundle ("{one.bundle.words}")', forbids))
    if _share_gtin(a, b):
        # Stores give a product's GTIN to its multipack, its other sizes and its used copies, but a
        # difference in wording is more likely misread than the GTIN is wrong.
        return tuple(one for one in found if one.forbids)
    return (*found, *_in_kind(a, b))


def settlement(a: Entry, b: Entry) -> str | None:
    """Why these are one product whatever their titles score, unless they clash."""
    if a.facts.is_new != b.facts.is_new:
        return None
    if a.facts.gtin and a.facts.gtin == b.facts.gtin:
        return f"the same GTIN, {a.facts.gtin.lstrip('0')}"
    for one, other in ((a, b), (b, a)):
        mpn = one.facts.mpn
        if mpn and (mpn == other.facts.mpn or mpn in part_numbers(other)) and _share_brand(a, b):
            return f"the same brand and part number, {mpn.upper()}"
    return None


def part_numbers(entry: Entry) -> list[str]:
    """The stated one, or else the title's codes that are long enough to be one."""
    return [entry.facts.mpn] if entry.facts.mpn else [code for code in entry.reading.codes if len(code) > 4]


def doubt(a: Entry, b: Entry) -> str | None:
    """Why a likely match is not sure enough to act on."""
    if found := differences(a, b):
        return found[0].reason
    if a.currency == b.currency and 0 < _WIDEST_PRICE_RATIO * min(a.price, b.price) < max(a.price, b.price):
        return f"one costs {max(a.price, b.price) / min(a.price, b.price):.1f} times as much"
    if codes := _rival_codes(a, b):
        return f"part number: {' against '.join(codes).upper()}"
    if a.is_vague or b.is_vague:
        return "a title says too little to name one product"
    for one, other in ((a, b), (b, a)):
        words = (
            editions_in(one.reading, one.facts.pack)
            - editions_in(other.reading, one.facts.pack)
            - set(other.reading.atoms)
        )
        codes = {code for code in one.reading.codes if len(code) > 4}
        has_their_part_number = codes <= set(other.reading.codes) and any(
            len(code) >= _LONG_CODE for code in codes
        )
        if words and not has_their_part_number:
            return f'only one says "{min(words)}"'
    return None


def support(a: Entry, b: Entry) -> str | None:
    """Why a match that nothing casts doubt on is sure, though the titles have little else in common."""
    if not _share_brand(a, b):
        return None
    if a.name and a.name == b.name:
        return "the same brand, model and edition"
    for code in a.reading.codes:
        if (
            len(code) >= _LONG_CODE
            and code in b.reading.codes
            and all(_is_in_model(code, entry) for entry in (a, b))
        ):
            return f"the same brand and part number, {code.upper()}"
    return None


def _is_in_model(code: str, entry: Entry) -> bool:
    """Else it may be a processor's."""
    return entry.facts.pack == GENERIC or any(
        len(token) > 1 and token in code for token in entry.model_tokens
    )


def _rival_codes(a: Entry, b: Entry) -> tuple[str, str] | None:
    """Two codes of one pattern, each of which only one title has."""
    if colours_are_one(a.facts.pack):
        return None
    ours, theirs = (
        [
            code
            for code in one.reading.codes
            if len(code) > 4 and code not in "".join(other.reading.atoms).replace(".", "")
        ]
        for one, other in ((a, b), (b, a))
    )
    return next((pair for pair in product(ours, theirs) if _are_of_one_pattern(*pair)), None)


def _are_of_one_pattern(one: str, other: str) -> bool:
    starts_alike = len(one) == len(other) and one[: len(one) // 2] == other[: len(one) // 2]
    return starts_alike or Indel.normalized_similarity(one, other) >= _LIKE_CODES


def _share_gtin(a: Facts, b: Facts) -> bool:
    return a.gtin is not None and a.gtin == b.gtin


def _share_brand(a: Entry, b: Entry) -> bool:
    """A brand that no pack knows is the word that both titles have, and one starts with."""
    if a.facts.brand and a.facts.brand == b.facts.brand:
        return True
    return any(
        brand.isalpha() and _names(other, brand)
        for one, other in ((a, b), (b, a))
        for brand in [squeeze(one.facts.brand or next(iter(one.reading.atoms), ""))]
    )


def _names(entry: Entry, brand: str) -> bool:
    name, atoms = squeeze(brand), entry.reading.atoms
    return name in atoms or (len(name) > 4 and name in "".join(atoms))


def _are_one_maker(one: str, other: str) -> bool:
    families = ({maker, *brands} for maker, brands in read_lexicon("matching")["one_maker"].items())
    return _agree("brand", one, other) or any({one, other} <= family for family in families)


def _in_condition(a: Facts, b: Facts) -> Iterator[Difference]:
    """An offer that states none is most likely new, so it is never the `same` as a used one."""
    if a.condition != b.condition and not (a.is_new and b.is_new):
        forbids = bool(a.condition and b.condition) or _share_gtin(a, b)
        yield Difference(
            f"condition: {a.condition or 'not stated'} against {b.condition or 'not stated'}", forbids
        )


def _in_specs(a: Facts, b: Facts) -> Iterator[Difference]:
    ours, theirs = dict(a.specs), dict(b.specs)
    for name, value in a.specs:
        other = theirs.get(name, value)
        if other == value or _agree(name, value, other) or (name == "color" and colours_are_one(a.pack)):
            continue
        forbids = name not in listed("telling_specs")
        if name == "model_name":
            forbids = _are_numbered_apart(str(value), str(other))
        yield Difference(f"{name}: {_shown(value)} against {_shown(other)}", forbids)
    for one, other_specs, amounts in ((ours, theirs, b.amounts), (theirs, ours, a.amounts)):
        counts = dict(amounts).get("pieces", ())
        if one.get("pieces", 1) != 1 and "pieces" not in other_specs and one["pieces"] not in counts:
            is_single = "volume_ml" in other_specs or "weight_g" in other_specs
            yield Difference(f"pieces: only one is a pack of {_shown(one['pieces'])}", is_single)


def _in_amounts(a: Facts, b: Facts) -> Iterator[Difference]:
    theirs = dict(b.amounts)
    for measure, ours in a.amounts:
        others = theirs.get(measure, ours)
        if others != ours:
            name = "screen_inches" if measure == "inch" else measure
            agreeing = sum(any(_agree(name, one, other) for other in others) for one in ours)
            if agreeing < min(len(ours), len(others)):
                shown = " against ".join(", ".join(map(_shown, side)) for side in (ours, others))
                yield Difference(
                    f"{measure}: {shown}", not agreeing and measure in listed("defining_measures")
                )


def _in_kind(a: Facts, b: Facts) -> Iterator[Difference]:
    for one, other in ((a, b), (b, a)):
        if one.accessory and (not other.names_accessory or other.pack != GENERIC):
            yield Difference(f'only one is an accessory ("{one.accessory.words}")', one.accessory.is_sure)
    in_two_colours = colours_are_one(a.pack) and dict(a.specs).get("color") != dict(b.specs).get("color")
    if a.gtin and b.gtin and not in_two_colours:
        yield Difference("two GTINs", True)
    if a.mpn and b.mpn and a.mpn not in b.mpn and b.mpn not in a.mpn and not colours_are_one(a.pack):
        yield Difference(f"part number: {a.mpn.upper()} against {b.mpn.upper()}", False)


def _agree(name: str, one: SpecValue, other: SpecValue) -> bool:
    """Text agrees with a fuller form of itself: "windows" with "windows 11"."""
    if isinstance(one, str) or isinstance(other, str):
        shorter, longer = sorted((squeeze(str(one)), squeeze(str(other))), key=len)
        if name in ("brand", "os", "cpu", "model_name"):
            ours, theirs = set(str(one).split()), set(str(other).split())
            return (
                ours <= theirs
                or theirs <= ours
                or (name != "model_name" and longer.startswith(shorter))
                or shorter == longer
            )
        return shorter == longer
    rounding = read_lexicon("matching")["rounding"]
    return abs(one - other) <= float(rounding.get(name, rounding["default"])) * max(abs(one), abs(other))


def _are_numbered_apart(one: str, other: str) -> bool:
    """Whether these are two models of one line.

    >>> _are_numbered_apart("iphone 12", "iphone 6s"), _are_numbered_apart("aspire 5", "aspire a515")
    (True, False)
    """
    for ours, theirs in zip(one.split()[:-1] and one.split(), other.split(), strict=False):
        if ours != theirs:
            forms = {re.sub(r"\d+", "0", word).partition("0")[:2] for word in (ours, theirs)}
            is_ending = len(min(ours, theirs, key=len)) > 3 and (
                ours.startswith(theirs) or theirs.startswith(ours)
            )
            return len(forms) == 1 and forms.pop()[1] == "0" and not is_ending
    return False


def _shown(value: SpecValue) -> str:
    return value if isinstance(value, str) else f"{value:g}"
