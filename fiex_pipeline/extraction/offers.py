"""Builds the offers of a collection's pages from their records."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice

from fiex_pipeline.extraction.batches import in_batches
from fiex_pipeline.extraction.confidence import with_confidence
from fiex_pipeline.extraction.notes import is_sponsored, read_stock
from fiex_pipeline.extraction.selected_prices import with_selected_prices
from fiex_pipeline.extraction.specs import with_specs
from fiex_pipeline.extraction.stated import with_stated_offers
from fiex_pipeline.extraction.variants import with_variants
from fiex_pipeline.extractors.page_types.reasons import with_outcome
from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.offer import Offer, PageOffers
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.model.record import PageBlocks, TitleChoice
from fiex_pipeline.model.source import Settings
from fiex_pipeline.prices.pricing import read_prices
from fiex_pipeline.sources.kinds import is_asset_name
from fiex_pipeline.sources.urls import is_absolute, resolve, unescape
from fiex_plugins.pack import Pack

_NOTHING_STATED = StatedOffer("")


def build_offers(
    pages: Sequence[PageBlocks], packs: Mapping[str, Pack], collection: str, settings: Settings
) -> list[PageOffers]:
    pages = [with_variants(with_stated_offers(page), settings.variants) for page in pages]
    batches = in_batches(
        pages, lambda page: len(page.records), lambda page, part: replace(page, records=page.records[part])
    )
    finished = (offer for batch in batches for offer in _offers(batch, packs, collection, settings))
    return [_without_repeats(page, islice(finished, len(page.records))) for page in pages]


def _offers(
    pages: Sequence[PageBlocks], packs: Mapping[str, Pack], collection: str, settings: Settings
) -> list[Offer]:
    """Each step has a result for every record of the pages, in their order."""
    placed = [(page, record.titled) for page in pages for record in page.records]
    stock = read_stock([titled for _, titled in placed])
    prices = with_selected_prices(read_prices(pages, stock, settings), pages, settings)
    bases = {page.name: _absolute_base(page.base_url, settings.base_url) for page in pages}
    offers = [
        _offer(collection, page, bases[page.name], titled, found, in_stock)
        for (page, titled), found, in_stock in zip(placed, prices, stock, strict=True)
    ]
    return with_confidence(with_specs(offers, pages, packs), pages, prices)


def _offer(
    collection: str,
    page: PageBlocks,
    base: str | None,
    titled: TitleChoice,
    prices: Prices,
    in_stock: bool | None,
) -> Offer:
    card = titled.card
    stated, shown = card.stated or _NOTHING_STATED, card.details
    return Offer(
        collection=collection,
        page=page.name,
        position=0,
        title=titled.title,
        price=prices.price,
        list_price=prices.list_price,
        max_price=prices.max_price,
        currency=prices.currency,
        currency_raw=prices.sign,
        instalments=prices.instalments,
        instalment_price=prices.instalment_price,
        in_stock=stated.in_stock if in_stock is None else in_stock,
        sponsored=is_sponsored(titled),
        url=resolve(base, card.lines[titled.line].link or card.link or stated.url),
        image=_picture(base, card.image or stated.image),
        product_id=card.product_id or stated.sku,
        extractor=card.extractor,
        gtin=stated.gtin,
        mpn=stated.mpn,
        condition=stated.condition,
        member_price=prices.member_price,
        unit_price=prices.unit_price,
        unit=prices.unit,
        variant=stated.variant,
        category=stated.category or page.facts.category,
        rating=stated.rating or shown.rating,
        reviews=stated.reviews or shown.reviews,
        seller=shown.seller or stated.seller,
        shipping=Decimal(stated.shipping) if shown.shipping is None and stated.shipping else shown.shipping,
        price_slot=prices.slot,
        variant_code=_variant_code(stated),
        section=card.section,
    )


def _variant_code(stated: StatedOffer) -> str | None:
    codes = {one.variant: one.sku or one.gtin or one.variant_id for one in stated.variants or ()}
    own = codes.pop(stated.variant, None)
    return own if own not in codes.values() else None


def _picture(base: str | None, source: str | None) -> str | None:
    """A picture that a browser saved beside the page is a file, not an address in the store."""
    folder, slash, _ = unescape(source or "").removeprefix("./").partition("/")
    return source if slash and is_asset_name(folder) else resolve(base, source)


def _absolute_base(own: str | None, setting: str | None) -> str | None:
    base = resolve(setting, own) or setting
    return base if is_absolute(base) else None


def _without_repeats(page: PageBlocks, offers: Iterable[Offer]) -> PageOffers:
    """Cards with one title, variant, price and link are one offer shown twice. No link is no proof."""
    distinct: dict[object, Offer] = {}
    for place, offer in enumerate(offers):
        variant = offer.variant and (offer.variant, offer.product_id)
        if (key := (offer.title, offer.price, offer.url, variant) if offer.url else place) not in distinct:
            distinct[key] = replace(offer, position=len(distinct) + 1)
    dropped = Counter(page.dropped) + Counter({"repeat of an offer": len(page.records) - len(distinct)})
    return PageOffers(
        page.name, tuple(distinct.values()), dict(dropped), with_outcome(page.facts, bool(distinct))
    )
