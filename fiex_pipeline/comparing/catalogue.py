"""Reads the user's catalogue from a file, and settles its currency."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from fiex_pipeline.formats.tables import Number, read_tables
from fiex_pipeline.matching.columns import FIELDS, Columns, find_columns, lexicon, quoted
from fiex_pipeline.matching.items import MatchItem
from fiex_pipeline.matching.rows import ListedRow, SourceRow, Warn, listed_rows, product_rows, read_amounts
from fiex_pipeline.model.catalogue import Catalogue, CatalogueRow
from fiex_pipeline.prices.currencies import may_stand_for
from fiex_pipeline.sources.comparison_settings import CatalogueSetting
from fiex_plugins.errors import FiexError
from fiex_plugins.names import identifier, unknown
from fiex_plugins.tables import TextTable

_MOST_WARNINGS = 20
_LARGEST_PRICE = 10**15  # of the database's columns


def read_catalogue_file(path: Path, setting: CatalogueSetting) -> Catalogue:
    """Raises FiexError if the file cannot be read, or its price column is missing or ambiguous."""
    warnings: list[str] = []
    found: list[SourceRow] = []
    used = []
    for source, table, columns in _tables_with_prices(path, setting, warnings.append):
        if "sku" not in columns.places and "id" in columns.places:
            columns.places["sku"] = columns.places["id"]
        if "sku" not in columns.places:
            warnings.append(f"{source}: no column holds SKUs, so each product goes by its title")
        _restore_leading_zeros(path, source, table, columns)
        used.append(_in_words(table, columns))
        found += product_rows(table, source, columns)
    if not found:
        raise FiexError(f"{path}: there are no rows under its header")
    rows = _without_repeated_skus(_catalogue_rows(found, warnings.append), found, warnings.append)
    if len(warnings) > _MOST_WARNINGS:
        warnings[_MOST_WARNINGS:] = [f"{path}: and {len(warnings) - _MOST_WARNINGS:,} more such rows"]
    return Catalogue(str(path), rows, file_time(path), "; ".join(dict.fromkeys(used)), warnings)


def file_time(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).replace(tzinfo=None)


def with_currencies(catalogue: Catalogue, defaults: Sequence[str | None], in_stores: set[str]) -> Catalogue:
    """A row with no code gets the first default that fits its sign, else the stores' own currency."""
    codes: dict[str | None, str | None] = {}
    for sign in {row.currency for row in catalogue.rows}:
        if sign and len(sign) == 3 and sign.isalpha():
            codes[sign] = sign
            continue
        stated = [code for code in defaults if code and may_stand_for(sign, code)]
        fitting = stated[:1] or sorted(code for code in in_stores if may_stand_for(sign, code))
        if len(fitting) > 1:
            raise FiexError(
                f"{catalogue.source}: its prices could be in {' or '.join(fitting)}. Say which in fiex.yaml: "
                f"catalogue: {{file: ..., currency: {fitting[0]}}}"
            )
        codes[sign] = next(iter(fitting), None)
    return replace(catalogue, rows=[row._replace(currency=codes[row.currency]) for row in catalogue.rows])


def as_listed_row(row: CatalogueRow) -> ListedRow:
    """The row as matching takes it."""
    specs = {"brand": row.brand} if row.brand else {}
    stated_ids = (row.gtin, row.mpn, row.condition)
    item = MatchItem(
        row.title, None, row.my_price, row.currency, *stated_ids, specs=specs, variant=row.variant
    )
    return ListedRow(row.sku, item)


def _tables_with_prices(
    path: Path, setting: CatalogueSetting, warn: Warn
) -> list[tuple[str, TextTable, Columns]]:
    """Every sheet of products counts. One without prices, such as a sheet of notes, is passed over."""
    title = setting.columns.get("title")
    known_titles = [identifier(title)] if title else lexicon()["headers"]["title"]
    try:
        tables = read_tables(path, list(filter(None, known_titles)))
    except FiexError:  # The titles may stand under a header that FIEX does not know.
        tables = read_tables(path)
    if setting.sheet:
        sheets = {_sheet_name(path, source): source for source in tables}
        if setting.sheet not in sheets:
            raise FiexError(f"{path}: {unknown('sheet', setting.sheet, sheets)}")
        tables = {sheets[setting.sheet]: tables[sheets[setting.sheet]]}
    usable, problems = [], []
    for source, table in tables.items():
        try:
            if not table.rows:
                raise FiexError(f"{source}: there are no rows under its header")
            columns = find_columns(table, source, setting.columns)
            untitled = f"no column holds titles. The columns are {quoted(table.header.cells)}"
            field, problem = (
                ("price", columns.price_problem) if "title" in columns.places else ("title", untitled)
            )
            if problem:
                example = f"catalogue: {{file: {path.name}, columns: {{{field}: HEADER}}}}"
                raise FiexError(f"{source}: {problem}. Name one in fiex.yaml: {example}")
            usable.append((source, table, columns))
        except FiexError as error:
            problems.append(str(error))
    if not usable:
        raise FiexError(problems[0])
    for problem in problems:
        warn(f"a sheet was left out: {problem}")
    return usable


def _restore_leading_zeros(path: Path, source: str, table: TextTable, columns: Columns) -> None:
    """A workbook may hold the SKU 00042 as the number 42, with the zeros in the cell's format."""
    places = [columns.places[field] for field in ("sku", "gtin") if field in columns.places]
    numbers = {
        (line, at): cells for line, cells in table.rows for at in places if isinstance(cells[at], Number)
    }
    if not numbers or path.suffix.lower() not in (".xlsx", ".xlsm") or source == str(path):
        return
    from openpyxl import load_workbook

    with closing(load_workbook(path, read_only=True)) as book:
        for line, row in enumerate(book[_sheet_name(path, source)].iter_rows(min_row=1, min_col=1), 1):
            for at in places:
                if (line, at) in numbers and at < len(row) and set(form := row[at].number_format) == {"0"}:
                    numbers[line, at][at] = numbers[line, at][at].zfill(len(form))


def _sheet_name(path: Path, source: str) -> str:
    return source.removeprefix(f"{path}[").removesuffix("]")


def _in_words(table: TextTable, columns: Columns) -> str:
    shown = (*FIELDS, "sale_price")
    places = ((field, columns.places[field]) for field in shown if field in columns.places)
    return ", ".join(f'{field.replace("_", " ")} from "{table.header.cells[at]}"' for field, at in places)


def _catalogue_rows(found: list[SourceRow], warn: Warn) -> list[CatalogueRow]:
    rows = []
    costs = read_amounts(found, "cost", lambda _warning: None)
    for row, (_, item), (cost, _) in zip(found, listed_rows(found, warn), costs, strict=True):
        if max(item.price or 0, cost or 0) >= _LARGEST_PRICE:
            raise FiexError(f"{row.where}: its price or cost is too large to be money")
        rows.append(
            CatalogueRow(
                sku=str(row.by_field.get("sku") or row.by_field["id"] or item.full_title or item.gtin),
                title=item.title,
                my_price=item.price if item.price and item.price > 0 else None,
                currency=item.currency,
                cost=cost,
                brand=row.by_field.get("brand") or None,
                gtin=item.gtin,
                mpn=item.mpn,
                variant=item.variant,
                condition=item.condition,
                url=row.by_field.get("url") or None,
                cells=dict(row.by_header),
            )
        )
    return rows


def _without_repeated_skus(
    rows: list[CatalogueRow], found: list[SourceRow], warn: Warn
) -> list[CatalogueRow]:
    """A SKU's first row stands for it. If its rows disagree on the price, it has none."""
    places = defaultdict(list)
    for at, row in enumerate(rows):
        places[row.sku].append(at)
    kept = []
    for sku, (first, *others) in places.items():
        agree = all(rows[at].my_price == rows[first].my_price for at in others)
        kept.append(rows[first] if agree else rows[first]._replace(my_price=None))
        if others:
            lines = " and ".join(str(found[at].line) for at in (first, *others))
            outcome = "The first is used" if agree else "Their prices differ, so it is not compared"
            warn(f"{found[first].where}: the SKU {sku} is a duplicate, on lines {lines}. {outcome}")
    return kept
