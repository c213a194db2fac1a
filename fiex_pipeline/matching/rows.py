"""Reads a user's list of offers or products."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from fiex_pipeline.formats.tables import Number, cell_text, read_tables
from fiex_pipeline.matching.items import Item
from fiex_pipeline.prices.money import currency_code, is_number, three_decimal_mark, to_decimal
from fiex_plugins.errors import FiexError
from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.names import identifier
from fiex_plugins.text import fold

_HEADER_SIGN = re.compile(
    r"[A-Z]{0,2}[$€£¥₹]|(?<=[ (_])(?!VAT|IVA|NET|RRP)[A-Z]{3}\b"
)  # "Price (£)", "Price in EUR"
_PRICE = re.compile(r"([^\d(#-]*?) ?(\d(?:[\d.,' ]*\d)?)(?:[.,][-–])? ?(\D*)")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d?", re.IGNORECASE)  # what a spreadsheet leaves of a long number

Warn = Callable[[str], None]


class ListedRow(NamedTuple):
    id: object
    item: Item


class _Cells(NamedTuple):
    where: str
    line: int
    by_column: Mapping[str, str]


def read_rows(path: Path, warn: Warn) -> list[ListedRow]:
    headers = read_lexicon("matching")["headers"]
    found = []
    for source, table in read_tables(path, headers["title"]).items():
        names = [identifier(cell) for cell in table.header.cells]
        columns = _columns(names)
        if "id" not in columns:
            warn(f'{source}: no column is headed "id", so each row goes by its line')
        in_header = _HEADER_SIGN.search(table.header.cells[columns["price"]]) if "price" in columns else None
        sign = {"sign": in_header[0]} if in_header else {}
        found += [
            _Cells(f"{source}:{line}", line, sign | {column: cells[at] for column, at in columns.items()})
            for line, cells in table.rows
        ]
    if rows := _rows(found, warn):
        return rows
    raise FiexError(f"{path}: there are no rows under its header")


def rows_of(mappings: Iterable[Mapping[str, object]], warn: Warn) -> list[ListedRow]:
    """The same from Python's values. An id stays the object that it is."""
    rows = list(mappings)
    cells = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping) or "title" not in row:
            raise FiexError(f'row {number}: it must be a mapping with a "title"')
        cells.append(
            _Cells(f"row {number}", number, {name: cell_text(row[name]) for name in row if name != "id"})
        )
    listed = _rows(cells, warn, keep_all=True)
    return [found._replace(id=row.get("id", found.id)) for found, row in zip(listed, rows, strict=True)]


def _columns(names: list[str]) -> dict[str, int]:
    """Each column's place, by the first of its headers that the table has. A price's may end in a sign."""
    found = {}
    for column, headers in read_lexicon("matching")["headers"].items():
        places = [names.index(header) for header in headers if header in names]
        if column == "price":
            places += [
                at
                for at, name in enumerate(names)
                if re.fullmatch(rf"(?:{'|'.join(headers)})_\w{{1,3}}", name)
            ]
        if places:
            found[column] = places[0]
    return found


def _rows(found: list[_Cells], warn: Warn, keep_all: bool = False) -> list[ListedRow]:
    written = [row.by_column.get("price", "") for row in found]
    prices = [_PRICE.fullmatch(text) for text in written if not isinstance(text, Number)]
    mark = three_decimal_mark(price[2] for price in prices if price and is_number(price[2]))
    rows = []
    for row in found:
        cell = row.by_column.get
        title, gtin = cell("title", ""), cell("gtin", "")
        if not keep_all and _is_no_product(row):
            continue
        if not title and not gtin:
            warn(f"{row.where}: it has no title, so it matches nothing")
        if _ROUNDED.fullmatch(gtin):
            warn(f"{row.where}: a spreadsheet has rounded the GTIN to {gtin}. Format that column as text")
        price, sign = _price(row, mark, warn)
        currency = _currency(normalize("NFKC", cell("currency") or sign or cell("sign", "")).strip(". "))
        specs = {"brand": brand} if (brand := cell("brand")) else {}
        stated_ids = (gtin or None, cell("mpn") or None, _condition(row, warn))
        item = Item(title, cell("store") or None, price, currency, *stated_ids, specs=specs)
        rows.append(ListedRow(_id(cell("id", ""), row.line), item))
    if repeated := [str(name) for name, count in Counter(row.id for row in rows).items() if count > 1]:
        warn(f"several rows have one id: {', '.join(repeated[:5])}{', ...' * (len(repeated) > 5)}")
    return rows


def _is_no_product(row: _Cells) -> bool:
    """A row of totals, or a note under the table."""
    name, title = (fold(row.by_column.get(column, "")).strip(" :`") for column in ("id", "title"))
    return not (name or title or row.by_column.get("gtin")) or (
        not (name and title) and (name or title) in phrases("total_rows")
    )


def _id(text: str, line: int) -> object:
    if isinstance(text, Number):
        return int(text) if text.lstrip("-").isdigit() else Decimal(text)
    return text or line


def _price(row: _Cells, mark: str | None, warn: Warn) -> tuple[Decimal | None, str | None]:
    """The amount, and any sign beside it."""
    text = row.by_column.get("price", "")
    if isinstance(text, Number) or _ROUNDED.fullmatch(text):
        return Decimal(text.replace(",", ".")), None
    text = normalize("NFKC", text)
    if (found := _PRICE.fullmatch(text)) and is_number(found[2]):
        return to_decimal(found[2], mark), found[1] or found[3] or None
    if any(map(str.isdigit, text)):
        warn(f'{row.where}: "{text}" is not a price, so the row is matched without one')
    return None, None


def _currency(text: str) -> str | None:
    """A sign that several currencies share stays as it is."""
    return text.upper() if len(text) == 3 and text.isalpha() else currency_code(text or None) or text or None


def _condition(row: _Cells, warn: Warn) -> str | None:
    conditions = read_lexicon("matching")["conditions"]
    if not (text := identifier(row.by_column.get("condition", ""))):
        return None
    if known := next((name for name, words in conditions.items() if text in (name, *words)), None):
        return str(known)
    warn(f'{row.where}: the condition "{text}" is none of {", ".join(conditions)}, so it is taken as used')
    return "used"
