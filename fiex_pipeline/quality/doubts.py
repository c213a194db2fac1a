"""Signs that what was taken for a collection's prices is something else."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from fiex_pipeline.model.offer import Offer

LIKELY_WRONG_BELOW = 0.5

_YEARS = (range(1950, 2041), range(1350, 1421))  # of the common and of the Solar Hijri calendar
_PRICE_ENDINGS = (0, 5, 9)
_LARGEST_COUNT = 200


class Doubts:
    """Counts the priced offers of each doubtful kind, a page at a time."""

    def __init__(self) -> None:
        self._priced = 0
        self._counts: Counter[str] = Counter()
        self._year_endings: Counter[bool] = Counter()  # whether it is a price's

    def add(self, offers: Sequence[Offer]) -> None:
        priced = [(offer, offer.price) for offer in offers if offer.price is not None]
        is_numbering = len(priced) > 2 and all(
            after - before == 1 for (_, before), (_, after) in pairwise(priced)
        )
        self._priced += len(priced)
        for offer, price in priced:
            has_sign = bool(offer.currency or offer.currency_raw)
            self._counts["unsure"] += offer.confidence < LIKELY_WRONG_BELOW
            if _is_whole(price) and any(int(price) in years for years in _YEARS):
                self._counts["years"] += 1
                self._year_endings[int(price) % 10 in _PRICE_ENDINGS] += 1
            is_count = _is_whole(price) and price <= _LARGEST_COUNT and not has_sign
            self._counts["counts"] += is_count or (is_numbering and price == offer.position)

    def shares(self) -> dict[str, float]:
        """Prices of 1,999 and 1,990 are not years: those end in every digit."""
        ends_like_prices = self._year_endings[True] > 3 * self._year_endings[False]
        return {
            doubt: count / self._priced
            for doubt, count in sorted(self._counts.items())
            if count and not (doubt == "years" and ends_like_prices)
        }


def _is_whole(price: Decimal) -> bool:
    return price == price.to_integral_value()
