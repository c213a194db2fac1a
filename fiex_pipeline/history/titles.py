"""Whether two titles can be of one product. They are bare titles: folded, with single spaces."""

import re
from functools import cache, lru_cache

from fiex_plugins.lexicon import read_lexicon

# A number, a character of a script that has no spaces, or a word.
_WORD = re.compile(r"\d+|[\u2e80-\u9fff]|[^\W\d_\u2e80-\u9fff]+")
_CODE = re.compile(r"\b(?=[a-z]*\d)(?=\d*[a-z])[a-z][a-z\d]{3,}\b")
# The numbers that stores add to a title without meaning another product: a share, a sum of money, a year.
_PROMOTION = re.compile(r"\d[\d.,]* ?[%$£€¥₹]|[%$£€¥₹] ?\d[\d.,]*|(?<![\w.-])20[1-4]\d(?!\w)")
_LEAST_OVERLAP = 1 / 3


@lru_cache(maxsize=1 << 14)
def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))


def overlap(one: str, other: str) -> float:
    """The share of the shorter title's words that the other has too."""
    return len(words(one) & words(other)) / max(1, min(len(words(one)), len(words(other))))


def names_another_product(new: str, old: str) -> bool:
    """Whether a new title overrules an id or a link that has stayed the same.

    >>> titles = ["kettle 2 l - 40% off", "kettle 3 l", "kettle 2 l, pack of 6", "steel toaster"]
    >>> [names_another_product(title, "kettle 2 l (2025)") for title in titles]
    [False, True, True, True]
    """
    ours, theirs = _numbers(new), _numbers(old)
    if ours - theirs and theirs - ours:
        return True
    return bool((ours ^ theirs) & (_pack_sizes(new) | _pack_sizes(old))) or overlap(new, old) < _LEAST_OVERLAP


def is_reworded(new: str, old: str) -> bool:
    """Whether one title only adds words to the other. It is enough where no id or link tells.

    >>> [is_reworded(title, "phone 15") for title in ("new: phone 15 - 40% off", "phone 15 pro", "phone 16")]
    [True, False, False]
    """
    if words(new) == words(old):
        return True
    if _promotions(new) and _promotions(old) and _promotions(new) != _promotions(old):
        return False  # 70% and 85% may be two chocolates, and 2019 and 2020 two wines
    shorter, longer = sorted((_PROMOTION.sub(" ", title) for title in (new, old)), key=len)
    added = words(longer) - words(shorter)
    return words(shorter) <= words(longer) and not any(
        word.isdigit() or word in _editions() for word in added
    )


def has_same_model(new: str, old: str) -> bool:
    """Whether two titles, however they are worded, give one model's code."""
    is_same_code = bool(codes := set(_CODE.findall(new))) and codes == set(_CODE.findall(old))
    return is_same_code and not names_another_product(new, old)


def _promotions(title: str) -> set[str]:
    return set(_PROMOTION.findall(title))


def _numbers(title: str) -> set[str]:
    return {word for word in words(_PROMOTION.sub(" ", title)) if word.isdigit()}


def _pack_sizes(title: str) -> set[str]:
    return {size for found in _pack_size().findall(title) for size in found} - {"", "1"}


@cache
def _pack_size() -> re.Pattern[str]:
    """Such as "6 pack", "pack of 6", "6x" and "x6"."""
    unit = "|".join(read_lexicon("matching")["units"]["pieces"])
    return re.compile(rf"\b(\d+)[ -]?(?:x|{unit})\b|\b(?:x ?|(?:{unit})(?: \w{{1,3}})? )(\d+)\b")


@cache
def _editions() -> frozenset[str]:
    return frozenset(read_lexicon("matching")["editions"])
