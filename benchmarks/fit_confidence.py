"""Fits the weights of an offer's confidence, on offers that were found by tables fitted without their store.

python -m benchmarks.fit_confidence [--save]

It also prints each set's offer F1 with its stores held out. Run it after any other table has been refitted.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.fitting import Table, fit, save, using, yes_or_no
from benchmarks.held_out import SETS, Fold, fitted_folds
from benchmarks.listing_lessons import Listing, listings, with_copies
from benchmarks.page_sets import scorer
from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.source import Settings
from fiex_pipeline.scoring import Features
from fiex_pipeline.stages import confidence, steps
from fiex_pipeline.stages.confidence import CONFIDENCE, probability_right
from fiex_plugins.pack import GENERIC
from fiex_plugins.registry import load_packs

# Set by hand. The data corrects them, and they stand where it says nothing.
PRIOR = {
    "bias": 0.5,
    "odds_of_its_parts": 1.0,
    "doubt_about_the_title": 0.0,
    "doubt_about_like_offers": -1.0,
    "from_text": 0.0,
    "from_data": 0.0,
    "from_a_product_page": 0.0,
    "cut_out_of_running_text": -2.5,
    "data_agrees": 1.5,
    "data_disagrees": -2.0,
    "no_price": -1.0,
    "no_currency_sign": -0.5,
    "far_from_the_usual_price": -1.5,
    "unlike_a_name": -0.5,
    "title_is_repeated": -1.0,
    "rare_kind_of_card": -1.0,
}
PENALTY = 2.0
PACKS = load_packs()
WEIGHT_OF_A_READING = 3.0  # a store's offers go wrong together, so they are worth only a few examples
CONFIDENT = 0.9
COPIES = ("as saved", "no classes", "nothing but structure")


class Judged(NamedTuple):
    features: Features
    is_right: bool


class Reading(NamedTuple):
    """One collection, read in one way."""

    name: str  # of its set, and the way
    store: str
    offers: list[Judged]
    offer_f1: float


def readings(fold: Fold) -> Iterator[Reading]:
    """Stores go wrong in ways that these do not, so copies with less markup, or none, stand in for them."""
    with fold.deciding(), using(CONFIDENCE, PRIOR):
        for name in SETS:
            for listing in listings(name):
                if listing.store not in fold.stores:
                    continue
                if name not in ("web", "pages"):
                    yield _read(f"{name}, as saved", listing, "auto")
                    continue
                yield _read(f"{name}, as text", listing, "text")
                for one in with_copies(listing):
                    if one.copy in COPIES:
                        yield _read(f"{name}, {one.copy}", one, "auto")


def _read(name: str, listing: Listing, method: Method) -> Reading:
    evidence = {}
    compute = confidence.confidence_features

    def recording(offers, *others):
        found = compute(offers, *others)
        evidence.update(
            {(one.page, one.title, one.price): its for one, its in zip(offers, found, strict=True)}
        )
        return found

    contents = steps.find_content([(page, None) for page in listing.pages], method)
    # Only the text route needs a pack, and no offer's specs matter here.
    blocks = steps.make_blocks(contents, PACKS, method, None if method == "text" else GENERIC)
    with (
        patch.object(confidence, "confidence_features", recording),
        patch("fiex_pipeline.stages.offers.with_specs", lambda offers, *_: offers),
    ):
        pages = steps.label_records(blocks, PACKS, method, "", Settings())
    judged, wanted = [], 0
    for page in pages:
        golds = listing.golds[page.page]
        wanted += sum(not gold["optional"] for gold in golds)
        pairs = scorer()["pair_up"](golds, [{"title": one.title, "price": one.price} for one in page.offers])
        for at, offer in enumerate(page.offers):
            gold = golds[pairs[at]] if at in pairs else None
            if not (gold and gold["optional"]):
                is_right = bool(gold and scorer()["price_is_right"](gold, offer.price))
                judged.append(Judged(evidence[offer.page, offer.title, offer.price], is_right))
    offer_f1 = 2 * sum(one.is_right for one in judged) / max(1, wanted + len(judged))
    return Reading(name, listing.store, judged, offer_f1)


def fitted(read: Iterable[Reading]) -> Table:
    choices = [
        yes_or_no(one.features, one.is_right, min(1.0, WEIGHT_OF_A_READING / len(reading.offers)))
        for reading in read
        for one in reading.offers
    ]
    return fit(CONFIDENCE.features, choices, PENALTY, PRIOR)


def report(by_fold: Sequence[Sequence[Reading]]) -> None:
    """Every collection weighs the same, as in score_trust.py."""
    rows, f1 = defaultdict(list), defaultdict(list)
    for held in by_fold:
        with using(CONFIDENCE, fitted(one for others in by_fold if others is not held for one in others)):
            for name, _, offers, offer_f1 in held:
                f1[name].append(offer_f1)
                rows[name] += [(probability_right(its), right, 1 / len(offers)) for its, right in offers]
    print(f"{'stores held out':30} offer F1  confident  of those, right  mean confidence  right")
    for name, found in sorted(rows.items()):
        sure = [row for row in found if row[0] >= CONFIDENT]
        share = sum(row[2] for row in sure) / sum(row[2] for row in found)
        figures = (fmean(f1[name]), share, _mean(sure, 1), _mean(found, 0), _mean(found, 1))
        print(f"{name:30}", *(f"{figure:10.3f}" for figure in figures))
    print("confidence    share  mean confidence  right")
    every = [row for found in rows.values() for row in found]
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 0.98), (0.98, 1.01)):
        band = [row for row in every if low <= row[0] < high]
        share = sum(row[2] for row in band) / sum(row[2] for row in every)
        print(f"from {low:4.2f} {share:9.3f} {_mean(band, 0):10.3f} {_mean(band, 1):10.3f}")


def _mean(rows: Sequence[tuple[float, bool, float]], column: int) -> float:
    return fmean([row[column] for row in rows], [row[2] for row in rows]) if rows else 0.0


def main(by_fold: Sequence[Sequence[Reading]]) -> None:
    report(by_fold)
    if "--save" in sys.argv:
        data = f"held-out offers of bench's {', '.join(SETS)}, as saved and with less markup"
        table = fitted(one for held in by_fold for one in held)
        save(CONFIDENCE, table, "benchmarks/fit_confidence.py", data)


if __name__ == "__main__":
    main([list(readings(fold)) for fold in fitted_folds()])
