"""Whether two titles can be of one product. They are bare titles: folded, with single spaces."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from fiex_pipeline.prices.currencies import common_signs
from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.text import fold

# A number, a character of a script that has no spaces, or a word.
_WORD = re.compile(r"\d+|[\u2e80-\u9fff]|[^\W\d_\u2e80-\u9fff]+")
_CODE = re.compile(r"\b(?=[a-z]*\d)(?=\d*[a-z])[a-z][a-z\d]{3,}\b")
# The numbers that stores add to a title without meaning another product: a share, a sum of money, a year.
_PROMOTION = re.compile(r"\d[\d.,]* ?[%$£€¥₹]|[%$£€¥₹] ?\d[\d.,]*|(?<![\w.-])20[1-4]\d(?!\w)")
_NOTE_BREAK = re.compile(r" [-–—+] |[,:] |[|!()\[\]【】]")
_MOST_WORDS_A_NOTE = 2  # for it to be short
_ROMAN_NUMERALS = ("ii", "iii", "iv", "vi", "vii")
_LEAST_OVERLAP = 1 / 3


@lru_cache(maxsize=1 << 14)
def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))


def overlap(one: str, other: str) -> float:
    """The share of the shorter title's words that the other has too."""
    return len(words(one) & words(other)) / max(1, min(len(words(one)), len(words(other))))


def names_another_product(new: str, old: str) -> bool:
    """Whether a new title overrules an id or a link that has stayed the same.

    >>> titles = ["kettle 2 l - only 3 left", "kettle 3 l", "kettle 2 l, pack of 6", "steel toaster"]
    >>> [names_another_product(title, "kettle 2 l (2025)") for title in titles]
    [False, True, True, True]
    """
    our_parts, their_parts = _parts(new), _parts(old)
    new, old = " ".join(our_parts), " ".join(their_parts)
    ours, theirs = _numbers(new), _numbers(old)
    if (ours - theirs and theirs - ours) or _names_another_variant(our_parts, their_parts):
        return True
    return bool((ours ^ theirs) & (_pack_sizes(new) | _pack_sizes(old))) or overlap(new, old) < _LEAST_OVERLAP


def is_reworded(new: str, old: str) -> bool:
    """Whether one title only adds words to the other. It is enough where no id or link tells.

    >>> [is_reworded(title, "phone 15") for title in ("new: phone 15 - 40% off", "phone 15 pro", "phone 16")]
    [True, False, False]
    """
    new, old = " ".join(_parts(new)), " ".join(_parts(old))
    if words(new) == words(old):
        return True
    if _promotions(new) and _promotions(old) and _promotions(new) != _promotions(old):
        return False  # 70% and 85% may be two chocolates, and 2019 and 2020 two wines
    shorter, longer = sorted((_PROMOTION.sub(" ", title) for title in (new, old)), key=len)
    added = words(longer) - words(shorter)
    is_same_product = added.isdisjoint(_telling_words()) and not any(map(str.isdigit, added))
    return words(shorter) <= words(longer) and is_same_product


def is_same_product(new: str, old: str) -> bool:
    """Whether one title rewords the other, or both give one model's code."""
    is_same_code = bool(codes := set(_CODE.findall(new))) and codes == set(_CODE.findall(old))
    is_told_apart = not (words(new) ^ words(old)).isdisjoint(_telling_words())
    return is_reworded(new, old) or (
        is_same_code and not is_told_apart and not names_another_product(new, old)
    )


def is_respelled(new: str, old: str) -> bool:
    """Whether two names of a variant differ only in order, in abbreviations or in a note about the sale.

    >>> [is_respelled(name, "red / 1 l") for name in ("1 litre, red", "red / 1l (sale)", "dark red / 1 l")]
    [True, True, False]
    """
    ours, theirs = (words(_sellers_phrase().sub(" ", _PROMOTION.sub(" ", name))) for name in (new, old))
    pairs = (sorted(pair, key=len) for pair in zip(sorted(ours), sorted(theirs), strict=True))
    return len(ours) == len(theirs) > 0 and all(_abbreviates(*pair) for pair in pairs)


def _abbreviates(short: str, long: str) -> bool:
    """As "l" does "large". Two short words, such as the cup sizes "d" and "dd", are different."""
    return short == long or (short.isalpha() and long.startswith(short) and len(long) > len(short) + 2)


@lru_cache(maxsize=1 << 14)
def _parts(title: str) -> tuple[str, ...]:
    """The name, which is the longest part, and the notes that are not about the sale.

    >>> _parts("sale: glass kettle, red (1.7 l) - save 30 kr")
    ('glass kettle', 'red', '1.7 l')
    """
    parts = [part.strip() for part in _NOTE_BREAK.split(title) if part.strip()]
    names = [max(parts, key=len, default="")]
    # A first part that says more than "sale" may be a name too, such as "new balance 574".
    names += [part for part in parts[:1] if _numbers(part) or len(words(part)) > _MOST_WORDS_A_NOTE]
    return tuple(part for part in parts if part in names or not _is_about_the_sale(part))


def _is_about_the_sale(note: str) -> bool:
    return bool(_sellers_phrase().search(note)) and not _CODE.search(note) and not _measure().search(note)


def _names_another_variant(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether one short note has taken another's place, as "blue" takes that of "red"."""
    new, old = (
        words(_PROMOTION.sub(" ", " ".join(set(one) - set(other))))
        for one, other in ((ours, theirs), (theirs, ours))
    )
    is_note = ours[:1] == theirs[:1] or max(ours, key=len, default="") == max(theirs, key=len, default="")
    return is_note and bool(new - old and old - new) and max(len(new), len(old)) <= _MOST_WORDS_A_NOTE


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
def _measure() -> re.Pattern[str]:
    units = read_lexicon("matching")["units"]
    names = (unit for measure, its in units.items() if measure not in ("percent", "years") for unit in its)
    return re.compile(rf"\d ?(?:{_any_of(names)})(?!\w)|{_pack_size().pattern}")


@cache
def _sellers_phrase() -> re.Pattern[str]:
    """Such as "free delivery", "30 kr" or "3 for 2"."""
    lexicon = read_lexicon("history")
    said = _any_of(
        [*lexicon["promotions"], *(it for kind in lexicon["promotion_kinds"] for it in phrases(kind))]
    )
    signs, link = _any_of(it for it in common_signs() if len(it) > 1), _any_of(phrases("multibuy_link"))
    return re.compile(rf"(?<![a-zа-я])(?:{said}|\d+ ?(?:{signs})|\d (?:{link}) \d)(?![a-zа-я])")


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(re.escape(fold(text)) for text in texts)


@cache
def _telling_words() -> frozenset[str]:
    """Those that make a product's name another edition's, or an accessory's."""
    accessories = *phrases("accessory_nouns"), *phrases("fits_words"), *phrases("bundle_words")
    return frozenset([*read_lexicon("matching")["editions"], *_ROMAN_NUMERALS, *accessories])
