"""What a run is asked to do, and what it tells of its progress and results."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.source import Variants
from fiex_plugins.errors import FiexError

Advance = Callable[[int], None]

DEFAULT_DB = Path("fiex.duckdb")
DEFAULT_FOLDERS = (Path("pages"), Path("saved"), Path("examples/pages"))


def default_path() -> Path:
    """Where the pages are when nobody says: the first of the usual folders that exists, else here."""
    return next((folder for folder in DEFAULT_FOLDERS if folder.is_dir()), Path())


@dataclass(frozen=True)
class Request:
    """A `method`, `pack` or `variants` of None keeps what each collection was last run with.

    A `pack` or `variants` of "" leaves the choice to fiex.yaml.
    """

    paths: tuple[Path, ...]
    collections: tuple[str, ...] = ()  # none means all
    method: Method | None = None
    pack: str | None = None
    gold: Path | None = None
    workers: int | None = None
    scheduler: str | None = None
    reextract: bool = False  # read the pages of older snapshots again
    variants: Variants | Literal[""] | None = None

    @property
    def where(self) -> str:
        return ", ".join(map(str, self.paths))

    def chooses(self, collection: str) -> bool:
        return not self.collections or collection in self.collections


class CollectionSummary(NamedTuple):
    """A collection's latest snapshot."""

    name: str
    pages: int
    offers: int
    price_share: float
    packs: list[str]  # the commonest first
    record_f1: float | None  # against the gold file, if any
    updated: bool  # False if it was current already


class PageNote(NamedTuple):
    path: str
    page: str
    cause: str


class FailedCheck(NamedTuple):
    collection: str
    name: str
    message: str


@dataclass(frozen=True)
class RunSummary:
    """The state of the collections under a run's paths."""

    db: Path
    collections: list[CollectionSummary]
    bad_pages: list[PageNote]
    empty_pages: list[PageNote]  # read, but with no offers
    failed_checks: list[FailedCheck]
    left_out: dict[str, int]  # what the scan passed over by design, by reason
    faults: tuple[str, ...] = ()  # the exceptions that it went on after, each with its traceback


class StrictError(FiexError):
    """A strict run met a bad page, a failed check or a fault. It has published all the same."""

    def __init__(self, summary: RunSummary) -> None:
        faults = f"; faults: {len(summary.faults)}" if summary.faults else ""
        super().__init__(
            f"the run is strict (bad pages: {len(summary.bad_pages)}; failed checks: "
            f"{len(summary.failed_checks)}{faults}). What could be read is in {summary.db}"
        )
        self.summary = summary


@contextmanager
def _no_progress(description: str, total: int) -> Iterator[Advance]:
    yield lambda _steps: None


@dataclass
class Listener:
    """Hears from a run. `progress(description, total)` yields a function that counts steps done."""

    warn: Callable[[str], None] = lambda _text: None
    progress: Callable[[str, int], AbstractContextManager[Advance]] = _no_progress
    summary: RunSummary | None = None  # once the run has published
    tell: Callable[[str], None] = lambda _text: None  # news that is no warning
