"""The first stage: make `raw_pages` match the files under the run's paths."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.model.source import BadPage, PageError, PageRef, RawPage, Scan
from fiex_pipeline.sources.kinds import printable
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.store import codec, rows
from fiex_pipeline.store.database import state_folder
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.results import PageKey, Result, ResultWriter, stored_results
from fiex_pipeline.store.rows import PAGE, Connection, Row, SnapshotKey
from fiex_plugins.errors import FiexError
from fiex_plugins.names import unknown

STAGE = "raw_pages"


class File(NamedTuple):
    """Where and when a page was found."""

    path: str
    stamp: str
    captured_at: datetime
    settings: str

    @classmethod
    def of(cls, ref: PageRef) -> "File":
        settings = msgspec.json.encode(ref.settings).decode()
        return cls(
            printable(ref.path), f"{ref.stamp}:{ref.entry}", ref.captured_at.replace(tzinfo=None), settings
        )


@dataclass(frozen=True)
class Survey:
    """The pages under some paths, beside those that the database has."""

    scan: Scan
    stored: dict[PageKey, File]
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


def stored_files(connection: Connection) -> dict[PageKey, File]:
    found = rows.fetch(connection, "FROM _fiex.files")
    return {(collection, snapshot, page): File(*file) for collection, snapshot, page, *file in found}


def lies_under(file: str, roots: Iterable[str]) -> bool:
    return any(file == root or file.startswith(root.rstrip(os.sep) + os.sep) for root in roots)


def roots_of(paths: Iterable[Path]) -> list[str]:
    """The paths as a scan spells them: a file keeps its own name, even if it is a link."""
    return [
        printable(path.resolve() if path.is_dir() else path.parent.resolve() / path.name) for path in paths
    ]


def survey(connection: Connection | None, paths: Sequence[Path], database: Path) -> Survey:
    """Compare by sizes and times. No page is read."""
    stored = stored_files(connection) if connection else {}
    folders = rows.fetch(connection, "SELECT folder, collection FROM _fiex.collections") if connection else []
    cache = state_folder(database) / "archives"
    try:
        found = scan(paths, dict(folders), cache, keep_going=True)
    except FiexError:  # perhaps a clash of names, which is none if the first folder has moved here
        present = {key[0] for key, file in stored.items() if os.path.lexists(file.path)}
        found = scan(paths, {folder: name for folder, name in folders if name in present}, cache, True)
    refs = {_key(ref): ref for ref in found.pages}
    files = {printable(ref.path) for ref in found.pages}
    empty = [root for root in roots_of(paths) if not any(lies_under(file, [root]) for file in files)]
    searched = [root for root in roots_of(paths) if root not in empty]
    waiting = [printable(bad.path) for bad in found.bad if bad.has_bad_settings]
    homes = {name: folder for folder, name in folders}
    moved = {ref.collection for ref in found.pages if homes.get(ref.collection, ref.folder) != ref.folder}
    return Survey(
        found,
        stored,
        changed={key: ref for key, ref in refs.items() if stored.get(key) != File.of(ref)},
        gone=[
            key
            for key, file in stored.items()
            if key not in refs
            and (key[0] in moved or lies_under(file.path, searched))
            and not lies_under(file.path, waiting)
        ],
        empty=empty,
    )


def ingest(draft: Draft, request: Request, listener: Listener) -> tuple[Survey, int]:
    """Store new and changed pages, and drop those that are gone. Also returns how many were read."""
    found = survey(draft.reader, request.paths, draft.path)
    _refuse_if_empty(found, request)
    for root in found.empty:
        listener.warn(f"{root}: no saved pages there, so nothing under it was changed")
    results = stored_results(draft.reader, STAGE)
    # A page that could not be read gets another try: the fault may have passed.
    failed = {key for key, result in results.items() if result.blob is None}
    chosen = {_key(ref): ref for ref in found.scan.pages if request.chooses(ref.collection)}
    refs = {key: ref for key, ref in chosen.items() if key in found.changed or key in failed}
    gone = [key for key in found.gone if request.chooses(key[0])]
    writer = ResultWriter(draft, STAGE, [STAGE])
    writer.drop(gone)
    _store_pages(writer, refs, results, listener)
    changed = {key: File.of(ref) for key, ref in refs.items() if key in found.changed}
    if changed or gone:
        rows.delete(draft.writer, ["_fiex.files"], PAGE, [*changed, *gone])
        rows.insert(draft.writer, "_fiex.files", [(*key, *file) for key, file in changed.items()])
    _remember_folders(draft, chosen.values(), listener)
    _record_bad_files(draft, found.scan, request)
    return found, len(refs)


def _key(ref: PageRef) -> PageKey:
    return ref.collection, ref.snapshot, ref.name


def _refuse_if_empty(found: Survey, request: Request) -> None:
    """A wrong path, or a disk that is not mounted, must not pass for pages that were deleted."""
    if not found.scan.pages:
        causes = "".join(f"\n  {printable(bad.path)}: {bad.cause}" for bad in found.scan.bad[:20])
        raise FiexError(f"{printable(request.where)}: no saved pages there, so nothing was changed{causes}")
    known = {ref.collection for ref in found.scan.pages} | {key[0] for key in found.stored}
    known |= {bad.collection for bad in found.scan.bad}
    for name in request.collections:
        if name not in known:
            raise FiexError(unknown("collection", name, known))


def _store_pages(
    writer: ResultWriter,
    refs: Mapping[PageKey, PageRef],
    before: Mapping[PageKey, Result],
    listener: Listener,
) -> None:
    # In the order of the files, so that each archive is opened once.
    keys = sorted(refs, key=lambda key: (refs[key].path, refs[key].entry or 0))
    with listener.progress("Reading", len(keys)) as advance:
        for key, page in zip(keys, load_all(refs[key] for key in keys), strict=True):
            advance(1)
            digest = _digest(page)
            if key in before and before[key].fingerprint == digest:
                continue
            if key in before:
                writer.drop([key])
            if isinstance(page, PageError):
                writer.add_failure(key, digest, printable(refs[key].path), str(page))
            else:
                writer.add_row(STAGE, (*key, len(page.content), page.url, digest))
                writer.add(key, digest, codec.encode(page))
    writer.flush()


def _digest(page: RawPage | PageError) -> str:
    """Without the name, so that a renamed page is the same observation."""
    if isinstance(page, PageError):
        return codec.fingerprint(str(page))
    return codec.fingerprint(page.content, page.kind, page.charset, page.url)


def _remember_folders(draft: Draft, refs: Iterable[PageRef], listener: Listener) -> None:
    known = {row[0]: row for row in rows.fetch(draft.reader, "FROM _fiex.collections")}
    for name, folder in {ref.collection: ref.folder for ref in refs}.items():
        _, old_folder, *options = known.get(name, (name, folder, "auto", None))
        if old_folder != folder:
            listener.warn(
                f"the collection '{name}' has moved from {old_folder} to {folder}, and keeps its history"
            )
        known[name] = (name, folder, *options)
    rows.synchronise(draft, "_fiex.collections", known.values())


def _record_bad_files(draft: Draft, found: Scan, request: Request) -> None:
    """Files that yielded no page at all, such as a broken archive."""
    roots = roots_of(request.paths)
    query = f"FROM page_errors ANTI JOIN _fiex.files USING ({', '.join(PAGE)}) WHERE stage = '{STAGE}'"
    old: set[Row] = {
        row
        for row in rows.fetch(draft.reader, query)
        if request.chooses(row[0]) and lies_under(row[3], roots)
    }
    new: set[Row] = {
        (bad.collection, bad.snapshot, bad.name, printable(bad.path), STAGE, bad.cause)
        for bad in found.bad
        if request.chooses(bad.collection)
    }
    if old != new:
        rows.delete(draft.writer, ["page_errors"], [*PAGE, "path", "stage", "cause"], old | new)
        rows.insert(draft.writer, "page_errors", sorted(new))
