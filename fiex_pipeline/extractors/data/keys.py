"""What the keys on the way to a value say of it."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.text import fold

Path = tuple[str, ...]
EACH = "[]"  # the step into an array, or into a map by id

_WORD = re.compile(r"[A-Z]?[a-zß-ÿ]+|[A-Z]+(?![a-z])")
_COMPOUND = re.compile(r"(price|name|title|url)")
# After a price's key, however its quotes are escaped: a value, or the place of one in an index array.
_BEFORE_A_VALUE = r"""(?:[\w\\"']|&q(?:uot)?;|%22){0,40}+(?:\s*+:|%3A|(?<=\\"),)"""


def conventions(section: str) -> Any:
    return read_lexicon("data_keys")[section]


def may_hold_prices(text: str) -> bool:
    """
    >>> may_hold_prices('{"salePrice": 5}'), may_hold_prices("showPrice(item)")
    (True, False)
    """
    return any(pattern.search(text) for pattern in _price_keys())


@cache
def _price_keys() -> list[re.Pattern[str]]:
    # A pattern for each, since a search for one literal is many times quicker than one for several.
    return [re.compile(re.escape(stem) + _BEFORE_A_VALUE) for stem in conventions("price_stems")]


@lru_cache(maxsize=50_000)
def hints(key: str) -> frozenset[str]:
    """A pair of words with a meaning of its own hides the meanings of its words, but for "price".

    >>> sorted(hints("oldprice")), sorted(hints("priceWithDiscount"))
    (['former', 'other_thing', 'price'], ['other_thing', 'price', 'reduced'])
    """
    known, words = _hints_by_phrase(), list[str]()
    for word in map(fold, _WORD.findall(key[:80].partition("(")[0])):
        words += [word] if word in known else filter(None, _COMPOUND.split(word))
    pairs = [pair for pair in map(" ".join, pairwise(words)) if pair in known]
    paired = {word for pair in pairs for word in pair.split() if "price" not in known.get(word, ())}
    return frozenset().union(*(known.get(phrase, ()) for phrase in (*pairs, *set(words) - paired)))


@lru_cache(maxsize=50_000)
def path_hints(path: Path) -> frozenset[str]:
    return frozenset().union(*map(hints, path))


@lru_cache(maxsize=50_000)
def last_key(path: Path) -> str:
    return next((key for key in reversed(path) if key != EACH), "")


def written(path: Path) -> str:
    """
    >>> written(("state", "products", EACH, "name"))
    'state.products[].name'
    """
    return ".".join(filter(None, path)).replace(".[", "[")


@cache
def _hints_by_phrase() -> dict[str, set[str]]:
    known: dict[str, set[str]] = {}
    for hint, phrases in conventions("words").items():
        for phrase in phrases:
            known.setdefault(phrase, set()).add(hint)
    return known
