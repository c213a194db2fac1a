"""Exchange rates: the worth of one unit of each currency, day by day."""

import time
import zipfile
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from fiex_pipeline.formats.files import replacing
from fiex_pipeline.formats.tables import read_tables
from fiex_pipeline.sources import secrets
from fiex_pipeline.sources.comparison_settings import Rates
from fiex_pipeline.store.codec import fingerprint
from fiex_plugins.errors import FiexError
from fiex_plugins.files import decode_text
from fiex_plugins.tables import TextTable, find_table

# The ECB publishes nothing at weekends and holidays. An older rate than this is no rate.
LONGEST_USE = timedelta(days=7)
LARGEST_FILE = 20 << 20
_DOWNLOAD_EVERY_SECONDS = 6 * 3600
_DATE_FORMS = ("%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%d %B %Y", "%d.%m.%Y")

Worths = dict[date, dict[str, float]]


def worths_on(
    days: Iterable[date], rates: Rates, target: str, cache: Path, warn: Callable[[str], None]
) -> Worths:
    """For each day that has rates, the worth of each currency in the `target` currency."""
    if isinstance(rates, Mapping):
        return {day: {**rates, target: 1.0} for day in days}
    file = _downloaded(rates, cache, warn) if isinstance(rates, str) else rates
    per_euro = read_ecb_file(file)
    if not any(target in row for row in per_euro.values()):
        raise FiexError(f"{file}: it has no rate for {target}, which compare_in names")
    published = sorted(per_euro)
    worths = {}
    for day in days:
        latest = published[max(bisect_right(published, day) - 1, 0)]
        if latest <= day <= latest + LONGEST_USE and target in (row := per_euro[latest]):
            worths[day] = {code: row[target] / units for code, units in row.items()}
    return worths


def read_ecb_file(path: Path) -> dict[date, dict[str, float]]:
    """A row a day and a column a currency, which holds the units that one euro buys."""
    per_euro = {}
    for name, table in _tables(path).items():
        headers = [cell.upper() for cell in table.header.cells]
        for line, cells in table.rows:
            row = dict(zip(headers, cells, strict=True))
            try:
                day = _date(row.pop("DATE"))
                units = {code: _number(text) for code, text in row.items() if any(map(str.isdigit, text))}
            except ValueError as error:
                raise FiexError(f"{name}:{line}: {error}") from None
            per_euro[day] = {code: value for code, value in units.items() if value > 0} | {"EUR": 1.0}
    return per_euro


def _tables(path: Path) -> dict[str, TextTable]:
    if (content := _unzipped(path)) is None:
        return read_tables(path, ["date"])
    if table := find_table(decode_text(content, str(path)), path, ["date"]):
        return {str(path): table}
    raise FiexError(f'{path}: no column is headed "Date"')


def _unzipped(path: Path) -> bytes | None:
    """The ECB serves its CSV files in ZIP files."""
    if not zipfile.is_zipfile(path):
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            member = next((each for each in archive.infolist() if each.filename.endswith(".csv")), None)
            if member and member.file_size > LARGEST_FILE:
                raise FiexError(f"{path}: it holds over {LARGEST_FILE >> 20} MB")
            return archive.read(member) if member else None
    except zipfile.BadZipFile as error:
        raise FiexError(f"{path}: {error}") from None


def _date(text: str) -> date:
    for form in _DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    raise ValueError(f"'{text}' is not a date such as 2026-03-01")


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise ValueError(f"'{text}' is not a rate such as 1.0842") from None


def _downloaded(address: str, cache: Path, warn: Callable[[str], None]) -> Path:
    """The last good download, which is renewed a few times a day."""
    file = cache / f"rates-{fingerprint(address)[:12]}"
    if file.exists() and time.time() - file.stat().st_mtime < _DOWNLOAD_EVERY_SECONDS:
        return file
    try:
        with replacing(file) as draft:
            draft.write_bytes(_download(address))
            try:
                read_ecb_file(draft)
            except FiexError as error:
                raise FiexError(str(error).removeprefix(str(draft)).lstrip(": ")) from None
    except FiexError as error:
        problem = f"rates: {secrets.mask(address)}: {error}"
        if not file.exists():
            raise FiexError(problem) from None
        warn(f"{problem}. The last download is used")
    return file


def _download(address: str) -> bytes:
    import ssl
    from http.client import HTTPException
    from urllib.request import urlopen

    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    try:
        with urlopen(secrets.expand_address(address), timeout=30, context=context) as response:
            content: bytes = response.read(LARGEST_FILE + 1)
    except OSError as error:
        raise FiexError(str(error)) from None
    except (HTTPException, ValueError):  # their messages may quote the address
        raise FiexError("the download failed") from None
    if len(content) > LARGEST_FILE:
        raise FiexError(f"it is over {LARGEST_FILE >> 20} MB")
    return content
