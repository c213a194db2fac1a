"""Compare the files under some paths with those that the database has read. No page is opened."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import msgspec

from fiex_pipeline.model.run import Request
from fiex_pipeline.model.source import BadPage, PageRef, Scan, Settings
from fiex_pipeline.sources.dates import latest_plausible_time
from fiex_pipeline.sources.kinds import printable
from fiex_pipeline.sources.scan import scan, stamp_of
from fiex_pipeline.store import collections, snapshots
from fiex_pipeline.store.database import state_folder
from fiex_pipeline.store.results import PageKey
from fiex_pipeline.store.rows import Connection, SnapshotKey
from fiex_pipeline.store.snapshots import MOVED, File, has_files
from fiex_plugins.errors import FiexError

MISDATED = "it is dated in the future, so it is left out; correct its name or its file's time"


@dataclass(frozen=True)
class Survey:
    """The pages under some paths, beside those that the database has."""

    scan: Scan
    found: dict[SnapshotKey, list[PageRef]]
    stored: dict[PageKey, File]  # without the archived snapshots whose files are as they were
    changed: dict[PageKey, PageRef]  # new ones too
    gone: list[PageKey]
    empty: list[str]  # the paths with no pages, under which nothing counts as gone
    corrected: set[SnapshotKey]  # the archived snapshots whose prices the settings now read otherwise

    def held_back(self, request: Request) -> list[BadPage]:
        """The chosen folders that wait for their `fiex.yaml` to be mended."""
        return [bad for bad in self.scan.bad if bad.has_bad_settings and request.chooses(bad.collection)]

    def unread(self, request: Request) -> set[SnapshotKey]:
        """The snapshots whose files differ from the stored ones even after this request."""
        waiting = [bad for bad in self.scan.bad if bad.has_bad_settings]
        return {key[:2] for key in (*self.changed, *self.gone) if not request.chooses(key[0])} | {
            (bad.collection, bad.snapshot) for bad in waiting
        }


def survey(
    connection: Connection | None, paths: Sequence[Path], database: Path, whole: bool = False
) -> Survey:
    """Archived snapshots whose files are as they were are passed over, unless the `whole` is wanted."""
    homes = {each.collection: each.folder for each in collections.stored(connection)} if connection else {}
    roots = roots_of(paths)
    intact = _intact(connection, roots) if connection and not whole else {}
    passed_over = {path for its in intact.values() for path in its}
    found = _without_future(_scan(connection, paths, homes, state_folder(database) / "archives", passed_over))
    by_snapshot = defaultdict(list)
    for ref in found.pages:
        by_snapshot[ref.collection, ref.snapshot].append(ref)
    corrected = _corrected(connection, by_snapshot) if connection else set()
    if (
        connection
        and intact
        and (corrected & intact.keys() or _needs_old_pages(connection, intact.keys(), by_snapshot))
    ):
        return survey(connection, paths, database, whole=True)
    searched = [root for root in roots if any(lies_under(printable(ref.path), [root]) for ref in found.pages)]
    waiting = [printable(bad.path) for bad in found.bad if bad.has_bad_settings]
    moved = {
        name for (name, _), (ref, *_) in by_snapshot.items() if homes.get(name, ref.folder) != ref.folder
    }
    scanned = {name for name, _ in by_snapshot}
    archived = {
        key
        for key, path in (snapshots.archived_paths(connection) if connection else {}).items()
        if key not in intact and (key[0] in scanned or lies_under(path, searched))
    }
    stored = snapshots.stored_files(connection, archived) if connection else {}
    refs = {key_of(ref): ref for ref in found.pages}

    def is_changed(key: PageKey, ref: PageRef) -> bool:
        compared = 2 if key[:2] in archived else 4  # new settings reach back only if they correct prices
        return key not in stored or stored[key][:compared] != file_of(ref)[:compared]

    def is_gone(key: PageKey, file: File) -> bool:
        has_moved = key[0] in moved or (file.stamp == MOVED and key[0] in scanned)
        return (has_moved or lies_under(file.path, searched)) and not lies_under(file.path, waiting)

    return Survey(
        found,
        dict(by_snapshot),
        stored,
        changed={key: ref for key, ref in refs.items() if is_changed(key, ref)},
        gone=[key for key, file in stored.items() if key not in refs and is_gone(key, file)],
        empty=[root for root in roots if root not in searched],
        corrected=corrected,
    )


def _without_future(found: Scan) -> Scan:
    """A misdated page would stay the latest, and so turn every later fall into a rise."""
    limit = latest_plausible_time()
    future = [ref for ref in found.pages if ref.captured_at > limit]
    bad = (BadPage(ref.collection, ref.snapshot, ref.name, ref.path, MISDATED) for ref in future)
    pages = tuple(ref for ref in found.pages if ref.captured_at <= limit) if future else found.pages
    return replace(found, pages=pages, bad=(*found.bad, *bad))


def _corrected(connection: Connection, found: Mapping[SnapshotKey, list[PageRef]]) -> set[SnapshotKey]:
    """A snapshot that the scan passed over is taken to have the settings of its collection's newest."""
    newest = {name: refs for (name, _), refs in sorted(found.items(), key=lambda item: item[0])}
    corrected = set()
    for name, snapshot, stored in snapshots.archived_settings(connection):
        if refs := found.get((name, snapshot)) or newest.get(name):
            old, new = _from_json(stored), refs[0].settings
            if (old.select, old.price, old.currency) != (new.select, new.price, new.currency):
                corrected.add((name, snapshot))
    return corrected


def _intact(connection: Connection, roots: Sequence[str]) -> dict[SnapshotKey, list[str]]:
    """A `stat` for each old file costs a tenth of scanning it."""
    intact = {}
    for key, stamps in snapshots.files_to_pass_over(connection):
        with suppress(OSError):
            now = map(stamp_of, map(os.stat, stamps))
            if lies_under(next(iter(stamps)), roots) and list(now) == list(stamps.values()):
                intact[key] = list(stamps)
    return intact


def _needs_old_pages(
    connection: Connection, intact: Set[SnapshotKey], found: Mapping[SnapshotKey, list[PageRef]]
) -> bool:
    """Whether a snapshot that was passed over has gained a page, or may belong in the stages again."""
    latest = snapshots.latest_snapshots(connection)
    names = {name for name, _ in intact}
    scanned = {name for name, _ in found}
    has_lost_latest = any(
        name not in scanned or max(key[1] for key in found if key[0] == name) < latest[name] for name in names
    )
    keeps_all = any(its[0].settings.keep == "all" for key, its in found.items() if key[0] in names)
    return has_lost_latest or keeps_all or not intact.isdisjoint(found)


def _scan(
    connection: Connection | None,
    paths: Sequence[Path],
    homes: dict[str, str],
    cache: Path,
    passed_over: Set[str],
) -> Scan:
    try:
        return scan(paths, {folder: name for name, folder in homes.items()}, cache, True, passed_over)
    except FiexError:  # perhaps a clash of names, which is none if the first folder has moved here
        present = {name for name in homes if connection and has_files(connection, name)}
        return scan(paths, {homes[name]: name for name in present}, cache, True, passed_over)


def key_of(ref: PageRef) -> PageKey:
    return ref.collection, ref.snapshot, ref.name


def file_of(ref: PageRef) -> File:
    captured_at = ref.captured_at.replace(tzinfo=None)
    stamp, settings = f"{ref.stamp}:{ref.entry}", _as_json(ref.settings)
    return File(printable(ref.path), stamp, captured_at, settings, requested_url=ref.requested_url)


@lru_cache(maxsize=256)
def _from_json(settings: str) -> Settings:
    return msgspec.json.decode(settings, type=Settings)


@lru_cache(maxsize=256)
def _as_json(settings: Settings) -> str:
    return msgspec.json.encode(settings).decode()


def lies_under(file: str, roots: Iterable[str]) -> bool:
    return any(file == root or file.startswith(root.rstrip(os.sep) + os.sep) for root in roots)


def roots_of(paths: Iterable[Path]) -> list[str]:
    """The paths as a scan spells them: a file keeps its own name, even if it is a link."""
    return [
        printable(path.resolve() if path.is_dir() else path.parent.resolve() / path.name) for path in paths
    ]
