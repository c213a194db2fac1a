"""Judges the weights that choose a title's pack, which are set by hand, against fitted ones.

python -m benchmarks.fit_packs [--save]

Each fold of stores is scored by weights that were fitted on the others' rows of specs/. Those rows have no
user's pack and few components, so run tests/labelling/test_choice.py before shipping a fit.
"""

import argparse
from collections.abc import Iterator
from statistics import fmean

from benchmarks.fitting import Choice, Table, fit, folds, save
from benchmarks.floors.specs import gold_rows, store_folders
from fiex_pipeline.labelling.choice import FEATURES, WEIGHTS, pack_candidates
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.stages import steps
from fiex_pipeline.stages.packs import rough_prices
from fiex_plugins.registry import load_packs

_NAMED_IN_GOLD = ("notebook", "smartphone", "tv", "monitor", "gpu")


def choices() -> Iterator[tuple[str, Choice]]:
    packs = load_packs()
    gold = {(row["collection"], row["title"]): row["pack"] for row in gold_rows()}
    for folder in store_folders():
        parsed = [steps.parse_page(raw, all_regions=False) for raw in load_all(scan([folder]).pages)]
        pages = steps.make_blocks(steps.find_content(parsed, "auto"), packs, "auto", None)
        records = [(record.titled, page.facts.heading) for page in pages for record in page.records]
        titles = [titled.title for titled, _ in records]
        prices = rough_prices([titled for titled, _ in records])
        rivals = pack_candidates(titles, packs, [heading for _, heading in records], prices)
        for title, its in dict(zip(titles, rivals, strict=True)).items():
            if wanted := gold.get((folder.name, title)):
                names = [name if name in _NAMED_IN_GOLD else "other" for name in (*its, "")]
                candidates = [*({"bias": 1.0, **features} for features in its.values()), {}]
                yield folder.name, Choice(candidates, [name == wanted for name in names])


def is_right(table: Table, choice: Choice) -> bool:
    scores = [sum(table[name] * value for name, value in each.items()) for each in choice.candidates]
    return choice.right[scores.index(max(scores))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help="ship the fitted weights")
    arguments, rows, prior = parser.parse_args(), list(choices()), WEIGHTS.table
    held_out = []
    for fold in folds(store for store, _ in rows):
        table = fit(FEATURES, (choice for store, choice in rows if store not in fold), prior=prior)
        held_out += [is_right(table, choice) for store, choice in rows if store in fold]
    print(f"{len(rows)} titles. As shipped: {fmean(is_right(prior, choice) for _, choice in rows):.3f}")
    print(f"Fitted, with each store held out: {fmean(held_out):.3f}")
    if arguments.save:
        table = fit(FEATURES, (choice for _, choice in rows), prior=prior)
        save(WEIGHTS, table, "benchmarks/fit_packs.py", "The benchmark's specs/")


if __name__ == "__main__":
    main()
