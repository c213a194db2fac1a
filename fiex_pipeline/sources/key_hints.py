"""What the words of a key in JSON, a tag in XML or a column's header say of its values."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.text import fold

_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![^\W\d_A-Z])")


def conventions(section: str) -> Any:
    return read_lexicon("data_keys")[section]


@lru_cache(maxsize=50_000)
def hints(key: str) -> frozenset[str]:
    """A pair of words with a meaning of its own hides the meanings of its words, but for "price".

    >>> sorted(hints("oldprice")), sorted(hints("priceWithDiscount")), sorted(hints("PREÇO"))
    (['former', 'other_thing', 'price'], ['other_thing', 'price', 'reduced'], ['price'])
    """
    known, words = _hints_by_phrase(), key_words(key)
    pairs = [pair for pair in map(" ".join, pairwise(words)) if pair in known]
    paired = {word for pair in pairs for word in pair.split() if "price" not in known.get(word, ())}
    return frozenset().union(*(known.get(phrase, ()) for phrase in (*pairs, *set(words) - paired)))


def key_words(key: str) -> list[str]:
    """
    >>> key_words("oldprice_v2"), key_words("Price (incl. VAT)"), key_words('price({"unit":1})')
    (['old', 'price', 'v'], ['price', 'incl', 'vat'], ['price'])
    """
    text = key[:80].replace(" (", " ").partition("(")[0]  # a GraphQL cache puts arguments in its keys
    known, words = _hints_by_phrase(), list[str]()
    for word in map(fold, _WORD.findall(text.lower() if text.isupper() else text)):
        words += [word] if word in known else filter(None, _compound_parts().split(word))
    return words


@cache
def _compound_parts() -> re.Pattern[str]:
    return re.compile(f"({'|'.join(conventions('compound_parts'))})")


@cache
def _hints_by_phrase() -> dict[str, set[str]]:
    known: dict[str, set[str]] = {}
    for hint, phrases in conventions("words").items():
        for phrase in phrases:
            known.setdefault(fold(phrase), set()).add(hint)
    return known
