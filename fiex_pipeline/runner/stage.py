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
    from fiex_pipeline.runner.context import RunContext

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
    def update(self, context: "RunContext") -> int:
        """Do what is not current. Returns how many pages, packs or snapshots that was."""

    @abstractmethod
    def version(self, context: "RunContext") -> str:
        """A hash that changes when the table's content does."""

    def lagging(self, context: "RunContext") -> set[SnapshotKey]:
        """The snapshots for which it is out of date, whatever the state of its inputs."""
        return set()

    def expire(self, context: "RunContext", pages: Collection[PageKey]) -> None:  # noqa: B027
        """Have the next run do again what was made of these pages."""

    def follows(self, other: "Stage") -> bool:
        return self is other or any(each.follows(other) for each in self.inputs)


@dataclass(frozen=True, kw_only=True, eq=False)
class ResultStage(Stage):
    """A stage whose fingerprints are in _fiex.results."""

    def version(self, context: "RunContext") -> str:
        return version_of(context.draft.reader, self.name)

    def expire(self, context: "RunContext", pages: Collection[PageKey]) -> None:
        expire(context.draft.writer, self.name, [*pages, _WHOLE_DATABASE])


@dataclass(frozen=True, kw_only=True, eq=False)
class DatabaseStage(ResultStage):
    """Work across collections. It is skipped while the code, its inputs and `depends_on` stay the same."""

    work: Callable[["RunContext"], int]  # reads and writes `context.draft`
    depends_on: Callable[["RunContext"], object] = lambda _context: None  # plain values

    def update(self, context: "RunContext") -> int:
        if self._is_current(context):
            return 0
        redone = self.work(context)
        writer = ResultWriter(context.draft, self.name, [])
        writer.drop([_WHOLE_DATABASE])
        writer.add(_WHOLE_DATABASE, self._wanted(context), b"")
        writer.flush()
        return redone

    def lagging(self, context: "RunContext") -> set[SnapshotKey]:
        if self._is_current(context):
            return set()
        return set(latest_snapshots(context.draft.reader).items())

    def _wanted(self, context: "RunContext") -> str:
        versions = [each.version(context) for each in self.inputs]
        return fingerprint(all_code(), versions, self.depends_on(context))

    def _is_current(self, context: "RunContext") -> bool:
        stored = stored_results(context.draft.reader, self.name).get(_WHOLE_DATABASE)
        return stored is not None and stored.fingerprint == self._wanted(context)


@dataclass(frozen=True, kw_only=True, eq=False)
class Byproduct(Stage):
    """A table or view that the work of another stage fills."""

    made_by: Stage

    def update(self, context: "RunContext") -> int:
        """Beside its maker, it sets the maker going. After it, nothing is left to do."""
        return (
            context.redone.get(self.made_by.name, 0)
            if self.follows(self.made_by)
            else context.update(self.made_by)
        )

    def version(self, context: "RunContext") -> str:
        return self.made_by.version(context)
