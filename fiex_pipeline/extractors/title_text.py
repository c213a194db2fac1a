"""The features of a title that need nothing but its text. Every title chooser shares them."""

import re
from math import log

from fiex_pipeline.extractors.wording import few_words, service_hits, word_count
from fiex_pipeline.scoring import FeatureSet

TITLE_TEXT = FeatureSet[str]()  # The text must not be empty.

_FEW_WORDS, _MANY_WORDS = 4, 25
_SHOP_PHRASE_REACH = 3.5  # how many words of a text each of a shop's phrases accounts for
_PERCENTAGE = re.compile(r"%$|^\W?\d\d? ?%")  # a discount, or a seller's rating
_FACT_MARKS = re.compile(r" [/|·•] |: ")
_DIGIT = re.compile(r"\d")


@TITLE_TEXT.number("It is short: 1 for one word, and 0 for seven or more.", sign=-1)
def brevity(text: str) -> float:
    return few_words(word_count(text))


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
