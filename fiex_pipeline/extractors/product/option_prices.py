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
from fiex_pipeline.model.amount import Amount, Role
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
        # The prices hold for what the other options are set to.
        names = {one.variant for one in priced[0]}
        others = (one.selected for one in options if one.is_named and one.selected not in names)
        chosen = [
            name for name in dict.fromkeys(others) if name and not any(name in (its or "") for its in names)
        ]
        yield [one._replace(variant=" / ".join([*chosen, one.variant or ""])) for one in priced[0]]
    for option in options:
        yield [_as_variant(box, choice, (None, None)) for choice in option.choices]


def _prices(box: BuyBox, option: Option, known: set[Decimal]) -> list[_Prices]:
    choices = option.choices
    if not any(choice.amounts for choice in choices):
        rows = [{**choice.attributes, "title": choice.name} for choice in choices]
        stated = list(zip(read_variants(VariantList({}, rows), box.title.text, known), choices, strict=True))
        # Where a choice that can be bought has no price, the others' are surcharges.
        are_whole = all(one.price or choice.in_stock is False for one, choice in stated)
        return [(one.price, one.list_price) for one, _ in stated] if are_whole else []
    if not any(_surcharge(box, choice, r"\(-") for choice in choices):
        return _shown_prices(box, choices, known)
    # Only beside surcharges is a dash surely a minus.
    surcharges = [_surcharge(box, choice, "[-−–] ?") for choice in choices]
    if not (box.price.value and option.is_named):
        return []
    base = box.price.value - sum(
        extra for extra, one in zip(surcharges, choices, strict=True) if one.is_selected
    )
    return [
        (str(base + extra) if base + extra > 0 and (extra or not _has_a_sum(one)) else None, None)
        for extra, one in zip(surcharges, choices, strict=True)
    ]


def _has_a_sum(choice: Choice) -> bool:
    return any(to_decimal(amount.number) for amount in choice.amounts)


def _surcharge(box: BuyBox, choice: Choice, minus: str) -> Decimal:
    """What "(+ $5)" or "(-$5)" adds to the price."""
    for amount in choice.amounts[:1]:
        text = box.page.text_nodes[amount.first_text].text
        if found := re.search(rf"(\+ ?|{minus})[^\d+]{{0,4}}{re.escape(amount.number)}", text):
            return to_decimal(amount.number) * (1 if "+" in found[1] else -1)
    return Decimal(0)


def _shown_prices(box: BuyBox, choices: Sequence[Choice], known: set[Decimal]) -> list[_Prices]:
    """A row may show several amounts. The page's own price tells which of them is meant."""
    value_of = box.price.rivals.value_of
    amounts = [[one for one in choice.amounts if not is_former(one)] for choice in choices]
    own = next((one for row in amounts for one in row if value_of(one) in known), None)
    if own is None:
        return []
    current = [[value_of(one) for one in row if _kind(one) == _kind(own)] for row in amounts]
    column = next(at for values in current for at, value in enumerate(values) if value in known)
    found: list[_Prices] = []
    for choice, values in zip(choices, current, strict=True):
        price = values[column] if column < len(values) else None
        former = max(map(value_of, filter(is_former, choice.amounts)), default=0)
        found.append((str(price) if price else None, str(former) if price and former > price else None))
    return found


def _kind(amount: Amount) -> tuple[Role | None, bool]:
    """A saving or a unit price that only some rows show must not take the price's place in them."""
    is_plain = amount.role.is_payable or amount.role is Role.DOUBTFUL
    return None if is_plain else amount.role, bool(amount.per)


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
