"""The product's offers for the labelled sets, and how the corpus's scorer judges them."""

import multiprocessing
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from statistics import fmean
from typing import NamedTuple

import msgspec

from fiex_pipeline.api.batch import extract_pages
from fiex_pipeline.model.offer import Method, PageOffers
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.sources.snapshots import latest_only
from fiex_plugins.registry import load_packs
from training.core import areas
from training.core.corpus import Collection, Row, collections, scorer
from training.core.trainer import held_out

HOLD_OUT = False  # `evaluate --held-out` sets it: each store is then read by models that never saw it

_EXTRACTED: dict[tuple[Collection, Method], list[Row]] = {}
_packs = cache(load_packs)


class Scores(NamedTuple):
    """Means over collections, and the lowest collection's offer F1."""

    record_f1: float
    offer_f1: float
    worst: float


def reading(store: str) -> AbstractContextManager[None]:
    """The context in which to read a store's pages for a figure."""
    return held_out(store, areas.tables()) if HOLD_OUT else nullcontext()


def extracted(collection: Collection, method: Method = "auto") -> list[Row]:
    """The offers as rows for the scorers. Every area shares them, so each page is read once."""
    if (collection, method) not in _EXTRACTED:
        _EXTRACTED[collection, method] = _extract(collection, method)
    return _EXTRACTED[collection, method]


def extract_ahead(sets: Iterable[str]) -> None:
    """Read these sets' pages on every core, ready for `extracted`."""
    waiting = [one for one in collections(*sets) if (one, "auto") not in _EXTRACTED]
    if waiting:
        with multiprocessing.get_context("fork").Pool() as pool:
            for one, rows in zip(waiting, pool.imap(_extract, waiting), strict=True):
                _EXTRACTED[one, "auto"] = rows


def _extract(collection: Collection, method: Method = "auto") -> list[Row]:
    """As `fiex extract` does, but the packs are loaded once for all the collections."""
    refs = latest_only(scan([collection.folder]), [collection.folder]).pages
    with reading(collection.store):
        outcomes = extract_pages(refs, _packs(), method=method, workers=1, next_urls=False)
        offers = [offer for _, page in outcomes if isinstance(page, PageOffers) for offer in page.offers]
    return [msgspec.to_builtins(offer) | {"collection": collection.name} for offer in offers]


def score(set_name: str, method: Method = "auto") -> Scores:
    return score_rows((one, extracted(one, method)) for one in collections(set_name))


def score_rows(found: Iterable[tuple[Collection, list[Row]]]) -> Scores:
    results = [scorer()["score_collection"](collection.folder, rows) for collection, rows in found]
    offer_f1 = [result["offer_f1"] for result in results]
    return Scores(fmean(result["record_f1"] for result in results), fmean(offer_f1), min(offer_f1))


def judged(collection: Collection, rows: Iterable[Row]) -> Iterator[tuple[Row, bool]]:
    """Each offer, and whether its title and price are right. Optional offers are left out."""
    by_page = defaultdict(list)
    for row in rows:
        by_page[row["page"]].append(row)
    for page, found in by_page.items():
        golds = collection.golds.get(page, [])
        pairs = scorer()["pair_up"](golds, found)
        for at, row in enumerate(found):
            gold = golds[pairs[at]] if at in pairs else None
            if not (gold and gold["optional"]):
                yield row, bool(gold and scorer()["price_is_right"](gold, row["price"]))
