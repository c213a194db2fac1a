"""The offers in a graph of schema.org things, whether it came from JSON-LD or from microdata."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, Literal

from fiex_pipeline.model.gtin import read_gtin
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.pages.stated_values import (
    clean_text,
    condition_of,
    currency_of,
    identifier,
    is_in_stock,
    plain_price,
    term,
    unambiguous,
)
from fiex_plugins.lexicon import read_lexicon

# Its keys are lower-case terms or start with "@". Each has a list of texts and other things.
Thing = dict[str, list[Any]]
Relation = Literal["subject", "listed", "related"]

MAX_OFFERS = 20_000  # references can multiply a few things into very many offers

_GTINS = ("gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn", "ean", "upc")
_OFFERS = ("offers", "offer", "offerdetails")


def read_things(roots: Sequence[Thing], source: Literal["json-ld", "microdata"]) -> list[StatedOffer]:
    """One result for each offer of each product or variant, and one for a product with no offer."""
    graph = _Graph(roots)
    found: dict[StatedOffer, None] = {}
    for count, stated in enumerate(graph.offers(StatedOffer("", source=source))):
        if count >= MAX_OFFERS:
            break
        found[stated] = None
    return list(found)


@cache
def _terms(section: str) -> frozenset[str]:
    return frozenset(read_lexicon("schema_org")[section])


def _types(thing: Thing) -> set[str]:
    return {term(name) for name in thing.get("@type", ()) if isinstance(name, str)}


class _Graph:
    def __init__(self, roots: Sequence[Thing]) -> None:
        self.placed = list(_walk(roots))
        self.by_id: dict[str, Thing] = {}
        for thing, _ in self.placed:
            if len(thing) > 1 and (name := _id(thing)):
                known = self.by_id.setdefault(name, thing)
                if known is not thing and _complement(known, thing):
                    known.update({key: values for key, values in thing.items() if key not in known})
                    thing.clear()
                    thing["@id"] = [name]

    def offers(self, blank: StatedOffer) -> Iterator[StatedOffer]:
        relations: dict[int, Relation] = {}
        sold_by: dict[int, list[Thing]] = {}
        for thing, relation in self.placed:
            if relation != "subject":
                relations.setdefault(id(self.resolved(thing)), relation)
            for product in self.things(thing, "itemoffered"):
                sold_by.setdefault(id(product), []).append(thing)
        products = [thing for thing, _ in self.placed if id(thing) in sold_by or self._is_product(thing)]
        groups = {id(variant): group for group in products for variant in self.things(group, "hasvariant")}
        groups |= {id(one): group for one in products for group in self.things(one, "isvariantof")}
        with_variants = {id(group) for group in groups.values()}
        owned = {id(offer) for product in products for offer in self._own_offers(product)}
        for product in products:
            offers = sold_by.get(id(product)) or self._own_offers(product)
            if id(product) in with_variants and not offers:
                continue
            stated = blank._replace(relation=relations.get(id(product), "subject"))
            if group := groups.get(id(product)):
                stated = self._described(group, stated)
                stated = stated._replace(group=stated.name or None, sku=None, gtin=None, mpn=None)
            stated = self._described(product, stated)
            for offer in offers or [product]:
                yield self._priced(offer, stated, len(offers) > 1)
        for (
            thing,
            relation,
        ) in self.placed:  # an offer that names its product itself, or leaves it to the page
            if "offer" in _types(thing) and id(thing) not in owned and "itemoffered" not in thing:
                stated = self._priced(thing, self._described(thing, blank._replace(relation=relation)), False)
                if stated.price:
                    yield stated

    def resolved(self, thing: Thing) -> Thing:
        is_reference = "@id" in thing and thing.keys() <= {"@id", "@type"}
        return self.by_id.get(_id(thing), thing) if is_reference else thing

    def things(self, thing: Thing, *keys: str) -> list[Thing]:
        values = (value for key in keys for value in thing.get(key, ()))
        found = (
            self.by_id.get(value) if isinstance(value, str) else self.resolved(value) for value in values
        )
        return [one for one in found if one]

    def text(self, thing: Thing, *keys: str, inner: Sequence[str] = ("name", "@id")) -> str | None:
        """The first of these properties that has a text, or a thing with one of the `inner` properties."""
        for key in keys:
            for value in thing.get(key, ()):
                if isinstance(value, dict):
                    value = self.text(self.resolved(value), "@value", *inner, inner=()) if inner else None
                if value and (text := str(value).strip()):
                    return text.encode(errors="replace").decode()
        return None

    def _is_product(self, thing: Thing) -> bool:
        types = _types(thing)
        if not types.isdisjoint(_terms("product_types")):
            return not thing.keys() <= {"@id", "@type"}
        if "name" not in thing or "aggregateoffer" in types or not types.isdisjoint(_terms("seller_types")):
            return False
        return any(self._priced(offer, StatedOffer(""), False).price for offer in self._own_offers(thing))

    def _own_offers(self, product: Thing) -> list[Thing]:
        """An aggregate gives way to the offers that it sums up, which take its currency and stock."""
        found = []
        for offer in self.things(product, *_OFFERS):
            parts = [part for part in self.things(offer, "offers") if "price" in part]
            for part in parts:
                for key in ("pricecurrency", "availability", "itemcondition"):
                    part.setdefault(key, offer.get(key, []))
            found += parts or [offer]
        return found

    def _described(self, thing: Thing, known: StatedOffer) -> StatedOffer:
        name, brand = self.text(thing, "name"), self.text(thing, "brand", "manufacturer", inner=["name"])
        address = _id(thing)
        return self._identified(thing, known)._replace(
            name=clean_text(name) if name else known.name,
            url=self.text(thing, "url") or known.url or (address if address.startswith("http") else None),
            image=self.text(thing, "image", inner=["url", "contenturl"]) or known.image,
            brand=clean_text(brand) if brand else known.brand,
            element=int(thing["@element"][0]) if "@element" in thing else -1,
        )

    def _identified(self, thing: Thing, known: StatedOffer) -> StatedOffer:
        codes = [self.text(thing, key) for key in _GTINS if key in thing]
        scheme, _, number = (self.text(thing, "productid") or "").rpartition(":")
        if scheme.lower() in _GTINS:  # "isbn:9780306406157"
            codes.append(number)
        return known._replace(
            sku=identifier(self.text(thing, "sku")) or known.sku or identifier(number),
            gtin=next(filter(None, map(read_gtin, codes)), known.gtin),
            mpn=identifier(self.text(thing, "mpn")) or known.mpn,
            condition=condition_of(self.text(thing, "itemcondition", "condition")) or known.condition,
        )

    def _priced(self, offer: Thing, product: StatedOffer, is_one_of_several: bool) -> StatedOffer:
        price = plain_price(self.text(offer, "price")) or plain_price(self.text(offer, "lowprice"))
        highest = plain_price(self.text(offer, "highprice"))
        currency, former = self.text(offer, "pricecurrency", "currency"), None
        by_measure = None
        for part in self.things(offer, "pricespecification"):
            amount = plain_price(self.text(part, "price", "minprice"))
            currency = currency or self.text(part, "pricecurrency")
            if term(self.text(part, "pricetype")) in _terms("list_price_types"):
                former = former or amount
            elif "referencequantity" in part and not self._is_restricted(part):
                by_measure = by_measure or (amount if self._is_for_one(part) else None)
            elif not self._is_restricted(part):
                price, highest = price or amount, highest or plain_price(self.text(part, "maxprice"))
        price = None if self._is_restricted(offer) else price or by_measure or former
        price, former, highest = (unambiguous(one, currency_of(currency)) for one in (price, former, highest))
        label = self.text(offer, "name") if is_one_of_several else None
        # Several offers of one product are its variants, each with codes and an address of its own.
        own, url = self._identified(offer, product), self.text(offer, "url")
        return own._replace(
            url=(url or product.url) if is_one_of_several else (product.url or url),
            sku=own.sku if is_one_of_several else product.sku or own.sku,
            price=price,
            list_price=above(former, price),
            max_price=above(highest, price),
            currency=currency_of(currency),
            in_stock=is_in_stock(self.text(offer, "availability")),
            variant=clean_text(label) if label else None,
        )

    def _is_restricted(self, part: Thing) -> bool:
        least = (plain_price(self.text(one, "minvalue")) for one in self.things(part, "eligiblequantity"))
        return (
            not _terms("restrictions").isdisjoint(part)
            or term(self.text(part, "pricecomponenttype")) in ("installment", "downpayment")
            or not _types(part).isdisjoint(("deliverychargespecification", "paymentchargespecification"))
            or any(above(quantity, "1") for quantity in least)
        )

    def _is_for_one(self, part: Thing) -> bool:
        """Whether a price is by the piece, and not by the kilo or litre. The codes are UN/CEFACT's."""
        units = (self.text(one, "unitcode", "unittext") for one in self.things(part, "referencequantity"))
        return all(unit in (None, "C62", "H87", "EA") for unit in units)


def above(amount: str | None, price: str | None) -> str | None:
    return amount if amount and price and Decimal(amount) > Decimal(price) else None


def _id(thing: Thing) -> str:
    return next((name for name in thing.get("@id", ()) if isinstance(name, str)), "")


def _complement(known: Thing, other: Thing) -> bool:
    """Whether two things with one `@id` are one. Some stores give all of a page's products the same."""
    return all(
        known[key] == other[key] for key in ("@type", "name", "sku", "price") if key in known and key in other
    )


def _walk(roots: Sequence[Thing]) -> Iterator[tuple[Thing, Relation]]:
    pending: list[tuple[Thing, Relation]] = [(root, "subject") for root in reversed(roots)]
    seen = set()
    while pending:
        thing, relation = pending.pop()
        if id(thing) in seen:  # in microdata, one thing can be the value of several properties
            continue
        seen.add(id(thing))
        yield thing, relation
        for key, values in reversed(thing.items()):
            below = relation
            if key in _terms("related"):
                below = "related"
            elif key == "itemlistelement" and relation == "subject":
                below = "listed"
            pending += [(value, below) for value in reversed(values) if isinstance(value, dict)]
