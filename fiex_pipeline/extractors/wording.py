"""How much a piece of text reads like a product's name, in any language and category."""

import re
from functools import cache, lru_cache

from fiex_pipeline.extractors.first_look import FirstLook, first_impression
from fiex_pipeline.extractors.title_text import service_hits as service_hits
from fiex_pipeline.prices.cues import any_of, cue_before
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold

IN_PLACE_OF_A_PRICE = ("sold_out", "unpriced")

_WORD = re.compile(r"\w+")
_LETTERS = re.compile(r"[^\W\d_]{2}|[A-Z]\d")  # a word, or a model's code
_LOOSE_NUMBER = re.compile(r"\d(?<!\w\d)[\d.,]*\b")  # a digit first, which the engine can skip to
_CODE = (
    "{{",
    "${",
    "<%",
    "<img ",
    "<div",
    "http://",
    "https://",
)  # how text that is meant for a script starts
_LONGEST_CUE = 30
_LONGEST_NOTE = 50
_BOILERPLATE_KINDS = ("sold_out", "unpriced", "in_stock", "sponsored", "badge")
_CUES = (
    "selling_before",
    "former_before",
    "regular_before",
    "taxed_before",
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
def boilerplate_pattern(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){any_of(kind)}(?!\w)")


@cache
def _not_yet_in_stock() -> re.Pattern[str]:
    before, after, phrase = map(any_of, ("not_yet_before", "not_yet_after", "in_stock"))
    return re.compile(rf"(?<!\w)(?:{before} (?:\w+ ){{0,2}}{phrase}|{phrase} {after})(?!\w)")


@lru_cache(maxsize=50_000)
def boilerplate_kind(text: str) -> str | None:
    """The lexicon's kind for a text that is nothing but one of a shop's set phrases."""
    return _boilerplate().get(fold(text).strip(" :.!¡！*|·-()[]【】")) if len(text) < 40 else None


@lru_cache(maxsize=20_000)
def boilerplate_in(text: str) -> str | None:
    """As `boilerplate_kind`, but the phrase may stand in a short sentence.

    >>> boilerplate_in("Only 2 left in stock"), boilerplate_in("Back in stock soon!")
    ('in_stock', 'sold_out')
    """
    if len(text) >= _LONGEST_NOTE:
        return None
    if (whole := boilerplate_kind(text)) or " " not in text:
        return whole
    folded = fold(text)
    for pattern in (_not_yet_in_stock(), boilerplate_pattern("sold_out")):
        if pattern.search(folded):
            # "Delivery unavailable" is about something else.
            return None if service_hits(pattern.sub("", folded)) else "sold_out"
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
    if not _LETTERS.search(text) or boilerplate_kind(text) or text[0] == "©" or text.startswith(_CODE):
        return 0.0
    if len(text) < _LONGEST_CUE and cue_before(text).length > len(text) / 2:
        return 0.0
    return first_impression(FirstLook(text))


@lru_cache(maxsize=50_000)
def shape(text: str) -> str:
    """The text with its loose numbers masked: "12 sold" and "7 sold" are one message."""
    return _LOOSE_NUMBER.sub("0", text)


def is_cut_short(text: str) -> bool:
    return "…" in text or ".." in text


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))
