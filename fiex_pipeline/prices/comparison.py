"""Sets each amount of a card beside the card's other amounts, and beside those of like cards.

A contender is an amount that nothing plainly speaks against: no terms, no line through it, no sum that
explains it. Most evidence is about how an amount stands to its card's contenders.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from statistics import median
from typing import Literal

from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.page import CONTROL, HIDDEN
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.prices.arithmetic import add_sums
from fiex_pipeline.prices.candidates import CardAmount, Sum
from fiex_pipeline.prices.context import price_class_hints
from fiex_pipeline.prices.currencies import currencies_by_sign

Absence = Literal["sold out", "on request"] | None

_MOST_COMPARED = 30  # amounts of one card
_LONGEST_LABEL = 60  # characters of a line of its own
# Not 25%, which a discount of a fifth would mimic.
_VAT_RATES = [1 + Decimal(percent) / 100 for percent in (16, 18, 19, 20, 21, 22, 23, 24, 27)]
_A_CENT = Decimal("0.011")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_DIGITS = re.compile(r"\d+(?: \d+)*")


class PricedCard:
    """A card's amounts, and what it says in place of a price."""

    def __init__(self, record: TitleChoice, amounts: Sequence[CardAmount], absence: Absence) -> None:
        self.record, self.absence = record, absence
        stated = record.card.stated and record.card.stated.price
        self.stated_price = Decimal(stated) if stated else None
        compared = amounts[:_MOST_COMPARED]
        if len(amounts) > 1:
            add_sums(record, compared)
        self.possible = [one for one in compared if one.cue.could_be_price and not one.struck]
        self.signs = Counter(one.amount.sign for one in self.possible if one.amount.sign)
        self.candidates = [PriceCandidate(one, self, at) for at, one in enumerate(amounts)]
        self.compared = self.candidates[:_MOST_COMPARED]
        self.contenders = [one for one in self.compared if one.contends]
        for one in self.candidates:
            one.meet(self.contenders)


class PriceCandidate:
    """An amount as the price table sees it."""

    slot_use: "SlotUse"  # `compare_like_cards` sets these two
    like_cards: "LikeCards"

    def __init__(self, shown: CardAmount, card: PricedCard, place: int) -> None:
        self.shown, self.card, self.place = shown, card, place
        self.amount, self.value, self.cue, self.sums = shown.amount, shown.value, shown.cue, shown.sums
        self.slot = _DIGITS.sub("", self.amount.slot)
        hints, has_others = self.amount.hints, len(card.possible) > 1
        is_members = "member" in hints or "member" in price_class_hints(self.amount.slot)
        self.may_be_conditional = is_members and any(
            other.value > self.value and "bulk" not in other.amount.hints for other in card.possible
        )
        self.is_unsigned_beside_signs = bool(card.signs) and not self.amount.sign
        self.contends = self.cue.is_payable and not (
            shown.is_marked_former
            or self.may_be_conditional
            or self.is_unsigned_beside_signs
            or "qualified" in hints
            or self.sums - {Sum.DISCOUNTED}
            or (has_others and ("bulk" in hints or (self.amount.per and self.amount.per.unit != "piece")))
        )

    def meet(self, contenders: Sequence["PriceCandidate"]) -> None:
        self.rivals = [one for one in contenders if one.value != self.value]
        self.lower = [one for one in self.rivals if one.value < self.value]
        self.higher = [one for one in self.rivals if one.value > self.value]

    @cached_property
    def words_before(self) -> str:
        """The text between it and an earlier amount, unless that ends the earlier one's line.

        Before the card's first amount, only a colon shows a text to be its label.
        """
        at, lines = self.amount.first_text, self.card.record.card.lines
        if not self.place:
            return self._note(at - 1) if at and lines[at - 1].text.endswith(":") else ""
        if self.amount.distance < 3 or (lines[at].starts_line and not lines[at - 1].starts_line):
            return ""
        return self._note(at - 1)

    @cached_property
    def words_after(self) -> str:
        """The text that goes on after it on the same line of the page, in an element of its own."""
        at, lines = self.amount.last_text + 1, self.card.record.card.lines
        return self._note(at) if at < len(lines) and not lines[at].starts_line else ""

    @cached_property
    def label(self) -> str:
        """The other words of its line, or else those of a short line above that has no amount."""
        record, above = self.card.record, self.amount.first_text - 1
        if self.shown.label or above < 0 or above == record.line:
            return self.shown.label
        line = record.card.lines[above]
        return line.text if line.name == line.text and len(line.text) < _LONGEST_LABEL else ""

    @cached_property
    def is_bare(self) -> bool:
        """Whether no words stand with it but those that a lexicon explains."""
        if _LETTERS.search(self.shown.label) or "icon" in self.amount.hints:
            return False
        is_followed = len(self.words_after) > 3 and not self.amount.per
        return self.cue is not Role.PLAIN or not (self.words_before or is_followed)

    def is_in_another_currency(self, sign: str | None) -> bool:
        own, codes = self.amount.sign, currencies_by_sign()
        return bool(
            own and sign and own != sign and codes.get(own, frozenset()).isdisjoint(codes.get(sign, ()))
        )

    def _note(self, at: int) -> str:
        """A line that could be its label. A discount is none, nor is the amount itself in words."""
        record = self.card.record
        line = record.card.lines[at]
        if at == record.line or line.name != line.text or line.flags & (HIDDEN | CONTROL):
            return ""
        is_a_figure = "%" in line.text or str(int(self.value)) in line.text.split()
        return (
            line.text
            if len(line.text) < _LONGEST_LABEL and _LETTERS.search(line.text) and not is_a_figure
            else ""
        )


class SlotUse:
    """What one slot holds on like cards. The shares are of those cards."""

    def __init__(self, held: Sequence[PriceCandidate], priced_cards: int, plain_cards: int) -> None:
        contenders = [one for one in held if one.contends]
        self.coverage = len({id(one.card) for one in contenders}) / max(priced_cards, 1)
        plain = {id(one.card) for one in contenders if not one.rivals}
        # The added card keeps one or two plain cards from counting as proof.
        self.share_of_plain_cards = len(plain) / (plain_cards + 1)
        self.share_alone = sum(len(one.card.possible) == 1 and not one.rivals for one in held) / len(held)
        self.share_discounted = sum(Sum.DISCOUNTED in one.sums for one in held) / len(held)
        self.share_stated = sum(one.value == one.card.stated_price for one in held) / (len(held) + 1)
        self.share_net = sum(map(_is_net_of_a_rival, held)) / (len(held) + 1)
        self.values = Counter(one.value for one in held)
        self.usual_ratio = median([_ratio_to_highest(one) for one in held])


def _is_net_of_a_rival(one: PriceCandidate) -> bool:
    return any(
        abs(rival.value - one.value * rate) < _A_CENT
        for rival in one.higher
        if one.value % 1
        for rate in _VAT_RATES
    )


def _ratio_to_highest(one: PriceCandidate) -> float:
    return float(one.value / max([other.value for other in one.higher])) if one.higher else 1.0


class LikeCards:
    """The cards of one kind in a collection."""

    def __init__(self, cards: Sequence[PricedCard]) -> None:
        priced = [card for card in cards if card.contenders]
        plain = sum(not card.contenders[0].rivals for card in priced)
        by_slot = defaultdict(list)
        for card in cards:
            for one in card.candidates:
                by_slot[one.slot].append(one)
        self.slots = {slot: SlotUse(held, len(priced), plain) for slot, held in by_slot.items()}
        self.usual_slot = max(self.slots, key=lambda slot: self.slots[slot].coverage, default="")
        self.share_priced = len(priced) / (len(cards) + 1)
        highest = [max([one.value for one in card.contenders]) for card in priced]
        self.usual_price = median(highest) if highest else None
        self.distinct_prices = len({one.value for card in priced for one in card.contenders})
        self.signs = Counter(one.amount.sign for card in cards for one in card.candidates)
        self.share_beside_a_price = {
            cue: count / len(priced)
            for cue, count in Counter(
                cue for card in priced for cue in {one.cue for one in card.compared}
            ).items()
        }


def compare_like_cards(cards: Sequence[PricedCard]) -> None:
    """The cards are a collection's, since they settle each other's doubts."""
    by_kind = defaultdict(list)
    for card in cards:
        by_kind[card.record.card.kind].append(card)
    for alike in by_kind.values():
        like_cards = LikeCards(alike)
        for card in alike:
            for one in card.candidates:
                one.like_cards, one.slot_use = like_cards, like_cards.slots[one.slot]
