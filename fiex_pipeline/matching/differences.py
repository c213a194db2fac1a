"""How two offers' facts differ, and which facts forbid or settle a match."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from fiex_pipeline.matching.entries import Entry
from fiex_pipeline.matching.facts import Facts, colours_are_one, listed, size_tokens, sizes_of
from fiex_pipeline.matching.words import squeeze
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.pack import GENERIC, SpecValue

ONE_SIZE = 1.3  # Prices that are further apart may be those of two sizes.
_ROUNDING = 0.01
_YEARS = frozenset(range(1900, 2100))  # which are never rounded
_LONG_CODE = 7  # characters
_SCREEN = ("screen_inches", "inch")


class Topic(Enum):
    """What two offers may differ in. Where that forbids nothing, each topic is a feature of their score."""

    BRAND = "They name brands that may or may not be two."
    CONDITION = "Only one says that it is not new."
    COLOUR = "Their colours differ."
    MODEL = "Their models have other names."
    SPEC = "A spec differs that stores word loosely, such as the system or the resolution."
    AMOUNT = "They give other amounts of one measure, such as a weight or a length."
    EXTRA = "Only one may be an accessory, a bundle or a multipack."
    PART_NUMBER = "Their stated part numbers differ."
    CONFIGURATION = "Only one says which configuration of a computer it is."
    SIZE = "Only one gives a size, a capacity or a count, and their prices do not show that it is the same."
    IDENTITY = "Their GTINs, sizes or variants differ."


class Difference(NamedTuple):
    topic: Topic
    reason: str
    forbids: bool


def clash(a: Entry, b: Entry) -> str | None:
    """Why these cannot be one product."""
    return next((found.reason for found in _stated_differences(a, b) if found.forbids), None)


def settlement(a: Entry, b: Entry) -> str | None:
    """Why these are one product whatever their titles score, unless they clash."""
    if a.facts.is_new != b.facts.is_new:
        return None
    if a.facts.gtin and a.facts.gtin == b.facts.gtin:
        return f"the same GTIN, {a.facts.gtin.lstrip('0')}"
    for one, other in ((a, b), (b, a)):
        if (mpn := one.facts.mpn) and mpn in other.part_numbers and _share_brand(a, b):
            return f"the same brand and part number, {mpn.upper()}"
    return None


def _share_brand(a: Entry, b: Entry) -> bool:
    """A brand that no pack knows is the word that both titles have, and one starts with."""
    if a.facts.brand and a.facts.brand == b.facts.brand:
        return True
    return any(
        brand.isalpha() and names_brand(other, brand)
        for one, other in ((a, b), (b, a))
        for brand in [squeeze(one.facts.brand or next(iter(one.reading.atoms), ""))]
    )


def what_differs(a: Entry, b: Entry) -> str:
    """A few words for a person who must judge the pair."""
    every = sorted(differences(a, b), key=lambda each: not each.forbids)
    if found := [each for each in every if each.topic is not Topic.SIZE]:
        by_values: dict[str, str] = {}  # A spec and the title's own amount may say the same.
        for each in found:
            by_values.setdefault(each.reason.rpartition(": ")[2], each.reason.replace("_", " "))
        return "; ".join(list(by_values.values())[:2])
    parts = []
    for label, one, other in (("yours", a, b), ("theirs", b, a)):
        held = {token.text for token in other.reading.tokens} | size_tokens(other.facts)
        codes = {piece: code.upper() for code in one.reading.codes for piece in re.findall(r"\d+|\D+", code)}
        lacked = (token.text for token in one.reading.tokens if token.text not in held)
        if own := list(dict.fromkeys(codes.get(word, word) for word in lacked)):
            own.sort(key=lambda word: word in one.type_tokens)
            parts.append(f"only {label} says {', '.join(own[:5])}")
    return "; ".join(parts or [each.reason for each in every]) or "nothing in the titles"


def differences(a: Entry, b: Entry) -> tuple[Difference, ...]:
    found = _stated_differences(a, b)
    return found if a.facts == b.facts or _share_gtin(a.facts, b.facts) else (*found, *_left_open(a, b))


def _left_open(a: Entry, b: Entry) -> Iterator[Difference]:
    """What only one title says, where the product is sold in several such forms."""
    if not listed("sold_in_configurations").isdisjoint((a.facts.pack, b.facts.pack)):
        if _gives_memory(a.facts) != _gives_memory(b.facts) and not _share_part_number(a, b):
            yield Difference(Topic.CONFIGURATION, "only one gives the memory or the storage", False)
        return
    for one, other in ((a, b), (b, a)):
        sizes = sizes_of(one.facts)
        if sizes and not sizes_of(other.facts):
            measure, amount = sizes[0]
            if not _is_size_implied(one, other, measure, amount):
                yield Difference(Topic.SIZE, f"size: only one says {_shown(amount)} {measure}", False)


def _is_size_implied(one: Entry, other: Entry, measure: str, amount: float) -> bool:
    """Whether the other, which gives no size, has this one. A multipack has the single's part number."""
    if measure != "pieces" and not set(one.part_numbers).isdisjoint(other.part_numbers):
        return True
    are_priced = bool(one.price and other.price) and one.currency == other.currency
    are_close = are_priced and max(one.price, other.price) < ONE_SIZE * min(one.price, other.price)
    if usual := read_lexicon("matching")["usual_sizes"].get(one.facts.pack):
        return amount in map(float, usual) and (are_close or not are_priced)
    return are_close


def _stated_differences(a: Entry, b: Entry) -> tuple[Difference, ...]:
    ours, theirs = a.facts, b.facts
    found = _in_facts(ours, theirs)
    if ours.brand and theirs.brand and ours.brand != theirs.brand and not _share_gtin(ours, theirs):
        # One of them may be a line's name or a flavour, which the other title then has too.
        named = names_brand(a, theirs.brand) + names_brand(b, ours.brand)
        if named < 2 and not _are_one_maker(ours.brand, theirs.brand):
            forbids = not named and not _share_long_code(a, b)
            return (Difference(Topic.BRAND, f"brand: {ours.brand} against {theirs.brand}", forbids), *found)
    return found


@lru_cache(maxsize=20_000)
def _in_facts(a: Facts, b: Facts) -> tuple[Difference, ...]:
    if a == b:
        return ()
    found = [*_in_condition(a, b), *_in_specs(a, b), *_in_amounts(a, b), *_in_variant(a, b)]
    for one, other in ((a, b), (b, a)):
        if one.bundle and not other.bundle and (one.bundle.is_sure or not other.names_extra):
            forbids = one.bundle.is_sure and not other.names_extra
            found.append(Difference(Topic.EXTRA, f'only one is a bundle ("{one.bundle.words}")', forbids))
    if _share_gtin(a, b):
        # Stores give a product's GTIN to its multipack, its other sizes and its used copies, but a
        # difference in wording is more likely misread than the GTIN is wrong.
        return tuple(one for one in found if one.forbids)
    return (*found, *_in_kind(a, b))


def _gives_memory(facts: Facts) -> bool:
    return any(name.endswith("_gb") or name == "GB" for name, _ in (*facts.amounts, *facts.specs))


def _share_part_number(a: Entry, b: Entry) -> bool:
    return any(len(code) >= _LONG_CODE and code in b.part_numbers for code in a.part_numbers)


def _share_gtin(a: Facts, b: Facts) -> bool:
    return a.gtin is not None and a.gtin == b.gtin


def names_brand(entry: Entry, brand: str) -> bool:
    name, atoms = squeeze(brand), entry.reading.atoms
    is_initials = 2 <= len(name) <= 3 and "".join(atom[0] for atom in atoms).startswith(name)
    return name in atoms or is_initials or (len(name) > 4 and name in "".join(atoms))


def _share_long_code(a: Entry, b: Entry) -> bool:
    """With no pack, a brand is learned from titles, and a misreading is likelier than a shared code."""
    shared = set(a.reading.codes).intersection(b.reading.codes)
    return a.facts.pack == b.facts.pack == GENERIC and any(len(code) >= _LONG_CODE for code in shared)


def _are_one_maker(one: str, other: str) -> bool:
    families = ({maker, *brands} for maker, brands in read_lexicon("matching")["one_maker"].items())
    return _agree("brand", one, other) or any({one, other} <= family for family in families)


def _in_condition(a: Facts, b: Facts) -> Iterator[Difference]:
    """An offer that states none is most likely new, so it is never the `same` as a used one."""
    if a.condition != b.condition and not (a.is_new and b.is_new):
        forbids = bool(a.condition and b.condition) or _share_gtin(a, b)
        yield Difference(
            Topic.CONDITION,
            f"condition: {a.condition or 'not stated'} against {b.condition or 'not stated'}",
            forbids,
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
        topic = {"color": Topic.COLOUR, "model_name": Topic.MODEL}.get(name, Topic.SPEC)
        yield Difference(topic, f"{name}: {_shown(value)} against {_shown(other)}", forbids)
    for one, other_specs, amounts in ((ours, theirs, b.amounts), (theirs, ours, a.amounts)):
        counts = dict(amounts).get("pieces", ())
        if one.get("pieces", 1) != 1 and "pieces" not in other_specs and one["pieces"] not in counts:
            is_single = "volume_ml" in other_specs or "weight_g" in other_specs
            yield Difference(Topic.EXTRA, f"pieces: only one is a pack of {_shown(one['pieces'])}", is_single)


def _in_amounts(a: Facts, b: Facts) -> Iterator[Difference]:
    theirs = dict(b.amounts)
    for measure, ours in a.amounts:
        others = theirs.get(measure, ours)
        if others != ours:
            agreeing = sum(any(_agree(measure, one, other) for other in others) for one in ours)
            # A screen has a size by name and a size by measure, and one that agrees is enough.
            if agreeing < (1 if measure in _SCREEN else min(len(ours), len(others))):
                shown = " against ".join(", ".join(map(_shown, side)) for side in (ours, others))
                yield Difference(
                    Topic.AMOUNT,
                    f"{measure}: {shown}",
                    not agreeing and measure in listed("defining_measures"),
                )


def _in_variant(a: Facts, b: Facts) -> Iterator[Difference]:
    if a.size and b.size and a.size != b.size:
        yield Difference(Topic.IDENTITY, f"size: {a.size.upper()} against {b.size.upper()}", True)
    elif a.variant and b.variant and a.variant[0] == b.variant[0]:
        ours, theirs = a.variant[1] - b.variant[1], b.variant[1] - a.variant[1]
        if ours and theirs:
            shown = " against ".join(" ".join(sorted(words)) for words in (ours, theirs))
            yield Difference(Topic.IDENTITY, f"variant: {shown}", True)


def _in_kind(a: Facts, b: Facts) -> Iterator[Difference]:
    for one, other in ((a, b), (b, a)):
        if one.accessory and (not other.names_accessory or other.pack != GENERIC):
            yield Difference(
                Topic.EXTRA, f'only one is an accessory ("{one.accessory.words}")', one.accessory.is_sure
            )
    in_two_colours = colours_are_one(a.pack) and dict(a.specs).get("color") != dict(b.specs).get("color")
    if a.gtin and b.gtin and not in_two_colours:
        yield Difference(Topic.IDENTITY, "two GTINs", True)
    if a.mpn and b.mpn and a.mpn not in b.mpn and b.mpn not in a.mpn and not colours_are_one(a.pack):
        yield Difference(Topic.PART_NUMBER, f"part number: {a.mpn.upper()} against {b.mpn.upper()}", False)


def _agree(name: str, one: SpecValue, other: SpecValue) -> bool:
    """Whether these are one value, rounded or said more fully.

    >>> _agree("os", "windows", "windows 11"), _agree("ssd_gb", 1000, 1024), _agree("ssd_gb", 500, 512)
    (True, True, False)
    """
    if isinstance(one, str) or isinstance(other, str):
        shorter, longer = sorted((squeeze(str(one)), squeeze(str(other))), key=len)
        fewer, more = sorted((set(str(one).split()), set(str(other).split())), key=len)
        if name == "model_name":
            return shorter == longer or fewer <= more
        return shorter == longer or (
            name in ("brand", "os", "cpu") and (fewer <= more or longer.startswith(shorter))
        )
    low, high = sorted((one, other))
    if low in _YEARS and high in _YEARS and name.rpartition("_")[2] not in ("ml", "g", "gb", "GB"):
        return low == high
    is_in_terabytes = name.endswith("_gb") and low >= 1000 and high * 1000 == low * 1024
    return (
        high - low <= _ROUNDING * abs(high)
        or is_in_terabytes
        or (name in _SCREEN and _is_one_screen(low, high))
    )


def _is_one_screen(low: float, high: float) -> bool:
    """A laptop's screen is named by the inch below it, and a larger one by the inch above.

    >>> [_is_one_screen(*sizes) for sizes in ((15, 15.6), (15.6, 16), (31.5, 32), (42, 43), (5, 5.2))]
    [True, False, True, False, False]
    """
    return (low > 9 and int(high) == low) or (low > 18 and high - low <= 0.5 and high == int(high))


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
