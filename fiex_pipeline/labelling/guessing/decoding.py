"""Joint decoding: the guesses that are best together."""

import numpy as np

from fiex_pipeline.labelling.guessing.corpus import Floats, Ints, TermCorpus
from fiex_pipeline.labelling.guessing.spans import Guesses


def best_cover(corpus: TermCorpus, guesses: Guesses, gain: Floats) -> Ints:
    """Semi-Markov Viterbi: the guesses that gain most together without overlapping, in order.

    All titles advance in step, a guess at a time, in the order of the guesses' ends.
    """
    useful = np.flatnonzero(gain > 0)
    useful = useful[np.argsort(guesses.last[useful], kind="stable")]
    first, last, _ = guesses.only(useful)
    title = corpus.text[first]
    rank = np.arange(len(useful)) - np.searchsorted(title, title)
    # State k + 1 is the best of a title's guesses up to guess k. State 0 is that of none.
    if_skipped = np.where(rank > 0, np.arange(len(useful)), 0)
    if_taken = np.searchsorted(last, first)
    if_taken[(if_taken > 0) & (title[if_taken - 1] != title)] = 0
    best, is_taken = np.zeros(len(useful) + 1), np.zeros(len(useful), bool)
    by_rank = np.argsort(rank, kind="stable")
    for step in np.split(by_rank, np.cumsum(np.bincount(rank))[:-1]):
        with_it, without = best[if_taken[step]] + gain[useful[step]], best[if_skipped[step]]
        best[step + 1], is_taken[step] = np.maximum(with_it, without), with_it > without
    chosen = np.zeros(len(useful), bool)
    states = np.flatnonzero(np.diff(title, append=-1)) + 1
    while len(states):
        at = states - 1
        chosen[at] = is_taken[at]
        states = np.where(is_taken[at], if_taken[at], if_skipped[at])
        states = states[states > 0]
    return useful[chosen]
