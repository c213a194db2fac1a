"""All the entries as arrays, with how rare each token and code is among them."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from fiex_pipeline.matching.arrays import Array, Lists, look_up, total, unit_rows
from fiex_pipeline.matching.entries import Entry, editions_of
from fiex_pipeline.matching.facts import size_tokens
from fiex_pipeline.matching.words import LONGEST_CODE, Kind, is_standard, words_of
from fiex_plugins.lexicon import phrases

_UNSEEN_TITLES = 300  # counted beside the real ones, so that in a short file no word looks common
_UNSEEN_IN_STORE = 12
_HARMLESS_WEIGHT = 0.3  # of a product type or an idle word, which stores write or leave out at will
_STEM = 5
_FEW_STORES = 3
_LONGEST_JOIN = 7  # atoms
_GRAM_BITS = 20
_ZEROS = str.maketrans("123456789", "0" * 9)


class Numbering(dict[Any, int]):
    def __missing__(self, key: object) -> int:
        self[key] = number = len(self)
        return number


class TokenRole(IntEnum):
    """What a token is known to be."""

    PLAIN = 0
    MODEL = 1
    COLOUR = 2
    EDITION = 3
    DESCRIBED = 4  # the value of another attribute
    TYPE = 5
    IDLE = 6


def _roles(entry: Entry) -> Iterator[TokenRole]:
    known = (
        (TokenRole.EDITION, editions_of(entry.facts.pack)),
        (TokenRole.MODEL, entry.model_tokens),
        (TokenRole.COLOUR, entry.colour_tokens),
        (TokenRole.TYPE, entry.type_tokens),
        (TokenRole.DESCRIBED, entry.described_tokens),
        (TokenRole.IDLE, _idle_words()),
    )
    for text, _ in entry.reading.tokens:
        for role, words in known:
            if text in words:
                yield role
                break
        else:
            yield TokenRole.PLAIN


@cache
def _idle_words() -> frozenset[str]:
    """A lone letter is a small word of some language, but also the E of "Vitamin E"."""
    return frozenset(word for phrase in phrases("idle_words") for word in words_of(phrase) if len(word) > 1)


class Corpus:
    """Arrays named for a token or a code have a value for each cell of `tokens` or `codes`."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.size = len(entries)
        stores, currencies = Numbering({None: 0}), Numbering()
        self.store = np.array([stores[entry.store] for entry in entries], np.int32)  # 0 is unknown
        self.store_sizes = np.bincount(self.store, minlength=1)
        self.currency = np.array([currencies[entry.currency] for entry in entries], np.int32)
        self.price = np.array([entry.price for entry in entries])
        self.ids = ids = Numbering()
        self.tokens = Lists.of([ids[token.text] for token in entry.reading.tokens] for entry in entries)
        texts = list(ids)
        self.codes = Lists.of([ids[code] for code in entry.reading.codes] for entry in entries)
        self.alias = np.array([ids[_alias(text)] for text in texts], np.int32)
        self.held = Lists.of(self._held()).matrix(len(ids))  # all that each title may be said to hold
        self._count()
        self._describe_tokens(texts)
        self._describe_codes()
        self._describe_specs()
        self.token_vectors = unit_rows(self.tokens.matrix(len(ids), self.weight))
        self.letter_vectors = self._letter_vectors()

    def _held(self) -> Iterator[set[int]]:
        """Its tokens and their aliases, its implied makers and sizes, and its atoms joined or split."""
        ids = self.ids
        halves = {
            first + second: (ids[first], ids[second])
            for entry in self.entries
            for first, second in zip(entry.reading.atoms, entry.reading.atoms[1:], strict=False)
            if first + second in ids and (first + second).isalpha() and first in ids and second in ids
        }
        openings = {text[:end] for text in ids for end in range(2, len(text))}
        for entry in self.entries:
            tokens, atoms, codes = entry.reading
            held = {ids[code] for code in codes}
            implied = [
                entry.facts.brand,
                *(value for name, value in entry.facts.specs if name.endswith("_maker")),
            ]
            held.update(ids[word] for name in implied if name for word in words_of(name) if word in ids)
            held.update(ids[size] for size in size_tokens(entry.facts) if size in ids)
            for text, kind in tokens:
                held.add(ids[text])
                held.update(halves.get(text, ()))
                if kind is not Kind.QUANTITY:
                    held.add(ids[_alias(text)])
            for start, joined in enumerate(atoms):
                if joined in ids:
                    held.add(ids[joined])
                for atom in atoms[start + 1 : start + _LONGEST_JOIN]:
                    joined += atom
                    if joined in ids:
                        held.add(ids[joined])
                    if joined not in openings:
                        break
            yield held

    def _count(self) -> None:
        held = self.held.tocoo()
        shape = (len(self.store_sizes), self.held.shape[1])
        self.in_store = csr_array((np.ones(held.nnz, np.float32), (self.store[held.row], held.col)), shape)
        self.titles_with = np.bincount(held.col, minlength=shape[1])
        # What names one product is in about one title a store. Titles of no known store count as three.
        by_store = self.in_store.tocoo()
        stores = total(by_store.col, np.where(by_store.row == 0, np.minimum(by_store.data, 3), 1), shape[1])
        self.uniqueness = stores / np.maximum(self.titles_with, 1)
        # A product's code is no commoner for being sold in many stores.
        counted = self.titles_with * np.minimum(1, _FEW_STORES / np.maximum(stores, 1)) ** self.uniqueness
        everything = self.size + _UNSEEN_TITLES
        self.rarity = np.log(everything / np.maximum(counted, 2)) / np.log(everything / 2)

    def _describe_tokens(self, texts: list[str]) -> None:
        entries, ids, owners = self.entries, self.tokens.values, self.tokens.owners
        self.kind = np.fromiter((token.kind for e in entries for token in e.reading.tokens), np.int8)
        self.role = np.fromiter((role for entry in entries for role in _roles(entry)), np.int8)
        self.is_fits_word = np.array([text in phrases("fits_words") for text in texts], bool)[ids]
        self.length = np.array([min(len(text), 99) for text in texts], np.int8)[ids]
        self.weight = self._weights(self.tokens)
        self.weight[self.role >= TokenRole.TYPE] *= _HARMLESS_WEIGHT
        # Counted in weight, so that a store's name in front moves nothing back.
        before = np.cumsum(self.weight, dtype=float) - self.weight
        self.earliness = (1 / (1 + (before - before[self.tokens.starts[owners]]) / 2)).astype(np.float32)
        # Two tokens in one slot are rivals: amounts of one measure, or what follows one token.
        measures = Numbering()
        measure = np.array([-2 - measures[text.partition(" ")[2]] for text in texts], np.int32)[ids]
        previous = np.where(np.arange(len(ids)) == self.tokens.starts[owners], -1, np.roll(ids, 1))
        self.slot = np.where(self.kind == Kind.QUANTITY, measure, previous) + len(measures) + 2

    def _describe_codes(self) -> None:
        codes = [code for entry in self.entries for code in entry.reading.codes]
        self.code_text = np.array([code.encode("ascii", "replace") for code in codes], f"S{LONGEST_CODE}")
        digits = Numbering()
        runs = ["".join(filter(str.isdigit, code)) for code in codes]
        self.code_digits = np.array([digits[run] if len(run) > 2 else -1 for run in runs], np.int32)
        self.code_is_standard = np.array([is_standard(code) for code in codes], bool)
        # Codes of one shape stand in one another's place: R16 and R17, CL30 and CL36.
        shapes = Numbering()
        self.code_shape = np.array([shapes[code.translate(_ZEROS)] for code in codes], np.int32)
        self.code_is_number = np.strings.isdigit(self.code_text)
        self.code_length = np.strings.str_len(self.code_text)
        self.code_weight = self._weights(self.codes) * np.minimum(self.code_length + 1, 9) / 9

    def _describe_specs(self) -> None:
        """Each as a number that two entries share if they agree; 0 for none."""
        facts, numbers = (
            [entry.facts for entry in self.entries],
            Numbering({None: 0, frozenset(): 0}),
        )
        self.brand = np.array([numbers[one.brand] for one in facts], np.int32)
        self.volume = np.array([numbers[dict(one.specs).get("volume_ml")] for one in facts], np.int32)
        self.is_new = np.array([one.is_new for one in facts], bool)
        self.name = np.array([numbers[entry.name] for entry in self.entries], np.int32)
        self.model = np.array([numbers[entry.model] for entry in self.entries], np.int32)
        self.is_bottle = np.array([one.is_bottle for one in facts], bool)
        self.is_vague = np.array([entry.is_vague for entry in self.entries], bool)
        specs = Numbering()
        lists = Lists.of([specs[spec] for spec in one.specs if isinstance(spec[1], float)] for one in facts)
        self.spec_vectors = lists.matrix(len(specs), np.ones(len(lists.values), np.float32))

    def _weights(self, lists: Lists) -> Array:
        """Rarity, less for what most of the store's own titles have."""
        stores = self.store[lists.owners]
        usual = look_up(self.in_store, stores, lists.values) / (self.store_sizes[stores] + _UNSEEN_IN_STORE)
        weights: Array = (self.rarity[lists.values] * (1 - usual)).astype(np.float32)
        return weights

    def _letter_vectors(self) -> "csr_array[Any]":
        """TF-IDF of the runs of four letters, whatever spaces and punctuation stand between them."""
        texts = ["".join(e.reading.atoms or [t.text for t in e.reading.tokens]) for e in self.entries]
        letters = np.frombuffer("".join(f"^{text[:150]}$$$" for text in texts).encode("utf-32-le"), np.uint32)
        grams: Array = letters.copy()
        for shift in (1, 2, 3):
            grams = (grams * np.uint32(0x9E3779B1)) ^ np.roll(letters, -shift)
        grams = (grams * np.uint32(0x9E3779B1)) >> (32 - _GRAM_BITS)
        sizes = np.array([min(len(text), 150) for text in texts], np.int32)
        ends = np.cumsum(sizes + 4)
        inside = np.ones(len(grams), bool)
        inside[(ends[:, None] - np.arange(1, 5)).ravel()] = False
        lists = Lists(
            np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32), grams[inside].astype(np.int32)
        )
        matrix = lists.matrix(1 << _GRAM_BITS)
        _, columns, counts = np.unique(matrix.indices, return_inverse=True, return_counts=True)
        columns = columns.astype(np.int32)
        weights = np.log((self.size + _UNSEEN_TITLES) / np.maximum(counts, 2)).astype(np.float32)[columns]
        return unit_rows(csr_array((weights, columns, matrix.indptr), (self.size, len(counts) + 1)))


def _alias(text: str) -> str:
    """What another title may hold in a token's stead: a word's stem, or a quantity's bare number."""
    return f"{text.split()[0]}~" if text[0].isdigit() else f"{text[:_STEM]}~"
