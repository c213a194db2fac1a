"""Tells a shop's price tags from the amounts in prose, in wages and in tables of figures."""

import re
from collections.abc import Sequence
from functools import lru_cache

from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import HEADING
from fiex_pipeline.prices.cues import cue_after
from fiex_pipeline.prices.currencies import currencies_by_sign

Placed = tuple[Card, Amount]  # with the card or stretch that it is in

_PARAGRAPH = 200
_SENTENCE = 40  # characters around an amount
_GOES_ON = re.compile(r"\w?[,.!?)\]’”\"]* ?(?:[^\W\d_]+ )?[a-zß-ÿа-яα-ω]{2}|\. \w+ [a-z]+ [a-z]")
_WITH_CENTS = re.compile(r"[.,·]\d\d$")
_RANGE_END = re.compile(r"^ ?[-–] ?\D{0,3}[\d.,]+")
_WRITTEN_PRICE = re.compile(r"\d[.,]\d\d\b|[$€£¥₹] ?\d")
_FEW = 3
_NEARLY_ALL = 0.8


def price_tags(placed: Sequence[Placed], card_count: int) -> list[Placed]:
    tags = [pair for pair in placed if _is_price_tag(*pair)]
    if not card_count and len(tags) <= _FEW:
        return [(part, one) for part, one in tags if is_money(one) and not _is_amid_words(part, one)]
    if _FEW * sum(is_money(one) for _, one in tags) >= len(tags):
        return tags
    # Some of a table's figures look like prices by chance. In a list with no signs, nearly all do.
    rivals = max(card_count, sum(one.role.is_payable for _, one in placed))
    return tags if len(tags) >= _NEARLY_ALL * rivals else []


def is_money(amount: Amount) -> bool:
    return amount.sign in currencies_by_sign() or "price" in amount.hints


def _is_price_tag(part: Card, amount: Amount) -> bool:
    """An amount that is set out as a shop sets out a price."""
    is_price = bool(part.kind) or amount.role.could_be_price or "price" in amount.hints
    return is_price and not (is_bare(part, amount) or is_in_a_sentence(part, amount))


def is_bare(part: Card, amount: Amount) -> bool:
    """A number that nothing marks as money, among others: a thread has its replies, its views and a date."""
    if is_money(amount):
        return False
    if amount.sign and len(part.amounts) == 1:  # a card's one amount, with a sign that we do not know
        return False
    numbers = sum(line.text[:1].isdigit() for line in part.lines) if part.kind else 0
    is_alone = numbers <= 2 if part.kind else bool(amount.sign)
    return not (is_alone or _WITH_CENTS.search(amount.number))


def is_monthly(part: Card, amount: Amount) -> bool:
    """As a wage is: "$3,000 - $4,000 a month"."""
    tail = _RANGE_END.sub("", part.lines[amount.last_text].text[amount.end : amount.end + _SENTENCE])
    return "price" not in amount.hints and cue_after(tail).role is Role.INSTALMENT


@lru_cache(maxsize=64)
def _is_a_run_of_offers(text: str) -> bool:
    """A whole list may be one paragraph. It has far more prices, and far fewer full stops, than prose."""
    prices = len(_WRITTEN_PRICE.findall(text))
    return prices > 2 + text.count(". ") and len(text) < _PARAGRAPH * prices


def is_in_a_sentence(part: Card, amount: Amount) -> bool:
    line = part.lines[amount.last_text].text
    tail = line[amount.end : amount.end + _SENTENCE]
    if part.lines[amount.last_text].flags & HEADING and _is_amid_words(part, amount) and _GOES_ON.match(tail):
        return True
    if len(line) < _SENTENCE or _is_a_run_of_offers(line):
        return False
    return bool(_GOES_ON.match(tail)) or tail.strip() in (".", "!", "?") or tail.endswith(("...", "…"))


def _is_amid_words(part: Card, amount: Amount) -> bool:
    """As in a headline: "Why $5 Classes Are Back"."""
    tail = part.lines[amount.last_text].text[amount.end :]
    return "price" not in amount.hints and amount.start > _FEW and sum(map(str.isalpha, tail)) > 3 * _FEW
