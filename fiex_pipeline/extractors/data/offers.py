"""Turns a table's rows into cards."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from fiex_pipeline.extractors.data.keys import EACH, Path, hints, last_key, path_hints
from fiex_pipeline.extractors.data.row_prices import RowPrices
from fiex_pipeline.extractors.data.rows import stock_in
from fiex_pipeline.extractors.data.table import Table, shared_steps
from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.gtin import read_gtin
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.pages.stated_values import clean_text, condition_of, identifier

T = TypeVar("T")

_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".gif", ".svg")
_LONGEST_CODE = 80
_USUAL_KEYS = 0.7  # of which a row with no price must have this share, or it is an advert


def cards_of(table: Table, kind: str, certainty: float) -> list[Card]:
    prices, fields = RowPrices(table), _Fields(table)
    names = [(one.probability, table.names(one.path)) for one in table.titles[:6]]
    usual = Counter(key for row in table.money[table.prices[0].path] for key in table.objects[row])
    cards: dict[object, Card] = {}
    for row, title in names[0][1].items():
        found = prices.of(row)
        if not found.price and sum(usual[key] for key in table.objects[row]) < _USUAL_KEYS * usual.total():
            continue
        stated = fields.stated(row, title, found)
        # A rival path that gives a longer or shorter form of the same name takes nothing from it.
        doubt = sum(
            odds for odds, other in names[1:] if row in other and not _is_same_name(title, other[row])
        )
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
            prices=replace(found, certainty=round(found.certainty, 3)),
            certainty=certainty * (1 - doubt),
        )
        cards.setdefault((title, found.price, stated.url or stated.sku), card)
    return list(cards.values())


def _is_same_name(title: str, other: str) -> bool:
    return 2 * len(other) > len(title) and (other in title or title in other)


class _Fields:
    """The paths of the fields that are known by their form, so that nothing is left to weigh."""

    def __init__(self, table: Table) -> None:
        self._table, self._title = table, table.titles[0].path
        self._links = self._distinct(self._column("link", _link, without=("image", "not_the_product")))
        self._images = self._column("image", _picture, without=("not_the_product",))
        self._gtins = self._distinct(self._column("gtin", _gtin))
        self._mpns = self._column("mpn", _code)
        self._brands = self._column("brand", _brand, without=("id", "link", "image", "for_machines"))
        self._conditions = self._column("condition", lambda value: condition_of(str(value)))
        self._ids = self._id_column()
        self._stock = self._nearest(
            path for path in table.columns if hints(last_key(path)) & {"in_stock", "sold_out"}
        )

    def stated(self, row: int, title: str, prices: Prices) -> StatedOffer:
        values = self._table.rows[row]
        stock = (stock_in(path, values[path]) for path in self._stock if path in values)
        return StatedOffer(
            name=title,
            url=self._links.get(row),
            price=str(prices.price) if prices.price else None,
            currency=prices.currency,
            in_stock=next((said for said in stock if said is not None), None),
            image=self._images.get(row),
            sku=self._ids.get(row),
            gtin=self._gtins.get(row),
            mpn=self._mpns.get(row),
            brand=self._brands.get(row),
            condition=self._conditions.get(row),
            list_price=str(prices.list_price) if prices.list_price else None,
            max_price=str(prices.max_price) if prices.max_price else None,
        )

    def _nearest(self, paths: Iterable[Path]) -> list[Path]:
        """Those beside the title come first, and of those the ones with the plainest key."""

        def distance(path: Path) -> tuple[int, int]:
            return len(path) - 2 * shared_steps(path[:-1], self._title[:-1]), len(last_key(path))

        return sorted((path for path in paths if "aside" not in path_hints(path)), key=distance)

    def _column(
        self, hint: str, read: Callable[[Any], T | None], without: tuple[str, ...] = ()
    ) -> dict[int, T]:
        columns = self._table.columns
        paths = (
            path for path in columns if hint in path_hints(path[-3:]) and path_hints(path).isdisjoint(without)
        )
        best: dict[int, T] = {}
        for path in self._nearest(paths):
            found = {row: value for row, cell in columns[path].items() if (value := read(cell))}
            if len(found) > 2 * len(best):
                best = found
            if 2 * len(best) >= len(self._table.rows):
                break
        return best

    def _id_column(self) -> dict[int, str]:
        """A code that differs from row to row: the SKU, the product's id, or any other beside the title."""

        def rank(path: Path) -> tuple[bool, bool, bool]:
            said = hints(last_key(path))
            return EACH in path, last_key(path).lower() != "sku", not ("product" in said or len(path[-1]) < 4)

        paths = [
            path
            for path in self._table.columns
            if "id" in hints(last_key(path))
            and path_hints(path).isdisjoint(("not_the_product", "other_thing", "gtin", "mpn", "currency"))
        ]
        for path in sorted(self._nearest(paths), key=rank):
            codes = {row: code for row, cell in self._table.columns[path].items() if (code := _code(cell))}
            if len(codes) >= 0.9 * len(self._table.columns[self._title]) and self._distinct(codes):
                return codes
        return {}

    def _distinct(self, values: dict[int, str]) -> dict[int, str]:
        """A value that products with different names share is not theirs."""
        titles = self._table.columns[self._title]
        named = {(value, titles.get(row)) for row, value in values.items()}
        return values if len(set(values.values())) >= 0.9 * len(named) else {}


def _link(value: Any) -> str | None:
    if type(value) is not str or not value.startswith(("http://", "https://", "/")):
        return None
    return None if value.partition("?")[0].lower().endswith(_PICTURES) else _encodable(value)


def _picture(value: Any) -> str | None:
    return (
        _encodable(value) if type(value) is str and value.startswith(("http://", "https://", "/")) else None
    )


def _encodable(text: str) -> str:
    return text.strip().encode(errors="replace").decode()


def _code(value: Any) -> str | None:
    is_code = type(value) is int or (type(value) is str and len(value) <= _LONGEST_CODE)
    return identifier(clean_text(str(value))) if is_code else None


def _gtin(value: Any) -> str | None:
    return read_gtin(_code(value))


def _brand(value: Any) -> str | None:
    name = _code(value)
    return name if name and not name.isdigit() and "/" not in name else None
