"""Scores a card's amounts: which one is the price, and what each of the others is."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from math import exp
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.model.amount import Amount, Prices
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.prices.candidates import card_amounts
from fiex_pipeline.prices.comparison import PriceCandidate, PricedCard, compare_like_cards
from fiex_pipeline.prices.context import slot_name
from fiex_pipeline.prices.features import features
from fiex_pipeline.prices.roles import is_the_lowest_recent_price, role_of
from fiex_pipeline.scoring import Decision, Term

PRICE = Decision(Path(__file__).with_name("price.weights.json"), features, "one or none")

# A card that shows no amount, and does not say why, is as likely to have a price that was not read.
_UNEXPLAINED_ABSENCE = 0.5


class ScoredAmount(NamedTuple):
    amount: Amount
    value: Decimal
    role: str  # the offer's field that it goes to, or "neither"
    terms: list[Term]  # for and against its being the price
    probability: float  # that it is the price


def choose_prices(cards: Sequence[PricedCard]) -> list["PriceChoice"]:
    scores = iter(PRICE.scores([one for card in cards for one in card.candidates]).tolist())
    return [PriceChoice(card, list(islice(scores, len(card.candidates)))) for card in cards]


def chances_on_a_lone_card(record: TitleChoice) -> dict[Decimal, float]:
    """The probability of each value, for a card that has no others like it."""
    card = PricedCard(record, card_amounts([record])[0], None)
    compare_like_cards([card])
    return choose_prices([card])[0].chances


class PriceChoice:
    """The answer "no price" is one more rival, whose score is 0. Copies of one value add up."""

    def __init__(self, card: PricedCard, scores: Sequence[float]) -> None:
        self._amounts = card.candidates
        odds: dict[Decimal, float] = {}
        for one, score in zip(self._amounts, scores, strict=True):
            odds[one.value] = odds.get(one.value, 0.0) + exp(score)
        total = 1 + sum(odds.values())
        self.chances = {value: its / total for value, its in odds.items()}
        best = max(self._amounts, key=lambda one: (odds[one.value], scores[one.place]), default=None)
        self.price = best if best and odds[best.value] > 1 else None
        if self.price:
            self.certainty = self.chances[self.price.value]
        else:
            self.certainty = 1 / total if odds or card.absence else _UNEXPLAINED_ABSENCE
        self._roles = {one: role_of(one, self.price) for one in self._amounts if one is not self.price}

    def prices(self) -> Prices:
        price, instalment, member = self.price, self._surest("instalment_price"), self._surest("member_price")
        former, upper, by_card = map(self._surest, ("list_price", "max_price", "card_price"))
        by_measure = self._unit_price()
        per = by_measure.amount.per if by_measure else None
        named = price or former or instalment or member
        return Prices(
            price=price.value if price else None,
            list_price=former.value if former else None,
            max_price=upper.value if upper else None,
            sign=named.amount.sign if named else None,
            instalments=instalment.shown.instalments if instalment else None,
            instalment_price=instalment.value if instalment else None,
            certainty=self.certainty,
            member_price=member.value if member else None,
            unit_price=_rounded(by_measure.value / per.size) if by_measure and per else None,
            unit=per.unit if per else None,
            currency=named.amount.code if named else None,
            card_price=by_card.value if by_card else None,
            slot=slot_name(price.amount) if price else None,
        )

    def explained(self) -> list[ScoredAmount]:
        return [
            ScoredAmount(
                one.amount,
                one.value,
                self._roles.get(one, "price"),
                PRICE.terms(one),
                self.chances[one.value],
            )
            for one in self._amounts
        ]

    def _surest(self, role: str) -> PriceCandidate | None:
        """The first amount with the role. Words and markup are surer than a sum."""
        found = [one for one, its in self._roles.items() if its == role]
        if len(found) < 2:
            return found[0] if found else None
        return min(found, key=lambda one: (one.contends, is_the_lowest_recent_price(one), bool(one.sums)))

    def _unit_price(self) -> PriceCandidate | None:
        """A member's price may have a unit price too, so the one that follows the price comes first."""
        found = [one for one, role in self._roles.items() if role == "unit_price"]
        if self.price and self.price.amount.per and self.price.amount.per.unit != "piece":
            found.append(self.price)
        start = self.price.place if self.price else 0

        def rank(one: PriceCandidate) -> tuple[bool, bool]:
            return one.amount.per is not None and one.amount.per.unit == "piece", one.place < start

        return min(found, key=rank, default=None)


def _rounded(value: Decimal) -> Decimal:
    """To four decimals, with no zeros beyond the cents."""
    rounded = round(value, 4)
    return round(value, 2) if rounded == round(value, 2) else rounded.normalize()
