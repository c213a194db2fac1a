"""An offer's confidence. It is trained last, on offers found by models that never saw their store."""

from collections.abc import Iterator, Sequence
from functools import cache
from statistics import fmean
from unittest.mock import patch

from fiex_pipeline.extraction import confidence, steps
from fiex_pipeline.extraction.confidence import CONFIDENCE, OfferEvidence
from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.source import Settings
from fiex_plugins.pack import GENERIC
from fiex_plugins.registry import load_packs
from training.core import Example, Table, areas, copies
from training.core.corpus import DATA_LISTINGS, LISTINGS, NO_OFFERS, PRODUCTS, Collection, collections
from training.core.offers import extracted, judged
from training.core.trainer import has_fold_models, held_out

SETS = (*LISTINGS, *PRODUCTS)
CONFIDENT = 0.9
_EXAMPLES_A_READING = 4.0  # a store's offers go wrong together, so they are worth only a few examples
_COPY_IMPORTANCE = 0.25


_packs = cache(load_packs)


def examples() -> Iterator[Example]:
    """Other stores go wrong in ways that these do not. Copies with less markup stand in for them."""
    earlier = [table for table in areas.tables() if table.examples and table.decision is not CONFIDENCE]
    if missing := [table.decision.path.name for table in earlier if not has_fold_models(table)]:
        print(
            f"These were not trained on this machine, so no store is held out of them: {', '.join(missing)}"
        )
    for number, collection in enumerate(collections(*SETS, *DATA_LISTINGS, "feeds", *NO_OFFERS)):
        pages = collection.pages()[:2]
        with held_out(collection.store, earlier):
            found = [_example(collection, pages, "auto", 1.0)]
            if collection.set in LISTINGS and number % 2:
                found.append(_example(collection, pages[:1], "text", _COPY_IMPORTANCE))
            elif collection.set in LISTINGS:
                copy = copies.without_captions(copies.without_classes(pages[0]))
                found.append(_example(collection, [copy], "auto", _COPY_IMPORTANCE))
        yield from found


def _example(collection: Collection, pages: Sequence[PageText], method: Method, weight: float) -> Example:
    evidence = _evidence(pages, method)
    rows = [{"page": x.offer.page, "title": x.offer.title, "price": x.offer.price, "of": x} for x in evidence]
    verdicts = list(judged(collection, rows))
    importance = weight * min(1, _EXAMPLES_A_READING / max(len(verdicts), 1))
    candidates, right = [row["of"] for row, _ in verdicts], [is_right for _, is_right in verdicts]
    note = f"{collection.set}/{collection.name}, by {method}" + ", a copy" * (weight < 1)
    return Example(collection.store, candidates, right, note, importance)


def _evidence(pages: Sequence[PageText], method: Method) -> list[OfferEvidence]:
    """Take the pages through the stages, and keep what the confidence is given for each final offer."""
    given, compute, packs = {}, confidence.offer_evidence, _packs()

    def recording(*arguments: Sequence) -> list[OfferEvidence]:
        evidence = compute(*arguments)
        given.update({(one.offer.page, one.offer.title, one.offer.price): one for one in reversed(evidence)})
        return evidence

    contents = steps.find_content([(page, None) for page in pages], method, next_urls=False)
    # Only the text route needs a pack, and no offer's specs matter here.
    blocks = steps.make_blocks(contents, packs, method, None if method == "text" else GENERIC)
    with (
        patch.object(confidence, "offer_evidence", recording),
        patch("fiex_pipeline.extraction.offers.with_specs", lambda offers, *_: offers),
    ):
        results = steps.label_records(blocks, packs, method, "", Settings())
    return [given[offer.page, offer.title, offer.price] for page in results for offer in page.offers]


_DATA = "The offers in every set of pages, as found by models that were trained without their store."
TABLES = [Table("confidence", CONFIDENCE, examples, _DATA, models=["linear"], penalty=0.5)]


def measure() -> dict[str, float]:
    """Every collection weighs the same, as in the corpus's score_trust.py."""
    figures = {}
    for name, sets in (("listings", LISTINGS), ("products", PRODUCTS)):
        each = [its for one in collections(*sets) if (its := list(judged(one, extracted(one))))]
        sure = fmean(fmean(row["confidence"] >= CONFIDENT for row, _ in its) for its in each)
        right = fmean(
            fmean(row["confidence"] >= CONFIDENT and is_right for row, is_right in its) for its in each
        )
        figures |= {f"{name}: confident": sure, f"{name}: right if confident": right / sure}
    return figures
