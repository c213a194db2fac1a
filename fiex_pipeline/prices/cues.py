"""What the words around an amount say that it is."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple, get_args

from fiex_pipeline.model.amount import Measure, Role
from fiex_pipeline.model.offer import Unit
from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.text import SPACED_LETTERS, fold, one_of


class Cue(NamedTuple):
    role: Role
    length: int = 0  # how many characters beside the amount it takes up
    instalments: int | None = None
    per: Measure | None = None
    hint: str | None = None  # a role that the words allow, and that the rest of the card must bear out


NO_CUE = Cue(Role.PLAIN)
_BEFORE = {
    "extra_before": Role.EXTRA,
    "untaxed_before": Role.QUALIFIED,
    "unit_before": Role.QUALIFIED,
    "bulk_before": Role.BULK,
    "former_before": Role.FORMER,
    "regular_before": Role.FORMER,
    "price_label": Role.SELLING,
    "selling_before": Role.SELLING,
    "taxed_before": Role.SELLING,
    "from_before": Role.FROM,
    "cash_before": Role.CASH,
    "card_before": Role.CARD,
    "bid_before": Role.PLAIN,  # A price to buy at once is worded as the price, and so wins over a bid.
    "conditional_before": Role.DOUBTFUL,
}
_HINTS = {"regular_before": "regular", "taxed_before": "taxed"}
_EDGE = " \n:.*()[]|,;!（）："
_MOST_CUE_WORDS = 4
_CLAUSE_MARK = re.compile(r"(?<=[^ -~])[，、。,(](?=[^ -~])")
_DIGIT = re.compile(r"\d")
_STARTS = rf"(?<![\d_{SPACED_LETTERS}])"  # a word
_ENDS = rf"(?![\d_{SPACED_LETTERS}])"


@cache
def any_of(*kinds: str) -> str:
    """A regular expression for every phrase of these kinds."""
    return one_of(phrase for kind in kinds for phrase in phrases(kind))


@cache
def measure_words() -> dict[str, Measure | None]:
    """Each folded name of a measure, with its size where that is in kg, litres or pieces."""
    lexicon = read_lexicon("price_measures")
    known = {
        fold(word): Measure(Decimal(size), unit)
        for unit in get_args(Unit)
        for size, words in lexicon[unit].items()
        for word in words
    }
    return {**dict.fromkeys(map(fold, lexicon["other"])), **known}


@cache
def _sources() -> dict[str, str]:
    link, times = any_of("instalment_link"), rf"(?:x|{any_of('instalment')})"
    per, month, case = rf"(?:/|{any_of('per')}\s)", any_of("month"), any_of("case")
    label, each, no_name = any_of("price_label"), any_of("each"), any_of("tax", "cash_before", "extra_before")
    measure = r"(?:(\d+(?:[.,]\d+)?)\s?)?([^\W\d_]+2?(?:\.? ?(?:oz|ounce|ft|m)\b)?)"
    several = r"(?:[2-9]|[1-9][\d.,]*\d)"
    counted = rf"(?!{any_of('service')}\b)[^\W\d]+\.?"  # "10+ pieces", but not "100+ sold"
    from_several = rf"{any_of('bulk_from')} {several}\+?(?: [^\W\d]+\.?){{0,2}}"
    return {
        "instalment_before": rf"(?<![\w.,])(\d\d?)\s?{times}(?:[\s:]+{link})*[\s:*]*$",
        "instalment_after": rf"\s*(?:x\s?(\d\d?)(?![\d.,]|\s?[a-wyz]\b)|{per}?\s?{month}\b)",
        "count": rf"\D{{0,12}}(\d\d?)\s?(?:{any_of('instalment')}|{month}\b)",
        "measure_after": rf"[\s*(]*(?:{per}\s?| (?=(?:kg|lb|each|ea)\.?\s*$)){measure}",
        "measure_before": rf"(?:\(|\b){measure}\.?\s?(?:=|{any_of('per_after')})[\s:]*$",
        "labelled_measure": rf"\b(?:{label}\s?{per}|{any_of('per')}\s(?=[^:]+:))\s?{measure}[\s:.]*$",
        "extra": rf"[\s*]*{any_of('extra_after')}{_ENDS}",
        "untaxed": rf"[\s*(]*{any_of('untaxed_after')}{_ENDS}",
        "taxed": rf"[ *(]*{any_of('taxed_after')}{_ENDS}",
        "multibuy": rf"(?:^|\n|\b{any_of('multibuy')} )[2-9](?: {any_of('multibuy_link')} ?|/)$",
        "bulk_before": (
            rf"(?:(?:^|\n){several}\s?(?:\+|- ?\d+)(?: ?{counted})?|\b{from_several}"
            rf"|\b{case}(?: \w{{1,3}} \d+| ?\(\d+\w*\)|(?=:)))[\s:]*$"
        ),
        "bulk_after": (
            rf"\s*(?:{per}\s?(?:\d+[ -]?\w*[ -])?{case}\b"
            rf"|\(?(?:{each} )?\(?(?:{from_several}|{any_of('bulk_after')}\b)"
            rf"|\(?{case} \w{{1,3}} \d)"
        ),
        "member_before": rf"{_STARTS}{any_of('member')}{_ENDS}(?:[\s:]+[^\s%]+){{0,2}}[\s:*]*$",
        "member_after": rf"[\s*(]*(?:{each} )?{any_of('member')}{_ENDS}",
        "scheme": rf"\b{any_of('scheme', 'scheme_name')}\b",
        # "Club" or "Prime" alone is as often a badge.
        "schemes_label": (
            rf"^\W*(?:\w+ )?{any_of('scheme')}\W*$|\b{any_of('scheme', 'scheme_name')}(?: ?:|[ -]{label}\b)"
        ),
        "named": rf"[\s*(]*{any_of('member_link')} (?!{no_name}\b)(?:{any_of('card')} )?",
        "lowest": rf"{_STARTS}{any_of('lowest')}",
        "payment": rf"\b(?:({any_of('cash_after')})|{any_of('card_after')})\b",
        "range": rf"\s*(?:-|~|〜|{any_of('range')})\s*",
    }


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(_sources()[name])


@cache
def _cues_before() -> dict[str, Cue]:
    return {
        phrase.replace(". ", " "): Cue(role, hint=_HINTS.get(kind))
        for kind, role in _BEFORE.items()
        for phrase in phrases(kind)
    }


@lru_cache(maxsize=20_000)
def cue_of_label(text: str) -> Cue | None:
    """The cue that a whole text is, whichever side of its amount it stands on.

    >>> cue_of_label("Regular price").role.name, cue_of_label("Down jacket")
    ('FORMER', None)
    """
    for cue in (cue_before(f"{text}: "), cue_after(f" {text}")):
        if cue.role is not Role.PLAIN and cue.length >= len(text.strip(_EDGE)):
            return cue._replace(length=0)
    return None


@lru_cache(maxsize=20_000)
def cue_before(text: str) -> Cue:
    """The cue that `text` ends in.

    >>> cue_before("ou 12x de ").instalments, cue_before("Acer You save: ").role.name
    (12, 'EXTRA')
    >>> cue_before("加贈滑鼠，價值").role.name
    'EXTRA'
    """
    folded = fold(text)
    line = folded.rstrip().rpartition("\n")[2]
    if line and (found := _pattern("lowest").search(line)):
        return Cue(Role.LOWEST, len(line) - found.start() + len(folded) - len(folded.rstrip()))
    if line and (found := _pattern("member_before").search(folded, len(folded.rstrip()) - len(line))):
        return Cue(Role.MEMBER, len(text) - found.start())
    if cue := _measure_before(folded) or (_DIGIT.search(line) and _count_before(folded)):
        return cue
    words = folded.rstrip(_EDGE).replace("\n", " ").split(" ")
    words[-1:] = _CLAUSE_MARK.split(words[-1])  # Chinese and Japanese have no space after a comma.
    for size in range(min(_MOST_CUE_WORDS, len(words)), 0, -1):
        phrase = " ".join(words[-size:])
        if known := _cues_before().get(phrase.lstrip(_EDGE + "+").replace(". ", " ")):
            role = known.role
            length = len(text) - len(folded.rstrip(_EDGE)) + len(phrase)
            label = text[:-length]
            if role is Role.FROM and label.endswith(": ") and (outer := cue_before(label)).role is Role.EXTRA:
                return Cue(Role.EXTRA, length + outer.length)  # "Delivery: from"
            lead_in = " ".join(line.rstrip(_EDGE).split(" ")[-size - 2 : -size])
            is_a_schemes = role is Role.SELLING and _pattern("scheme").search(lead_in)
            return Cue(role, length, hint="member" if is_a_schemes else known.hint)
    if line.endswith(":") and (found := _pattern("bulk_before").search(folded)):
        return Cue(Role.BULK, len(found[0].lstrip()))
    if text.rstrip(" ").endswith("+") or folded.endswith(("-", "~", "〜")):
        return Cue(Role.DOUBTFUL, len(text) - len(text.rstrip(" ")) + 1)
    if len(line) < 30 and (
        _pattern("schemes_label").search(line) or _names_a_scheme(text.rstrip()[-len(line) :])
    ):
        return Cue(Role.PLAIN, hint="member")
    return NO_CUE


def _count_before(folded: str) -> Cue | None:
    if found := _pattern("instalment_before").search(folded):
        count = int(found[1])
        return Cue(Role.INSTALMENT if count > 1 else Role.CASH, len(folded) - found.start(), count)
    if found := _pattern("multibuy").search(folded):
        return Cue(Role.DOUBTFUL, len(found[0].lstrip()), hint="bulk")
    if found := _pattern("bulk_before").search(folded):
        return Cue(Role.BULK, len(found[0].lstrip()))
    return None


def _measure_before(folded: str) -> Cue | None:
    """As in "1 l = " and "Price per 100 g: "."""
    start = max(0, len(folded) - 28)
    if folded.rstrip(" :\n").endswith(("=", *phrases("per_after"))):
        found = _pattern("measure_before").search(folded, start)
    elif folded.rstrip(" :.\n").rpartition(" ")[2].rpartition("/")[2].lstrip("0123456789") in measure_words():
        found = _pattern("labelled_measure").search(folded, start)
    else:
        return None
    if not found or found[2] not in measure_words():
        return None
    return Cue(Role.QUALIFIED, len(folded) - found.start(), per=_measure(found))


def _measure(found: re.Match[str]) -> Measure | None:
    measure, count = measure_words()[found[2]], found[1] or "1"
    is_grouped = re.fullmatch(r"[1-9][.,]000", count)
    size = Decimal(count[0] + "000" if is_grouped else count.replace(",", "."))
    return measure._replace(size=measure.size * size) if measure and size else None


def _names_a_scheme(text: str) -> bool:
    """ "With" and a proper name, as in "with Rewards" or "con tarjeta Ripley"."""
    found = _pattern("named").match(fold(text))
    return found is not None and text[found.end() : found.end() + 1].isupper()


@lru_cache(maxsize=20_000)
def cue_after(text: str) -> Cue:
    """The cue that `text` starts with. A way to pay may stand further in."""
    folded = fold(text)
    if not folded.strip():
        return NO_CUE
    if found := _pattern("instalment_after").match(folded):
        count = found[1] or ((stated := _pattern("count").match(folded, found.end())) and stated[1])
        return Cue(Role.INSTALMENT, found.end(), int(count) if count else None)
    if found := _pattern("member_after").match(folded):
        return Cue(Role.MEMBER, found.end())
    if found := _pattern("bulk_after").match(folded):
        return Cue(Role.BULK, found.end())
    if (found := _pattern("measure_after").match(folded)) and found[2] in measure_words():
        is_just_each = found[0].strip() in phrases("each")
        return Cue(Role.PLAIN if is_just_each else Role.QUALIFIED, found.end(), per=_measure(found))
    if found := _pattern("untaxed").match(folded):
        return Cue(Role.QUALIFIED, found.end())
    if found := _pattern("extra").match(folded):
        return Cue(Role.EXTRA, found.end())
    if found := _pattern("lowest").match(folded, len(folded) - len(folded.lstrip(" -(*"))):
        return Cue(Role.LOWEST, len(folded))
    is_a_schemes = _names_a_scheme(text) or (len(text) < 30 and _pattern("schemes_label").search(folded))
    if found := _pattern("payment").search(folded):
        return Cue(
            Role.CASH if found[1] else Role.CARD,
            found.end(),
            hint="member" if is_a_schemes and not found[1] else None,
        )
    if found := _pattern("taxed").match(folded):
        return Cue(Role.SELLING, found.end(), hint="taxed")
    return Cue(Role.PLAIN, hint="member") if is_a_schemes else NO_CUE


def joins_range(between: str) -> bool:
    return len(between) < 8 and _pattern("range").fullmatch(fold(between)) is not None
