"""Finds the few entries that each is worth comparing with, at a cost that their number does not raise."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from fiex_pipeline.matching.arrays import Array, Pairs, largest, ranks, row_products
from fiex_pipeline.matching.corpus import Corpus

_READS = 500  # an entry looks up its rarest keys until they have given this many entries
_COMBINED = 5  # its rarest tokens are also keys two and three at a time, as all may be common
_SHORTLIST = 40
_NEAREST = 9
_NEAREST_OF_STORES = 30  # down to this rank, the two nearest of each store are taken too
_SHARE_OF_BEST = 0.4  # if they are this alike, beside the likest
_LEAST_LIKENESS = 0.08
_ENTRIES_AT_ONCE = 4000


def candidate_pairs(corpus: Corpus, also: Pairs) -> Pairs:
    """Each pair once, in order."""
    keys = _keys(corpus)
    by_key = csr_array(keys.T)
    found = [also, _neighbours_in_order(corpus)]
    for start in range(0, corpus.size, _ENTRIES_AT_ONCE):
        hits = (_rarest(keys[start : start + _ENTRIES_AT_ONCE], np.diff(by_key.indptr)) @ by_key).tocoo()
        pairs, scores = Pairs(hits.row + start, hits.col), hits.data
        others = pairs.a != pairs.b
        found.append(_nearest(corpus, pairs.at(others), scores[others]))
    a, b = (np.concatenate(side).astype(np.int64) for side in zip(*found, strict=True))
    numbers = np.unique(np.minimum(a, b) * corpus.size + np.maximum(a, b))
    return Pairs(*(side.astype(np.int32) for side in np.divmod(numbers, max(corpus.size, 1))))


def _nearest(corpus: Corpus, pairs: Pairs, scores: Array) -> Pairs:
    pairs = pairs.at(_ranks_at_home_and_away(corpus, pairs, scores) < _SHORTLIST)
    likeness = (row_products(corpus.token_vectors, pairs) + row_products(corpus.letter_vectors, pairs)) / 2
    overall = _ranks_at_home_and_away(corpus, pairs, likeness)
    in_store = ranks(pairs.a.astype(np.int64) * len(corpus.store_sizes) + corpus.store[pairs.b], likeness)
    is_near = (overall < _NEAREST) | ((overall < _NEAREST_OF_STORES) & (in_store < 2))
    best = largest(pairs.a, likeness, corpus.size)[pairs.a]
    is_near &= (overall < _NEAREST) | (likeness > _SHARE_OF_BEST * best)
    return pairs.at(is_near & (likeness > _LEAST_LIKENESS))


def _ranks_at_home_and_away(corpus: Corpus, pairs: Pairs, scores: Array) -> Array:
    """A store's own titles are the most alike, so they are ranked apart, and fewer of them are taken."""
    at_home = (corpus.store[pairs.a] == corpus.store[pairs.b]) & (corpus.store[pairs.a] > 0)
    found: Array = ranks(pairs.a * 2 + at_home, scores) * np.where(at_home, 4, 1)
    return found


def _keys(corpus: Corpus) -> "csr_array[Any]":
    """Which entry has which key, of the keys that a few have."""
    rows, keys = (np.concatenate(side) for side in zip(*_rows_and_keys(corpus), strict=True))
    distinct, counts = np.unique(keys, return_counts=True)
    columns = np.searchsorted(distinct, keys)  # `return_inverse` takes several times the memory
    useful = ((counts > 1) & (counts <= _READS))[columns]
    cells = (rows[useful].astype(np.int32), columns[useful].astype(np.int32))
    matrix = csr_array((np.ones(len(cells[0]), np.float32), cells), (corpus.size, len(counts) + 1))
    matrix.data[:] = 1
    return matrix


def _rows_and_keys(corpus: Corpus) -> Iterator[tuple[Array, Array]]:
    held = corpus.held.tocoo()
    yield held.row, held.col.astype(np.int64)
    owners = corpus.codes.owners
    letters = corpus.code_text.view(np.uint8).reshape(len(owners), corpus.code_text.itemsize)
    for start in range(0, 8):  # five letters of a code, since stores add prefixes and endings
        long = corpus.code_length >= start + 5
        yield owners[long], _hash(letters[long, start : start + 5])
    rarest = _rarest_tokens(corpus)
    for places in (*combinations(range(_COMBINED), 2), *combinations(range(_COMBINED - 1), 3)):
        rows = np.flatnonzero(rarest[:, places[-1]] >= 0)
        yield rows, _hash(np.sort(rarest[rows][:, places], axis=1))


def _hash(columns: Array) -> Array:
    found = np.ones(len(columns), np.int64)
    for column in columns.T:
        found = found * 0x2545F4914F6CDD1D + column
    return found


def _rarest_tokens(corpus: Corpus) -> Array:
    """For each entry, the rarest of its tokens that another has too; -1 where they run out."""
    counts = corpus.titles_with[corpus.tokens.values]
    owners, tokens = corpus.tokens.owners[counts > 1], corpus.tokens.values[counts > 1]
    rank = ranks(owners, -counts[counts > 1])
    rarest = np.full((corpus.size, _COMBINED), -1, np.int64)
    rarest[owners[rank < _COMBINED], rank[rank < _COMBINED]] = tokens[rank < _COMBINED]
    return rarest


def _rarest(keys: "csr_array[Any]", counts: Array) -> "csr_array[Any]":
    """Each row's rarest keys, as many as it may look up, weighted by their rarity."""
    cells = keys.tocoo()
    order = np.lexsort((counts[cells.col], cells.row))
    rows, columns = cells.row[order], cells.col[order]
    read = np.cumsum(counts[columns]) - counts[columns]
    within = read - read[keys.indptr[rows]] < _READS
    weights = np.log(4 * _READS / counts[columns[within]]).astype(np.float32)
    return csr_array((weights, (rows[within], columns[within])), keys.shape)


def _neighbours_in_order(corpus: Corpus) -> Pairs:
    """Where thousands have the same words no key is rare. A sorted neighbourhood (Hernández and Stolfo,
    1995) still links them."""
    order = np.lexsort((corpus.price, *_rarest_tokens(corpus).T[::-1]))
    pairs = Pairs(np.concatenate([order[:-1], order[:-2]]), np.concatenate([order[1:], order[2:]]))
    return pairs.at(row_products(corpus.token_vectors, pairs) > 0.3)
