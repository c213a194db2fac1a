"""The variants that a buy box's options state, with the prices that they show."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from fiex_pipeline.extractors.data.variants import (
    VariantList,
    read_variants,
)
from fiex_pipeline.extractors.product.amounts import is_former
from fiex_pipeline.extractors.product.buy_box import BuyBox
from fiex_pipeline.extractors.product.options import Choice, Option
from fiex_pipeline.extractors.product.stated_variants import SHORTEST_ID
from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.prices.money import to_decimal

_ID = re.compile(r"\d{6,}")

_Prices = tuple[str | None, str | None]  # the price and the former one


def variants_of_options(
    box: BuyBox, options: Sequence[Option], known: set[Decimal]
) -> Iterator[list[StatedOffer]]:
    """A list with prices, if one option has them, and then each option's list without.

    Two options that each change the price do not state what their combinations cost.
    """
    priced = [
        [_as_variant(box, choice, prices) for choice, prices in zip(option.choices, found, strict=True)]
        for option, found in ((option, _prices(box, option, known)) for option in options)
        if sum(bool(price) for price, _ in found) > 1
    ]
    if len({tuple(one.variant for one in variants) for variants in priced}) == 1:
        yield priced[0]
    for option in options:
        yield [_as_variant(box, choice, (None, None)) for choice in option.choices]


def _prices(box: BuyBox, option: Option, known: set[Decimal]) -> list[_Prices]:
    choices = option.choices
    if not any(choice.amounts for choice in choices):
        rows = [{**choice.attributes, "title": choice.name} for choice in choices]
        return [
            (one.price, one.list_price) for one in read_variants(VariantList({}, rows), box.title.text, known)
        ]
    surcharges = [_surcharge(box, choice) for choice in choices]
    if not any(surcharges):
        return _shown_prices(box, choices, known)
    if not (box.price.value and option.is_named):
        return []
    base = box.price.value - sum(
        extra for extra, one in zip(surcharges, choices, strict=True) if one.is_selected
    )
    return [(str(base + extra) if base + extra > 0 else None, None) for extra in surcharges]


def _surcharge(box: BuyBox, choice: Choice) -> Decimal:
    """What "(+ $5)" or "(-$5)" adds to the price."""
    for amount in choice.amounts[:1]:
        text = box.page.text_nodes[amount.first_text].text
        if found := re.search(rf"(\+ ?|\(-)\D{{0,4}}{re.escape(amount.number)}", text):
            return to_decimal(amount.number) * (1 if "+" in found[1] else -1)
    return Decimal(0)


def _shown_prices(box: BuyBox, choices: Sequence[Choice], known: set[Decimal]) -> list[_Prices]:
    """A row may show several amounts. The page's own price tells which of them is meant."""
    value_of = box.price.rivals.value_of
    current = [
        [value_of(one) for one in choice.amounts if not is_former(one) and one.role is not Role.INSTALMENT]
        for choice in choices
    ]
    column = next((at for values in current for at, value in enumerate(values) if value in known), None)
    if column is None:
        return []
    found: list[_Prices] = []
    for choice, values in zip(choices, current, strict=True):
        price = values[column] if column < len(values) else None
        former = max(map(value_of, filter(is_former, choice.amounts)), default=0)
        found.append((str(price) if price else None, str(former) if price and former > price else None))
    return found


def _as_variant(box: BuyBox, choice: Choice, prices: _Prices) -> StatedOffer:
    found = choice.attributes
    value = (
        found.get("data-variant-id") or found.get("value") or "".join(_ID.findall(found.get("id", ""))[-1:])
    )
    is_an_id = len(value) >= SHORTEST_ID and value != choice.name and " " not in value
    return StatedOffer(
        box.title.text,
        variant=choice.name,
        price=prices[0],
        list_price=prices[1],
        in_stock=choice.in_stock,
        sku=choice.sku,
        variant_id=value if is_an_id else None,
        is_selected=choice.is_selected or None,
    )
