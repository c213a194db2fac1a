"""Chooses one of a product's stated variants, and makes the card of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.sources import urls

_SHORTEST_ID = 3  # a shorter value in an address is as likely a page's number
_NOT_OPTIONS = ("page", "quantity", "qty", "ref", "utm_source", "utm_medium", "utm_content", "utm_term")
_STATED_CERTAINTY = 0.95  # of a price that only the page's data gives


def named_by_address(
    variants: Sequence[StatedOffer], address: str | None, names: Mapping[str, str] = {}
) -> StatedOffer | None:
    """The variant whose id, own address or options the address has. `names` are those of options' codes.

    >>> sizes = [StatedOffer("Mug", variant=size, variant_id=f"70{n}") for n, size in enumerate(["S", "L"])]
    >>> [named_by_address(sizes, f"/mug?{query}").variant for query in ("variant=701", "size=s")]
    ['L', 'S']
    """
    page = urls.parse(address)
    pairs = [*urls.parameters(address), *urls.parameters(f"?{page.fragment}")]
    ids = {*ids_in_query(address), page.fragment, *page.path.split("/")[-1:]} - {""}
    values = {name_key(names.get(value, value)) for name, value in pairs if name not in _NOT_OPTIONS}

    def has_its_address(one: StatedOffer) -> bool:
        own = urls.parse(one.url)
        has_its_query = bool(own.query) and set(urls.parameters(one.url)) <= set(pairs)
        has_its_fragment = bool(own.fragment) and own.fragment == page.fragment
        return (has_its_query or has_its_fragment) and own.path == page.path

    def has_its_options(one: StatedOffer) -> bool:
        return bool(one.variant) and {name_key(part) for part in (one.variant or "").split(" / ")} <= values

    return (
        only_one(
            one for one in variants if not ids.isdisjoint((one.variant_id, one.sku, *ids_in_query(one.url)))
        )
        or only_one(filter(has_its_address, variants))
        or only_one(filter(has_its_options, variants))
    )


def ids_in_query(address: str | None) -> list[str]:
    values = (value for _, value in urls.parameters(address))
    return [value for value in values if len(value) >= _SHORTEST_ID and any(map(str.isdigit, value))]


def only_one(variants: Iterable[StatedOffer]) -> StatedOffer | None:
    found = list(variants)
    return found[0] if len(found) == 1 else None


def as_variant_of(product: StatedOffer, variant: StatedOffer) -> StatedOffer:
    """The variant's own codes, prices and stock, with what holds for the whole product."""
    return product._replace(
        variant=variant.variant,
        variant_id=variant.variant_id,
        sku=variant.sku,
        gtin=variant.gtin,
        mpn=variant.mpn,
        price=variant.price,
        list_price=variant.list_price,
        max_price=None,
        in_stock=variant.in_stock,
        url=variant.url or product.url,
        image=variant.image or product.image,
        condition=variant.condition or product.condition,
    )


def priced_as(card: Card, variant: StatedOffer) -> Card:
    """The card at a variant's price. The amounts that it shows are another variant's, so they go."""
    own = card.prices or Prices()
    sign = own.sign or next((amount.sign for amount in card.amounts if amount.sign), None)
    prices = Prices(
        Decimal(variant.price) if variant.price else None,
        Decimal(variant.list_price) if variant.list_price else None,
        sign=sign,
        currency=own.currency,
        certainty=min(own.certainty, _STATED_CERTAINTY) if own.price else _STATED_CERTAINTY,
    )
    return replace(card, prices=prices, amounts=[], selected={}, marked_sold_out=False)
