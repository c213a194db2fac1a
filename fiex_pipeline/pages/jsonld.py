"""The schema.org products in a page's JSON-LD."""

import html
import json
from collections.abc import Iterable, Iterator
from typing import Any

from fiex_pipeline.model.page import Script, StatedOffer

_IN_STOCK = ("instock", "limitedavailability", "onlineonly")
_OUT_OF_STOCK = ("outofstock", "soldout", "discontinued")


def read_products(scripts: Iterable[Script]) -> list[StatedOffer]:
    products = []
    for script in scripts:
        if "ld+json" not in script.attributes.get("type", "").lower():
            continue
        try:
            document = json.loads(script.text, strict=False, parse_float=str, parse_int=str)
        except (ValueError, RecursionError):
            continue  # it only confirms what the page shows, so a broken one loses nothing
        products += [_product(item) for item in _objects(document) if _is_product(item)]
    return products


def is_in_stock(availability: str | None) -> bool | None:
    """Read a schema.org availability.

    >>> is_in_stock("https://schema.org/SoldOut")
    False
    """
    name = (availability or "").lower()
    return True if name.endswith(_IN_STOCK) else False if name.endswith(_OUT_OF_STOCK) else None


def _objects(document: object) -> Iterator[dict[str, Any]]:
    pending = [document]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            yield value
            pending += reversed(value.values())
        elif isinstance(value, list):
            pending += reversed(value)


def _is_product(item: dict[str, Any]) -> bool:
    return "Product" in str(item.get("@type")) and _text(item.get("name")) is not None


def _product(item: dict[str, Any]) -> StatedOffer:
    offer = next(_objects(item.get("offers")), {})
    return StatedOffer(
        name=" ".join(html.unescape(_text(item["name"]) or "").split()),
        url=_text(item.get("url")) or _text(offer.get("url")),
        price=_text(offer.get("price")) or _text(offer.get("lowPrice")),
        currency=_text(offer.get("priceCurrency")),
        in_stock=is_in_stock(_text(offer.get("availability"))),
        image=_text(item.get("image")),
        sku=_text(item.get("sku")) or _text(item.get("productID")),
    )


def _text(value: object) -> str | None:
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict):
        value = value.get("url")
    # JSON can spell half a surrogate pair, which no encoder takes.
    return value.encode(errors="replace").decode() if isinstance(value, str) and value else None
