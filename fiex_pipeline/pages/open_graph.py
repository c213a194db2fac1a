"""The product that a page's Open Graph tags describe."""

from fiex_pipeline.model.gtin import read_gtin
from fiex_pipeline.model.page import PageText, StatedOffer
from fiex_pipeline.pages.stated_values import (
    above,
    clean_text,
    condition_of,
    currency_of,
    identifier,
    is_in_stock,
    plain_price,
    unambiguous,
)
from fiex_plugins.lexicon import read_lexicon


def read_open_graph(page: PageText) -> list[StatedOffer]:
    tags: dict[str, str] = {}
    for element in page.empty_elements:
        if element.tag == "meta" and (content := element.attributes.get("content", "").strip()):
            name = element.attributes.get("property") or element.attributes.get("name", "")
            tags.setdefault(name.lower(), content)

    def values(field: str) -> list[str]:
        return [tags[name] for name in read_lexicon("schema_org")["open_graph"][field] if name in tags]

    def first(field: str) -> str | None:
        return next(iter(values(field)), None)

    currency = currency_of(first("currency"))
    price = unambiguous(next(filter(None, map(plain_price, values("price"))), None), currency)
    if not price and "product" not in tags.get("og:type", "").lower():
        return []
    stated = StatedOffer(
        name=clean_text(tags.get("og:title", "")),
        url=tags.get("og:url"),
        price=price,
        currency=currency,
        in_stock=is_in_stock(first("availability")),
        image=tags.get("og:image"),
        sku=identifier(first("sku")),
        gtin=next(filter(None, map(read_gtin, values("gtin"))), None),
        mpn=identifier(first("mpn")),
        brand=first("brand"),
        condition=condition_of(first("condition")),
        list_price=above(unambiguous(plain_price(first("list_price")), currency), price),
        source="open graph",
    )
    return [stated]
