"""How much a piece of text reads like a product's name, in any language and category."""

import re
from functools import cache, lru_cache
from math import exp, log
from pathlib import Path

from fiex_pipeline.prices.cues import any_of, cue_before
from fiex_pipeline.scoring import Features, Weights
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold

IN_PLACE_OF_A_PRICE = ("sold_out", "unpriced")

# A first look at a text on its own, which finds the cards. Its score is the logarithm of a line's `score`.
LOOKS = Weights(
    Path(__file__).with_name("looks.weights.json"),
    (
        *(
            "few_words",
            "many_words",
            "share_of_shop_words",
            "is_a_label",
            "label_and_value",
            "has_a_subtitle",
        ),
        *("lower_case", "is_a_sentence", "several_sentences", "starts_with_a_figure", "is_a_percentage"),
        *("in_markup", "link", "heading", "marked_as_title", "marked_otherwise", "control", "hidden"),
        *("is_a_caption_too", "repeats_on_the_page"),
    ),
)

_WORD = re.compile(r"\w+")
_LETTERS = re.compile(r"[^\W\d_]{2}|[A-Z]\d")  # a word, or a model's code
_LOOSE_NUMBER = re.compile(r"\d(?<!\w\d)[\d.,]*\b")  # a digit first, which the engine can skip to
_WIDE_LETTER = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]")  # scripts that put no space between words
_FEW, _FULL_NAME, _LONGEST_NAME = 4, 7, 40  # words
_SHOP_WORDS_REACH = 3.5  # how many words of a text each of a shop's phrases accounts for
_PERCENTAGE = re.compile(r"%$|^\W?\d\d? ?%")  # a discount, or a seller's rating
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
    found = phrases("service") + phrases("sold_out") + phrases("in_stock")
    return frozenset(" ".join(_WORD.findall(phrase)) for phrase in found if not _WIDE_LETTER.search(phrase))


@cache
def _unspaced_service_phrases() -> re.Pattern[str]:
    return re.compile("|".join(re.escape(one) for one in phrases("service") if _WIDE_LETTER.search(one)))


@cache
def _service_openers() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in _service_phrases())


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
    return exp(LOOKS.score(wording_features(text)))


def wording_features(text: str) -> Features:
    """What tells a text from a name, of those that apply."""
    pieces, count = text.split(), word_count(text)
    is_lower_case = 2 * sum(map(str.islower, pieces)) > len(pieces)
    features = {
        "few_words": few_words(count),
        "many_words": max(0.0, log(count / _LONGEST_NAME)),
        "share_of_shop_words": -log(max(0.1, 1 - _SHOP_WORDS_REACH * service_hits(text) / count)),
    }
    if text[-1] in ":?":
        features["is_a_label"] = 1
    elif ": " in text:
        features["has_a_subtitle" if count > 2 * _FEW and text.count(": ") == 1 else "label_and_value"] = 1
    if is_lower_case:
        features["is_a_sentence" if text[-1] in ".!" and not text.endswith("..") else "lower_case"] = 1
    elif text[-1] == "." and ". " in text:
        features["several_sentences"] = 1
    if count <= _FEW:
        features["starts_with_a_figure"] = not text[0].isalpha()
        features["is_a_percentage"] = bool(_PERCENTAGE.search(text))
    return features


@lru_cache(maxsize=50_000)
def word_count(text: str) -> int:
    return (len(text.split()) or 1) + (0 if text.isascii() else len(_WIDE_LETTER.findall(text)) // 3)


def few_words(count: int) -> float:
    """1 for one word, and 0 for as many as a full name has."""
    return max(0.0, (_FULL_NAME / count - 1) / (_FULL_NAME - 1))


@lru_cache(maxsize=50_000)
def service_hits(text: str) -> int:
    """How many of a shop's own words and phrases the text holds."""
    folded = fold(text)
    words = _WORD.findall(folded)
    unspaced = 0 if folded.isascii() else len(_unspaced_service_phrases().findall(folded))
    if _service_openers().isdisjoint(words):
        return unspaced
    known = _service_phrases()
    starts = (at for at, word in enumerate(words) if word in _service_openers())
    return unspaced + sum(
        any(" ".join(words[at : at + size]) in known for size in (1, 2, 3)) for at in starts
    )


@lru_cache(maxsize=50_000)
def shape(text: str) -> str:
    """The text with its loose numbers masked: "12 sold" and "7 sold" are one message."""
    return _LOOSE_NUMBER.sub("0", text)


def is_cut_short(text: str) -> bool:
    return "…" in text or ".." in text


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))
