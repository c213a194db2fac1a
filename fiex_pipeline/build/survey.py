"""Compare the files under some paths with those that the database has read. No page is opened."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import msgspec

from fiex_pipeline.model.run import Request
from fiex_pipeline.model.source import BadPage, PageRef, Scan, Settings
from fiex_pipeline.sources.kinds import printable
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.store import collections, snapshots
from fiex_pipeline.store.database import state_folder
from fiex_pipeline.store.results import PageKey
from fiex_pipeline.store.rows import Connection, SnapshotKey
from fiex_pipeline.store.snapshots import MOVED, File, has_files
from fiex_plugins.errors import FiexError


@dataclass(frozen=True)
class Survey:
    """The pages under some paths, beside those that the database has."""

    scan: Scan
    found: dict[SnapshotKey, list[PageRef]]
    stored: dict[PageKey, File]  # without the archived snapshots whose files are as they were
    changed: dict[PageKey, PageRef]  # new ones too
    gone: list[PageKey]
    empty: list[str]  # the paths with no pages, under which nothing counts as gone

    def held_back(self, request: Request) -> list[BadPage]:
        """The chosen folders that wait for their `fiex.yaml` to be mended."""
        return [bad for bad in self.scan.bad if bad.has_bad_settings and request.chooses(bad.collection)]

    def unread(self, request: Request) -> set[SnapshotKey]:
        """The snapshots whose files differ from the stored ones even after this request."""
        waiting = [bad for bad in self.scan.bad if bad.has_bad_settings]
        return {key[:2] for key in (*self.changed, *self.gone) if not request.chooses(key[0])} | {
            (bad.collection, bad.snapshot) for bad in waiting
        }


def survey(connection: Connection | None, paths: Sequence[Path], database: Path) -> Survey:
    homes = {each.collection: each.folder for each in collections.stored(connection)} if connection else {}
    archived = snapshots.archived_files(connection) if connection else {}
    found = _scan(connection, paths, homes, state_folder(database) / "archives")
    by_snapshot = defaultdict(list)
    for ref in found.pages:
        by_snapshot[ref.collection, ref.snapshot].append(ref)
    roots = roots_of(paths)
    searched = [root for root in roots if any(lies_under(printable(ref.path), [root]) for ref in found.pages)]
    waiting = [printable(bad.path) for bad in found.bad if bad.has_bad_settings]
    moved = {
        name for (name, _), (ref, *_) in by_snapshot.items() if homes.get(name, ref.folder) != ref.folder
    }
    scanned = {name for name, _ in by_snapshot}
    settled = {
        key
        for key, files in archived.items()
        if (key[0] not in scanned and not lies_under(files.path, searched))
        or files.digest == snapshots.digest_of(map(_name_and_stamp, by_snapshot.get(key, ())))
    }
    stored = snapshots.stored_files(connection, archived.keys() - settled) if connection else {}
    refs = {key_of(ref): ref for key, its in by_snapshot.items() if key not in settled for ref in its}

    def is_changed(key: PageKey, ref: PageRef) -> bool:
        compared = 2 if key[:2] in archived else 4  # new settings do not reach back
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
    )


def _scan(connection: Connection | None, paths: Sequence[Path], homes: dict[str, str], cache: Path) -> Scan:
    try:
        return scan(paths, {folder: name for name, folder in homes.items()}, cache, keep_going=True)
    except FiexError:  # perhaps a clash of names, which is none if the first folder has moved here
        present = {name for name in homes if connection and has_files(connection, name)}
        return scan(paths, {homes[name]: name for name in present}, cache, keep_going=True)


def key_of(ref: PageRef) -> PageKey:
    return ref.collection, ref.snapshot, ref.name


def file_of(ref: PageRef) -> File:
    return File(*_name_and_stamp(ref)[1:], ref.captured_at.replace(tzinfo=None), _as_json(ref.settings))


def _name_and_stamp(ref: PageRef) -> tuple[str, str, str]:
    return ref.name, printable(ref.path), f"{ref.stamp}:{ref.entry}"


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
