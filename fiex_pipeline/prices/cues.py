"""What the words around an amount say that it is."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple, get_args

from fiex_pipeline.model.amount import Measure, Role
from fiex_pipeline.model.offer import Unit
from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.text import fold


class Cue(NamedTuple):
    role: Role
    length: int = 0  # how many characters before the amount it takes up
    instalments: int | None = None


_NO_CUE = Cue(Role.PLAIN)
_BEFORE = {
    "extra_before": Role.EXTRA,
    "untaxed_before": Role.QUALIFIED,
    "former_before": Role.FORMER,
    "selling_before": Role.SELLING,
    "from_before": Role.FROM,
    "cash_before": Role.CASH,
    "card_before": Role.CARD,
    "conditional_before": Role.DOUBTFUL,
}
_EDGE = " \n:.*()[]|,;!"
_MOST_CUE_WORDS = 4
_DIGIT = re.compile(r"\d")


def any_of(*kinds: str) -> str:
    """A regular expression for every phrase of these kinds."""
    found = sorted({phrase for kind in kinds for phrase in phrases(kind)}, key=lambda p: (-len(p), p))
    return f"(?:{'|'.join(map(re.escape, found))})"


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    link, times = any_of("instalment_link"), rf"(?:x|{any_of('instalment')})"
    per = rf"(?:/|{any_of('per')}\s)"
    sources = {
        "instalment_before": rf"(?<![\w.,])(\d\d?)\s?{times}(?:[\s:]+{link})*[\s:*]*$",
        "instalment_after": rf"\s*(?:x\s?(\d\d?)(?![\d.,]|\s?[a-wyz]\b)|{per}?\s?{any_of('month')}\b)",
        "count": rf"\D{{0,12}}(\d\d?)\s?{any_of('instalment')}",
        "measure": rf"\s*{per}\s?(?:\d+\s?)?{any_of('measure')}\b",
        "extra": rf"[\s*]*{any_of('extra_after')}(?![^\W\u3040-\ud7af])",
        "untaxed": rf"[\s*(]*{any_of('untaxed_after')}\b",
        "multibuy": rf"(?:^|\n|\b{any_of('multibuy')} )[2-9] {any_of('multibuy_link')} ?$",
        "payment": rf"\b(?:({any_of('cash_after')})|{any_of('card_after')})\b",
        "range": rf"\s*(?:-|~|〜|{any_of('range')})\s*",
    }
    return {name: re.compile(source) for name, source in sources.items()}


@cache
def _roles_before() -> dict[str, Role]:
    return {phrase: role for kind, role in _BEFORE.items() for phrase in phrases(kind)}


@lru_cache(maxsize=20_000)
def cue_before(text: str) -> Cue:
    """The cue that `text` ends in.

    >>> cue_before("ou 12x de "), cue_before("Acer You save: ").role
    (Cue(role=<Role.INSTALMENT: 8>, length=7, instalments=12), <Role.EXTRA: 9>)
    """
    folded = fold(text)
    has_digit = _DIGIT.search(folded)
    if found := has_digit and _patterns()["instalment_before"].search(folded):
        count = int(found[1])
        return Cue(Role.INSTALMENT if count > 1 else Role.CASH, len(text) - found.start(), count)
    if found := has_digit and _patterns()["multibuy"].search(folded):
        return Cue(Role.DOUBTFUL, len(found[0].lstrip()))
    words = folded.rstrip(_EDGE).replace("\n", " ").split(" ")
    for size in range(min(_MOST_CUE_WORDS, len(words)), 0, -1):
        phrase = " ".join(words[-size:])
        if role := _roles_before().get(phrase.lstrip(_EDGE + "+")):
            length = len(text) - len(folded.rstrip(_EDGE)) + len(phrase)
            label = text[:-length]
            if role == Role.FROM and label.endswith(": ") and (outer := cue_before(label)).role == Role.EXTRA:
                return Cue(Role.EXTRA, length + outer.length)  # "Delivery: from"
            return Cue(role, length)
    if text.rstrip(" ").endswith("+") or folded.endswith(("-", "~", "〜")):
        return Cue(Role.DOUBTFUL, len(text) - len(text.rstrip(" ")) + 1)
    return _NO_CUE


@lru_cache(maxsize=20_000)
def cue_after(text: str) -> Cue:
    """The cue that `text` starts with. A way to pay may stand further in."""
    folded, patterns = fold(text), _patterns()
    if found := patterns["instalment_after"].match(folded):
        count = found[1] or ((stated := patterns["count"].match(folded, found.end())) and stated[1])
        return Cue(Role.INSTALMENT, found.end(), int(count) if count else None)
    if found := patterns["measure"].match(folded) or patterns["untaxed"].match(folded):
        return Cue(Role.QUALIFIED, found.end())
    if found := patterns["extra"].match(folded):
        return Cue(Role.EXTRA, found.end())
    if found := patterns["payment"].search(folded):
        return Cue(Role.CASH if found[1] else Role.CARD, found.end())
    return _NO_CUE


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


def joins_range(between: str) -> bool:
    return len(between) < 8 and _patterns()["range"].fullmatch(fold(between)) is not None
