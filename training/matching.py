"""Matching: the two scores of a pair of offers, and the products that they make."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from statistics import mean

import numpy as np

from fiex_pipeline.matching.arrays import Array, Pairs, row_products
from fiex_pipeline.matching.catalogue import match_against
from fiex_pipeline.matching.comparison import Comparison
from fiex_pipeline.matching.items import CurrentOffer
from fiex_pipeline.matching.links import FINAL, FIRST
from fiex_pipeline.matching.matcher import group_items
from fiex_pipeline.matching.rows import ListedRow
from training.core import Example, Table, offers
from training.core.trainer import held_out
from training.matching_samples import (
    LISTING_GROUPS,
    WRITTEN,
    Sample,
    of_labelled_set,
    of_listings,
    of_written_cases,
)
from training.matching_sets import BRAZIL, FITTED, PUBLIC, MatchSet, count, load, packs

SETS = ("matches",)
_PAIRS_A_MATCH = 12  # how many pairs of each kind a sample gives, for each match that it counts as


@cache
def samples() -> list[Sample]:
    of_sets = [sample for name in FITTED for sample in of_labelled_set(name)]
    return [*of_sets, *of_written_cases()] + [
        sample for group in range(LISTING_GROUPS) for sample in of_listings(group)
    ]


def _examples(
    sample: Sample, pairs: Pairs, is_hard: Array, batch: Callable[[Array], Comparison]
) -> Iterator[Example]:
    """Most pairs are plainly no match. A few of those stand for the rest, with more weight."""
    right, labelled, store = (
        sample.are_matches(pairs),
        sample.are_labelled(pairs),
        sample.matching.corpus.store,
    )
    # The sets' makers labelled pairs of two stores, and often left one store's copies apart.
    at_home = (store[pairs.a] == store[pairs.b]) & (store[pairs.a] > 0)
    random = np.random.default_rng(0)
    kinds = [right & ~at_home, ~right & is_hard & ~at_home, ~right & ~is_hard & ~at_home, at_home]
    for kind, share, trust in zip(kinds, (1, 1.2, 0.4, 0.4), (1, 1, 1, 0.3), strict=True):
        places = np.flatnonzero(kind & labelled)
        most = int(_PAIRS_A_MATCH * share * sample.matches)
        if len(at := np.sort(random.permutation(places)[:most])):
            yield Example(
                sample.source,
                batch(at),
                right[at],
                importance=sample.importance * trust * len(places) / len(at),
                made_up=sample.source == WRITTEN,
            )


def first_examples() -> Iterator[Example]:
    for sample in samples():
        corpus, pairs = sample.matching.corpus, sample.matching.candidates
        is_hard = row_products(corpus.token_vectors, pairs) > 0.55
        yield from _examples(
            sample, pairs, is_hard, lambda at, corpus=corpus, pairs=pairs: Comparison(corpus, pairs.at(at))
        )


def final_examples() -> Iterator[Example]:
    for sample in samples():
        found = sample.matching.shortlist
        yield from _examples(sample, found.pairs, found.context.scores > -2, found.batch)


_DATA = f"The sets {', '.join(FITTED)}, with near twins added, real listings, and written cases."
_UNCAPPED = 1e9  # The samples weigh their own examples.
TABLES = [
    Table("first", FIRST, first_examples, _DATA, models=("linear",), store_weight=_UNCAPPED),
    Table(
        "final",
        FINAL,
        final_examples,
        _DATA,
        models=("trees",),
        store_weight=_UNCAPPED,
        penalty=4,
        trees=160,
        depth=4,
        leaf_penalty=15,
    ),
]


def measure() -> dict[str, float]:
    """With `--held-out`, each set is matched by models that were trained without any of it."""
    same, possible, found = {}, {}, {}
    for name in (*PUBLIC, BRAZIL):
        of = load(name)
        with held_out(name, TABLES if offers.HOLD_OUT and name in FITTED else ()):
            grouping = group_items(of.items)
            found[name] = right_among_candidates(of)
        same[name], possible[name] = count(of, grouping.same), count(of, grouping.possible)
    # The labels of amazon-google leave many true copies apart, so its precision says little.
    sure = [same[name] for name in PUBLIC if name != "amazon-google"]
    figures = {
        "same, mean precision": mean(one.precision for one in sure),
        "same, mean recall": mean(one.recall for one in sure),
        "same, brazil precision": same[BRAZIL].precision,
        "same, brazil recall": same[BRAZIL].recall,
        "possible, mean pair F1": mean(possible[name].f1 for name in PUBLIC),
        "possible, pricerunner pair F1": possible["pricerunner"].f1,
        "right product among three candidates": mean(found.values()),
    }
    for name in same if offers.HOLD_OUT else ():
        figures[f"{name}: same, precision"] = same[name].precision
        figures[f"{name}: same, recall"] = same[name].recall
        figures[f"{name}: possible, pair F1"] = possible[name].f1
        figures[f"{name}: candidates"] = found[name]
    return figures


def right_among_candidates(of: MatchSet) -> float:
    """The largest store is the catalogue, and the others are the database. Without stores, each product's
    first offer is a row. This is the share of the rows with a partner that have one among their candidates.
    """
    stores = Counter(row["store"] for row in of.rows if row["store"])
    firsts = {row["product"]: row for row in reversed(of.rows)}
    own = stores.most_common(1)[0][0] if stores else None
    is_row = [row["store"] == own if own else row is firsts[row["product"]] for row in of.rows]
    theirs = [at for at, mine in enumerate(is_row) if not mine]
    groups = group_items([of.items[at] for at in theirs]).same
    current = [
        CurrentOffer("", "", 0, str(at), None, f"p{group}", "same", of.items[at])
        for at, group in zip(theirs, groups, strict=True)
    ]
    rows = [ListedRow(of.rows[at]["product"], of.items[at]) for at, mine in enumerate(is_row) if mine]
    sold = {of.rows[at]["product"] for at in theirs}
    return mean(
        any(of.rows[int(key)]["product"] == row.id for each in row.candidates for _, key in each.offers)
        for row in match_against(rows, current, [], packs())
        if row.id in sold
    )
