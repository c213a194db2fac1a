"""The words of pagers, from the lexicon."""

import re
from functools import cache, lru_cache

from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.text import fold, one_of

_MARKUP_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_MARKUP_KINDS = ("next_markup", "backward_markup", "pager_markup", "current_markup", "other_things")
_FIRST_UNSPACED_LETTER = "\u2e80"  # Chinese and Japanese put no spaces between words


@cache
def words(kind: str) -> frozenset[str]:
    return frozenset(map(fold, read_lexicon("paging")[kind]))


@lru_cache(maxsize=20_000)
def says(kind: str, folded: str) -> bool:
    return bool(_pattern(kind).search(folded))


@lru_cache(maxsize=20_000)
def markup_kinds(names: str) -> frozenset[str]:
    """Which lists have a word of these classes, ids or file names."""
    found = {word.lower() for word in _MARKUP_WORD.findall(names)}
    joined = {"next_markup"} if "next" in names.lower().replace("__next", "") else set()
    return frozenset(kind for kind in _MARKUP_KINDS if not found.isdisjoint(words(kind))) | joined


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    spaced = {word for word in words(kind) if word < _FIRST_UNSPACED_LETTER}
    return re.compile(rf"\b{one_of(spaced)}\b|{one_of(words(kind) - spaced)}")
