"""Reads a user's list of offers or products."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from fiex_pipeline.formats.tables import Number, cell_text, read_tables
from fiex_pipeline.matching.columns import Columns, find_columns, lexicon
from fiex_pipeline.matching.items import MatchItem
from fiex_pipeline.prices.money import currency_code, is_number, three_decimal_mark, to_decimal
from fiex_plugins.errors import FiexError
from fiex_plugins.lexicon import phrases
from fiex_plugins.names import identifier
from fiex_plugins.tables import TextTable
from fiex_plugins.text import fold

_HEADER_SIGN = re.compile(
    r"[A-Z]{0,2}[$€£¥₹]|(?<=[ (_])(?!VAT|IVA|NET|RRP|TTC|INC|TAX|PVP|GST)[A-Z]{3}\b"
)  # "Price (£)", "Price in EUR"
_PRICE = re.compile(r"([^\d(#-]*?) ?(\d(?:[\d.,' ]*\d)?)(?:[.,][-–])? ?(\D*)")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d?", re.IGNORECASE)  # what a spreadsheet leaves of a long number
_WORD = re.compile(r"\w+")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NO_OPTIONS = "Default Title"  # what Shopify calls the one variant of a product without options

Warn = Callable[[str], None]


class ListedRow(NamedTuple):
    id: object
    item: MatchItem


class SourceRow(NamedTuple):
    """A row of a user's table, before its cells are read as numbers and codes."""

    where: str
    line: int
    by_field: Mapping[str, str]
    by_header: Mapping[str, str] = {}


def read_rows(path: Path, warn: Warn) -> list[ListedRow]:
    found: list[SourceRow] = []
    for source, table in read_tables(path, lexicon()["headers"]["title"]).items():
        columns = find_columns(table, source, {})
        if not {"id", "sku"} & columns.places.keys():
            warn(f'{source}: no column is headed "id", so each row goes by its line')
        found += product_rows(table, source, columns)
    if not found:
        raise FiexError(f"{path}: there are no rows under its header")
    rows = listed_rows(found, warn)
    if repeated := [str(name) for name, count in Counter(row.id for row in rows).items() if count > 1]:
        warn(f"several rows have one id: {', '.join(repeated[:5])}{', ...' * (len(repeated) > 5)}")
    return rows


def product_rows(table: TextTable, source: str, columns: Columns) -> Iterator[SourceRow]:
    """The table's rows without its totals and notes."""
    headers = table.header.cells
    in_header = _HEADER_SIGN.search(headers[columns.places["price"]]) if "price" in columns.places else None
    first_of_group: dict[str, dict[str, str]] = {}
    for line, cells in table.rows:
        fields = {field: cells[at] for field, at in columns.places.items()}
        fields["id"] = fields.get("id") or fields.get("sku", "")
        fields["sign"] = in_header[0] if in_header else ""
        if not fields.get("variant"):
            options = (cells[at] for at in columns.options)
            fields["variant"] = " / ".join(each for each in options if each and each != _NO_OPTIONS)
        if _is_on_sale(fields):
            fields["price"] = fields["sale_price"]
        if _is_no_product(fields):
            continue
        if group := fields.get("group"):
            first = first_of_group.setdefault(group, fields)
            fields |= {field: first.get(field, "") for field in ("title", "brand") if not fields.get(field)}
        yield SourceRow(f"{source}:{line}", line, fields, dict(zip(headers, cells, strict=True)))


def _is_on_sale(fields: Mapping[str, str]) -> bool:
    if not re.search("[1-9]", fields.get("sale_price", "")):
        return False
    days = _ISO_DAY.findall(fields.get("sale_dates", ""))
    return len(days) != 2 or days[0] <= f"{datetime.now(UTC):%Y-%m-%d}" <= days[1]


def rows_of(mappings: Iterable[Mapping[str, object]], warn: Warn) -> list[ListedRow]:
    """The same from Python's values. An id stays the object that it is."""
    rows = list(mappings)
    cells = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping) or "title" not in row:
            raise FiexError(f'row {number}: it must be a mapping with a "title"')
        cells.append(
            SourceRow(f"row {number}", number, {name: cell_text(row[name]) for name in row if name != "id"})
        )
    listed = listed_rows(cells, warn)
    return [found._replace(id=row.get("id", found.id)) for found, row in zip(listed, rows, strict=True)]


def listed_rows(found: Sequence[SourceRow], warn: Warn) -> list[ListedRow]:
    rows = []
    for row, (price, sign) in zip(found, read_amounts(found, "price", warn), strict=True):
        cell = row.by_field.get
        title, gtin = cell("title", ""), cell("gtin", "")
        if not title and not gtin:
            warn(f"{row.where}: it has no title, so it matches nothing")
        if _ROUNDED.fullmatch(gtin):
            warn(f"{row.where}: a spreadsheet has rounded the GTIN to {gtin}. Format that column as text")
        currency = _currency(normalize("NFKC", cell("currency") or sign or cell("sign", "")).strip(". "))
        specs = {"brand": brand} if (brand := cell("brand")) else {}
        stated_ids = (gtin or None, cell("mpn") or None, _condition(row, warn))
        store, variant = cell("store") or None, cell("variant") or None
        item = MatchItem(title, store, price, currency, *stated_ids, specs=specs, variant=variant)
        rows.append(ListedRow(_id(cell("id", ""), row.line), item))
    return rows


def read_amounts(
    rows: Sequence[SourceRow], field: str, warn: Warn
) -> list[tuple[Decimal | None, str | None]]:
    """Each row's amount and any sign beside it. The whole column decides what a point or a comma means."""
    written = [row.by_field.get(field, "") for row in rows]
    prices = [found for text in written if not isinstance(text, Number) and (found := _PRICE.fullmatch(text))]
    numbers = (found[2] for found in prices if is_number(found[2]))
    mark = three_decimal_mark(numbers, {found[1] or found[3] for found in prices})
    return [_amount(text, row.where, mark, warn) for text, row in zip(written, rows, strict=True)]


def _is_no_product(fields: Mapping[str, str]) -> bool:
    """A row of totals, or a note under the table."""
    name, title = (" ".join(_WORD.findall(fold(fields.get(field, "")))) for field in ("id", "title"))
    is_variant = fields.get("group") and fields.get("price")
    return not (name or title or fields.get("gtin") or is_variant) or (
        not (name and title) and (name or title) in phrases("total_rows")
    )


def _id(text: str, line: int) -> object:
    if isinstance(text, Number):
        return int(text) if text.lstrip("-").isdigit() else Decimal(text)
    return text or line


def _amount(text: str, where: str, mark: str | None, warn: Warn) -> tuple[Decimal | None, str | None]:
    if isinstance(text, Number) or _ROUNDED.fullmatch(text):
        return Decimal(text.replace(",", ".")), None
    text = normalize("NFKC", text)
    if (found := _PRICE.fullmatch(text)) and is_number(found[2]):
        return to_decimal(found[2], mark), found[1] or found[3] or None
    if any(map(str.isdigit, text)):
        warn(f'{where}: "{text}" is not a price, so the row is read without one')
    return None, None


def _currency(text: str) -> str | None:
    """A sign that several currencies share stays as it is."""
    return text.upper() if len(text) == 3 and text.isalpha() else currency_code(text or None) or text or None


def _condition(row: SourceRow, warn: Warn) -> str | None:
    conditions = lexicon()["conditions"]
    if not (text := identifier(row.by_field.get("condition", ""))):
        return None
    if known := next((name for name, words in conditions.items() if text in (name, *words)), None):
        return str(known)
    warn(f'{row.where}: the condition "{text}" is none of {", ".join(conditions)}, so it is taken as used')
    return "used"
