"""The offers in a graph of schema.org things."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal

from fiex_pipeline.model.gtin import read_gtin
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.pages.price_specifications import read_offer_prices
from fiex_pipeline.pages.stated_values import (
    category_of,
    clean_text,
    condition_of,
    count_of,
    identifier,
    is_in_force,
    is_in_stock,
    plain_charge,
    rating_of,
    term,
)
from fiex_pipeline.pages.things import Graph, Relation, Thing, id_of, terms, types_of

MAX_OFFERS = 20_000  # references can multiply a few things into very many offers

_GTINS = ("gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn", "ean", "upc", "hasgs1digitallink")
_OFFERS = ("offers", "offer", "offerdetails")
_OPTIONS = ("color", "size", "material", "pattern", "suggestedage", "suggestedgender")


def read_things(
    roots: Sequence[Thing], source: Literal["json-ld", "microdata"], saved_on: date | None = None
) -> list[StatedOffer]:
    """One result for each offer of each product or variant, and one for a product with no offer."""
    graph = _OfferGraph(roots, saved_on)
    found: dict[StatedOffer, None] = {}
    for count, stated in enumerate(graph.offers(StatedOffer("", source=source))):
        if count >= MAX_OFFERS:
            break
        found[stated] = None
    return list(found)


class _OfferGraph(Graph):
    def __init__(self, roots: Sequence[Thing], saved_on: date | None) -> None:
        super().__init__(roots)
        self._saved_on = saved_on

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
                label = self._options(product, group)
                stated = stated._replace(
                    group=stated.name or None, variant=label, sku=None, gtin=None, mpn=None
                )
            stated = self._described(product, stated)
            offers = list(filter(self._is_in_force, offers)) or offers
            priced = (self._priced(offer, stated, len(offers) > 1) for offer in offers or [product])
            yield from sorted(priced, key=lambda one: one.condition not in (None, "new"))
        # An offer may name its product itself, or leave that to the page.
        for thing, relation in self.placed:
            if "offer" in types_of(thing) and id(thing) not in owned and "itemoffered" not in thing:
                stated = self._priced(thing, self._described(thing, blank._replace(relation=relation)), False)
                if stated.price:
                    yield stated

    def _is_in_force(self, offer: Thing) -> bool:
        return is_in_force(self.text(offer, "validfrom"), self.text(offer, "validthrough"), self._saved_on)

    def _is_product(self, thing: Thing) -> bool:
        types = types_of(thing)
        if not types.isdisjoint(terms("product_types")):
            return not thing.keys() <= {"@id", "@type"}
        if "name" not in thing or "aggregateoffer" in types or not types.isdisjoint(terms("seller_types")):
            return False
        return any(read_offer_prices(self, offer, self._saved_on).price for offer in self._own_offers(thing))

    def _own_offers(self, product: Thing) -> list[Thing]:
        """An aggregate gives way to the offers that it sums up, which take its currency and stock."""
        found = []
        for offer in self.things(product, *_OFFERS):
            parts = [part for part in self.things(offer, "offers") if "price" in part]
            for part in parts:
                for key in ("pricecurrency", "availability", "itemcondition", "shippingdetails"):
                    part.setdefault(key, offer.get(key, []))
            found += parts or [offer]
        return found

    def _described(self, thing: Thing, known: StatedOffer) -> StatedOffer:
        name, brand = self.text(thing, "name"), self.text(thing, "brand", "manufacturer", inner=["name"])
        address = id_of(thing)
        return self._rated(thing, self._identified(thing, known))._replace(
            category=self._category(thing) or known.category,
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

    def _options(self, variant: Thing, group: Thing) -> str | None:
        """The values that tell a variant from the others of its group, as in "Blue / XL"."""
        varying = [term(key) for key in group.get("variesby", ()) if isinstance(key, str)]
        values = [self.text(variant, key, inner=["name", "value"]) for key in varying or _OPTIONS]
        for extra in self.things(variant, "additionalproperty"):
            name = term(self.text(extra, "name"))
            if name in (varying or _OPTIONS):
                values.append(self.text(extra, "value"))
        return " / ".join(dict.fromkeys(clean_text(value) for value in values if value)) or None

    def _category(self, thing: Thing) -> tuple[str, ...] | None:
        return category_of(self.text(thing, "category", inner=["name"]))

    def _rated(self, thing: Thing, known: StatedOffer) -> StatedOffer:
        for summary in self.things(thing, "aggregaterating"):
            reviews = count_of(self.text(summary, "reviewcount")) or count_of(
                self.text(summary, "ratingcount")
            )
            rating = rating_of(self.text(summary, "ratingvalue"), self.text(summary, "bestrating"))
            if rating or reviews:
                return known._replace(rating=rating, reviews=reviews)
        return known

    def _shipping(self, offer: Thing, currency: str | None) -> str | None:
        """The rate of the first way of delivery. One in another currency than the price's is of no use."""
        for details in self.things(offer, "shippingdetails"):
            for rate in self.things(details, "shippingrate"):
                if not currency or (self.text(rate, "currency") or currency).upper() == currency:
                    return plain_charge(self.text(rate, "value", "price"))
        for part in self.things(offer, "pricespecification"):
            if "deliverychargespecification" in types_of(part) and "eligibletransactionvolume" not in part:
                return plain_charge(self.text(part, "price"))
        return None

    def _priced(self, offer: Thing, product: StatedOffer, is_one_of_several: bool) -> StatedOffer:
        prices = read_offer_prices(self, offer, self._saved_on)
        label = self.text(offer, "name") if is_one_of_several else None
        seller = self.text(offer, "seller", "offeredby", inner=["name"])
        # Several offers of one product are its variants, each with codes and an address of its own.
        own, url = self._identified(offer, product), self.text(offer, "url")
        return own._replace(
            **prices._asdict(),
            url=(url or product.url) if is_one_of_several else (product.url or url),
            sku=own.sku if is_one_of_several else product.sku or own.sku,
            in_stock=is_in_stock(self.text(offer, "availability")),
            variant=product.variant or (clean_text(label) if label else None),
            category=product.category or self._category(offer),
            seller=clean_text(seller) if seller and not seller.startswith(("http", "#")) else None,
            shipping=self._shipping(offer, prices.currency),
        )
