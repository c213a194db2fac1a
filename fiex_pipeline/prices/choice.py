"""Scores a card's amounts: which one is the price, and what each of the others is."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from fiex_pipeline.model.amount import Amount, Prices
from fiex_pipeline.prices.candidates import PriceCandidate
from fiex_pipeline.prices.context import slot_name
from fiex_pipeline.prices.features import FEATURES
from fiex_pipeline.prices.roles import role_of, role_terms
from fiex_pipeline.scoring import Features, Term, Weights, softmax

# Two rivals of the amounts: that the card has no price, and that it has one which was not read.
_OF_NO_AMOUNT = ("no price", "no price: sold out", "no price: on request", "unread", "unread: no amounts")
PRICE = Weights(Path(__file__).with_name("price.weights.json"), (*FEATURES, *_OF_NO_AMOUNT))

Absence = Literal["sold out", "on request"] | None


class ScoredAmount(NamedTuple):
    amount: Amount
    value: Decimal
    role: str  # the offer's field that it goes to, or "neither"
    terms: list[Term]  # for and against its being the price
    probability: float  # that it is the price
    role_terms: list[Term]  # for its role, where that is not the price


def rivals_for_the_price(amounts: Sequence[PriceCandidate], absence: Absence) -> list[Features]:
    """The features of each amount, then those of "no price" and of "a price that was not read"."""
    no_price = {"no price": 1.0, f"no price: {absence}": 1.0} if absence else {"no price": 1.0}
    unread = {"unread": 1.0} if amounts else {"unread: no amounts": 1.0}
    return [*(one.features for one in amounts), no_price, unread]


class PriceChoice:
    def __init__(self, amounts: Sequence[PriceCandidate], absence: Absence) -> None:
        self.amounts, self.absence = amounts, absence
        *shares, no_price, _ = softmax(list(map(PRICE.score, rivals_for_the_price(amounts, absence))))
        self._by_value: dict[Decimal, float] = {}
        for one, share in zip(amounts, shares, strict=True):
            self._by_value[one.value] = self._by_value.get(one.value, 0.0) + share
        best = max(range(len(amounts)), key=shares.__getitem__, default=None)
        self.price = None if best is None or shares[best] <= no_price else amounts[best]
        self.certainty = self._by_value[self.price.value] if self.price else no_price
        self._roles = {one: role_of(one, self.price, amounts) for one in amounts if one is not self.price}

    def prices(self) -> Prices:
        price, instalment = self.price, self._first("instalment_price")
        former, by_card = self._first("list_price"), self._first("card_price")
        upper, member = self._first("max_price"), self._first("member_price")
        by_measure = self._unit_price()
        per = by_measure.amount.per if by_measure else None
        named = price or former or instalment or member
        return Prices(
            price.value if price else None,
            former.value if former else None,
            upper.value if upper else None,
            named.amount.sign if named else None,
            instalment.instalments if instalment else None,
            instalment.value if instalment else None,
            self.certainty,
            member.value if member else None,
            _rounded(by_measure.value / per.size) if by_measure and per else None,
            per.unit if per else None,
            named.amount.code if named else None,
            by_card.value if by_card else None,
            slot_name(price.amount) if price else None,
        )

    def explained(self) -> list[ScoredAmount]:
        return [
            ScoredAmount(
                one.amount,
                one.value,
                self._roles[one][0] if one in self._roles else "price",
                PRICE.terms(one.features),
                self._by_value[one.value],
                role_terms(one, self.price, self.amounts) if one in self._roles else [],
            )
            for one in self.amounts
        ]

    def _first(self, role: str) -> PriceCandidate | None:
        """The amount that has the role most surely, and of equals the first."""
        found = [(score, one) for one, (its, score) in self._roles.items() if its == role]
        return max(found, key=lambda scored: scored[0])[1] if found else None

    def _unit_price(self) -> PriceCandidate | None:
        """A member's price may have a unit price too, so the one that follows the price comes first."""
        found = [one for one, (role, _) in self._roles.items() if role == "unit_price"]
        if self.price and self.price.amount.per and self.price.amount.per.unit != "piece":
            found.append(self.price)
        start = self.amounts.index(self.price) if self.price else 0

        def rank(one: PriceCandidate) -> tuple[bool, bool]:
            return one.amount.per is not None and one.amount.per.unit == "piece", self.amounts.index(
                one
            ) < start

        return min(found, key=rank, default=None)


def _rounded(value: Decimal) -> Decimal:
    """To four decimals, with no zeros beyond the cents."""
    rounded = round(value, 4)
    return round(value, 2) if rounded == round(value, 2) else rounded.normalize()
