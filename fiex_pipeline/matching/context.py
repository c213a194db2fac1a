"""How a pair stands among the others, once each has had a first score."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from fiex_pipeline.matching.arrays import (
    Array,
    Columns,
    Pairs,
    both_ways,
    largest,
    look_up,
    named_both_ways,
    ranks,
    row_products,
    total,
)
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.features import side
from fiex_pipeline.matching.words import Kind

CONTEXT_FEATURES = (
    *str.split(
        """same_best_in_third_stores other_best_in_third_stores partners_in_common best_where_most_are_sold"""
    ),
    *named_both_ways(
        """best_in_their_store beaten_in_their_store beaten_anywhere lead_anywhere partners_not_in_common
        store_sells_ours unshared_that_matches_keep unshared_that_they_keep unshared_that_they_keep_most"""
    ),
)

NO_RIVAL = -6.0  # the first score below which a pair is given up
_UNSEEN_MATCHES = 2.0
_USUALLY_KEPT = 0.6
_UNSEEN_OFFERS = 20
_USUALLY_SOLD = 0.3


class Context:
    def __init__(self, corpus: Corpus, pairs: Pairs, scores: Array) -> None:
        self._corpus, self._pairs, self._scores = corpus, pairs, scores
        # Every pair twice: from a's side, then from b's.
        ours, theirs = np.concatenate(pairs), np.concatenate(pairs[::-1])
        twice, stores = np.tile(scores, 2), len(corpus.store_sizes)
        at_home = (corpus.store[ours] == corpus.store[theirs]) & (corpus.store[ours] > 0)
        # A used copy is no rival of a new one.
        seeker = ours.astype(np.int64) * 2 + corpus.is_new[theirs]
        self._in_store = _best_rival(seeker * stores + corpus.store[theirs], twice)
        self._anywhere = _best_rival(seeker * 2 + at_home, twice)
        chance = expit(twice)
        links = csr_array((chance, (ours, theirs)), (corpus.size, corpus.size))
        self._friends = total(ours, chance, corpus.size)
        self._common_friends = row_products(links, pairs)
        is_best = twice >= self._in_store
        # Which offer each entry takes for its own in each other store.
        picked = is_best & ~at_home & (corpus.store[theirs] > 0)
        picks = csr_array((chance[picked], (ours[picked], theirs[picked])), links.shape)
        picked_in = csr_array(
            (chance[picked], (ours[picked], corpus.store[theirs[picked]])), (corpus.size, stores)
        )
        self._same_picks = row_products(picks, pairs)
        self._other_picks = np.maximum(row_products(picked_in, pairs) - self._same_picks, 0)
        self._trust = expit(scores) * is_best.reshape(2, -1).all(axis=0) * ~at_home[: len(scores)]
        _, route = np.unique(
            corpus.store[ours].astype(np.int64) * stores + corpus.store[theirs], return_inverse=True
        )
        sold = total(route, chance * is_best, len(route))[route] - chance * is_best
        offers = corpus.store_sizes[corpus.store[ours]]
        self._also_sold = np.minimum(1, (sold + _USUALLY_SOLD * _UNSEEN_OFFERS) / (offers + _UNSEEN_OFFERS))
        self._seen, self._kept = self._count_tokens()
        self._all_seen, self._all_kept = self._seen.sum(axis=0), self._kept.sum(axis=0)

    def features(self, at: slice) -> Columns:
        pairs = self._pairs.at(at)
        ours, theirs = self._of_side(at, 0), self._of_side(at, 1)
        columns = both_ways(ours, theirs)
        unknown = (self._corpus.store[pairs.a] == 0) | (self._corpus.store[pairs.b] == 0)
        for name in ("beaten_in_their_store", "best_in_their_store"):
            for way in ("both", "either"):
                columns[f"{name}_{way}"] = columns[f"{name}_{way}"] * ~unknown
        return columns | {
            "same_best_in_third_stores": np.log1p(self._same_picks[at]),
            "other_best_in_third_stores": np.log1p(self._other_picks[at]),
            "partners_in_common": np.log1p(self._common_friends[at]),
            "best_where_most_are_sold": columns["best_in_their_store_both"]
            * columns["store_sells_ours_either"],
        }

    def _of_side(self, at: slice, which: int) -> Columns:
        ours, theirs = self._pairs[which][at], self._pairs[1 - which][at]
        scores = self._scores[at]
        in_store, anywhere, sold = (
            values.reshape(2, -1)[which, at] for values in (self._in_store, self._anywhere, self._also_sold)
        )
        friends = self._friends[ours] - expit(scores)
        return {
            "best_in_their_store": scores >= in_store,
            "beaten_in_their_store": np.log1p(np.maximum(in_store - scores, 0)),
            "beaten_anywhere": np.log1p(np.maximum(anywhere - scores, 0)),
            "lead_anywhere": np.log1p(np.clip(scores - anywhere, 0, 8)),
            "partners_not_in_common": 1 - (self._common_friends[at] + 0.3) / (friends + 0.3),
            "store_sells_ours": np.sqrt(sold),
            **self._of_learnt_tokens(ours, theirs, self._trust[at]),
        }

    def _count_tokens(self) -> tuple["csr_array[Any]", "csr_array[Any]"]:
        """By store: how often its offer's likely match has each token, and how often it has the token too."""
        corpus = self._corpus
        shape = (len(corpus.store_sizes), max(len(corpus.alias), 1))
        seen, kept = csr_array(shape), csr_array(shape)
        trusted = np.flatnonzero(self._trust > 0.01)
        pairs, trust = self._pairs.at(trusted), self._trust[trusted]
        for at in pairs.batches():
            for ours, theirs in (pairs.at(at), pairs.at(at)[::-1]):
                pair, cell, missing, other = side(corpus, ours, theirs)
                cells = (corpus.store[other], corpus.tokens.values[cell])
                seen = seen + csr_array((trust[at][pair], cells), shape)
                kept = kept + csr_array((trust[at][pair] * (1 - missing), cells), shape)
        return seen, kept

    def _of_learnt_tokens(self, ours: Array, theirs: Array, trust: Array) -> Columns:
        """A token that other matches keep counts against a pair that lacks it; a store's filler does not."""
        corpus, count = self._corpus, len(ours)
        pair, cell, missing, other = side(corpus, ours, theirs)
        lacked = (missing == 1) & (corpus.kind[cell] != Kind.PIECE)
        pair, cell, store = pair[lacked], cell[lacked], corpus.store[other[lacked]]
        token = corpus.tokens.values[cell]

        def share(kept: Array, seen: Array, usual: Array | float) -> Array:
            seen = np.maximum(seen - trust[pair], 0)  # a pair is no witness for itself
            return np.asarray((np.minimum(kept, seen) + usual * _UNSEEN_MATCHES) / (seen + _UNSEEN_MATCHES))

        anywhere = share(self._all_kept[token], self._all_seen[token], _USUALLY_KEPT)
        never_written = (
            (look_up(corpus.in_store, store, token) == 0)
            * corpus.store_sizes[store]
            / (corpus.store_sizes[store] + 50)
        )
        there = share(
            look_up(self._kept, store, token),
            look_up(self._seen, store, token),
            anywhere * (1 - never_written / 2),
        )
        surprise, surprise_there = -np.log1p(-anywhere), -np.log1p(-there)
        return {
            "unshared_that_matches_keep": np.log1p(total(pair, surprise * corpus.weight[cell], count)),
            "unshared_that_they_keep": np.log1p(total(pair, surprise_there * corpus.weight[cell], count)),
            "unshared_that_they_keep_most": largest(pair, surprise_there * corpus.earliness[cell], count),
        }


def _best_rival(groups: Array, scores: Array) -> Array:
    """For each score, the best of the others in its group."""
    _, groups = np.unique(groups, return_inverse=True)
    is_best, count = ranks(groups, scores) == 0, len(groups)
    best = largest(groups, scores, count, NO_RIVAL)
    second = largest(groups[~is_best], scores[~is_best], count, NO_RIVAL)
    return np.where(is_best, second[groups], best[groups])
