"""The features of a title that need nothing but its text. Every title chooser shares them."""

import re
from functools import cache, lru_cache
from math import log

from fiex_pipeline.scoring import FeatureSet
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold

TITLE_TEXT = FeatureSet[str]()  # The text must not be empty.

_FEW_WORDS, _FULL_NAME, _MANY_WORDS = 4, 7, 25
_SHOP_PHRASE_REACH = 3.5  # how many words of a text each of a shop's phrases accounts for
_PERCENTAGE = re.compile(r"%$|^\W?\d\d? ?%")  # a discount, or a seller's rating
_FACT_MARKS = re.compile(r" [/|·•] |: ")
_WORD = re.compile(r"\w+")
_WIDE_LETTER = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]")  # scripts that put no space between words
_DIGIT = re.compile(r"\d")


@TITLE_TEXT.number("It is short: 1 for one word, and 0 for seven or more.", sign=-1)
def brevity(text: str) -> float:
    return max(0.0, (_FULL_NAME / word_count(text) - 1) / (_FULL_NAME - 1))


@TITLE_TEXT.number("It is longer than names are.", sign=-1)
def many_words(text: str) -> float:
    return max(0.0, log(word_count(text) / _MANY_WORDS))


@TITLE_TEXT.number("How much of it is a shop's own phrases, such as “add to” or “reviews”.", sign=-1)
def share_of_shop_words(text: str) -> float:
    return -log(max(0.1, 1 - _SHOP_PHRASE_REACH * service_hits(text) / word_count(text)))


@TITLE_TEXT.number("It ends in a colon or a question mark.", sign=-1)
def is_a_label(text: str) -> bool:
    return text[-1] in ":?"


@TITLE_TEXT.number("It is a short label and its value, or several.", sign=-1)
def label_and_value(text: str) -> bool:
    return ": " in text and (word_count(text) <= 2 * _FEW_WORDS or text.count(": ") > 1)


@TITLE_TEXT.number("Bars or dots divide it into facts.", sign=-1)
def list_of_facts(text: str) -> float:
    return min(2, len(_FACT_MARKS.findall(text))) / 2


@TITLE_TEXT.number("Most of its words are in lower case.", sign=-1)
def lower_case(text: str) -> bool:
    words = text.split()
    return 2 * sum(map(str.islower, words)) > len(words)


@TITLE_TEXT.number("It ends as a sentence does.", sign=-1)
def is_a_sentence(text: str) -> bool:
    return text[-1] in ".!" and not text.endswith("..") and (". " in text or lower_case(text))


@TITLE_TEXT.number("It is short, and starts with a figure or a mark.", sign=-1)
def starts_with_a_figure(text: str) -> bool:
    return not text[0].isalpha() and word_count(text) <= _FEW_WORDS


@TITLE_TEXT.number("It is short, and starts or ends with a percentage.", sign=-1)
def is_a_percentage(text: str) -> bool:
    return "%" in text and word_count(text) <= _FEW_WORDS and _PERCENTAGE.search(text) is not None


@TITLE_TEXT.number("The share of its characters that are digits, beyond a quarter.", sign=-1)
def mostly_figures(text: str) -> float:
    return max(0.0, len(_DIGIT.findall(text)) / len(text) - 0.25)


@lru_cache(maxsize=50_000)
def word_count(text: str) -> int:
    return (len(text.split()) or 1) + (0 if text.isascii() else len(_WIDE_LETTER.findall(text)) // 3)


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
