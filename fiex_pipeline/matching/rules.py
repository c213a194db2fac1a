"""What settles a match, what keeps one from being `same`, and what raises one to it, and why."""

from itertools import product

from rapidfuzz.distance import Indel

from fiex_pipeline.matching.differences import differences, names_brand
from fiex_pipeline.matching.entries import Entry, editions_in
from fiex_pipeline.matching.facts import colours_are_one
from fiex_pipeline.matching.variants import Boilerplate, other_variant
from fiex_pipeline.matching.words import squeeze
from fiex_plugins.pack import GENERIC

_WIDEST_PRICE_RATIO = 2.5
_LONG_CODE = 8
_LIKE_CODES = 0.8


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
    return [entry.facts.mpn] if entry.facts.mpn else _long_codes(entry)


def doubt(a: Entry, b: Entry, boilerplate: Boilerplate) -> str | None:
    """Why a likely match is not sure enough to act on."""
    if found := differences(a, b):
        return found[0].reason
    if a.currency == b.currency and 0 < _WIDEST_PRICE_RATIO * min(a.price, b.price) < max(a.price, b.price):
        return f"one costs {max(a.price, b.price) / min(a.price, b.price):.1f} times as much"
    if codes := _rival_codes(a, b):
        return f"part number: {codes[0].upper()} against {codes[1].upper()}"
    if a.is_vague or b.is_vague:
        return "a title says too little to name one product"
    if _may_be_two_makers(a, b):
        return "each title starts with a word that the other lacks, which may be its maker"
    if word := _own_edition(a, b) or _own_edition(b, a):
        return f'only one says "{word}"'
    return other_variant(a, b, boilerplate)


def _may_be_two_makers(a: Entry, b: Entry) -> bool:
    if not all(entry.reading.atoms and entry.reading.atoms[0].isalpha() for entry in (a, b)):
        return False
    return not (a.facts.brand or b.facts.brand or _share_brand(a, b) or {*_long_codes(a)} & {*_long_codes(b)})


def _own_edition(one: Entry, other: Entry) -> str | None:
    """One that the other's title lacks, unless it has the whole part number."""
    codes = _long_codes(one)
    if set(codes) <= set(other.reading.codes) and any(len(code) >= _LONG_CODE for code in codes):
        return None
    ours, theirs = (editions_in(entry.reading, one.facts.pack) for entry in (one, other))
    return min(ours - theirs - set(other.reading.atoms), default=None)


def _long_codes(entry: Entry) -> list[str]:
    return [code for code in entry.reading.codes if len(code) > 4]


def support(a: Entry, b: Entry) -> str | None:
    """Why a match that nothing casts doubt on is sure, though its score is only fair."""
    if not _share_brand(a, b):
        return None
    names_it = bool(a.reading.codes or a.model_tokens) or (
        a.facts.pack == GENERIC and len(a.reading.tokens) > 3
    )
    if names_it and (a.store != b.store or not a.store) and set(a.reading.tokens) == set(b.reading.tokens):
        return "the same words"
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
    """Two codes that differ as those of two models of one line do."""
    if colours_are_one(a.facts.pack):
        return None
    ours, theirs = (
        [code for code in _long_codes(one) if code not in squeeze("".join(other.reading.atoms))]
        for one, other in ((a, b), (b, a))
    )
    for own, others in ((ours, b.reading.codes), (theirs, a.reading.codes)):
        for code, other in product(own, others):
            ending = code.partition(other)[2]
            if 0 < len(ending) <= 2 and 3 < len(other) < 12:  # 5800X3D and 5800X; i7-8700K and 8700
                return code, other
    return next((pair for pair in product(ours, theirs) if _are_of_one_pattern(*pair)), None)


def _are_of_one_pattern(one: str, other: str) -> bool:
    starts_alike = len(one) == len(other) and one[: len(one) // 2] == other[: len(one) // 2]
    return starts_alike or Indel.normalized_similarity(one, other) >= _LIKE_CODES


def _share_brand(a: Entry, b: Entry) -> bool:
    """A brand that no pack knows is the word that both titles have, and one starts with."""
    if a.facts.brand and a.facts.brand == b.facts.brand:
        return True
    return any(
        brand.isalpha() and names_brand(other, brand)
        for one, other in ((a, b), (b, a))
        for brand in [squeeze(one.facts.brand or next(iter(one.reading.atoms), ""))]
    )
