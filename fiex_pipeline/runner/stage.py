"""The kinds of stage. Each stage is a file in stages/, and a line in the list there."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fiex_pipeline.runner.code import all_code
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.results import PageKey, ResultWriter, expire, stored_results, version_of
from fiex_pipeline.store.rows import SnapshotKey
from fiex_pipeline.store.snapshots import latest_snapshots

if TYPE_CHECKING:
    from fiex_pipeline.runner.build import Build

_WHOLE_DATABASE: PageKey = ("", "", "")  # where a result that belongs to no page is kept


@dataclass(frozen=True, kw_only=True, eq=False)
class Stage(ABC):
    """A node of the graph: a Dagster asset, and the table or view that it fills."""

    name: str
    description: str
    inputs: tuple["Stage", ...] = ()
    table: str = ""  # by default its name
    preview: tuple[str, ...] = ()  # the columns that the UI shows; by default all
    on_request: bool = False  # left out of a run that does not name it
    fails_alone: bool = False  # its FiexError leaves its table as it was, and the run goes on

    @abstractmethod
    def update(self, build: "Build") -> int:
        """Do what is not current. Returns how many pages, packs or snapshots that was."""

    @abstractmethod
    def version(self, build: "Build") -> str:
        """A hash that changes when the table's content does."""

    def lagging(self, build: "Build") -> set[SnapshotKey]:
        """The snapshots for which it is out of date, whatever the state of its inputs."""
        return set()

    def expire(self, build: "Build", pages: Collection[PageKey]) -> None:  # noqa: B027
        """Have the next run do again what was made of these pages."""

    def follows(self, other: "Stage") -> bool:
        return self is other or any(each.follows(other) for each in self.inputs)


@dataclass(frozen=True, kw_only=True, eq=False)
class ResultStage(Stage):
    """A stage whose fingerprints are in _fiex.results."""

    def version(self, build: "Build") -> str:
        return version_of(build.draft.reader, self.name)

    def expire(self, build: "Build", pages: Collection[PageKey]) -> None:
        expire(build.draft.writer, self.name, [*pages, _WHOLE_DATABASE])


@dataclass(frozen=True, kw_only=True, eq=False)
class DatabaseStage(ResultStage):
    """Work across collections. It is skipped while the code, its inputs and `depends_on` stay the same."""

    work: Callable[["Build"], int]  # reads and writes `build.draft`
    depends_on: Callable[["Build"], object] = lambda _build: None  # plain values

    def update(self, build: "Build") -> int:
        if self._is_current(build):
            return 0
        redone = self.work(build)
        writer = ResultWriter(build.draft, self.name, [])
        writer.drop([_WHOLE_DATABASE])
        writer.add(_WHOLE_DATABASE, self._wanted(build), b"")
        writer.flush()
        return redone

    def lagging(self, build: "Build") -> set[SnapshotKey]:
        if self._is_current(build):
            return set()
        return set(latest_snapshots(build.draft.reader).items())

    def _wanted(self, build: "Build") -> str:
        versions = [each.version(build) for each in self.inputs]
        return fingerprint(all_code(), versions, self.depends_on(build))

    def _is_current(self, build: "Build") -> bool:
        stored = stored_results(build.draft.reader, self.name).get(_WHOLE_DATABASE)
        return stored is not None and stored.fingerprint == self._wanted(build)


@dataclass(frozen=True, kw_only=True, eq=False)
class Byproduct(Stage):
    """A table or view that the work of another stage fills."""

    made_by: Stage

    def update(self, build: "Build") -> int:
        """Beside its maker, it sets the maker going. After it, nothing is left to do."""
        return (
            build.redone.get(self.made_by.name, 0)
            if self.follows(self.made_by)
            else build.update(self.made_by)
        )

    def version(self, build: "Build") -> str:
        return self.made_by.version(build)
