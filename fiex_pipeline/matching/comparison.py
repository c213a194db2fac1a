"""A batch of pairs, with what each title has and lacks of the other. The features are computed from this."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from fiex_pipeline.matching.arrays import Array, Pairs, is_among, largest, look_up, total
from fiex_pipeline.matching.corpus import Corpus, TokenRole
from fiex_pipeline.matching.words import Kind

_ALIAS_COUNTS = 0.75


class Tokens:
    """The tokens of each pair's one entry, against the other entry. Each array has a value a token."""

    def __init__(self, corpus: Corpus, ours: Array, theirs: Array) -> None:
        self.count = len(ours)
        self.pair, self.cell = corpus.tokens.cells(ours)
        self.other, self.token = theirs[self.pair], corpus.tokens.values[self.cell]
        # 1 where the other lacks the token, and less where it has its stem or its bare number.
        self.missing = 1.0 - look_up(corpus.held, self.other, self.token)
        lacked = np.flatnonzero(self.missing)
        aliases = corpus.alias[self.token[lacked]]
        self.missing[lacked] -= _ALIAS_COUNTS * look_up(corpus.held, self.other[lacked], aliases)
        self.weight = corpus.weight[self.cell]
        self.shared = self.weight * (1 - self.missing)

    def total(self, values: Array) -> Array:
        return total(self.pair, values, self.count)


class OwnTokens:
    """Those of one entry's tokens that the other lacks."""

    def __init__(self, corpus: Corpus, ours: Tokens, theirs: Tokens) -> None:
        self._corpus, self._theirs, self._count = corpus, theirs, ours.count
        at = np.flatnonzero(ours.missing)
        self.pair, self.cell, self.other, self.token = (
            values[at] for values in (ours.pair, ours.cell, ours.other, ours.token)
        )
        self.weight, self.wholly = ours.weight[at] * ours.missing[at], ours.missing[at] == 1
        self.kind, self.role = corpus.kind[self.cell], corpus.role[self.cell]
        self.is_word, self.is_number = self.kind == Kind.WORD, self.kind == Kind.NUMBER
        # A word that no pack or list explains may name a flavour, a line or a maker.
        self.is_unexplained = self.is_word & self.wholly & (self.role <= TokenRole.MODEL)
        self.is_telling = self.role < TokenRole.DESCRIBED
        self.follows_shared = (ours.pair[at - 1] == self.pair) & (at > 0) & (ours.missing[at - 1] == 0)
        is_name = self.follows_shared & (corpus.kind[self.cell - 1] != Kind.QUANTITY)
        self.follows = is_name * corpus.weight[self.cell - 1]

    @cached_property
    def is_replaced(self) -> Array:
        """Whether the other has a token of its own in the same slot."""
        slot, theirs = self._corpus.slot, self._theirs
        at = np.flatnonzero(theirs.missing == 1)
        their_slots = (theirs.pair[at] << 32) + slot[theirs.cell[at]]
        return np.asarray(self.wholly & is_among((self.pair << 32) + slot[self.cell], their_slots))

    def amount(self, values: Array) -> Array:
        return np.log1p(total(self.pair, values, self._count))

    def most(self, values: Array) -> Array:
        return largest(self.pair, values, self._count)


class Kinship(NamedTuple):
    """How each code that the other lacks resembles the other's codes."""

    inside: Array  # how much of the longer the shorter is, where one holds the other
    long_ending: Array  # often a region's
    short_ending: Array  # often another model's: 5800X and 5800X3D
    same_digits: Array
    same_shape: Array
    likeness: Array


class Codes:
    """The codes of each pair's one entry, against the other entry. Each array has a value a code."""

    def __init__(self, corpus: Corpus, ours: Array, theirs: Array) -> None:
        self._corpus, self._count = corpus, len(ours)
        self._pair, self.cell = corpus.codes.cells(ours)
        self._ours, self._other = ours[self._pair], theirs[self._pair]
        self.code, self.length = corpus.codes.values[self.cell], corpus.code_length[self.cell]
        self.names_model = ~corpus.code_is_standard[self.cell]
        self.is_mixed = ~corpus.code_is_number[self.cell]
        self.weight = corpus.code_weight[self.cell] * self.names_model
        self.is_shared = look_up(corpus.held, self._other, self.code)
        self.is_chief = self.weight >= self.most(self.weight)[self._pair]
        self.kin = self._kinship()
        self.is_lacked = ~self.is_shared & (self.kin.inside == 0)

    def most(self, values: Array) -> Array:
        return largest(self._pair, values, self._count)

    def _kinship(self) -> Kinship:
        corpus, count = self._corpus, len(self.cell)
        asked = np.flatnonzero(~self.is_shared)
        place, their_cell = corpus.codes.cells(self._other[asked])
        place = asked[place]
        our_cell = self.cell[place]
        ours, theirs = corpus.code_text[our_cell], corpus.code_text[their_cell]
        lengths = corpus.code_length[our_cell], corpus.code_length[their_cell]
        shorter, longer = np.minimum(*lengths), np.maximum(*lengths)
        start = np.maximum(np.strings.find(ours, theirs), np.strings.find(theirs, ours))
        inside, ending = (start >= 0) & (shorter > 3), longer - shorter - start
        is_theirs_alone = ~look_up(corpus.held, self._ours[place], corpus.codes.values[their_cell])
        digits = corpus.code_digits[our_cell]
        likeness = cpdist(
            ours.tolist(), theirs.tolist(), scorer=Indel.normalized_similarity, score_cutoff=0.55
        )
        found = (
            inside * (shorter / longer) * (2 * shorter > longer),
            inside & (shorter > 5) & (longer > shorter + 2),
            inside & (ending > 0) & (ending <= 2),
            (digits >= 0) & (digits == corpus.code_digits[their_cell]),
            is_theirs_alone & (corpus.code_shape[our_cell] == corpus.code_shape[their_cell]),
            likeness * is_theirs_alone * (shorter > 3),
        )
        return Kinship(*(largest(place, values, count) for values in found))


class Side:
    """One entry of each pair, set against the other."""

    def __init__(self, comparison: "Comparison", which: int) -> None:
        self.corpus, self.which = comparison.corpus, which
        self.ours, self.theirs = comparison.pairs[which], comparison.pairs[1 - which]
        self.tokens, self._their_tokens = comparison.tokens[which], comparison.tokens[1 - which]

    @cached_property
    def own(self) -> OwnTokens:
        return OwnTokens(self.corpus, self.tokens, self._their_tokens)

    @cached_property
    def codes(self) -> Codes:
        return Codes(self.corpus, self.ours, self.theirs)


class Comparison(Sequence[int]):
    """To a `Decision`, its candidates are the pairs' places, and every feature is a column."""

    def __init__(self, corpus: Corpus, pairs: Pairs) -> None:
        self.corpus, self.pairs = corpus, pairs
        self.tokens = Tokens(corpus, *pairs), Tokens(corpus, *pairs[::-1])
        self.sides = Side(self, 0), Side(self, 1)
        self.columns: dict[object, Any] = {}  # by the function that computed them

    def __len__(self) -> int:
        return len(self.pairs.a)

    def __getitem__(self, at: Any) -> Any:
        return range(len(self))[at]
