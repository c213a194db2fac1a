"""The sheets that compare the user's catalogue with the stores, laid out for a manager."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter.utility import xl_rowcol_to_cell

from fiex_pipeline.formats.workbook import MONEY, ColumnStyle, Sheet, rule_rows

_HEADERS = {
    "sku": "SKU",
    "title": "Product",
    "my_price": "My price",
    "currency": "Currency",
    "rank": "My rank",
    "gap_percent": "Above cheapest rival, %",
    "to_review": "To review",
}
_UNDERCUT_HEADERS = {
    "sku": "SKU",
    "my_title": "Product",
    "my_currency": "Currency",
    "my_price": "My price",
    "price_in_my_currency": "Their price",
    "gap_percent": "Gap, %",
    "store": "Store",
    "undercut_since": "Since",
    "title": "Their title",
    "price": "Price as shown",
    "currency": "Currency as shown",
    "url": "Link",
}
_STYLES = {
    "SKU": ColumnStyle(14),
    "Product": ColumnStyle(44, is_wrapped=True),
    "Their title": ColumnStyle(52, is_wrapped=True),
    "Store": ColumnStyle(24),
    "Brand": ColumnStyle(20),
    "Day": ColumnStyle(13),
    "Since": ColumnStyle(13, "yyyy-mm-dd"),
    "Link": ColumnStyle(50, is_link=True),
    "Above cheapest rival, %": ColumnStyle(17, "0.0"),
    **dict.fromkeys(("Currency", "Currency as shown", "My rank", "To review"), ColumnStyle(12)),
    **dict.fromkeys(("My price", "Their price", "Price as shown"), ColumnStyle(14, MONEY)),
    **dict.fromkeys(("Gap, %", "Index"), ColumnStyle(11, "0.0")),
}
_CHEAPER = {"bg_color": "#FBDAD7", "font_color": "#9C1C12"}
_INDEX = "Their prices against mine (100 is equal)"
_MOST_STORES_CHARTED = 12

Rows = Sequence[Mapping[str, Any]]


def comparison_sheets(
    products: pa.Table, rivals: pa.Table, by_store: pa.Table, by_brand: pa.Table
) -> Iterator[Sheet]:
    """The tables are my_products, my_rivals, store_price_index and price_index, with money as floats."""
    yield _grid(products, rivals.to_pylist())
    yield _undercuts(products, rivals.filter(rivals["undercuts"]))
    yield _index(by_store.to_pylist())
    headers = {
        "day": "Day",
        "store": "Store",
        "brand": "Brand",
        "price_index": "Index",
        "products": "Products",
    }
    yield Sheet(
        "price index by brand", _with_headers(by_brand, headers), _STYLES, caption=f"{_INDEX}, by brand"
    )


def _with_headers(table: pa.Table, headers: Mapping[str, str]) -> pa.Table:
    return table.select(list(headers)).rename_columns(list(headers.values()))


def _undercuts(products: pa.Table, rivals: pa.Table) -> Sheet:
    mine = products.take(pc.index_in(rivals["sku"], products["sku"]))
    rivals = rivals.append_column("my_title", mine["title"]).append_column("my_currency", mine["currency"])
    table = _with_headers(rivals, _UNDERCUT_HEADERS)
    return Sheet("undercuts", table, _STYLES, 2, "Offers below my price", partial(rule_rows, table=table))


def _grid(products: pa.Table, rivals: Rows) -> Sheet:
    """A row a SKU and a column a store. A cell is the store's lowest price, in the user's currency."""
    lowest: dict[str, dict[str, float]] = {}
    for rival in rivals:
        if rival["left_out"] is None:
            prices = lowest.setdefault(rival["store"], {})
            prices[rival["sku"]] = min(rival["price_in_my_currency"], prices.get(rival["sku"], math.inf))
    # With no rival, a first place would mislead.
    ranks = pc.if_else(pc.greater(products["rivals"], 0), products["rank"], None)
    products = products.drop_columns("rank").append_column("rank", ranks)
    table, styles = _with_headers(products, _HEADERS), dict(_STYLES)
    for store in sorted(lowest):
        header = f"{store} (store)" if store in table.column_names else store
        table = table.append_column(
            header, pa.array(map(lowest[store].get, products["sku"].to_pylist()), pa.float64())
        )
        styles[header] = ColumnStyle(None, MONEY)

    def mark_cheaper(book: Any, grid: Any) -> None:
        cell, mine = xl_rowcol_to_cell(1, len(_HEADERS)), xl_rowcol_to_cell(1, 2, col_abs=True)
        rule = {"type": "formula", "criteria": f"=AND(ISNUMBER({cell}),{cell}<{mine})"}
        cells = (1, len(_HEADERS), len(table), table.num_columns - 1)
        grid.conditional_format(*cells, rule | {"format": book.add_format(_CHEAPER)})
        rule_rows(book, grid, table)

    caption = "Each store's lowest price, in my currency. Those below mine are red."
    return Sheet("competitors", table, styles, 3, caption, mark_cheaper if lowest else None)


def _index(rows: Rows) -> Sheet:
    """A row a day and a column a store, with a chart."""
    index = {(row["day"], row["store"]): row["price_index"] for row in rows}
    days, stores = sorted({day for day, _ in index}), sorted({store for _, store in index})
    columns = {
        f"{store} (store)" if store == "Day" else store: [index.get((day, store)) for day in days]
        for store in stores
    }

    def add_chart(book: Any, grid: Any) -> None:
        chart = book.add_chart({"type": "line"})
        for place in range(1, 1 + min(len(stores), _MOST_STORES_CHARTED)):
            series = {
                "categories": [grid.name, 1, 0, len(days), 0],
                "values": [grid.name, 1, place, len(days), place],
            }
            chart.add_series(
                series | {"name": [grid.name, 0, place], "marker": {"type": "circle", "size": 4}}
            )
        chart.set_title({"name": _INDEX, "name_font": {"size": 12}})
        chart.set_x_axis({"date_axis": True, "num_format": "yyyy-mm-dd"})
        chart.set_y_axis({"major_gridlines": {"visible": True, "line": {"color": "#E0E0E0"}}})
        chart.set_legend({"position": "bottom"})
        chart.set_size({"width": 760, "height": 380})
        chart.show_blanks_as("span")
        grid.insert_chart(1, len(stores) + 2, chart)

    styles = dict.fromkeys(columns, ColumnStyle(None, "0.0")) | _STYLES
    table = pa.table({"Day": pa.array(days, pa.date32()), **columns})
    return Sheet(
        "price index", table, styles, frozen_columns=1, caption=_INDEX, finish=add_chart if stores else None
    )
