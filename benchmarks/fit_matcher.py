"""Fits the two tables of weights in fiex_pipeline/matching.

    python -m benchmarks.fit_matcher              fit on every set but pricerunner, and save
    python -m benchmarks.fit_matcher --held-out   also score products and sets that were not fitted

In real use most offers have no partner, files may be short and stores unnamed. So each set is also
learnt thinned, in handfuls of alike titles, and without its stores.
"""

import random
import re
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from statistics import mean
from string import ascii_lowercase, digits

import numpy as np
from scipy.optimize import lsq_linear
from scipy.special import expit

from benchmarks.fitting import Table, save, using
from benchmarks.match_sets import BRAZIL, FITTED, PUBLIC, Counts, MatchSet, count, load
from benchmarks.title_sets import markdown_table
from fiex_pipeline.matching.arrays import Array, Columns, Pairs
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.entries import entries_of
from fiex_pipeline.matching.facts import listed
from fiex_pipeline.matching.features import pair_features
from fiex_pipeline.matching.items import Grouping, Item
from fiex_pipeline.matching.labelled import labelled
from fiex_pipeline.matching.links import FINAL, FIRST, Shortlist, candidates, score, shortlist
from fiex_pipeline.matching.matcher import grouped
from fiex_pipeline.scoring import Weights
from fiex_plugins.registry import load_packs

PENALTY = 2.0
PAIRS_A_SET = 1000  # every set counts as if it had this many matches
# brazil is the real case. The labels of monitor-alaska often give one product several model codes.
IMPORTANCE = {BRAZIL: 2, "monitor-alaska": 0.5}
HANDFULS = 12
MODEL_CODE = re.compile(r"\b(?!\d+[a-z]{1,5}\b|\d+x\d+|g?ddr)(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{5,}\b")
# Left free, features that overlap get large weights of opposite signs, which suit only the fitted sets.
FOR_A_MATCH = re.compile("alike|same_|(chief_)?code_shared(?!_is_number)|lead|partners_in")
AGAINST_A_MATCH = re.compile(
    "unshared_(edition|colour|letter|early|that)|other|model_unshared|name_goes_on|code_lacked|code_in_other"
    "|beaten|code_extended_is|partners_not"
)


@dataclass
class Sample:
    """Some of a set's rows, matched among themselves."""

    of: MatchSet
    importance: float

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(entries_of(self.of.items))

    @cached_property
    def pairs(self) -> Pairs:
        return candidates(self.corpus)

    @cached_property
    def columns(self) -> Columns:
        return {
            name: values.astype(np.float32) for name, values in pair_features(self.corpus, self.pairs).items()
        }

    @cached_property
    def products(self) -> Array:
        """Each entry's commonest product, as a number."""
        rows = self.of.rows
        names = (
            Counter(rows[at]["product"] for at in entry.items).most_common(1) for entry in self.corpus.entries
        )
        return np.array([zlib.crc32(name.encode()) for ((name, _),) in names])

    def trust(self, pairs: Pairs) -> Array:
        """The sets' makers labelled pairs of two stores, and often left one store's copies apart."""
        stores = self.corpus.store
        return np.where((stores[pairs.a] == stores[pairs.b]) & (stores[pairs.a] > 0), 0.4, 1.0)

    def shortlist(self) -> Shortlist:
        return shortlist(self.corpus, self.pairs, score(FIRST, self.columns))

    def grouping(self) -> Grouping:
        return grouped(self.shortlist(), len(self.of.items))


def samples(name: str) -> Iterator[Sample]:
    whole, chance = Sample(load(name), 1.0), random.Random(name)
    places = range(len(whole.of.rows))
    importance = (
        IMPORTANCE.get(name, 1)
        * PAIRS_A_SET
        / (whole.products[whole.pairs.a] == whole.products[whole.pairs.b]).sum() ** 0.75
        / 1000**0.25
    )

    def part(
        kept: Sequence[int], weight: float, change: Callable[[Item], Item] = lambda item: item
    ) -> Sample:
        rows, items = [whole.of.rows[at] for at in kept], [change(whole.of.items[at]) for at in kept]
        return Sample(replace(whole.of, rows=rows, items=items), importance * weight)

    def thinned(share: float) -> list[int]:
        return [at for at in places if chance.random() < share]

    def in_small_store(item: Item) -> Item:
        return replace(item, store=f"{item.store} {int(60 ** chance.random())}")

    whole.importance = importance
    yield whole
    yield part(thinned(0.4), 1.0)
    yield part(thinned(0.4), 1.0)
    yield part(thinned(0.6), 0.3, without_store)
    for changes in ([], [without_punctuation, in_small_store]):
        crowded = with_siblings(whole.of, chance)
        kept = [at for at in range(len(crowded.rows)) if chance.random() < 0.6]
        items = [reduce(lambda item, change: change(item), changes, crowded.items[at]) for at in kept]
        rows = [crowded.rows[at] for at in kept]
        yield Sample(replace(crowded, rows=rows, items=labelled(items, load_packs())), importance * 0.7)
    for number in range(HANDFULS):
        seeds = chance.sample(range(whole.corpus.size), 3)
        near = np.isin(whole.pairs.a, seeds) | np.isin(whole.pairs.b, seeds)
        likest = whole.pairs.at(np.flatnonzero(near)[np.argsort(-whole.columns["alike_in_words"][near])[:8]])
        kept = [whole.corpus.entries[at].items[0] for at in np.unique(np.concatenate(likest))]
        yield part(kept, 1.0) if number % 3 else part(kept, 1.0, without_store)


def with_siblings(of: MatchSet, chance: random.Random) -> MatchSet:
    """Adds to some products the next model of their line, which stores have and the sets seldom do."""
    by_product = defaultdict(list)
    for row in of.rows:
        by_product[row["product"]].append(row)
    rows = list(of.rows)
    for product, offers in by_product.items():
        codes = Counter(
            code for row in offers for code in dict.fromkeys(MODEL_CODE.findall(row["title"].lower()))
        )
        code = max(codes, key=lambda code: (codes[code], len(code)), default="")
        if code and codes[code] > len(offers) / 2 and chance.random() < 0.5:
            at = chance.randrange(len(code) // 2, len(code))
            other = chance.choice(sorted(set(digits if code[at].isdigit() else ascii_lowercase) - {code[at]}))
            edition = chance.choice(sorted(listed("editions")))
            sibling = chance.choice([code[:at] + other + code[at + 1 :]] * 3 + [f"{code} {edition}"])
            rows += [
                row
                | {
                    "title": re.sub(code, sibling, row["title"], flags=re.I),
                    "product": f"{product} {sibling}",
                }
                for row in offers
                if code in row["title"].lower()
            ]
    items = [Item(row["title"], row["store"], row["price"], row["currency"]) for row in rows]
    return replace(of, rows=rows, items=items)


def without_store(item: Item) -> Item:
    return replace(item, store=None)


def without_punctuation(item: Item) -> Item:
    return Item(" ".join(re.findall(r"\w+(?:\.\d+)?", item.title.lower())), item.store)


def fit(lessons: Sequence[Sample], is_taught: Callable[[Array], Array] = np.ones_like) -> tuple[Table, Table]:
    """`is_taught` marks the products whose labels may be used."""
    lessons = [sample for sample in lessons if len(sample.pairs.a)]
    first = _regress(FIRST, [(sample, sample.pairs, sample.columns) for sample in lessons], is_taught)
    with using(FIRST, first):
        shortlists = [(sample, sample.shortlist()) for sample in lessons]
    second = [
        (sample, found.pairs, found.features(slice(None)))
        for sample, found in shortlists
        if len(found.pairs.a)
    ]
    return first, _regress(FINAL, second, is_taught)


def _regress(
    weights: Weights, lessons: list[tuple[Sample, Pairs, Columns]], is_taught: Callable[[Array], Array]
) -> Table:
    """Logistic regression by Newton's method, which takes seconds for half a million pairs."""
    names = weights.features
    x = np.concatenate(
        [
            np.stack([columns.get(name, np.ones(len(pairs.a))) for name in names], 1, dtype=np.float32)
            for _, pairs, columns in lessons
        ]
    )
    assert all({"bias", *columns} == set(names) for _, _, columns in lessons), "list the features"
    a, b = (np.concatenate([sample.products[pairs[way]] for sample, pairs, _ in lessons]) for way in (0, 1))
    importance = np.concatenate([sample.importance * sample.trust(pairs) for sample, pairs, _ in lessons])
    importance *= (is_taught(a) > 0) & (is_taught(b) > 0)
    fitted = np.zeros(len(names))
    bounds = (
        [0 if FOR_A_MATCH.match(name) else -np.inf for name in names],
        [0 if AGAINST_A_MATCH.match(name) else np.inf for name in names],
    )
    for _ in range(30):
        chance = expit(x @ fitted.astype(np.float32))
        slope = x.T @ (importance * (chance - (a == b))).astype(np.float32) + PENALTY * fitted
        spread = importance * chance * (1 - chance)
        telling = x[spread > 1e-4] * np.sqrt(spread[spread > 1e-4, None]).astype(np.float32)
        root = np.linalg.cholesky(telling.T @ telling + PENALTY * np.eye(len(names)))
        aim = root.T @ fitted - np.linalg.solve(root, slope)
        step = lsq_linear(root.T, aim, bounds, method="bvls").x - fitted
        fitted += step
        if np.abs(step).max() < 2e-3:
            break
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


@contextmanager
def deciding_by(tables: tuple[Table, Table]) -> Iterator[None]:
    with using(FIRST, tables[0]), using(FINAL, tables[1]):
        yield


def counted(sample: Sample, only: Sequence[bool] | None = None) -> Counts:
    grouping = sample.grouping()
    return count(sample.of, grouping.same if sample.of.name == BRAZIL else grouping.possible, only)


def held_out_products(lessons: list[Sample], wholes: dict[str, Sample]) -> dict[str, Counts]:
    """Each half of the products is scored, among all the rows, by the weights that the other half gave."""
    halves = []
    for half in (0, 1):
        with deciding_by(fit(lessons, lambda products, half=half: products % 2 != half)):
            halves.append(
                [
                    counted(whole, [zlib.crc32(row["product"].encode()) % 2 == half for row in whole.of.rows])
                    for whole in wholes.values()
                ]
            )
    return {name: Counts(*np.add(*both)) for name, *both in zip(wholes, *halves, strict=True)}


def held_out_sets(lessons: list[Sample], wholes: dict[str, Sample]) -> dict[str, Counts]:
    found = {}
    for name, whole in wholes.items():
        with deciding_by(fit([sample for sample in lessons if sample.of.name != name])):
            found[name] = counted(whole)
    return found


def row(heading: str, found: dict[str, Counts]) -> list[str]:
    scores = [found[name].f1 for name in PUBLIC]
    figures = [*scores, mean(scores), found[BRAZIL].precision, found[BRAZIL].recall]
    return [heading, *(f"{figure:.3f}" for figure in figures)]


def main() -> None:
    by_set = {name: list(samples(name)) for name in FITTED}
    lessons = [sample for its in by_set.values() for sample in its]
    wholes = {
        name: by_set[name][0] if name in FITTED else Sample(load(name), 0) for name in (*PUBLIC, BRAZIL)
    }
    tables = fit(lessons)
    for weights, table in zip((FIRST, FINAL), tables, strict=True):
        save(weights, table, "benchmarks/fit_matcher.py", f"bench/matches: {', '.join(FITTED)}")
    rows = [["Pair F1 at `possible`", *PUBLIC, "mean", "brazil at `same`: precision", "recall"]]
    with deciding_by(tables):
        rows.append(row("Fitted", {name: counted(whole) for name, whole in wholes.items()}))
    if "--held-out" in sys.argv:
        rows.append(row("Products not fitted", held_out_products(lessons, wholes)))
        rows.append(row("Set not fitted", held_out_sets(lessons, wholes)))
    print(markdown_table(rows))


if __name__ == "__main__":
    main()
