"""Fits the two tables of weights in fiex_pipeline/matching.

python -m benchmarks.fit_matcher              fit on every set but pricerunner, and save
python -m benchmarks.fit_matcher --held-out   also score products and sets that were not fitted
"""

import re
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import mean

import numpy as np
from scipy.optimize import lsq_linear
from scipy.special import expit

from benchmarks.fitting import Table, save, using
from benchmarks.match_lessons import Sample, samples
from benchmarks.match_sets import BRAZIL, FITTED, PUBLIC, Counts, count, load
from benchmarks.title_sets import markdown_table
from fiex_pipeline.matching.arrays import Array, Columns, Pairs
from fiex_pipeline.matching.links import FINAL, FIRST
from fiex_pipeline.scoring import Weights

PENALTY = 1.0
# Left free, features that overlap get large weights of opposite signs, which suit only the fitted sets.
FOR_A_MATCH = re.compile("alike|same_|(chief_)?code_shared(?!_is_number)|lead|partners_in|code_with")
AGAINST_A_MATCH = re.compile(
    "unshared_(edition|colour|letter|early|that)|other|model_unshared|name_goes_on|code_lacked|code_in_other"
    "|beaten|code_extended_is|partners_not"
)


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
        found = {name: counted(whole) for name, whole in wholes.items()}
    rows.append(row("Fitted", found))
    if "--held-out" in sys.argv:
        fitted = {name: wholes[name] for name in FITTED}  # pricerunner's figure is held out already
        rows.append(row("Products not fitted", found | held_out_products(lessons, fitted)))
        rows.append(row("Set not fitted", found | held_out_sets(lessons, fitted)))
    print(markdown_table(rows))


if __name__ == "__main__":
    main()
