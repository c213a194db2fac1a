"""Makes the card of a page's own product."""

from dataclasses import replace

from fiex_pipeline.extractors.cutting import cut_card
from fiex_pipeline.extractors.data.identity import StatedIndex
from fiex_pipeline.extractors.product.amounts import BLOCK_REACH
from fiex_pipeline.extractors.product.prices import PriceCandidate
from fiex_pipeline.extractors.product.reading import Reading
from fiex_pipeline.extractors.product.specs import spec_entries
from fiex_pipeline.extractors.product.titles import likeness
from fiex_pipeline.extractors.wording import boilerplate_in
from fiex_pipeline.model.amount import Amount, Prices, Role
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import CHROME, HIDDEN, STRUCK, StatedOffer
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import caption_of, image_of, product_id_of

_BOX_REACH = 80  # text nodes after the title, or after the price
_MOST_IN_A_BLOCK = 8
_ID_FIELDS = ("product_id", "productid", "product", "id_product", "add-to-cart", "sku")  # of an order form
_OTHER_THINGS = ("beside another product", "in an option not chosen", "among related products", "in the cart")


def product_card(reading: Reading, probability: float) -> Card:
    """`probability` is that of the page's being about one product."""
    page, title, price = reading.layout.page, reading.titles[0], reading.prices[0]
    block = _price_block(reading)
    price_lines, amounts = _cut(reading, block)
    specs = [Line(entry, entry, 1.0, "li") for entry in spec_entries(reading)]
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
    return replace(
        card,
        image=stated.image or page.meta("og:image") or _picture(reading),
        product_id=stated.sku or _product_id(reading),
        stated=stated._replace(in_stock=_is_in_stock(reading, stated.in_stock)),
    )


def _price_block(reading: Reading) -> list[PriceCandidate]:
    """The price with the amounts shown beside it, such as a former price and instalments, in page order."""
    price = reading.prices[0]
    if not price.amount:
        return []
    shown = [
        (one.amount, one)
        for one in reading.prices
        if one.amount
        and (one.amount.flags & HIDDEN) <= (price.amount.flags & HIDDEN)
        and all(one.features[name] <= price.features[name] for name in _OTHER_THINGS)
    ]
    first, last, block = price.amount.first_text, price.amount.last_text, []
    for amount, one in sorted(shown, key=lambda pair: abs(pair[0].first_text - first)):
        if first - BLOCK_REACH <= amount.last_text and amount.first_text <= last + BLOCK_REACH:
            first, last = min(first, amount.first_text), max(last, amount.last_text)
            block.append((amount.first_text, amount.start, one))
    return [one for *_, one in sorted(block[:_MOST_IN_A_BLOCK], key=lambda placed: placed[:2])]


def _cut(reading: Reading, block: list[PriceCandidate]) -> tuple[list[Line], list[Amount]]:
    """The block's lines, and its amounts as they index those lines."""
    view, price = reading.layout.view, reading.prices[0]
    own = [one.amount for one in block if one.amount]
    if not own:
        return [], []
    start = view.fields[view.field_at(own[0].first_text)].first_text
    item = Item(price.element, price.element, start, own[-1].last_text + 1)
    cut = cut_card(view, item, "product")
    pairs = zip(view.amounts[view.amounts_in(item)], cut.amounts, strict=True)
    # These lines are no specs, and a badge among them may be one that a style sheet hides.
    lines = [
        Line("", "", 0.0)
        if boilerplate_in(line.text) == "sold_out"
        else Line(line.text, line.name, 0.0, "", line.flags & ~CHROME)
        for line in cut.lines
    ]
    return lines, [moved for amount, moved in pairs if amount in own]


def _prices(price: PriceCandidate, block: list[PriceCandidate]) -> Prices:
    """The rest, and the choice between a cash and a card price, are settled later from the card's amounts."""
    former = (
        one.value
        for one in block
        if one.amount and one.value and price.value and one.value > price.value
        if one.amount.flags & STRUCK or one.amount.role is Role.FORMER or "former" in one.amount.hints
    )
    sign = price.amount.sign if price.amount else None
    return Prices(price.value, next(former, None), sign=sign, certainty=price.probability)


def _is_in_stock(reading: Reading, stated: bool | None) -> bool | None:
    """Themes keep both notices in the markup, so where they disagree the metadata decides."""
    layout, title, price = reading.layout, reading.titles[0], reading.prices[0].amount
    places = (title.start, price.first_text if price else title.start)
    start, end = min(places) - BLOCK_REACH, max(places) + _BOX_REACH
    others = (
        one.amount.first_text
        for one in reading.prices
        if one.amount and one.features["beside another product"]
    )
    end = min(
        [
            end,
            *(place for place in others if place > max(places)),
            *layout.said_between("related", max(places), end),
        ]
    )
    buttons = layout.said_between("buy_button", start, end)
    holders = ([one for _, one in layout.ancestors(layout.page.text_nodes[at].element)][:3] for at in buttons)
    can_buy = any(all("disabled" not in one.attributes for one in above) for above in holders)
    is_offered = can_buy or bool(layout.said_between("in_stock", start, end))
    is_sold_out = bool(layout.said_between("sold_out", start, end))
    if is_sold_out and not can_buy:
        return stated if is_offered else False
    return stated if stated is not None else is_offered or None


def _picture(reading: Reading) -> str | None:
    title = reading.titles[0].text
    pictures = (one for one in reading.layout.page.elements if one.tag == "img")
    named = (
        one
        for one in pictures
        if one.attributes.get("itemprop") == "image" or likeness(caption_of(one), title) > 0.7
        if not reading.layout.in_teaser[one.start]
    )
    return next(filter(None, map(image_of, named)), None)


def _product_id(reading: Reading) -> str | None:
    """From an element around the title or the price, or from the page's one order form."""
    layout = reading.layout
    for index in (reading.prices[0].element, reading.titles[0].element):
        if found := next(filter(None, (product_id_of(one) for _, one in layout.ancestors(index))), None):
            return found
    inputs = [
        one for one in layout.page.empty_elements if one.tag == "input" and not layout.in_teaser[one.start]
    ]
    values = {
        one.attributes.get("value") for one in inputs if one.attributes.get("name", "").lower() in _ID_FIELDS
    }
    return values.pop() or None if len(values) == 1 else None
