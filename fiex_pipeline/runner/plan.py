"""What each stage should hold, worked out from the stored pages, the packs and the options.

Every result has a fingerprint of all that it depends on. A result is current when its stored
fingerprint is the planned one, and a stage may run only where the stage before it is current.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import msgspec

from fiex_pipeline.extraction.parts import group_into_parts
from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.model.source import Settings
from fiex_pipeline.parallel import Shared
from fiex_pipeline.runner.code import extraction_code
from fiex_pipeline.runner.known_packs import KnownPacks
from fiex_pipeline.runner.survey import lies_under, roots_of
from fiex_pipeline.runner.tasks import PageInput, Task
from fiex_pipeline.store import collections
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.collections import Options
from fiex_pipeline.store.packs import collections_with
from fiex_pipeline.store.results import PageKey, stored_results
from fiex_pipeline.store.rows import Connection, SnapshotKey
from fiex_pipeline.store.snapshots import File, archived_paths, stored_files
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack

LARGE_PAGE_BYTES = 4 << 20  # compressed, which is a feed of some 30 MB


@dataclass(frozen=True)
class PlannedPacks:
    """The packs that a part may use, and the one that it must, if any."""

    packs: Shared[Mapping[str, Pack]]
    forced: str | None

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(
            self.forced, sorted((name, pack.fingerprint) for name, pack in self.packs.value.items())
        )


@dataclass(frozen=True)
class Part:
    """Pages of one snapshot that pool their evidence."""

    pages: list[PageKey]
    method: Method
    settings: Settings
    choice: PlannedPacks | None  # None if the pack that it was last run with is not to be found


class Plan:
    """`wanted[stage][page]` is the fingerprint that a result should have. Each PageStage adds its own."""

    def __init__(
        self, connection: Connection, request: Request, packs: KnownPacks, listener: Listener
    ) -> None:
        self.request = request
        self.files: dict[PageKey, File] = stored_files(connection)
        self.code = extraction_code()
        roots = roots_of(request.paths)
        paths = {(key[0], file.path) for key, file in self.files.items()}
        paths |= {(key[0], path) for key, path in archived_paths(connection).items()}
        self.under_path = {name for name, path in paths if lies_under(path, roots)}
        # The request's options hold for these collections. The others keep their own.
        self.in_scope = set(filter(request.chooses, self.under_path))
        self.options = {each.collection: self._with_request(each) for each in collections.stored(connection)}
        self.broken: dict[str, str] = {}  # why a collection in scope cannot be run
        self._listener = listener
        self.known_packs = packs
        self._left = {name for pack in packs.lost for name in collections_with(connection, pack)}
        self._choices: dict[str | None, PlannedPacks | FiexError] = {}
        self.snapshots = {
            key: list(pages) for key, pages in groupby(sorted(self.files), lambda page: page[:2])
        }
        self.parts = {key: list(self._split(pages)) for key, pages in self.snapshots.items()}
        raw = stored_results(connection, "raw_pages")
        self.wanted = {"raw_pages": {page: result.fingerprint for page, result in raw.items()}}
        self._large_pages = {page for page, result in raw.items() if result.size > LARGE_PAGE_BYTES}

    @property
    def packs(self) -> dict[str, Pack]:
        """Every pack in use: those found, and those asked for by their folders."""
        packs = dict(self.known_packs.found)
        for choice in self._choices.values():
            if isinstance(choice, PlannedPacks) and choice.forced:
                packs[choice.forced] = choice.packs.value[choice.forced]
        return packs

    @property
    def pack_problems(self) -> list[str]:
        return [text for _, text in sorted(self.known_packs.problems.items())]

    def leave_out(self, snapshots: Iterable[SnapshotKey]) -> None:
        """These have been archived."""
        for snapshot in snapshots:
            del self.parts[snapshot]
            for page in self.snapshots.pop(snapshot):
                del self.files[page]
                for by_page in self.wanted.values():
                    by_page.pop(page, None)

    def can_run(self, snapshot: SnapshotKey) -> bool:
        return self.request.chooses(snapshot[0]) and all(part.choice for part in self.parts.get(snapshot, ()))

    def task(self, part: Part, pages: list[PageKey], blobs: Iterable[bytes], with_packs: bool) -> Task:
        """Some of a part's pages, ready for a worker. The packs are large, so they go only where needed."""
        inputs = [
            PageInput(page[2], self.files[page].captured_at, blob)
            for page, blob in zip(pages, blobs, strict=True)
        ]
        is_large = not self._large_pages.isdisjoint(pages)
        task = Task(*part.pages[0][:2], inputs, part.method, part.settings, is_large=is_large)
        return replace(task, packs=part.choice.packs) if with_packs and part.choice else task

    def _with_request(self, options: Options) -> Options:
        if options.collection not in self.in_scope:
            return options
        pack = options.pack if self.request.pack is None else self.request.pack or None
        variants = options.variants if self.request.variants is None else self.request.variants or None
        return options._replace(method=self.request.method or options.method, pack=pack, variants=variants)

    def _split(self, pages: list[PageKey]) -> Iterator[Part]:
        options = self.options[pages[0][0]]
        for part in group_into_parts(pages, lambda page: page[2]):
            settings = msgspec.json.decode(self.files[part[0]].settings, type=Settings)
            choice = self._choose(options.pack or settings.pack, options.collection)
            pack, variants = choice.forced if choice else None, options.variants or settings.variants
            yield Part(list(part), options.method, replace(settings, pack=pack, variants=variants), choice)

    def _choose(self, name_or_folder: str | None, collection: str) -> PlannedPacks | None:
        if collection in self._left:
            return None
        if name_or_folder not in self._choices:
            try:
                packs, forced = self.known_packs.with_pack(name_or_folder)
                self._choices[name_or_folder] = PlannedPacks(Shared(packs), forced)
            except FiexError as error:
                self._choices[name_or_folder] = error
                if collection not in self.in_scope:
                    self._listener.warn(f"the collection '{collection}' was left as it is: {error}")
        choice = self._choices[name_or_folder]
        if isinstance(choice, FiexError) and collection in self.in_scope:
            self.broken[collection] = str(choice)
        return choice if isinstance(choice, PlannedPacks) else None
