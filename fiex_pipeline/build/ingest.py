"""The first stage: make `raw_pages` match the files under the run's path."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.model.source import PageError, PageRef, RawPage, Scan
from fiex_pipeline.sources.kinds import printable
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.store import codec, rows
from fiex_pipeline.store.database import open_read_only, state_folder
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.results import PageKey, Result, ResultWriter, stored_results
from fiex_pipeline.store.rows import PAGE, Connection, Row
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
    """The pages under a path, beside those that the database has."""

    scan: Scan
    stored: dict[PageKey, File]
    changed: dict[PageKey, PageRef]  # new ones too
    gone: list[PageKey]


def stored_files(connection: Connection) -> dict[PageKey, File]:
    found = rows.fetch(connection, "FROM _fiex.files")
    return {(collection, snapshot, page): File(*file) for collection, snapshot, page, *file in found}


def lies_under(file: str, root: str) -> bool:
    return file == root or file.startswith(root.rstrip(os.sep) + os.sep)


def root_of(path: Path) -> str:
    """The path as a scan spells it: a file keeps its own name, even if it is a link."""
    return printable(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)


def survey(connection: Connection | None, path: Path, database: Path) -> Survey:
    """Compare by sizes and times. No page is read."""
    stored = stored_files(connection) if connection else {}
    folders = rows.fetch(connection, "SELECT folder, collection FROM _fiex.collections") if connection else []
    cache = state_folder(database) / "archives"
    try:
        found = scan([path], dict(folders), cache)
    except FiexError:  # perhaps a clash of names, which is none if the first folder has moved here
        present = {key[0] for key, file in stored.items() if os.path.lexists(file.path)}
        found = scan([path], {folder: name for folder, name in folders if name in present}, cache)
    refs = {_key(ref): ref for ref in found.pages}
    root = root_of(path)
    homes = {name: folder for folder, name in folders}
    moved = {ref.collection for ref in found.pages if homes.get(ref.collection, ref.folder) != ref.folder}
    return Survey(
        found,
        stored,
        changed={key: ref for key, ref in refs.items() if stored.get(key) != File.of(ref)},
        gone=[
            key
            for key, file in stored.items()
            if key not in refs and (key[0] in moved or lies_under(file.path, root))
        ],
    )


def pending_changes(database: Path, path: Path) -> dict[str, str]:
    """For each collection whose files differ from the stored ones, a fingerprint of how they differ."""
    with open_read_only(database) if database.exists() else nullcontext() as connection:
        found = survey(connection, path, database)
    changes: dict[str, list[object]] = defaultdict(list)
    for key, ref in found.changed.items():
        changes[ref.collection].append((key, File.of(ref)))
    for key in found.gone if found.scan.pages else ():
        changes[key[0]].append(key)
    return {collection: codec.fingerprint(items) for collection, items in changes.items()}


def ingest(draft: Draft, request: Request, listener: Listener) -> tuple[Scan, int]:
    """Store new and changed pages, and drop those that are gone. Also returns how many were read."""
    found = survey(draft.reader, request.path, draft.path)
    _refuse_if_empty(found, request)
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
    return found.scan, len(refs)


def _key(ref: PageRef) -> PageKey:
    return ref.collection, ref.snapshot, ref.name


def _refuse_if_empty(found: Survey, request: Request) -> None:
    """A wrong path, or a disk that is not mounted, must not pass for pages that were deleted."""
    if not found.scan.pages:
        causes = "".join(f"\n  {printable(bad.path)}: {bad.cause}" for bad in found.scan.bad[:20])
        raise FiexError(f"{printable(request.path)}: no saved pages there, so nothing was changed{causes}")
    known = {ref.collection for ref in found.scan.pages} | {key[0] for key in found.stored}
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
    root = root_of(request.path)
    query = f"FROM page_errors ANTI JOIN _fiex.files USING ({', '.join(PAGE)}) WHERE stage = '{STAGE}'"
    old: set[Row] = {
        row for row in rows.fetch(draft.reader, query) if request.chooses(row[0]) and lies_under(row[3], root)
    }
    new: set[Row] = {
        (bad.collection, bad.snapshot, bad.name, printable(bad.path), STAGE, bad.cause)
        for bad in found.bad
        if request.chooses(bad.collection)
    }
    if old != new:
        rows.delete(draft.writer, ["page_errors"], [*PAGE, "path", "stage", "cause"], old | new)
        rows.insert(draft.writer, "page_errors", sorted(new))
