"""What can be measured of a snapshot without knowing the right answers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from fiex_pipeline.offer import Offer, PageOffers
from fiex_plugins.pack import MORE_INFO, PRICE, Pack

TERM = re.compile(r"[^\W_]+(?:[.,]\d+)*")


class Metric(NamedTuple):
    """One figure. `subject` is the attribute, pack or reason that it is about, or ""."""

    name: str
    subject: str
    value: float


def measure(pages: Sequence[PageOffers], packs: Mapping[str, Pack]) -> list[Metric]:
    """The metrics of one snapshot. Shares are left out where there are no offers to share."""
    offers = [offer for page in pages for offer in page.offers]
    dropped: Counter[str] = Counter()
    for page in pages:
        dropped.update(page.dropped)
    return [
        Metric("pages", "", len(pages)),
        Metric("pages_without_offers", "", sum(not page.offers for page in pages)),
        Metric("offers", "", len(offers)),
        *_shares(offers),
        *_counts("pack_offers", Counter(offer.pack for offer in offers)),
        *_fill_rates(offers, packs),
        *_counts("dropped", dropped),
    ]


def _counts(name: str, counts: Counter[str]) -> list[Metric]:
    return [Metric(name, subject, count) for subject, count in sorted(counts.items()) if count]


def _shares(offers: Sequence[Offer]) -> list[Metric]:
    if not offers:
        return []
    labelled, terms = map(sum, zip(*map(_count_terms, offers), strict=True))
    return [
        Metric("price_share", "", fmean(offer.price is not None for offer in offers)),
        Metric("labelled_share", "", labelled / max(terms, 1)),
        Metric("mean_confidence", "", fmean(offer.confidence for offer in offers)),
    ]


def _count_terms(offer: Offer) -> tuple[int, int]:
    """How many of the title's terms are labelled, and how many it has."""
    labelled = bytearray(len(offer.title))
    for value in offer.spans:
        if value.source == "title" and value.attribute != MORE_INFO:
            labelled[value.start : value.end] = b"\1" * (value.end - value.start)
    terms = [1 in labelled[term.start() : term.end()] for term in TERM.finditer(offer.title)]
    return sum(terms), len(terms)


def _fill_rates(offers: Sequence[Offer], packs: Mapping[str, Pack]) -> list[Metric]:
    """Of the offers whose pack has an attribute, the share with a value: a TV lacks no RAM."""
    declared = {name: {attribute.name for attribute in pack.attributes} for name, pack in packs.items()}
    filled: Counter[str] = Counter()
    possible: Counter[str] = Counter()
    for offer in offers:
        found = {value.attribute for value in offer.spans}
        filled.update(found)
        possible.update(found.union(declared.get(offer.pack, ())))
    names = sorted(possible.keys() - {MORE_INFO, PRICE})
    return [Metric("fill_rate", name, filled[name] / possible[name]) for name in names]
