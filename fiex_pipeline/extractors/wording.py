"""How much a piece of text reads like a product's name, in any language and category."""

import re
from functools import cache, lru_cache

from fiex_pipeline.prices.cues import any_of, cue_before
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold

IN_PLACE_OF_A_PRICE = ("sold_out", "unpriced")

_WORD = re.compile(r"\w+")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_LOOSE_NUMBER = re.compile(r"\d(?<!\w\d)[\d.,]*\b")  # a digit first, which the engine can skip to
_WIDE_LETTER = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]")  # scripts that put no space between words
_BY_WORD_COUNT = (0.0, 0.3, 0.55, 0.7, 0.8, 0.9, 0.95)
_PLACEHOLDERS = ("{{", "${", "<%")  # of a template that no script has filled in
_LONGEST_CUE = 30
_LONGEST_NOTE = 50
_BOILERPLATE_KINDS = ("sold_out", "unpriced", "in_stock", "sponsored", "badge")
_CUES = (
    "selling_before",
    "former_before",
    "from_before",
    "cash_before",
    "extra_before",
    "extra_after",
    "untaxed_before",
    "untaxed_after",
)


@cache
def _boilerplate() -> dict[str, str]:
    return {phrase: kind for kind in (*_CUES, *reversed(_BOILERPLATE_KINDS)) for phrase in phrases(kind)}


@cache
def _service_phrases() -> frozenset[str]:
    return frozenset(phrases("service") + phrases("sold_out") + phrases("in_stock"))


@cache
def _service_openers() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in _service_phrases())


@cache
def boilerplate_pattern(kind: str) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(kind)}\b")


@lru_cache(maxsize=50_000)
def boilerplate_kind(text: str) -> str | None:
    """The lexicon's kind for a text that is nothing but one of a shop's set phrases."""
    return _boilerplate().get(fold(text).strip(" :.!*|·-()[]")) if len(text) < 40 else None


@lru_cache(maxsize=20_000)
def boilerplate_in(text: str) -> str | None:
    """As `stock_phrase`, but the phrase may stand in a short sentence."""
    if len(text) >= _LONGEST_NOTE:
        return None
    if (whole := boilerplate_kind(text)) or " " not in text:
        return whole
    folded = fold(text)
    if boilerplate_pattern("sold_out").search(folded):
        # "Delivery unavailable" is about something else.
        return None if service_hits(boilerplate_pattern("sold_out").sub("", folded)) else "sold_out"
    if boilerplate_pattern("unpriced").match(folded):
        return "unpriced"
    found = boilerplate_pattern("in_stock").search(folded)
    return "in_stock" if found and " " in found[0] else None


@lru_cache(maxsize=50_000)
def name_score(text: str) -> float:
    """From 0, for a number or a shop's own message, to 1.

    >>> name_score("Acer Aspire 5 Intel Core i5 8GB") > name_score("Add to wish list") > name_score("4.5")
    True
    """
    if (
        not _LETTERS.search(text)
        or boilerplate_kind(text)
        or text[0] == "©"
        or text.startswith(_PLACEHOLDERS)
    ):
        return 0.0
    if len(text) < _LONGEST_CUE and cue_before(text).length > len(text) / 2:
        return 0.0
    pieces = text.split()
    count = len(pieces) if text.isascii() else len(pieces) + len(_WIDE_LETTER.findall(text)) // 3
    score = _BY_WORD_COUNT[count] if count < len(_BY_WORD_COUNT) else min(1.0, 40 / count)
    score *= max(0.1, 1 - 3.5 * service_hits(text) / count)
    if text[-1] in ":?":
        score *= 0.3
    elif ": " in text:
        score *= 0.85 if count > 8 and text.count(": ") == 1 else 0.55
    lower = sum(map(str.islower, pieces)) / len(pieces)
    if lower > 0.5:
        score *= 0.55 if text[-1] in ".!" and not text.endswith("..") else 0.8
    elif text[-1] == "." and ". " in text:
        score *= 0.7
    if count < 5 and not text[0].isalpha():
        score *= 0.6
    if count < 5 and text[-1] == "%":  # a discount, or a seller's rating
        score *= 0.3
    return score


def service_hits(text: str) -> int:
    words = _WORD.findall(fold(text))
    if _service_openers().isdisjoint(words):
        return 0
    known = _service_phrases()
    starts = (at for at, word in enumerate(words) if word in _service_openers())
    return sum(any(" ".join(words[at : at + size]) in known for size in (1, 2, 3)) for at in starts)


@lru_cache(maxsize=50_000)
def shape(text: str) -> str:
    """The text with its loose numbers masked: "12 sold" and "7 sold" are one message."""
    return _LOOSE_NUMBER.sub("0", text)


def is_cut_short(text: str) -> bool:
    return "…" in text or ".." in text


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))
