"""A gold file: the offers that a person expects of some pages, one JSON object a line."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import msgspec

from fiex_pipeline.model.offer import PageOffers
from fiex_pipeline.quality.metrics import Metric
from fiex_pipeline.quality.scoring import Expected, score_pages
from fiex_pipeline.sources.dates import split_folder_dates
from fiex_plugins.errors import FiexError
from fiex_plugins.files import read_text


class _Row(msgspec.Struct, frozen=True):
    page: str
    title: str
    prices: tuple[Decimal, ...] | msgspec.UnsetType = msgspec.UNSET
    price: Decimal | msgspec.UnsetType | None = msgspec.UNSET
    optional: bool = False
    values: dict[str, list[str] | str] | None = None
    collection: str | None = None
    snapshot: str | None = None


@dataclass(frozen=True)
class Gold:
    """The rows of a gold file."""

    rows: tuple[_Row, ...]
    fingerprint: str  # changes whenever the scores could
    folder: str | None  # without dates; None unless the file lies beside the pages that it names


def read_gold(path: Path) -> Gold:
    """Read a gold file. Raises FiexError, with the line, if it is not one."""
    text = read_text(path)
    lines = enumerate(text.split("\n"), start=1)
    rows = tuple(_read_row(line, f"{path}, line {number}") for number, line in lines if line.strip())
    if not rows:
        raise FiexError(f"{path}: the gold file holds no offers")
    folder = _own_folder(path.resolve().parent, rows)
    return Gold(rows, hashlib.sha256(f"{folder}\n{text}".encode()).hexdigest(), folder)


def score(gold: Gold, collection: str, pages: Iterable[PageOffers], snapshot: str = "") -> list[Metric]:
    """The thesis's measures, on the pages of one snapshot that the gold names; empty if it names none."""
    named = {row.page for row in gold.rows if row.collection in (None, collection)}
    found = {page.page: page.offers for page in pages if page.page in named} if named else {}
    is_beside = gold.folder is not None and f"{gold.folder}/".endswith(f"/{collection}/")
    expected: dict[str, list[Expected]] = {}
    for row in gold.rows:
        if row.collection is not None:
            applies = row.collection == collection
        else:
            applies = row.page in found if gold.folder is None else is_beside
        if applies and row.snapshot in (None, snapshot):
            expected.setdefault(row.page, []).append(_expected(row))
    return score_pages([(rows, found.get(page, ())) for page, rows in expected.items()]) if expected else []


def _read_row(line: str, place: str) -> _Row:
    try:
        row = msgspec.json.decode(line, type=_Row)
    except msgspec.ValidationError as error:
        raise FiexError(f"{place}: {error}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise FiexError(f"{place}: a gold file holds one JSON object a line ({error})") from error
    if not all(price.is_finite() for price in _prices(row) or ()):
        raise FiexError(f"{place}: a price must be a number")
    return row


def _own_folder(folder: Path, rows: Sequence[_Row]) -> str | None:
    names = {entry.name for entry in folder.iterdir()}
    if not any(row.page in names for row in rows):
        return None
    return "".join(f"/{rest}" for rest, _ in split_folder_dates(folder.parts[1:]) if rest)


def _prices(row: _Row) -> tuple[Decimal, ...] | None:
    if row.prices is not msgspec.UNSET:
        return row.prices
    if row.price is msgspec.UNSET:
        return None
    return () if row.price is None else (row.price,)


def _expected(row: _Row) -> Expected:
    values = None
    if row.values is not None:
        values = {
            name: text if isinstance(text, str) else " ".join(text) for name, text in row.values.items()
        }
    return Expected(row.title, _prices(row), row.optional, values)
