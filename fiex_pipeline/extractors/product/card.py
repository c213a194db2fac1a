"""Makes the card of a page's own product."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from fiex_pipeline.extractors.data.identity import StatedIndex
from fiex_pipeline.extractors.product.amounts import ProductPriceCandidate, is_former
from fiex_pipeline.extractors.product.buy_box import BuyBox
from fiex_pipeline.extractors.product.details import with_own_details, with_printed_codes
from fiex_pipeline.extractors.product.names import likeness
from fiex_pipeline.extractors.product.price_blocks import BLOCK_REACH, cut_amounts
from fiex_pipeline.extractors.product.reading import ProductReading
from fiex_pipeline.extractors.product.specs import spec_entries
from fiex_pipeline.extractors.product.stock import condition_on_sale, is_in_stock
from fiex_pipeline.extractors.product.variants import Variants
from fiex_pipeline.extractors.variant_choice import as_variant_of, priced_as
from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import HIDDEN, StatedOffer
from fiex_pipeline.pages.attributes import caption_of, image_of
from fiex_pipeline.prices.context import slot_name

_MOST_IN_A_BLOCK = 8


def product_card(reading: ProductReading, probability: float) -> Card:
    """`probability` is that of the page's being about one product."""
    page, title, price = reading.layout.page, reading.titles[0], reading.prices[0]
    block = _price_block(reading)
    shown_amounts = [one.amount for one in block if one.amount]
    price_lines, amounts = cut_amounts(reading.layout.view, shown_amounts) if block else ([], [])
    box = BuyBox(reading)
    variants = Variants(box)
    entries = dict.fromkeys([*variants.chosen_specs, *spec_entries(reading)])
    specs = [Line(entry, entry, 1.0, "li") for entry in entries]
    card = Card(
        kind="product",
        lines=[Line(title.text, title.text, 1.0, element=title.element), *price_lines, *specs],
        amounts=[amount.shifted(1) for amount in amounts],
        link=page.url,
        element=title.element,
        title_line=0,
        prices=_prices(price, block),
        certainty=probability * title.probability,
    )
    stated = StatedIndex(reading.stated).stated_for(card, range(len(reading.stated))) or StatedOffer("")
    shown = variants.shown
    if shown:
        stated = as_variant_of(stated, shown)
    elif variants.all:
        own_skus = (one.sku for one in reading.all_stated if one.sku and one.sku not in variants.skus)
        stated = stated._replace(sku=next(own_skus, None))
    if price.value and not price.amount and stated.list_price:
        card = priced_as(card, stated._replace(price=str(price.value)))
    in_stock = is_in_stock(box, stated.in_stock, bool(shown and shown.in_stock), variants.await_a_choice)
    if not shown and any(one.in_stock for one in variants.all):
        in_stock = True
    if shown and _shows_another_variant(price.value, shown, variants.all):
        # A script would put the price in, or would change it to that of the variant in the address.
        card, in_stock = priced_as(card, shown), shown.in_stock
    stated = with_printed_codes(box, stated)._replace(
        in_stock=in_stock,
        condition=condition_on_sale(box) or stated.condition,
        variant=variants.label,
        variants=variants.all or None,
    )
    return replace(
        card,
        image=stated.image or page.meta("og:image") or _picture(reading),
        product_id=stated.sku,
        stated=with_own_details(box, stated),
    )


def _shows_another_variant(
    price: Decimal | None, shown: StatedOffer, variants: Sequence[StatedOffer]
) -> bool:
    others = {Decimal(one.price) for one in variants if one.price}
    return bool(shown.price) and price != Decimal(shown.price or 0) and (price is None or price in others)


def _price_block(reading: ProductReading) -> list[ProductPriceCandidate]:
    """The price with the amounts shown beside it, such as a former price and instalments, in page order."""
    price, title = reading.prices[0], reading.titles[0].start
    if not price.amount:
        return []
    shown = [
        (one.amount, one)
        for one in reading.prices
        if one.amount
        and (one.amount.flags & HIDDEN) <= (price.amount.flags & HIDDEN)
        and (one.place < title) == (price.place < title)
        and one.placement.is_apart <= price.placement.is_apart
        and (one.placement.is_chosen is False) <= (price.placement.is_chosen is False)
        and (one.is_another_way_to_pay, one.is_for_a_used_copy)
        == (price.is_another_way_to_pay, price.is_for_a_used_copy)
    ]
    first, last, block = price.amount.first_text, price.amount.last_text, []
    for amount, one in sorted(shown, key=lambda pair: abs(pair[0].first_text - first)):
        if first - BLOCK_REACH <= amount.last_text and amount.first_text <= last + BLOCK_REACH:
            first, last = min(first, amount.first_text), max(last, amount.last_text)
            block.append((amount.first_text, amount.start, one))
    return [one for *_, one in sorted(block[:_MOST_IN_A_BLOCK], key=lambda placed: placed[:2])]


def _prices(price: ProductPriceCandidate, block: list[ProductPriceCandidate]) -> Prices:
    """The rest, and the choice between a cash and a card price, are settled later from the card's amounts."""
    former = (
        one.value
        for one in block
        if one.amount and one.value and price.value and one.value > price.value
        if is_former(one.amount) or _is_marked_down(one, price)
    )
    sign = price.amount.sign if price.amount else None
    slot = slot_name(price.amount) if price.amount else None
    return Prices(price.value, next(former, None), sign=sign, certainty=price.probability, slot=slot)


def _is_marked_down(before: ProductPriceCandidate, price: ProductPriceCandidate) -> bool:
    """Whether only the classes tell a sale, as where the style sheet that strikes a price was not saved."""
    is_beside = before.is_payable and before.placement.is_in_a_price and abs(before.place - price.place) <= 2
    is_current = "current" in price.placement.near - before.placement.near
    return is_beside and is_current and not price.has_a_condition


def _picture(reading: ProductReading) -> str | None:
    title = reading.titles[0].text
    pictures = (one for one in reading.layout.page.elements if one.tag == "img")
    named = (
        one
        for one in pictures
        if one.attributes.get("itemprop") == "image" or likeness(caption_of(one), title) > 0.7
        if not reading.layout.in_teaser[one.start]
    )
    return next(filter(None, map(image_of, named)), None)
