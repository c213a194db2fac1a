"""The words around an offer's details and variants, from the lexicon's offer_words.yaml."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from fiex_pipeline.model.page import Element
from fiex_pipeline.pages.attributes import names_of
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.text import SPACED_LETTERS, fold, one_of

_LETTER = f"[{SPACED_LETTERS}]"
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


@cache
def any_word(*kinds: str) -> str:
    """A regular expression for any phrase of these kinds, as whole words of a folded text."""
    phrases = (fold(phrase) for kind in kinds for phrase in read_lexicon("offer_words")[kind])
    return f"(?<!{_LETTER}){one_of(phrases)}(?!{_LETTER})"


@cache
def word_pattern(*kinds: str) -> re.Pattern[str]:
    return re.compile(any_word(*kinds))


@lru_cache(maxsize=20_000)
def mentions(text: str, *kinds: str) -> bool:
    """
    >>> mentions("Envío GRATIS", "free"), mentions("Freezer", "free")
    (True, False)
    """
    return word_pattern(*kinds).search(fold(text)) is not None


def names_another_way_to_pay(label: str) -> bool:
    """Whether an amount's label says that it rents the product, subscribes to it or buys an add-on."""
    return mentions(label, "rental", "recurring", "add_on") and not mentions(label, "one_time")


def is_word(text: str, *kinds: str) -> bool:
    """Whether the text is one of the phrases and no more, but for punctuation."""
    return word_pattern(*kinds).fullmatch(fold(text).strip(" :：.!*#")) is not None


def markup_names(element: Element) -> str:
    """An element's classes, id and other names, as words."""
    name = element.attributes.get("name")
    return _as_words(f"{names_of(element)} {name}" if name else names_of(element))


def markup_hints(element: Element) -> frozenset[str]:
    """Which of the lexicon's `markup` lists an element's names belong to."""
    return _hints(markup_names(element))


@lru_cache(maxsize=20_000)
def _as_words(names: str) -> str:
    return " ".join(_NAME_WORD.findall(names)).lower()


@lru_cache(maxsize=20_000)
def _hints(names: str) -> frozenset[str]:
    words, known = names.split(), _hint_by_phrase()
    return frozenset(known[one] for one in (*words, *map(" ".join, pairwise(words))) if one in known)


@cache
def _hint_by_phrase() -> dict[str, str]:
    return {phrase: hint for hint, found in read_lexicon("offer_words")["markup"].items() for phrase in found}
