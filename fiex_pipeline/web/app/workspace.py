"""The folders and the database that the app works on, and what it last read of them."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path

from fiex_pipeline.fetching.watches import DEFAULT_ROOT, watches_under
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.model.run import DEFAULT_FOLDERS
from fiex_pipeline.runner.watches import list_watches
from fiex_pipeline.sources.settings import FILE_NAMES
from fiex_pipeline.store.overview import OverviewDetails, Summary, read_overview, read_summary
from fiex_pipeline.store.overview.reading import Row
from fiex_pipeline.web.data import data_text
from fiex_pipeline.web.health import CollectionHealth, collections_health
from fiex_plugins.errors import FiexError

_FEW_OFFERS = 5000


@dataclass(frozen=True)
class Published:
    """One published state of the database. It stays true during a run, which replaces the file whole."""

    version: str
    data: bytes
    health: list[CollectionHealth]
    folders: dict[str, Path]  # by collection
    files: dict[str, dict[str, Path]]  # each collection's current pages, by name
    watches: dict[tuple[str, str], Row]  # by collection and address
    candidates: list[Row]  # the matches to review


class Workspace:
    def __init__(self, path: Path | None, db: Path) -> None:
        if path and not path.is_dir() and (path.exists() or path != Path(DEFAULT_ROOT)):
            raise FiexError(f"{path}: no such folder")
        self.db = db
        self.root = path or _default_root()  # where new watches go
        self._is_named = path is not None
        self.editing = threading.Lock()  # held while a fiex.yaml is read, changed and written
        self._reading, self._listing = threading.Lock(), threading.Lock()
        self._is_closed = False
        self.published = self._read_at_start()
        self.watches: list[Row] = []
        self.problems: dict[str, str] = {}  # why the database or the watches could not be read again
        self.refresh_watches()

    @property
    def paths(self) -> list[Path]:
        """The folders to run. Unless the user named one, those that the database knows count too."""
        known = [] if self._is_named else self.published.folders.values()
        folders = sorted({folder for folder in (self.root.resolve(), *known) if folder.is_dir()})
        return [folder for folder in folders if not any(above in folders for above in folder.parents)]

    def paths_holding(self, folders: Iterable[Path]) -> set[Path]:
        """A folder is run from the top, so that its collection is named as `fiex run` names it."""
        paths = self.paths
        return {next((path for path in paths if each.is_relative_to(path)), each) for each in folders}

    def find_watches(self) -> list[Watch]:
        """A bad fiex.yaml is passed over here, and `problems` names it."""
        return watches_under(self.paths, on_error=lambda _error: None)

    def refresh(self) -> None:
        """Read what has changed. What cannot be read stays as it was."""
        with self._reading, self._noting_problem("database"):
            if not self._is_closed and (version := _version(self.db)) != self.published.version:
                self.published = self._read(version)
        self.refresh_watches()

    def refresh_watches(self) -> None:
        with self._listing, self._noting_problem("watches"):
            if not self._is_closed:
                listed = [row for path in self.paths for row in list_watches(path, db=self.db)]
                self.watches = [self._described(row) for row in listed]

    def close(self) -> None:
        """Waits for any read to end, since Python aborts if it exits while a thread is inside DuckDB."""
        with self._reading, self._listing:
            self._is_closed = True

    def _described(self, watch: Row) -> Row:
        """A row of `fiex watch list`, with what the database knows of a watched product."""
        success = watch["last_success"] and int(1000 * watch["last_success"].replace(tzinfo=UTC).timestamp())
        return (
            self.published.watches.get((watch["collection"], watch["url"]), {})
            | watch
            | {"last_success": success}
        )

    @contextmanager
    def _noting_problem(self, subject: str) -> Iterator[None]:
        try:
            yield
            self.problems.pop(subject, None)
        except FiexError as error:
            self.problems[subject] = str(error)

    def _read_at_start(self) -> Published:
        """Of a large database only the summary, so that the app opens at once. `refresh` reads the rest."""
        if (version := _version(self.db)) and (summary := read_summary(self.db)).offers > _FEW_OFFERS:
            return self._published(f"the summary of {version}", summary, None)
        return self._read(version)

    def _read(self, version: str) -> Published:
        return self._published(version, *read_overview(self.db if version else None))

    def _published(self, version: str, summary: Summary, details: OverviewDetails | None) -> Published:
        return Published(
            version,
            data_text(summary, details, self.db).encode(errors="replace"),
            collections_health(summary),
            {each["name"]: Path(each["folder"]) for each in summary.collections if each["folder"]},
            _files(summary, details) if details else {},
            {(watch["collection"], watch["url"]): watch for watch in summary.watches},
            details.candidates if details else [],
        )


def _default_root() -> Path:
    """Never the working folder, which may be a whole home, unless it has settings and no folder of pages."""
    usual = next((folder for folder in (Path(DEFAULT_ROOT), *DEFAULT_FOLDERS) if folder.is_dir()), None)
    return usual or Path("." if any(Path(name).is_file() for name in FILE_NAMES) else DEFAULT_ROOT)


def _version(db: Path) -> str:
    try:
        found = db.stat()
    except FileNotFoundError:
        return ""
    return f"{found.st_ino}-{found.st_mtime_ns}-{found.st_size}"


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
