"""Write the published offers to a file, or to a folder of XML files."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
from duckdb import DuckDBPyConnection

from fiex_pipeline.formats import write_offers
from fiex_pipeline.formats.files import replacing, safe_name
from fiex_pipeline.formats.rows import EXPORTED_FIELDS
from fiex_pipeline.model.offer import Offer
from fiex_pipeline.store.catalogue import stored_source
from fiex_pipeline.store.changes import changes_query
from fiex_pipeline.store.comparison import COMPARISON
from fiex_pipeline.store.frames import OFFERS_WITH_SPECS, PAGE_ORDER, flat_rows
from fiex_pipeline.store.readers import read_offers, read_page_names
from fiex_pipeline.store.schema import identifier, literal

if TYPE_CHECKING:
    from fiex_pipeline.formats.workbook import Sheet

_PARQUET_ROWS = f"""
    SELECT {", ".join(map(identifier, EXPORTED_FIELDS))}
    FROM (
        SELECT
            *,
            list_sort(list_distinct([span.attribute FOR span IN spans])) AS names,
            map(names, [[span.text FOR span IN spans IF span.attribute = name] FOR name IN names]) AS "values"
        FROM _fiex.latest_records
    )
    ORDER BY collection, page, position
"""
_COMPARISON_QUERIES = (
    COMPARISON,
    "FROM _fiex.my_rivals ORDER BY gap_percent DESC NULLS LAST, sku, collection, offer_key",
    "FROM _fiex.store_price_index",
    "FROM _fiex.price_index ORDER BY store, brand, day",
)

Advance = Callable[[int], None]


def count_offers(connection: DuckDBPyConnection) -> int:
    return int(connection.execute("SELECT count(*) FROM _fiex.offers").fetchall()[0][0])


def export_file(connection: DuckDBPyConnection, path: Path, format: str, advance: Advance) -> None:
    """Write every offer as "csv", "jsonl", "xml", "parquet" or "xlsx"."""
    if format == "parquet":
        _write_parquet(connection, path)
    elif format == "xlsx":
        from fiex_pipeline.formats.workbook import write_workbook

        with replacing(path) as draft:
            write_workbook(_sheets(connection, advance), draft)
    else:
        _write_text(_reporting(read_offers(connection), advance), path, format)


def export_pages(connection: DuckDBPyConnection, folder: Path, advance: Advance) -> list[Path]:
    """Write one XML file a page, in a folder a collection, and return the files."""
    files = _name_files(read_page_names(connection), folder)
    written = set()
    for page, offers in groupby(read_offers(connection), lambda offer: (offer.collection, offer.page)):
        if page not in files:  # gone from raw_pages in a partial run, though its offers are still published
            files |= _name_files([page], folder)
        _write_text(_reporting(offers, advance), files[page], "xml")
        written.add(page)
    for page in files.keys() - written:
        _write_text([], files[page], "xml")
    return list(files.values())


def _sheets(connection: DuckDBPyConnection, advance: Advance) -> "Iterator[Sheet]":
    from fiex_pipeline.formats.comparison_sheets import comparison_sheets
    from fiex_pipeline.formats.workbook import Sheet

    if stored_source(connection):
        yield from comparison_sheets(*(flat_rows(connection, query) for query in _COMPARISON_QUERIES))
    packs = connection.execute(
        "SELECT pack FROM _fiex.offers GROUP BY 1 ORDER BY count(*) DESC, 1"
    ).fetchall()
    for (pack,) in packs:
        offers = flat_rows(connection, f"{OFFERS_WITH_SPECS} WHERE offers.pack = ? {PAGE_ORDER}", [pack])
        specs = offers.column_names[offers.column_names.index("stale") + 1 :]
        first = ["title", "price", "currency", "collection", *specs]
        yield Sheet(f"{pack} offers", offers.select([*dict.fromkeys([*first, *offers.column_names])]))
        advance(len(offers))
    best = flat_rows(connection, "FROM _fiex.best_prices ORDER BY stores DESC, name, currency, product")
    yield Sheet("best prices", best)
    yield Sheet("changes", flat_rows(connection, *changes_query(None)))


def _reporting(offers: Iterable[Offer], advance: Advance) -> Iterator[Offer]:
    for offer in offers:
        yield offer
        advance(1)


def _write_text(offers: Iterable[Offer], path: Path, format: str) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        write_offers(offers, stream, format, EXPORTED_FIELDS)


def _write_parquet(connection: DuckDBPyConnection, path: Path) -> None:
    with replacing(path) as draft:
        try:
            options = "FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false"
            connection.execute(f"COPY ({_PARQUET_ROWS}) TO {literal(str(draft))} ({options})")
        except duckdb.IOException as error:
            raise OSError(str(error)) from error


def _name_files(pages: Iterable[tuple[str, str]], folder: Path) -> dict[tuple[str, str], Path]:
    """A file for each page. No two differ by letter case alone, which some file systems ignore."""
    files: dict[tuple[str, str], Path] = {}
    taken: set[str] = set()
    for collection, page in pages:
        parent = folder.joinpath(*map(safe_name, collection.split("/")))
        path = parent / f"{safe_name(page)}.xml"
        if str(path).casefold() in taken:
            path = parent / f"{safe_name(f'{page}-{collection}', mark=True)}.xml"
        taken.add(str(path).casefold())
        files[collection, page] = path
    return files
