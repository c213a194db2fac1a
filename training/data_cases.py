"""Made-up lists that teach the data extractor the kinds of key that few of the labelled stores use."""

from collections.abc import Callable, Iterator
from typing import Any

NAMES = (
    "Steel Kettle 1.7 l",
    "Glass Teapot with Infuser",
    "Cast Iron Pan 28 cm",
    "Oak Chopping Board Large",
    "Copper Milk Jug Small",
    "Linen Tea Towel Set",
)
PRICES = (24.99, 18.5, 42.0, 15.95, 12.25, 8.99)
OFFERS = list(zip(NAMES, PRICES, strict=True))

# Amounts that stand beside a price and are not it, each as a multiple of the price.
_RIVALS = {
    **{"oldPrice": 1.3, "listPrice": 1.2, "regular_price": 1.1, "maxPrice": 1.5, "netPrice": 0.8},
    **{"memberPrice": 0.9, "subscriptionPrice": 0.85, "cost_price": 0.6, "pricePerKg": 4, "unitPrice": 2},
    **{"installmentPrice": 0.1, "savingsAmount": 0.2, "shippingPrice": 0.15, "taxAmount": 0.2},
}
_NEVER_THE_PRICE = (
    "installmentPrice",
    "savingsAmount",
    "shippingPrice",
    "taxAmount",
    "priceRating",
    "priceId",
)
_PRICE_KEYS = ("price", "amount", "displayPrice", "priceValue")


def items(shape: Callable[[str, float], dict[str, Any]]) -> list[dict[str, Any]]:
    return [{"id": 700 + at, "url": f"/p/{at}", **shape(*offer)} for at, offer in enumerate(OFFERS)]


def _priced(amounts: dict[str, float]) -> list[dict[str, Any]]:
    return items(
        lambda name, price: {"name": name} | {key: round(price * by, 2) for key, by in amounts.items()}
    )


def _with_sellers(name: str, price: float) -> dict[str, Any]:
    seller = {"sellerName": "Pots Ltd", "offer": {"Price": price, "ListPrice": 50.0, "AvailableQuantity": 5}}
    return {"productName": name, "items": [{"name": name, "sellers": [seller]}]}


def _described(key: str, name: str, price: float) -> dict[str, Any]:
    return {key: name, "description": f"A Fine and Lasting Piece, Catalogue Entry {price}", "price": price}


def _with_computed(key: str, name: str, price: float) -> dict[str, Any]:
    return {"name": name, "price": price, "price_excl": price, key: round(price * 1.2345, 4)}


def _sold_by_weight(name: str, price: float) -> dict[str, Any]:
    least = {NAMES[1]: 0.25, NAMES[2]: 0.5}.get(name, 1.0)
    return {"name": name, "pricing": {"min_amount": least, "unit_price": price}}


def with_offers() -> Iterator[tuple[str, Any]]:
    """Responses that hold `OFFERS`, each with a note."""
    for at, (rival, factor) in enumerate(_RIVALS.items()):
        key = _PRICE_KEYS[at % len(_PRICE_KEYS)]
        yield f"{key} beside {rival}", {"results": _priced({rival: factor, key: 1})}
    for key in ("unitPrice", "minPrice", "regularPrice", "salePrice", "cost"):
        yield f"{key} alone", _priced({key: 1})
    yield "a range", _priced({"maxPrice": 1.5, "minPrice": 1})
    yield "with tax", _priced({"priceExclVat": 0.8, "priceInclVat": 1})
    for key in ("PRICE_VAT", "grossPrice", "priceWithTax"):
        yield f"{key} beside a bare price", _priced({"price": 0.83, key: 1})
    for key in ("product_name", "itemTitle", "ProductName", "title", "name"):
        yield f"{key} beside a description", items(lambda name, price, key=key: _described(key, name, price))
    for key in ("price_incl", "grossPrice", "priceValue"):
        yield f"a computed {key}", items(lambda name, price, key=key: _with_computed(key, name, price))
    yield "rounded", items(lambda name, price: {"name": name, "price": int(price), "priceText": f"${price}"})
    yield (
        "a saving",
        items(
            lambda name, price: {
                "name": name,
                "price": price,
                "oldPrice": 1.25 * price,
                "discountPrice": price / 4,
            }
        ),
    )
    yield (
        "quantities",
        items(
            lambda name, price: {
                "name": name,
                "pricing": {"min_amount": 1, "pack": len(name), "unit_price": price},
            }
        ),
    )
    yield (
        "short keys",
        {"r": [{"n": name, "p": f"${price:.2f}", "u": f"/p/{price}"} for name, price in OFFERS]},
    )
    yield (
        "a label",
        items(lambda name, price: {"brand": {"name": f"{name[:5]} and Sons"}, "label": name, "price": price}),
    )
    yield "a description", items(lambda name, price: {"description": name, "price": price})
    bare = [{"name": name, "price": price} for name, price in OFFERS]
    yield "names and prices alone", bare
    yield "products with names and prices alone", {"products": bare}
    yield "products with no ids", {"products": [one | {"url": f"/{one['price']}"} for one in bare]}
    yield "signs under other keys", [{"title": name, "tag": f"{price:.2f} €"} for name, price in OFFERS]
    yield "sellers within variants", items(_with_sellers)
    yield "least weights", items(_sold_by_weight)
    yield "sibling arrays", {"kitchen": _priced({"price": 1})[:3], "dining": _priced({"price": 1})[3:]}
    others = [one | {"name": f"Garden Hose Reel {at} m"} for at, one in enumerate(_priced({"price": 2}) * 2)]
    for key in ("recommendations", "bestsellers", "cart"):
        yield f"beside {key}", {key: others, "products": _priced({"price": 1})}
    yield "beside an event", {"tracking": {"items": others[:1]}, "products": _priced({"price": 1})}


def without_offers() -> Iterator[tuple[str, Any]]:
    for key in ("recommendations", "relatedProducts", "cart", "orders", "wishlist"):
        yield key, {key: {"items": _priced({"price": 1})}}
        yield f"two of {key}", {key: _priced({"price": 1})[:2]}
    for key in _NEVER_THE_PRICE:
        yield f"only {key}", {"products": _priced({key: 0.5})}
    yield (
        "couriers",
        {"shippingMethods": [{"name": f"Courier in {at} days", "price": 9.5 - at} for at in range(5)]},
    )
    yield "filters", {"filters": [{"name": f"Up to {at}0 euros", "maxPrice": at * 10} for at in range(1, 15)]}
    yield "a total", {"basket": {"name": "Your basket", "total_price": 2499, "item_count": 2}}
    yield "a balance", {"account": {"name": "Ann Example", "amount": 12.5}}


def in_minor_units() -> Iterator[tuple[str, Any, int]]:
    """Responses whose prices are whole numbers, each with a note and the right exponent."""

    def listed(exponent: int, beside: dict[str, Any], times: int = 1) -> list[dict[str, Any]]:
        factor = times * 10**exponent
        return items(lambda name, price: {"name": name, "price": {"amount": round(price * factor), **beside}})

    for exponent in (0, 2, 3, 4, 6):
        yield f"an exponent of {exponent}", listed(exponent, {"fractionDigits": exponent}), exponent
        yield f"a divisor of 10^{exponent}", listed(exponent, {"divisor": 10**exponent}, 100), exponent
    for currency, times in (("VND", 20_000), ("IDR", 10_000), ("PHP", 50), ("THB", 30)):
        yield f"{currency} as written", listed(0, {"currency": currency}, times), 0
        yield f"{currency} in hundred-thousandths", listed(5, {"currency": currency}, times), 5
    yield "a point", items(lambda name, price: {"name": name, "price": float(round(price) * 50)}), 0
    yield "two decimals", listed(2, {"decimals": 2, "currency": "USD"}), 2
