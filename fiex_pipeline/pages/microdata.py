"""The schema.org microdata of a part of a page."""

from fiex_pipeline.model.page import PageText, StatedOffer
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.jsonld import is_in_stock


def read_microdata(page: PageText, item: Item) -> StatedOffer | None:
    marked = [element.attributes for element in page.elements[item.first : item.last + 1]]
    stated = {
        found["itemprop"]: value
        for found in reversed(marked)
        if "itemprop" in found and (value := found.get("content") or found.get("href"))
    }
    if not stated:
        return None
    return StatedOffer(
        name="",
        url=stated.get("url"),
        price=stated.get("price") or stated.get("lowPrice"),
        currency=stated.get("priceCurrency"),
        in_stock=is_in_stock(stated.get("availability")),
        image=stated.get("image"),
        sku=stated.get("sku") or stated.get("productID"),
    )
