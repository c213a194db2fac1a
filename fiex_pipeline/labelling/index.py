"""A pack compiled for look-up. Each part is built when it is first needed, and kept."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from fiex_pipeline.labelling.amounts import Amounts
from fiex_pipeline.labelling.spelling import Speller
from fiex_pipeline.labelling.terms import Terms, is_break, terms_of
from fiex_plugins.pack import GENERIC, MORE_INFO, PRICE, Attribute, Pack
from fiex_plugins.text import SPACED_LETTERS, fold

_KEPT_INDEXES = 64
_LEAST_EXAMPLES = 5
_AT_END_OF_WORD = rf"(?:(?<![\d{SPACED_LETTERS}])|(?![\d{SPACED_LETTERS}]))(?!(?<=\d)\.\d)"
_STANDS_ALONE = re.compile(r"\(\?P|\(\?[aiLmsux]+\)|\(\?\(|\\[1-9]")  # names, flags and back-references


class Phrase:
    """A node in the tree of a pack's phrases, keyed by term. A term after a break has a comma in front."""

    __slots__ = ("bars", "bars_before", "children", "cues", "is_known", "values")

    def __init__(self) -> None:
        self.children: dict[str, Phrase] = {}
        self.is_known = False
        self.values: tuple[str, ...] = ()  # the attribute, once for each time that it lists this value
        self.cues: tuple[str, ...] = ()  # the attributes that it speaks for
        self.bars: tuple[str, ...] = ()  # those whose values cannot follow it
        self.bars_before: tuple[str, ...] = ()  # those whose values cannot come before it

    def add(self, keys: Sequence[str]) -> Phrase:
        node = self
        for key in keys:
            node = node.children.get(key) or node.children.setdefault(key, Phrase())
        node.is_known = bool(keys)
        return node

    def find(self, keys: Iterable[str]) -> Phrase | None:
        node = self
        for key in keys:
            if key not in node.children:
                return None
            node = node.children[key]
        return node if node.is_known else None


class Patterns:
    """Some attributes' patterns, as few regular expressions as they allow. The first that matches wins."""

    def __init__(self, attributes: Iterable[Attribute]) -> None:
        patterns = [(each.name, pattern) for each in attributes for pattern in each.patterns]
        shared = [pair for pair in patterns if not _STANDS_ALONE.search(pair[1])]
        either = "|".join(f"(?:{pattern})(?P<_{number}>)" for number, (_, pattern) in enumerate(shared))
        self.match = re.compile(f"(?:{either or '(?!)'}){_AT_END_OF_WORD}").match
        self.owners: dict[str | None, str] = {f"_{number}": name for number, (name, _) in enumerate(shared)}
        self.alone = [
            (name, re.compile(pattern)) for name, pattern in patterns if _STANDS_ALONE.search(pattern)
        ]


class Index:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.attributes = {each.name: each for each in pack.attributes if each.name != PRICE}
        self.bare = frozenset(name for name, each in self.attributes.items() if _is_bare(each))
        # A pack that guesses names by their place, or that is for any product, needs no second guesser.
        has_own_guesses = pack.name == GENERIC or any(each.guess_words for each in pack.attributes)
        self.guessed = tuple(
            each
            for each in self.attributes.values()
            if each.name in self.bare or (_is_open(each) and not has_own_guesses)
        )

    @cached_property
    def amounts(self) -> Amounts:
        return Amounts([each for each in self.attributes.values() if each.units])

    @cached_property
    def phrases(self) -> Phrase:
        root = Phrase()
        for name, attribute in self.attributes.items():
            for value, count in Counter(attribute.values).items():
                # An amount is found by its unit, whose scale knows how usual it is.
                if not (attribute.units and self.amounts.quantity.fullmatch(fold(value))):
                    for keys in _ways_to_write(value):
                        root.add(keys).values += (name,) * count
            for cue in attribute.cues:
                root.add(terms_of(cue)).cues += (name,)
            for word in attribute.not_after:
                root.add(terms_of(word)).bars += (name,)
            for word in attribute.not_before:
                root.add(terms_of(word)).bars_before += (name,)
        return root

    @cached_property
    def speller(self) -> Speller:
        words = set(self.amounts.units)
        worth_mending: set[str] = set()
        paths: list[tuple[tuple[str, ...], Phrase]] = [((), self.phrases)]
        while paths:
            path, node = paths.pop()
            words.update(node.children)
            if any(name != MORE_INFO for name in node.values):
                worth_mending.update(path)
            paths += [((*path, term), child) for term, child in node.children.items()]
        return Speller(words, worth_mending)

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns(each for each in self.attributes.values() if not self.is_name(each.name))

    @cached_property
    def name_patterns(self) -> Patterns:
        """Those of names, which fit almost any code, and so give way to everything else."""
        return Patterns(each for each in self.attributes.values() if self.is_name(each.name))

    @cached_property
    def names(self) -> dict[str, str]:
        """The attributes that name a product (its brand, its model), each with the one that it follows."""
        before = dict(zip(self.attributes, ["", *self.attributes], strict=False))
        starts = self.pack.start_attributes
        return {
            name: before[name]
            for name, attribute in self.attributes.items()
            if attribute.guess_words and (name in starts or before[name] in starts)
        }

    @cached_property
    def in_many_places(self) -> set[str]:
        """The attributes of which a second mention is no less likely than the first, such as a model."""
        return {name for name, each in self.attributes.items() if not each.column and not each.units}

    @cached_property
    def joining(self) -> set[str]:
        """The attributes whose values come in pieces. The others list values side by side: "HDMI USB"."""
        return {
            name
            for name, each in self.attributes.items()
            if name != MORE_INFO
            and each.guess_words != 1
            and (each.units or each.guess_words or not each.many)
        }

    def is_name(self, attribute: str) -> bool:
        return attribute in self.names


_indexes: dict[tuple[str, str], Index] = {}


def index_of(pack: Pack) -> Index:
    key = pack.name, pack.fingerprint
    if key not in _indexes:
        if len(_indexes) >= _KEPT_INDEXES:
            del _indexes[next(iter(_indexes))]
        _indexes[key] = Index(pack)
    return _indexes[key]


def keys_of(text: Terms) -> list[str]:
    """The path to a text in the tree of phrases."""
    return [f",{term}" if at and is_break(text.gaps[at]) else term for at, term in enumerate(text.terms)]


def _ways_to_write(value: str) -> list[list[str]]:
    """A value's keys: without its punctuation, with it, and with its first words glued ("FullHD")."""
    terms = terms_of(value)
    ways = [terms]
    if len(terms) > 1:
        if is_break(value) and (keys := keys_of(Terms(value))) != terms:
            ways.append(keys)
        if terms[0].isalpha() and terms[1].isalpha() and len(terms[0]) + len(terms[1]) > 3:
            ways.append([terms[0] + terms[1], *terms[2:]])
    return ways


def _is_open(attribute: Attribute) -> bool:
    """Whether a described attribute's values are examples of many more, as brands are and colours are not."""
    has_shape = attribute.patterns or attribute.units or attribute.matchers
    examples = len({value for value in attribute.values if terms_of(value)})
    is_vocabulary = 2 * len(attribute.spellings) > examples or attribute.name == MORE_INFO
    return examples >= _LEAST_EXAMPLES and not has_shape and not is_vocabulary


def _is_bare(attribute: Attribute) -> bool:
    """Whether the pack gives examples of the attribute and says nothing else of how it is written."""
    rules = (attribute.patterns, attribute.units, attribute.matchers, attribute.cues, attribute.not_after)
    is_described = any(rules) or attribute.not_before or attribute.spellings or attribute.guess_words
    return not is_described and attribute.name != MORE_INFO and any(map(terms_of, attribute.values))
