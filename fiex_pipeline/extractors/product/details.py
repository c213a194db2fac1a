"""The codes, category, rating, seller and shipping of a page's own product."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from fiex_pipeline.extractors.details.breadcrumbs import category_of
from fiex_pipeline.extractors.details.cards import id_in_markup
from fiex_pipeline.extractors.details.codes import labelled_codes
from fiex_pipeline.extractors.details.lines import hints_around
from fiex_pipeline.extractors.details.ratings import (
    Rating,
    first_of,
    rating_in,
    ratings_in_attributes,
    ratings_in_lines,
)
from fiex_pipeline.extractors.details.selling import seller_in, shipping_in, ships_all_for_free
from fiex_pipeline.extractors.fields import Field
from fiex_pipeline.extractors.landmarks import part_hints, title_parts
from fiex_pipeline.extractors.product.buy_box import BuyBox
from fiex_pipeline.extractors.product.names import LIKE_NAME, likeness
from fiex_pipeline.extractors.wording import words_of
from fiex_pipeline.model.card import Line
from fiex_pipeline.model.gtin import read_gtin
from fiex_pipeline.model.page import CHROME, Element, StatedOffer
from fiex_pipeline.pages.attributes import product_id_of
from fiex_pipeline.pages.jsonld import things_of_type
from fiex_pipeline.sources import urls

_BEFORE_THE_TITLE = 12  # text nodes
_BY_THE_TITLE = 20
_TOGETHER = 4  # text nodes between a rating and its count
_FURTHEST = 3_000  # text nodes after the title
_RATING_KEYS = (("ratingvalue", ""), ("bestrating", "5"), ("reviewcount", ""))
_ORDER_FIELDS = ("product_id", "productid", "product", "id_product", "add-to-cart", "sku")
_ID_IN_A_PATH = re.compile(r"(?:^|[-_/.])([a-zA-Z]{0,3}\d{5,}|[A-Z](?=[A-Z]*\d)[A-Z\d]{7,})(?=$|[-_/.])")


def with_printed_codes(box: BuyBox, stated: StatedOffer) -> StatedOffer:
    """What the page prints fills in what its metadata lacks."""
    lines = _own_lines(box)
    found: dict[str, list[str]] = {}
    for index, kind, code in labelled_codes(lines):
        # A bare "Code" or "Model" far from the buy box may be anything's.
        if (kind not in ("code", "model") or _is_near(box, lines[index])) and not _is_related(
            box, lines[index].element
        ):
            found.setdefault(kind, []).append(code)
    marked = (line.text for line in box.lines if "sku" in hints_around(box.page, line.element, 1))
    ids = (
        _stated_id(box, stated.sku),
        *found.get("sku", ()),
        *(text for text in marked if " " not in text and any(map(str.isdigit, text))),
        *found.get("code", ()),
        *_ids_in_markup(box),
        *_ID_IN_A_PATH.findall(urls.parse(box.page.url).path)[-1:],
        *found.get("model", ()),
    )
    return stated._replace(
        sku=next(filter(None, ids), None),
        gtin=stated.gtin or next(filter(None, map(read_gtin, found.get("gtin", ()))), None),
        mpn=stated.mpn or next(iter(found.get("mpn", ())), None),
    )


def with_own_details(box: BuyBox, stated: StatedOffer) -> StatedOffer:
    """The metadata's rating is the more exact. The shipping that is shown is the one for this buyer."""
    lines = box.lines if box.title.element >= 0 or box.price.amount else []
    rating = first_of([Rating(one.rating, one.reviews) for one in (stated, *box.reading.all_stated)])
    rating = rating if any(rating) else _rating_stated_apart(box)
    rating = rating if all(rating) else first_of([rating, _shown_rating(box)])
    shipping = shipping_in(
        lines, lambda index: box.amounts_between(lines[index].first_text, lines[index].end)
    )
    if shipping is None and not stated.shipping and ships_all_for_free(box.lines_between(0, box.end)):
        shipping = Decimal(0)
    seller = (
        stated.seller
        if stated.seller and not stated.seller.isdigit() and not _is_the_store(box, stated.seller)
        else None
    )
    return stated._replace(
        category=category_of(box.page, box.title.text) or stated.category,
        brand=stated.brand or next((one.brand for one in box.reading.all_stated if one.brand), None),
        rating=rating.score,
        reviews=rating.reviews,
        seller=seller_in(box.page, lines) or seller,
        shipping=stated.shipping if shipping is None else str(shipping),
    )


def _stated_id(box: BuyBox, sku: str | None) -> str | None:
    """Stores also put a label, a price or a piece of the address in the place of the SKU."""
    if not sku or "|" in sku or ("/" in sku and (box.page.url or "").endswith("/" + sku.rpartition("/")[2])):
        return None
    return next(
        (code for _, kind, code in labelled_codes([Line(sku, sku, 0)]) if kind == "sku" and " " in sku), sku
    )


def _own_lines(box: BuyBox) -> list[Field]:
    start = max(0, min(box.start, box.title.start - _BEFORE_THE_TITLE))
    unseen = CHROME & ~box.page.elements[max(box.title.element, 0)].flags
    return [line for line in box.lines_between(start, start + _FURTHEST) if not line.flags & unseen]


def _is_near(box: BuyBox, line: Field) -> bool:
    return line.first_text < 2 * box.end - box.start


def _is_related(box: BuyBox, index: int) -> bool:
    above = (
        one
        for _, one in islice(box.layout.ancestors(index), 10)
        if not one.start <= box.title.start < one.end
    )
    return any("related" in part_hints(one) for one in above)


def _ids_in_markup(box: BuyBox) -> Iterator[str | None]:
    """From an element around the title or the price, or from the page's one order form."""
    for index in (box.price.element, box.title.element):
        yield from (product_id_of(one) or id_in_markup(one) for _, one in box.layout.ancestors(index))
    inputs = (
        one.attributes
        for one in box.page.empty_elements
        if one.tag == "input" and not box.layout.in_teaser[one.start]
    )
    values = {found.get("value") for found in inputs if found.get("name", "").lower() in _ORDER_FIELDS}
    yield values.pop() if len(values) == 1 else None


def _rating_stated_apart(box: BuyBox) -> Rating:
    """A review service may add a rating that names the product, outside the product's own metadata."""
    for thing in things_of_type(box.page.scripts, "AggregateRating"):
        names = (
            name
            for item in thing.get("itemreviewed", ())
            if isinstance(item, dict)
            for name in item.get("name", ())
        )
        if any(likeness(str(name), box.title.text) > LIKE_NAME for name in names):
            score, best, count = ([*thing.get(key, ()), default][0] for key, default in _RATING_KEYS)
            return rating_in(f"{score} out of {best}, {count} reviews")
    return Rating()


def _shown_rating(box: BuyBox) -> Rating:
    """The one by the title, or else one that has its count beside it, which one review's stars have not."""
    lines, title = _own_lines(box), box.title
    lines = [line for line in lines if not title.start <= line.first_text < title.end]
    found = [
        (lines[index].first_text, lines[index].element, one)
        for index, one in ratings_in_lines(box.page, lines)
    ]
    marked: list[Element] = [one for _, one in box.elements] + [
        one for one in box.page.empty_elements if box.holds(one.start)
    ]
    found += [
        (element.start, element.parent, one) for element, one in ratings_in_attributes(box.page, marked)
    ]
    own = [
        (place, one)
        for place, element, one in sorted(found, key=lambda each: each[0])
        if not _is_related(box, element) and "seller" not in hints_around(box.page, element, 6)
    ]
    by_the_title = first_of(one for place, one in own if -_TOGETHER <= place - title.start <= _BY_THE_TITLE)
    together = (
        first_of(one for at, one in own[index : index + _TOGETHER] if at - place <= _TOGETHER)
        for index, (place, _) in enumerate(own)
        if not box.layout.in_item[place]
    )
    paired = (one for one in together if all(one) and by_the_title.reviews in (None, one.reviews))
    return first_of([by_the_title, *islice(paired, 1)])


def _is_the_store(box: BuyBox, seller: str) -> bool:
    """Shop software names the store itself as the seller, which says nothing."""
    page, name = box.page, "".join(words_of(seller))
    parts = title_parts(page.title)
    known = (page.meta("og:site_name") or "", *parts[1:][-1:], urls.parse(page.url).site.partition(".")[0])
    return any(own and (own in name or name in own) for own in ("".join(words_of(text)) for text in known))
