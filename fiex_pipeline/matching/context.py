"""How a pair stands among the others, once each has had a first score."""

from collections import defaultdict
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from fiex_pipeline.matching.arrays import Array, Pairs, largest, look_up, ranks, row_products, total
from fiex_pipeline.matching.comparison import OwnTokens, Tokens
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.differences import clash

NO_RIVAL = -5.5  # the first score below which a pair is given up
_UNSEEN_MATCHES = 2.0
_USUALLY_KEPT = 0.6
_UNSEEN_OFFERS = 20
_USUALLY_SOLD = 0.3
_SERIOUS = -1.5  # the first score from which a partner contests another
_CONTENDERS = 6


class Context:
    """An array that is for one side has two rows: a's view of each pair, and b's."""

    def __init__(self, corpus: Corpus, pairs: Pairs, scores: Array) -> None:
        self._corpus, self._pairs, self.scores = corpus, pairs, scores
        # Every pair twice: from a's side, then from b's.
        ours, theirs = np.concatenate(pairs), np.concatenate(pairs[::-1])
        twice, stores = np.tile(scores, 2), len(corpus.store_sizes)
        at_home = (corpus.store[ours] == corpus.store[theirs]) & (corpus.store[ours] > 0)
        # A used copy is no rival of a new one.
        seeker = ours.astype(np.int64) * 2 + corpus.is_new[theirs]
        in_one_store = seeker * stores + corpus.store[theirs]
        in_store = _best_rival(in_one_store, twice)
        self.rival_in_store = in_store.reshape(2, -1)
        self.share_in_store = _shares(in_one_store, twice).reshape(2, -1)
        self.clashing_rival = _best_clashing_rival(corpus, ours, theirs, twice).reshape(2, -1)
        self.rival_anywhere = _best_rival(seeker * 2 + at_home, twice).reshape(2, -1)
        chance = expit(twice)
        links = csr_array((chance, (ours, theirs)), (corpus.size, corpus.size))
        self.partners = total(ours, chance, corpus.size)
        self.common_partners = row_products(links, pairs)
        is_best = twice >= in_store
        # Which offer each entry takes for its own in each other store.
        picked = is_best & ~at_home & (corpus.store[theirs] > 0)
        picks = csr_array((chance[picked], (ours[picked], theirs[picked])), links.shape)
        picked_in = csr_array(
            (chance[picked], (ours[picked], corpus.store[theirs[picked]])), (corpus.size, stores)
        )
        self.same_picks = row_products(picks, pairs)
        self.other_picks = np.maximum(row_products(picked_in, pairs) - self.same_picks, 0)
        self.trust = expit(scores) * is_best.reshape(2, -1).all(axis=0) * ~at_home[: len(scores)]
        _, route = np.unique(
            corpus.store[ours].astype(np.int64) * stores + corpus.store[theirs], return_inverse=True
        )
        sold = total(route, chance * is_best, len(route))[route] - chance * is_best
        offers = corpus.store_sizes[corpus.store[ours]]
        share = (sold + _USUALLY_SOLD * _UNSEEN_OFFERS) / (offers + _UNSEEN_OFFERS)
        self.also_sold = np.minimum(1, share).reshape(2, -1)
        self._seen, self._kept = self._count_tokens()
        self._all_seen, self._all_kept = self._seen.sum(axis=0), self._kept.sum(axis=0)

    def _count_tokens(self) -> tuple["csr_array[Any]", "csr_array[Any]"]:
        """By store: how often its offer's likely match has each token, and how often it has the token too."""
        corpus = self._corpus
        shape = (len(corpus.store_sizes), max(len(corpus.alias), 1))
        seen, kept = csr_array(shape), csr_array(shape)
        trusted = np.flatnonzero(self.trust > 0.01)
        pairs, trust = self._pairs.at(trusted), self.trust[trusted]
        for at in pairs.batches():
            for ours, theirs in (pairs.at(at), pairs.at(at)[::-1]):
                tokens = Tokens(corpus, ours, theirs)
                cells, counts = (corpus.store[tokens.other], tokens.token), trust[at][tokens.pair]
                seen = seen + csr_array((counts, cells), shape)
                kept = kept + csr_array((counts * (1 - tokens.missing), cells), shape)
        return seen, kept

    def surprise(self, own: OwnTokens, trust: Array) -> Array:
        """For each token that the other lacks: how seldom its store leaves that out of a likely match."""
        corpus, token = self._corpus, own.token
        store = corpus.store[own.other]

        def share(kept: Array, seen: Array, usual: Array | float) -> Array:
            seen = np.maximum(seen - trust[own.pair], 0)  # a pair is no witness for itself
            return np.asarray((np.minimum(kept, seen) + usual * _UNSEEN_MATCHES) / (seen + _UNSEEN_MATCHES))

        anywhere = share(self._all_kept[token], self._all_seen[token], _USUALLY_KEPT)
        size = corpus.store_sizes[store]
        never_written = (look_up(corpus.in_store, store, token) == 0) * size / (size + 50)
        kept, seen = look_up(self._kept, store, token), look_up(self._seen, store, token)
        return np.asarray(-np.log1p(-share(kept, seen, anywhere * (1 - never_written / 2))) * own.wholly)


def _best_clashing_rival(corpus: Corpus, ours: Array, theirs: Array, scores: Array) -> Array:
    """For each pair, the best score of our other partners that cannot be one product with this partner."""
    found = np.full(len(scores), NO_RIVAL)
    serious = np.flatnonzero(scores > _SERIOUS)
    serious = serious[np.argsort(-scores[serious], kind="stable")]
    partners = defaultdict(list)
    for at, one, other in zip(
        serious.tolist(), ours[serious].tolist(), theirs[serious].tolist(), strict=True
    ):
        partners[one].append((at, corpus.entries[other]))
    for its in partners.values():
        contenders = list({entry.facts: (at, entry) for at, entry in reversed(its)}.values())
        contenders = sorted(contenders, key=lambda one: -scores[one[0]])[:_CONTENDERS]
        for at, entry in its if len(contenders) > 1 else ():
            found[at] = next((scores[by] for by, other in contenders if clash(entry, other)), NO_RIVAL)
    return found


def _shares(groups: Array, scores: Array) -> Array:
    """Each score's probability, if at most one of its group is a match."""
    _, groups = np.unique(groups, return_inverse=True)
    odds = np.exp(scores)
    return np.asarray(odds / (1 + total(groups, odds, len(groups))[groups]))


def _best_rival(groups: Array, scores: Array) -> Array:
    """For each score, the best of the others in its group."""
    _, groups = np.unique(groups, return_inverse=True)
    is_best, count = ranks(groups, scores) == 0, len(groups)
    best = largest(groups, scores, count, NO_RIVAL)
    second = largest(groups[~is_best], scores[~is_best], count, NO_RIVAL)
    return np.where(is_best, second[groups], best[groups])
