"""Whether what only one title says may make it another variant: a flavour, a size, a year or a spare part.

The score cannot tell. In the sets that it was fitted on, two titles that differ in a word are mostly one
product, while real stores are full of near twins.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from fiex_pipeline.matching.entries import Entry
from fiex_pipeline.matching.words import Kind, Reading, Token, read_title
from fiex_plugins.lexicon import phrases, read_lexicon

Boilerplate = Mapping[str | None, frozenset[str]]  # by store, the words that it puts in most of its titles

_PART_NUMBER = 5  # characters
_IN_A_COMPOUND = 4  # letters; a shorter word may be inside another by chance
_ONE_SIZE = 1.25  # the ratio of prices up to which a size that one title leaves out is taken to be the same
_SIZES = (" ml", " g", " oz")
_DIGITS = re.compile(r"\d")


class _Said(NamedTuple):
    words: frozenset[str]  # also two at a time, joined
    joined: str
    model_codes: list[str]


def other_variant(a: Entry, b: Entry, boilerplate: Boilerplate) -> str | None:
    """The reason to fear so. The more exactly both name the product, the more their wording may differ."""
    if a.name and a.name == b.name:
        return None
    ours, theirs = _unshared(a, b, boilerplate), _unshared(b, a, boilerplate)
    if word := _fits_word(a, b, ours) or _fits_word(b, a, theirs):
        return f'only one is "{word}" the other'
    if rivals := next(_rivals(a, b, ours, theirs), None):
        return _in_place_of(*rivals)
    if _share_part_number(a, b) or all("model_name" in dict(entry.facts.specs) for entry in (a, b)):
        return None
    is_one_size = a.currency == b.currency and max(a.price, b.price) < _ONE_SIZE * min(a.price, b.price)
    our_words, their_words = (
        [token.text for token in side if _may_name_a_variant(token, is_one_size)] for side in (ours, theirs)
    )
    if our_words and their_words:
        return _in_place_of(our_words[0], their_words[0])
    if (words := our_words or their_words) and not _share_model_code(a, b):
        return f'only one says "{words[0]}", and no code names the product'
    return None


def _in_place_of(one: str, other: str) -> str:
    return f'one says "{one}" and the other "{other}"'


def _unshared(one: Entry, other: Entry, boilerplate: Boilerplate) -> list[Token]:
    """Without its brand, which is compared as a fact, and its store's boilerplate."""
    said, usual = _said(other.reading), boilerplate.get(one.store, ())
    brand = _words_of(one.facts.brand or "")

    def is_excused(text: str, kind: Kind) -> bool:
        if kind is Kind.WORD:
            return text in usual or (len(text) >= _IN_A_COMPOUND and text.removesuffix("s") in said.joined)
        return kind is Kind.QUANTITY and text.split()[0] in said.words

    return [
        token
        for token in one.reading.tokens
        if token.text not in said.words and token.text not in brand and not is_excused(*token)
    ]


def _may_name_a_variant(token: Token, is_one_size: bool) -> bool:
    if token.kind is Kind.QUANTITY:
        return token.text.endswith(_SIZES) and not is_one_size
    return token.text not in _idle_words()


def _fits_word(one: Entry, other: Entry, unshared: list[Token]) -> str | None:
    """The "for" of "Brush for Dyson V15", where the other title starts with what follows it."""
    words = [token.text for token in unshared if token.text in phrases("fits_words")]
    opening = other.reading.atoms[:2]
    pairs = pairwise(one.reading.atoms if words else ())
    return next((word for word, following in pairs if word in words and following in opening), None)


def _rivals(a: Entry, b: Entry, ours: list[Token], theirs: list[Token]) -> Iterator[tuple[str, str]]:
    """What stands in one role: "Size 42" and "Size 44", "Vitamin D" and "Vitamin E", "R16" and "R17"."""
    our_roles, their_roles = (
        {role: token.text for token in side if (role := _role(entry, token))}
        for entry, side in ((a, ours), (b, theirs))
    )
    yield from ((text, their_roles[role]) for role, text in our_roles.items() if role in their_roles)
    our_codes, their_codes = (
        [code for code in one.reading.codes if len(code) < _PART_NUMBER and code not in _said(other).joined]
        for one, other in ((a, b.reading), (b, a.reading))
    )
    for one, other in product(our_codes, their_codes):
        if not one.isdigit() and (
            _DIGITS.sub("0", one) == _DIGITS.sub("0", other) or (one[:-1] == other[:-1] and len(one) > 2)
        ):
            yield one, other


def _role(entry: Entry, token: Token) -> object:
    """The word before a number or a letter. None for the rest."""
    if token.kind is not Kind.NUMBER and (token.kind is not Kind.WORD or len(token.text) > 1):
        return None
    at = entry.reading.tokens.index(token)
    return token.kind, entry.reading.tokens[max(at - 1, 0) : at]


def _share_part_number(a: Entry, b: Entry) -> bool:
    """However the other title spaces it, and whatever ending it adds."""
    ours, theirs = _said(a.reading), _said(b.reading)
    return any(
        len(code) >= _PART_NUMBER and code in other.joined
        for one, other in ((ours, theirs), (theirs, ours))
        for code in one.model_codes
    )


def _share_model_code(a: Entry, b: Entry) -> bool:
    """A short number names no model: it may be a year, a shade or a size."""
    return any(code in b.reading.codes and not code.isdigit() for code in _said(a.reading).model_codes)


@lru_cache(maxsize=20_000)
def _said(reading: Reading) -> _Said:
    words = [
        *(token.text for token in reading.tokens),
        *reading.atoms,
        *map("".join, pairwise(reading.atoms)),
    ]
    codes = [code for code in reading.codes if not _standards().fullmatch(code)]
    return _Said(frozenset(words), "".join(reading.atoms).replace(".", ""), codes)


@lru_cache(maxsize=20_000)
def _words_of(text: str) -> frozenset[str]:
    return frozenset(token.text for token in read_title(text).tokens)


@cache
def _idle_words() -> frozenset[str]:
    return frozenset().union(*map(_words_of, phrases("idle_words")))


@cache
def _standards() -> re.Pattern[str]:
    return re.compile("|".join(read_lexicon("matching")["standards"]))
