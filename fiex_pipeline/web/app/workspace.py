"""The folders and the database that the app works on, and what it last read of them."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path

from fiex_pipeline.fetching.watches import DEFAULT_ROOT, watches_under
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.model.run import DEFAULT_FOLDERS
from fiex_pipeline.runner.watches import list_watches
from fiex_pipeline.sources.settings import FILE_NAMES
from fiex_pipeline.store.overview.reading import Row
from fiex_pipeline.web.published import read_published, version_of
from fiex_plugins.errors import FiexError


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
        self.published = read_published(db, quickly=True)  # `refresh` reads the rest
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
            if not self._is_closed and version_of(self.db) != self.published.version:
                self.published = read_published(self.db)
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


def _default_root() -> Path:
    """Never the working folder, which may be a whole home, unless it has settings and no folder of pages."""
    usual = next((folder for folder in (Path(DEFAULT_ROOT), *DEFAULT_FOLDERS) if folder.is_dir()), None)
    return usual or Path("." if any(Path(name).is_file() for name in FILE_NAMES) else DEFAULT_ROOT)
