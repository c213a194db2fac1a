"""Settles the records of a collection's pages into offers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from statistics import median
from urllib.parse import urljoin, urlsplit

from fiex_pipeline.labelling import fill_from_details, label_titles
from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.offer import Offer, PageOffers, Value, values_by_attribute
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.model.record import PageBlocks, Record
from fiex_pipeline.model.source import Settings
from fiex_pipeline.prices.candidates import price_candidates
from fiex_pipeline.prices.choice import choose_prices
from fiex_pipeline.prices.money import currency_code
from fiex_pipeline.stages.notes import is_sponsored, read_stock, spec_list
from fiex_plugins.pack import Pack
from fiex_plugins.specs import typed_specs

_NOTHING_STATED = StatedOffer("")
_OUTLIER = 40  # times the usual price, either way


def build_offers(
    pages: Sequence[PageBlocks], packs: Mapping[str, Pack], collection: str, settings: Settings
) -> list[PageOffers]:
    records = [record for page in pages for record in page.records]
    titled = [record.titled for record in records]
    stock = read_stock(titled)
    prices = [
        choose_prices(amounts, in_stock is False, settings.price)
        for amounts, in_stock in zip(price_candidates(titled), stock, strict=True)
    ]
    usual_price = median([found.price for found in prices if found.price] or [Decimal(1)])
    declared = Counter(product.currency for page in pages for product in page.products if product.currency)
    page_currency = next(iter(declared)) if len(declared) == 1 else None
    readings = iter(zip(prices, stock, _label(records, packs), strict=True))
    results = []
    for page in pages:
        products = _unambiguous(page.products)
        base = _absolute_base(page.base_url, settings.base_url)
        offers: list[Offer] = []
        for record in page.records:
            found, in_stock, spans = next(readings)
            card, title, pack = record.titled.card, record.titled.title, packs[record.pack]
            stated = card.microdata or products.get(title.casefold(), _NOTHING_STATED)
            details = spec_list(record.titled)
            spans = fill_from_details(spans, details, pack) if details else spans
            has_amount = found.price or found.list_price or found.instalment_price
            currency = currency_code(found.sign, settings.currency, stated.currency, page_currency)
            offers.append(
                Offer(
                    collection=collection,
                    page=page.name,
                    position=len(offers) + 1,
                    title=title,
                    price=found.price,
                    list_price=found.list_price,
                    max_price=found.max_price,
                    currency=currency if has_amount else None,
                    currency_raw=found.sign,
                    instalments=found.instalments,
                    instalment_price=found.instalment_price,
                    in_stock=stated.in_stock if in_stock is None else in_stock,
                    sponsored=is_sponsored(record.titled),
                    url=_resolve(base, card.lines[record.titled.line].link or card.link or stated.url),
                    image=_resolve(base, card.image or stated.image),
                    pack=pack.name,
                    confidence=_confidence(record, found, stated, usual_price),
                    spans=spans,
                    specs=typed_specs(pack, values_by_attribute(spans)),
                    product_id=card.product_id or stated.sku,
                    details=details,
                )
            )
        results.append(_without_repeats(page, offers))
    return results


def _label(records: Sequence[Record], packs: Mapping[str, Pack]) -> list[tuple[Value, ...]]:
    by_pack = defaultdict(list)
    for place, record in enumerate(records):
        by_pack[record.pack].append(place)
    spans: dict[int, tuple[Value, ...]] = {}
    for name, places in by_pack.items():
        titles = [records[place].titled.title for place in places]
        blocks = [records[place].blocks for place in places]
        spans.update(zip(places, label_titles(titles, blocks, packs[name]), strict=True))
    return [spans[place] for place in range(len(records))]


def _unambiguous(products: Sequence[StatedOffer]) -> dict[str, StatedOffer]:
    counts = Counter(product.name.casefold() for product in set(products))
    return {product.name.casefold(): product for product in products if counts[product.name.casefold()] == 1}


def _confidence(record: Record, found: Prices, stated: StatedOffer, usual_price: Decimal) -> float:
    confidence = record.titled.certainty * found.certainty
    if found.price and not 1 / _OUTLIER < found.price / usual_price < _OUTLIER:
        confidence *= 0.8
    if found.price and stated.price:
        try:
            confirmed = Decimal(stated.price.replace(",", ".")) == found.price
        except InvalidOperation:
            return round(confidence, 3)
        confidence = 1 - (1 - confidence) / 3 if confirmed else 0.9 * confidence
    return round(confidence, 3)


def _absolute_base(own: str | None, setting: str | None) -> str | None:
    base = _resolve(setting, own) or setting
    return base if base and _resolve(base, "/") != "/" and urlsplit(base).netloc else None


def _resolve(base: str | None, link: str | None) -> str | None:
    if not link or not base or link.startswith(("https://", "http://")):
        return link
    try:
        return urljoin(base, link)
    except ValueError:
        return link


def _without_repeats(page: PageBlocks, offers: list[Offer]) -> PageOffers:
    """Cards with one title, price and link are one offer shown twice. Without a link, nothing proves it."""
    distinct: dict[object, Offer] = {}
    for place, offer in enumerate(offers):
        distinct.setdefault((offer.title, offer.price, offer.url) if offer.url else place, offer)
    dropped = Counter(page.dropped) + Counter({"repeat of an offer": len(offers) - len(distinct)})
    numbered = (
        offer if offer.position == position else replace(offer, position=position)
        for position, offer in enumerate(distinct.values(), 1)
    )
    return PageOffers(page.name, tuple(numbered), dict(dropped))
