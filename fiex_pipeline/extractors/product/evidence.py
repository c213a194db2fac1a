"""The evidence that a page is about one product."""

from math import log1p
from pathlib import Path

from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.landmarks import conventions, has_cart_link, is_phrase, part_hints, phrase_kinds
from fiex_pipeline.extractors.page_types.reasons import headlines, says_not_found
from fiex_pipeline.extractors.product.amounts import is_payable
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.ownership import is_stated, ownership, rival_names
from fiex_pipeline.extractors.product.reading import Reading
from fiex_pipeline.extractors.product.titles import likeness
from fiex_pipeline.model.page import CONTROL
from fiex_pipeline.scoring import Weights

IS_PRODUCT = Weights(
    Path(__file__).with_name("product.weights.json"),
    (
        "bias",
        "Open Graph says product",
        "metadata states this product",
        "metadata lists products",
        "its data states this product",
        "body's class says product",
        "body's class says listing",
        "title is the main heading",
        "title is the page's title",
        "title is not in the page's title",
        "title reads as a name",
        "title's markup says product",
        "title is a picture's caption",
        "title is a link",
        "title is in a breadcrumb",
        "title is in a card",
        "title lies under another main heading",
        "a stated product has another name",
        "another heading is the page's title",
        "a price of its own",
        "a price in metadata alone",
        "price is marked as one",
        "price is near the title",
        "price is beside another product",
        "price is beside a heading",
        "a fuller name comes before the price",
        "that name is a link or a heading",
        "price is in a card",
        "price is in a filter, a link or a list",
        "rival prices",
        "sold out, with no price",
        "a buy button of its own",
        "nothing to buy with",
        "many buy buttons",
        "a field for the quantity",
        "neither a cart nor a buy button",
        "sections of a product's page",
        "controls of a list",
        "controls of a list above the price",
        "links to further pages",
        "a long grid",
        "cards fill the page",
        "cards come first after the title",
        "cards are marked as related",
        "offers in its data",
        "words of forums, news or jobs",
        "headed as another kind of page",
        "an error page",
        "no sign of a price",
        "none, while other things have prices",
        "says that nothing matches, with no price",
        "no sign of a shop",
    ),
)

_BOX_REACH = 150  # text nodes after the title
_BOX_LEAD = 20  # text nodes before it
_UNLIKE = 0.35
_LONG_GRID = 20  # cards, which few carousels reach
_QUANTITY_NAMES = ("qty", "quant")


def product_features(reading: Reading, earlier: Proposals) -> dict[str, float]:
    return {
        **_declared(reading),
        **_of_title(reading),
        **_of_price(reading),
        **rival_names(reading),
        **_of_buy_box(reading),
        **_of_lists(reading, earlier),
        **_of_wording(reading.layout, reading.titles[0].text),
    }


def _declared(reading: Reading) -> dict[str, float]:
    page, title = reading.layout.page, reading.titles[0]
    classes = page.elements[0].attributes.get("class", "").lower().split()
    names = {one.group or one.name for one in page.products if one.relation != "related" and one.name}
    return {
        "Open Graph says product": (page.meta("og:type") or "").lower().endswith(("product", "product.item")),
        "metadata states this product": is_stated(reading),
        "its data states this product": any(one.source == "data" for one in reading.stated),
        "metadata lists products": len(names) > 2 or any(one.relation == "listed" for one in page.products),
        "a stated product has another name": bool(names)
        and all(likeness(one, title.text) < _UNLIKE for one in names),
        "body's class says product": not conventions("product_body").isdisjoint(classes),
        "body's class says listing": not conventions("listing_body").isdisjoint(classes),
    }


def _of_title(reading: Reading) -> dict[str, float]:
    title = reading.titles[0]
    has = title.features.get
    likeness_to_page = has("like the page's title", 0)
    is_under = not has("h1") and any(
        one.features.get("h1") and one.start < title.start and likeness(one.text, title.text) < 0.5
        for one in reading.titles
    )
    return {
        "title is the main heading": has("h1", 0),
        "title is the page's title": likeness_to_page,
        "title is not in the page's title": bool(reading.layout.page.title) and likeness_to_page < _UNLIKE,
        "another heading is the page's title": any(
            one.features.get("h1") and one.features["like the page's title"] > likeness_to_page + _UNLIKE
            for one in reading.titles
        ),
        "title reads as a name": has("reads as a name", 0),
        "title's markup says product": has("class says product", 0) or has("itemprop name", 0),
        "title is a picture's caption": has("a picture's caption", 0),
        "title is a link": has("link", 0),
        "title is in a breadcrumb": has("in a breadcrumb", 0),
        "title is in a card": has("in a card", 0),
        "title lies under another main heading": is_under,
    }


def _of_price(reading: Reading) -> dict[str, float]:
    price = reading.prices[0]
    has, owned = price.features.get, ownership(reading)
    shown = {one.value for one in reading.prices if one.amount and is_payable(one.amount)}
    return {
        "a price of its own": owned * price.probability,
        "a price in metadata alone": bool(price.value and not price.amount)
        and not any(one.max_price for one in reading.stated),
        "price is near the title": owned * max(0, 1 - has("distance from the title", 5) / 5),
        "price is marked as one": owned
        * any(map(has, ("class says price", "itemprop price", "cued as the price"))),
        "price is beside another product": has("beside another product", 0),
        "price is beside a heading": has("beside a heading", 0),
        "price is in a card": has("in a card", 0),
        "price is in a filter, a link or a list": any(map(has, ("in a filter", "link", "one of a list"))),
        "rival prices": log1p(max(0, len(shown) - 3)),
    }


def _of_buy_box(reading: Reading) -> dict[str, float]:
    layout, title, price = reading.layout, reading.titles[0], reading.prices[0]
    fields = (one.attributes for one in layout.page.empty_elements if one.tag == "input")
    names = [f"{one.get('name')} {one.get('id')}".lower() for one in fields]
    quantities = sum(any(word in name for word in _QUANTITY_NAMES) for name in names)
    near = layout.said_between("buy_button", title.start - _BOX_LEAD, title.end + _BOX_REACH)
    buttons = [
        at for at in near if (at > title.start and price.value) or layout.page.text_nodes[at].flags & CONTROL
    ]
    is_sold_out = not price.value and bool(price.features.get("no price: the page says so"))
    # A button and a field go with the price, whoever's that is.
    owned = ownership(reading) if price.amount else 1.0
    is_priced, is_shop = bool(price.value and owned), has_cart_link(layout.page)
    return {
        "a buy button of its own": owned * any(not layout.in_item[place] for place in buttons),
        "a field for the quantity": owned * (0 < quantities < 4),
        "many buy buttons": len(layout.said.get("buy_button", ())) > 4,
        "nothing to buy with": not (buttons or is_sold_out or reading.stated),
        "neither a cart nor a buy button": not (is_shop or buttons),
        "sold out, with no price": is_sold_out,
        "says that nothing matches, with no price": not is_priced and "no_results" in layout.said,
        "none, while other things have prices": not (is_priced or is_sold_out)
        and sum(map(is_payable, layout.view.amounts)) > 1,
        "no sign of a price": not (is_priced or is_sold_out),
        "no sign of a shop": not (is_priced or buttons or is_shop or "product_section" in layout.said),
    }


def _of_lists(reading: Reading, earlier: Proposals) -> dict[str, float]:
    layout, title, price = reading.layout, reading.titles[0], reading.prices[0]
    elements = layout.page.elements
    cards = [card.element for card in earlier["cards"].cards if card.element >= 0]
    first = next((index for index in cards if elements[index].start >= title.start), None)
    start = elements[first].start if first is not None else 0
    above = [one for _, one in layout.ancestors(first or 0) if one.start > title.start]
    is_related = any("related" in part_hints(one) for one in above) or bool(
        layout.said_between("related", max(title.end, start - 12), start)
    )
    own_price = price.amount.first_text if price.amount else len(layout.page.text_nodes)
    data = earlier["data"].evidence
    return {
        "a long grid": not is_related and len(cards) >= _LONG_GRID,
        "cards fill the page": 0 if is_related else layout.share_in_teasers,
        "cards come first after the title": first is not None
        and not is_related
        and start <= own_price
        and layout.in_teaser[start],
        "cards are marked as related": is_related,
        "controls of a list above the price": log1p(
            len(layout.said_between("list_control", 0, min(own_price, title.end + _BOX_REACH)))
        ),
        "offers in its data": data.get("list", 0) * (not data.get("rival") and not data.get("variants")),
        "links to further pages": any(
            one.attributes.get("rel") == "next" for one in layout.page.empty_elements
        ),
    }


def _of_wording(layout: Layout, title: str) -> dict[str, float]:
    page = layout.page

    def variety(kind: str) -> float:
        return log1p(min(6, len({page.text_nodes[place].text for place in layout.said.get(kind, ())})))

    heads = headlines(page)
    return {
        "sections of a product's page": variety("product_section"),
        "controls of a list": variety("list_control"),
        "words of forums, news or jobs": variety("talk"),
        "headed as another kind of page": is_phrase(title, "other_page")
        or "list_control" in phrase_kinds(title),
        "an error page": any(says_not_found(text) or is_phrase(text, "sign_in") for text in heads)
        or bool(phrase_kinds(title) & {"no_results", "blocked"}),
    }
