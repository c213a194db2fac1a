"""What can be measured of a snapshot without knowing the right answers."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from fiex_pipeline.model.offer import Offer, PageOffers
from fiex_pipeline.quality.doubts import Doubts
from fiex_plugins.pack import MORE_INFO, PRICE, Pack

TERM = re.compile(r"[^\W_]+(?:[.,]\d+)*")


class Metric(NamedTuple):
    """One figure. `subject` is the attribute, pack or reason that it is about, or ""."""

    name: str
    subject: str
    value: float


def measure(pages: Iterable[PageOffers], packs: Mapping[str, Pack]) -> list[Metric]:
    """The metrics of one snapshot, in one pass. Shares are left out where there are no offers."""
    tally = _Tally()
    for page in pages:
        tally.add(page)
    return [
        Metric("pages", "", tally.pages),
        Metric("pages_without_offers", "", tally.empty_pages),
        Metric("offers", "", tally.packs.total()),
        *_shares(tally),
        *_counts("pack_offers", tally.packs),
        *_fill_rates(tally, packs),
        *_counts("dropped", tally.dropped),
        *_counts("pages_by_reason", tally.reasons),
        *_counts("unmatched_pages", tally.unmatched),
        *(Metric("doubtful_price_share", doubt, share) for doubt, share in tally.doubts.shares().items()),
    ]


@dataclass
class _Tally:
    pages: int = 0
    empty_pages: int = 0
    prices: list[float] = field(default_factory=list)
    sold_out: int = 0  # and so without a price
    terms: int = 0
    labelled_terms: int = 0
    confidence: float = 0.0
    packs: Counter[str] = field(default_factory=Counter)
    filled: Counter[tuple[str, str]] = field(default_factory=Counter)  # by pack and attribute
    dropped: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    unmatched: Counter[str] = field(default_factory=Counter)  # pages, by the field of `select:`
    doubts: Doubts = field(default_factory=Doubts)

    def add(self, page: PageOffers) -> None:
        self.pages += 1
        self.empty_pages += not page.offers
        self.dropped.update(page.dropped)
        self.doubts.add(page.offers)
        if page.facts.reason and not page.offers:
            self.reasons[page.facts.reason.value] += 1
        sold_out = sum(offer.price is None and offer.in_stock is False for offer in page.offers)
        self.sold_out += sold_out
        is_sold_out = 0 < sold_out == len(page.offers)
        self.unmatched.update(set(page.facts.unmatched_selectors) - ({"price"} if is_sold_out else set()))
        for offer in page.offers:
            labelled, terms = _count_terms(offer)
            self.labelled_terms += labelled
            self.terms += terms
            if offer.price is not None:
                self.prices.append(float(offer.price))
            self.confidence += offer.confidence
            self.packs[offer.pack] += 1
            self.filled.update({(offer.pack, value.attribute) for value in offer.spans})


def _count_terms(offer: Offer) -> tuple[int, int]:
    """How many of the title's terms are labelled, and how many it has."""
    labelled = bytearray(len(offer.title))
    for value in offer.spans:
        if value.source == "title" and value.attribute != MORE_INFO:
            labelled[value.start : value.end] = b"\1" * (value.end - value.start)
    terms = [1 in labelled[term.start() : term.end()] for term in TERM.finditer(offer.title)]
    return sum(terms), len(terms)


def _counts(name: str, counts: Counter[str]) -> list[Metric]:
    return [Metric(name, subject, count) for subject, count in sorted(counts.items()) if count]


def _shares(tally: _Tally) -> list[Metric]:
    if not (offers := tally.packs.total()):
        return []
    return [
        Metric("price_share", "", len(tally.prices) / offers),
        Metric("labelled_share", "", tally.labelled_terms / max(tally.terms, 1)),
        Metric("mean_confidence", "", tally.confidence / offers),
        *([Metric("median_price", "", median(tally.prices))] if tally.prices else []),
        *([Metric("sold_out_share", "", tally.sold_out / offers)] if tally.sold_out else []),
    ]


def _fill_rates(tally: _Tally, packs: Mapping[str, Pack]) -> list[Metric]:
    """Of the offers whose pack has an attribute, the share with a value: a TV lacks no RAM."""
    declared = {(name, each.name) for name in tally.packs if name in packs for each in packs[name].attributes}
    filled: Counter[str] = Counter()
    possible: Counter[str] = Counter()
    for pack, attribute in declared | tally.filled.keys():
        filled[attribute] += tally.filled[pack, attribute]
        possible[attribute] += tally.packs[pack]
    names = sorted(possible.keys() - {MORE_INFO, PRICE})
    return [Metric("fill_rate", name, filled[name] / possible[name]) for name in names]
