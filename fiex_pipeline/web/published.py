"""What the app shows of one published state of the database.

A large database takes seconds to read. So the result is saved beside it, and the app opens from that file.
"""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from fiex_pipeline.formats.files import replacing
from fiex_pipeline.runner.code import all_code
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.database import app_data_file
from fiex_pipeline.store.overview import OverviewDetails, Summary, read_overview, read_summary
from fiex_pipeline.store.overview.reading import Row
from fiex_pipeline.web import MANY_OFFERS
from fiex_pipeline.web.data import data_text
from fiex_pipeline.web.health import CollectionHealth, collections_health
from fiex_plugins.errors import FiexError

_FEW_OFFERS = 5000  # can be read before the app opens


@dataclass(frozen=True)
class Published:
    """It stays true during a run, which replaces the database whole."""

    version: str
    data: bytes
    health: list[CollectionHealth]
    folders: dict[str, Path]  # by collection
    files: dict[str, dict[str, Path]]  # each collection's current pages, by name
    watches: dict[tuple[str, str], Row]  # by collection and address
    candidates: list[Row]  # the matches to review


def version_of(db: Path) -> str:
    """It changes with the database, and with the code that reads it. Without a database it is empty."""
    try:
        found = db.stat()
    except FileNotFoundError:
        return ""
    return f"{found.st_ino}-{found.st_mtime_ns}-{found.st_size}-{_code()}"


def read_published(db: Path, *, quickly: bool = False) -> Published:
    """With `quickly`, a large database that has no saved data gives only its summary."""
    version = version_of(db)
    if not version:
        return _published(db, version, *read_overview(None))
    if (saved := _saved(db)) and saved.version == version:
        return saved
    if quickly and (summary := read_summary(db)).offers > _FEW_OFFERS:
        return _published(db, f"the summary of {version}", summary, None)
    summary, details = read_overview(db)
    published = _published(db, version, summary, details)
    if summary.offers > MANY_OFFERS and version == version_of(db):
        _save(db, published)
    return published


@cache
def _code() -> str:
    return fingerprint(all_code(), [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))])


def _saved(db: Path) -> Published | None:
    try:
        content = app_data_file(db).read_bytes()
        return msgspec.msgpack.decode(content, type=Published, dec_hook=lambda _type, text: Path(text))
    except (OSError, msgspec.DecodeError):
        return None


def _save(db: Path, published: Published) -> None:
    """Where the file cannot be written, the app only opens more slowly."""
    with suppress(FiexError), replacing(app_data_file(db)) as draft:
        shutil.copymode(db, draft)
        draft.write_bytes(msgspec.msgpack.Encoder(enc_hook=str, decimal_format="number").encode(published))


def _published(db: Path, version: str, summary: Summary, details: OverviewDetails | None) -> Published:
    return Published(
        version,
        data_text(summary, details, db).encode(errors="replace"),
        collections_health(summary),
        {each["name"]: Path(each["folder"]) for each in summary.collections if each["folder"]},
        _files(summary, details) if details else {},
        {(watch["collection"], watch["url"]): watch for watch in summary.watches},
        details.candidates if details else [],
    )


def _files(summary: Summary, details: OverviewDetails) -> dict[str, dict[str, Path]]:
    """Where a page keeps its old offers, its newest copy is the one to look at."""
    pages: Sequence[tuple[str, str, str | None]] = [
        *zip(details.pages["collection"], details.pages["page"], details.pages["path"], strict=True),
        *((page["collection"], page["page"], page["path"]) for page in summary.troubled_pages),
    ]
    files = defaultdict[str, dict[str, Path]](dict)
    for collection, page, path in pages:
        if path:
            files[collection][page] = Path(path)
    return dict(files)
