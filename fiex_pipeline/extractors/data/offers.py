"""Turns a table's rows into cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

from fiex_pipeline.extractors.data.fields import Crumbs, Fields
from fiex_pipeline.extractors.data.keys import EACH
from fiex_pipeline.extractors.data.row_prices import RowPrices
from fiex_pipeline.extractors.data.table import Table
from fiex_pipeline.extractors.data.variants import variants_in
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import StatedOffer

_USUAL_PATHS = 0.6  # of which a row with no price must have this share, or it is an advert
_NEGLIGIBLE = 0.002


def cards_of(table: Table, kind: str, certainty: float, categories: Mapping[str, Crumbs] = {}) -> list[Card]:
    prices = RowPrices(table)
    fields = Fields(table, prices.scale.exponent, categories)
    rivals = [
        (one.probability, table.names(one.path)) for one in table.titles[1:] if one.probability > _NEGLIGIBLE
    ]
    priced = table.money[table.prices[0].path]
    usual = Counter(path for row in priced for path in table.rows[row] if path not in table.money)
    cards: dict[object, Card] = {}
    for row, title in table.names(table.titles[0].path).items():
        found = prices.of(row)
        if not found.price and sum(usual[path] for path in table.rows[row]) < _USUAL_PATHS * usual.total():
            continue
        stated = fields.stated(row, title, found)
        variants = variants_in(table.objects[row], title, stated.price, table.shown.view.page.saved_on)
        stated = stated._replace(variants=variants or None)
        if EACH in table.prices[0].path and not stated.variant:
            stated = stated._replace(variant=_variant_at(variants, found.price))
        # A rival path that gives a longer or shorter form of the same name takes nothing from it.
        doubt = sum(odds for odds, other in rivals if row in other and not _is_same_name(title, other[row]))
        card = Card(
            kind,
            [Line(title, title, 1.0, element=table.shown.texts.get(title, -1))],
            [],
            link=stated.url,
            image=stated.image,
            product_id=stated.sku,
            stated=stated,
            extractor="data",
            title_line=0,
            prices=found,
            certainty=certainty * (1 - doubt),
        )
        cards.setdefault((title, found.price, stated.url or stated.sku, stated.variant), card)
    return list(cards.values())


def _variant_at(variants: Sequence[StatedOffer], price: Decimal | None) -> str | None:
    """Whose price the row has, where the variants' prices differ. It is another's when that one sells out."""
    priced = [one for one in variants if one.price]
    own = [one for one in priced if Decimal(one.price or 0) == price]
    if not own or len(own) == len(priced):
        return None
    return next((one for one in own if one.in_stock is not False), own[0]).variant


def _is_same_name(title: str, other: str) -> bool:
    return 2 * len(other) > len(title) and (other in title or title in other)
