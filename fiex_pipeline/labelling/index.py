"""A pack compiled for look-up. Each part is built when it is first needed, and kept."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from fiex_pipeline.labelling.spelling import Speller
from fiex_pipeline.labelling.terms import Terms, is_break, terms_of, to_number
from fiex_plugins.pack import MORE_INFO, PRICE, Attribute, Pack
from fiex_plugins.text import fold

_KEPT_INDEXES = 64


class Kind(StrEnum):
    """Why a stretch of text is a block."""

    VALUE = "value"  # the pack lists it
    MISSPELT = "misspelt"  # one letter away from a listed value
    PATTERN = "pattern"  # a pattern or a matcher found it
    QUANTITY = "quantity"  # a number in range, with a unit
    NUMBER = "number"  # a number in range, beside a cue
    CUE = "cue"  # speaks for the attribute of its neighbour
    BAR = "bar"  # what follows is not of the attribute
    TERMS = "terms"  # the published method's block, which has no attribute yet


class Entry(NamedTuple):
    attribute: str
    kind: Kind
    weight: float


class Node:
    """A node of the tree of phrases, keyed by term. A term after a break has a comma in front."""

    __slots__ = ("children", "entries")

    def __init__(self) -> None:
        self.children: dict[str, Node] = {}
        self.entries: tuple[Entry, ...] = ()

    def add(self, keys: list[str], entry: Entry) -> None:
        node = self
        for key in keys:
            node = node.children.get(key) or node.children.setdefault(key, Node())
        if keys and all(entry[:2] != other[:2] for other in node.entries):
            node.entries += (entry,)


class Scale(NamedTuple):
    """The amounts that an attribute takes, in one of its units."""

    attribute: Attribute
    factor: float
    known: Counter[float]

    def weigh(self, number: float) -> float | None:
        """How usual the amount is, from 0 up; None when it is out of range."""
        amount, low, high = number * self.factor, self.attribute.minimum, self.attribute.maximum
        if (low is not None and amount < low) or (high is not None and amount > high):
            return None
        return math.log1p(self.known[round(amount, 2)])


class Index:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.attributes = {a.name: a for a in pack.attributes if a.name != PRICE}
        self.bare = tuple(a for a in self.attributes.values() if _is_bare(a))
        names = ["", *self.attributes]
        self.guessed = [
            (previous, attribute.name, attribute.guess_words)
            for previous, attribute in zip(names, self.attributes.values(), strict=False)
            if attribute.guess_words
        ]

    @cached_property
    def phrases(self) -> Node:
        root = Node()
        for name, attribute in self.attributes.items():
            for value, count in Counter(attribute.values).most_common():
                # An amount is found by its unit, whose scale knows how usual it is.
                if not (attribute.units and self._amount(attribute, value, whole=True)):
                    entry = Entry(name, Kind.VALUE, math.log(count))
                    for keys in _ways_to_write(value):
                        root.add(keys, entry)
            for kind, words in ((Kind.CUE, attribute.cues), (Kind.BAR, attribute.not_after)):
                for word in words:
                    root.add(terms_of(word), Entry(name, kind, 0.0))
        return root

    @cached_property
    def speller(self) -> Speller:
        words: set[str] = set()
        nodes = [self.phrases]
        while nodes:
            node = nodes.pop()
            words.update(node.children)
            nodes.extend(node.children.values())
        return Speller(words.union(*(map(fold, a.units) for a in self.attributes.values())))

    @cached_property
    def patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        return [
            (name, pattern)
            for name, attribute in self.attributes.items()
            for pattern in _compile(attribute.patterns)
        ]

    @cached_property
    def unit(self) -> re.Pattern[str]:
        """Matches a unit at the end of a number. A cue may be glued to it: "8GBRAM"."""
        measured = [a for a in self.attributes.values() if a.units]
        units = _any_of({unit for a in measured for unit in a.units})
        cues = _any_of({cue for a in measured for cue in a.cues})
        return re.compile(rf"[ \xa0-]{{0,2}}({units})(?:(?<![a-z])|(?![a-z])|(?=(?:{cues})(?![a-z])))")

    @cached_property
    def scales(self) -> dict[str, list[Scale]]:
        """The scales of each unit. Under "" are those of a number that has none."""
        scales = defaultdict(list)
        for attribute in self.attributes.values():
            if attribute.units:
                amounts = (self._amount(attribute, value) for value in attribute.values)
                known = Counter(round(amount, 2) for amount in amounts if amount)
                for unit, factor in {"": 1.0, **_folded_units(attribute)}.items():
                    scales[unit].append(Scale(attribute, factor, known))
        return dict(scales)

    def _amount(self, attribute: Attribute, value: str, whole: bool = False) -> float | None:
        """The amount of a value that begins with (or, if `whole`, is) a number and a unit."""
        text = Terms(value)
        number = to_number(text.terms[0]) if text.terms else None
        unit = self.unit.match(text.folded, text.ends[0]) if number else None
        if not number or not unit or (whole and unit.end() < len(value)):
            return None
        return number * _folded_units(attribute).get(unit[1], 0.0)


_indexes: dict[tuple[str, str], Index] = {}


def index_of(pack: Pack) -> Index:
    key = pack.name, pack.fingerprint
    if key not in _indexes:
        if len(_indexes) >= _KEPT_INDEXES:
            del _indexes[next(iter(_indexes))]
        _indexes[key] = Index(pack)
    return _indexes[key]


def _is_bare(attribute: Attribute) -> bool:
    """Whether the pack gives examples of the attribute and says nothing else of how it is written."""
    rules = (attribute.patterns, attribute.units, attribute.matchers, attribute.cues, attribute.not_after)
    curated = any(rules) or attribute.spellings or attribute.guess_words
    return bool(attribute.values) and not curated and attribute.name != MORE_INFO


def _ways_to_write(value: str) -> list[list[str]]:
    """A value's keys: without its punctuation, with it, and with its first words glued ("FullHD")."""
    terms = terms_of(value)
    ways = [terms]
    if len(terms) > 1:
        if is_break(value):
            ways.append([f",{t}" if i and is_break(gap) else t for i, (t, gap) in _with_gaps(value)])
        if terms[0].isalpha() and terms[1].isalpha():
            ways.append([terms[0] + terms[1], *terms[2:]])
    return ways


def _with_gaps(value: str) -> enumerate[tuple[str, str]]:
    text = Terms(value)
    return enumerate(zip(text.terms, text.gaps, strict=False))


def _folded_units(attribute: Attribute) -> dict[str, float]:
    return {fold(unit): factor for unit, factor in attribute.units.items()}


def _any_of(words: set[str]) -> str:
    longest_first = sorted(map(fold, words), key=lambda word: (-len(word), word))
    return "|".join(map(re.escape, longest_first)) or "(?!)"


def _compile(patterns: tuple[str, ...]) -> list[re.Pattern[str]]:
    """Each pattern, held to whole terms."""
    start = r"(?<![^\W_])"
    end = r"(?:(?<![^\W_])|(?![^\W_]))(?!(?<=\d)\.\d(?![\d.]*[a-z\"']))"
    compiled = []
    for pattern in patterns:
        try:
            compiled.append(re.compile(f"{start}(?:{pattern}){end}"))
        except re.error:  # flags such as (?i) may only come first
            compiled.append(re.compile(pattern))
    return compiled
