"""The prices of one schema.org offer, from its own properties and its price specifications."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from fiex_pipeline.pages.stated_values import above, currency_of, is_in_force, plain_price, term, unambiguous
from fiex_pipeline.pages.things import Graph, Thing, terms, types_of

_BASE_QUANTITIES = (1, 10, 100, 1000)


class OfferPrices(NamedTuple):
    """Named as the fields of `StatedOffer` are."""

    price: str | None
    list_price: str | None
    max_price: str | None
    currency: str | None


class _Specification(NamedTuple):
    amount: str
    kind: str  # "sale", "list" or "usual"
    is_net: bool
    is_in_force: bool
    is_by_measure: bool
    has_begun: bool  # It names its first day, as a price that replaces another does.


def read_offer_prices(graph: Graph, offer: Thing, day: date | None) -> OfferPrices:
    """The price is what anyone pays for one on that day, with tax where the offer gives both."""
    parts = [part for part in graph.things(offer, "pricespecification") if not _is_restricted(graph, part)]
    currencies = (graph.text(thing, "pricecurrency", "currency") for thing in (offer, *parts))
    currency = currency_of(next(filter(None, currencies), None))
    parts = [part for part in parts if currency_of(graph.text(part, "pricecurrency")) in (None, currency)]
    specified = [one for part in parts if (one := _specification(graph, part, day))]
    own = plain_price(graph.text(offer, "price")) or plain_price(graph.text(offer, "lowprice"))
    price, former = (None, None) if _is_restricted(graph, offer) else _payable(own, specified)
    limits = [graph.text(offer, "highprice"), *(graph.text(part, "maxprice") for part in parts)]
    highest = next(filter(None, map(plain_price, limits)), None)
    price, former, highest = (unambiguous(one, currency) for one in (price, former, highest))
    return OfferPrices(price, above(former, price), above(highest, price), currency)


def _payable(own: str | None, specified: list[_Specification]) -> tuple[str | None, str | None]:
    """The price, and the one that it replaces."""
    if any(not one.is_net and one.kind != "list" for one in specified):
        if own and any(one.is_net and Decimal(one.amount) == Decimal(own) for one in specified):
            own = None
        specified = [one for one in specified if not one.is_net]
    # Stores let the dates of a usual price run out, so those only rank it. A sale outside its dates is over.
    ranked = sorted(specified, key=lambda one: (not one.is_in_force, one.is_by_measure, not one.has_begun))
    plain = next((one.amount for one in ranked if one.kind == "usual"), None)
    listed = next((one.amount for one in ranked if one.kind == "list"), None)
    sale = next((one.amount for one in ranked if one.kind == "sale" and one.is_in_force), None)
    usual = own or plain or listed
    if sale and not above(sale, usual):
        return sale, listed or above(usual, sale) or plain
    return usual, listed


def _specification(graph: Graph, part: Thing, day: date | None) -> _Specification | None:
    amount = plain_price(graph.text(part, "price", "minprice"))
    kind, quantities = term(graph.text(part, "pricetype")), graph.things(part, "referencequantity")
    if not amount or kind in terms("trade_price_types"):
        return None
    if not all(_is_whole_pack(graph, one) for one in quantities):
        return None
    return _Specification(
        amount,
        "list" if kind in terms("list_price_types") else "sale" if kind == "saleprice" else "usual",
        any(
            term(flag) in ("false", "0")
            for flag in part.get("valueaddedtaxincluded", ())
            if type(flag) is str
        ),
        is_in_force(graph.text(part, "validfrom"), graph.text(part, "validthrough"), day),
        any(_unit(graph, one) for one in (part, *quantities)),
        "validfrom" in part,
    )


def _is_whole_pack(graph: Graph, quantity: Thing) -> bool:
    """Whether a reference quantity is what is sold, and not the kilo or litre that prices are compared by."""
    if "valuereference" in quantity or not _unit(graph, quantity):
        return True
    return Decimal(plain_price(graph.text(quantity, "value")) or 1) not in _BASE_QUANTITIES


def _unit(graph: Graph, quantity: Thing) -> str | None:
    """None for a piece."""
    unit = (graph.text(quantity, "unitcode", "unittext") or "").lower().rstrip(".")
    return unit if unit and unit not in terms("pieces") else None


def _is_restricted(graph: Graph, part: Thing) -> bool:
    least = (plain_price(graph.text(one, "minvalue")) for one in graph.things(part, "eligiblequantity"))
    return (
        not terms("restrictions").isdisjoint(part)
        or term(graph.text(part, "pricecomponenttype")) in ("installment", "downpayment", "subscription")
        or _unit(graph, part) in terms("periods")
        or term(graph.text(part, "businessfunction")) == "leaseout"
        or not types_of(part).isdisjoint(("deliverychargespecification", "paymentchargespecification"))
        or any(above(quantity, "1") for quantity in least)
    )
