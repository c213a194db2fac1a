"""The first stage: make `raw_pages` match the files under the run's paths."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.model.source import PageError, PageRef, RawPage, Scan
from fiex_pipeline.model.visit import Visit
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.runner.survey import MISDATED, Survey, file_of, key_of, lies_under, roots_of, survey
from fiex_pipeline.sources import urls
from fiex_pipeline.sources.kinds import printable
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.scan import folder_identity
from fiex_pipeline.sources.settings import own_settings
from fiex_pipeline.sources.walk import walk
from fiex_pipeline.store import codec, collections, page_errors, snapshots
from fiex_pipeline.store.collections import Options
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.history.correcting import redate
from fiex_pipeline.store.history.recording import store_visit_records
from fiex_pipeline.store.page_errors import ErrorRow
from fiex_pipeline.store.results import PageKey, ResultWriter, stored_results
from fiex_pipeline.store.rows import SnapshotKey
from fiex_pipeline.store.snapshots import File
from fiex_plugins.errors import FiexError
from fiex_plugins.names import unknown

STAGE = "raw_pages"


def ingest(draft: Draft, request: Request, listener: Listener) -> tuple[Survey, int]:
    """Store new and changed pages, and drop those that are gone. Also returns how many were read."""
    found = survey(draft.reader, request.paths, draft.path, whole=request.reextract)
    _refuse_if_empty(found, request)
    for root in found.empty:
        listener.warn(f"{root}: no saved pages there, so nothing under it was changed")
    for path in sorted({printable(bad.path) for bad in found.scan.bad if bad.cause == MISDATED}):
        listener.warn(f"{path}: {MISDATED}")
    chosen = {key: refs for key, refs in found.found.items() if request.chooses(key[0])}
    changed = {key: ref for key, ref in found.changed.items() if key[:2] in chosen}
    gone = [key for key in found.gone if request.chooses(key[0])]
    archived = {key for key, each in snapshots.stored_snapshots(draft.reader).items() if each.is_archived}
    remaining = {key[:2] for key in found.stored.keys() - gone} | chosen.keys()
    emptied = {key[:2] for key in gone} - remaining
    corrected = found.corrected & chosen.keys()
    for name, count in sorted(Counter(name for name, _ in corrected).items()):
        listener.tell(f"{name}: reading {counted(count, 'old snapshot')} again, with the corrected settings")
    due = (_due_again(draft, chosen, emptied, request) | corrected) & archived
    copies = _copies(found, {key: ref for key, ref in changed.items() if key[:2] in archived - due})
    revived = due | {key[:2] for key in changed.keys() - copies.keys() if key[:2] in archived}
    if revived or emptied & archived:
        snapshots.revive(draft.writer, revived, emptied & archived)
    # A page that could not be read gets another try: the fault may have passed.
    failed = {key for key, result in stored_results(draft.reader, STAGE).items() if result.blob is None}
    refs = {
        key_of(ref): ref
        for snapshot, its in chosen.items()
        if snapshot in revived or snapshot not in archived
        for ref in its
        if snapshot in revived or key_of(ref) in changed or key_of(ref) in failed
    }
    digests = _store_pages(draft, refs, gone, listener)
    files = {key: file_of(ref)._replace(digest=digests[key]) for key, ref in refs.items()}
    stored = found.stored
    files = {
        key: file
        for key, file in files.items()
        if key[:2] in revived or key not in stored or file[:5] != stored[key][:5]
    }
    if files or gone or copies:
        snapshots.replace_files(draft.writer, copies | files, gone)
        for old, new in _renamed(found, files, gone):
            redate(draft.writer, old, new)
    visits = [visit for visit in found.scan.visits if request.chooses(visit.collection)]
    store_visit_records(draft, visits)
    _remember_folders(draft, (its[0] for its in chosen.values()), visits, listener)
    _record_bad_files(draft, found.scan, request)
    return found, len(refs)


def _refuse_if_empty(found: Survey, request: Request) -> None:
    """A wrong path, or a disk that is not mounted, must not pass for pages that were deleted."""
    if not found.scan.pages and not found.scan.visits:
        causes = "".join(f"\n  {printable(bad.path)}: {bad.cause}" for bad in found.scan.bad[:20])
        if any(
            values.get("urls")
            for folder in walk(request.paths)
            if not folder.problem
            for _, values in own_settings(folder.path)
        ):
            causes += "\nIts `urls` have not been fetched. Run with --fetch, or launch the job fetch_and_run."
        raise FiexError(f"{printable(request.where)}: no saved pages there, so nothing was changed{causes}")
    known = {key[0] for key in (*found.found, *found.stored)} | {bad.collection for bad in found.scan.bad}
    known |= {visit.collection for visit in found.scan.visits}
    for name in request.collections:
        if name not in known:
            raise FiexError(unknown("collection", name, known))


def _due_again(
    draft: Draft,
    chosen: Mapping[SnapshotKey, list[PageRef]],
    emptied: Collection[SnapshotKey],
    request: Request,
) -> set[SnapshotKey]:
    """The snapshots that belong in the stages even if they are archived and their files are the same."""
    times = {key: its[0].captured_at.replace(tzinfo=None) for key, its in chosen.items()}
    times |= {key: each.captured_at for key, each in snapshots.stored_snapshots(draft.reader).items()}
    newest = {key[0]: key for key in sorted(times.keys() - emptied, key=lambda key: (times[key], key))}
    return {
        key
        for key, its in chosen.items()
        if request.reextract or its[0].settings.keep == "all" or newest[key[0]] == key
    }


def _copies(found: Survey, refs: Mapping[PageKey, PageRef]) -> dict[PageKey, File]:
    """The archived pages whose files were only moved, copied or touched, which need no extracting."""
    known = {key: ref for key, ref in refs.items() if key in found.stored}
    return {
        key: found.stored[key]._replace(path=file.path, stamp=file.stamp)
        for key, page in _load(known)
        if _digest(page) == found.stored[key].digest
        for file in [file_of(known[key])]
        if key[1] or file.captured_at == found.stored[key].captured_at
    }


def _load(refs: Mapping[PageKey, PageRef]) -> Iterator[tuple[PageKey, RawPage | PageError]]:
    """In the order of the files, so that each archive is opened once."""
    keys = sorted(refs, key=lambda key: (refs[key].path, refs[key].entry or 0))
    return zip(keys, load_all(refs[key] for key in keys), strict=True)


def _store_pages(
    draft: Draft, refs: Mapping[PageKey, PageRef], gone: Iterable[PageKey], listener: Listener
) -> dict[PageKey, str]:
    """Returns each page's digest."""
    before = stored_results(draft.reader, STAGE)
    writer = ResultWriter(draft, STAGE, [STAGE])
    writer.drop(gone)
    digests = {}
    with listener.progress("Reading", len(refs)) as advance:
        for key, page in _load(refs):
            advance(1)
            digest = digests[key] = _digest(page)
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
    return digests


def _digest(page: RawPage | PageError) -> str:
    """Without the name, so that a renamed page is the same observation."""
    if isinstance(page, PageError):
        return codec.fingerprint(str(page))
    # Only where there are any, so that a page has the digest that format 1 gave it.
    extras = [page.status if page.status != 200 else None, list(map(_digest, page.frames)), page.style_sheets]
    return codec.fingerprint(page.content, page.kind, page.charset, page.url, *filter(None, extras))


def _renamed(
    found: Survey, files: Mapping[PageKey, File], gone: Iterable[PageKey]
) -> Iterator[tuple[SnapshotKey, dict[int, tuple[PageKey, datetime]]]]:
    """The snapshots whose very files now all lie under another date, and where each capture has gone."""

    def identity(key: PageKey, file: File) -> tuple[object, ...]:
        return key[0], file.digest, *file.stamp.split(":")[:2]  # a rename keeps a file's size and time

    arrived = {identity(key, file): key for key, file in files.items() if key not in found.stored}
    left = {
        *gone,
        *(key for key in files if key in found.stored and files[key].digest != found.stored[key].digest),
    }
    by_snapshot: dict[SnapshotKey, dict[PageKey, PageKey | None]] = defaultdict(dict)
    for key, file in found.stored.items():
        by_snapshot[key[:2]][key] = arrived.get(identity(key, file))
    for snapshot, places in by_snapshot.items():
        moves = {old: new for old, new in places.items() if new and new[1] != old[1]}
        if len(moves) == len(places) and all(
            key in left or not os.path.lexists(found.stored[key].path) for key in moves
        ):
            captures = ((found.stored[old].capture, new) for old, new in moves.items())
            yield snapshot, {number: (new, files[new].captured_at) for number, new in captures if number}


def _remember_folders(
    draft: Draft, refs: Iterable[PageRef], visits: Iterable[Visit], listener: Listener
) -> None:
    known = {each.collection: each for each in collections.stored(draft.reader)}
    for name, folder in {ref.collection: ref.folder for ref in refs}.items():
        old = known.get(name, Options(name, folder))
        if old.folder != folder:
            listener.warn(
                f"the collection '{name}' has moved from {old.folder} to {folder}, and keeps its history"
            )
        known[name] = old._replace(folder=folder)
    for visit in visits:
        if visit.collection not in known and visit.path:  # none of its watches has ever saved a page
            folder, host = folder_identity(visit.path.parent), urls.parse(visit.watch).host
            is_one_of_hosts = Path(visit.collection).name == host != Path(folder).name
            known[visit.collection] = Options(visit.collection, str(Path(folder, host * is_one_of_hosts)))
    collections.store(draft, known.values())


def _record_bad_files(draft: Draft, found: Scan, request: Request) -> None:
    """Files that yielded no page at all, such as a broken archive."""
    roots = roots_of(request.paths)
    old = {
        row
        for row in page_errors.of_bad_files(draft.reader)
        if request.chooses(row.collection) and lies_under(row.path, roots)
    }
    new = {
        ErrorRow(bad.collection, bad.snapshot, bad.name, printable(bad.path), STAGE, bad.cause)
        for bad in found.bad
        if request.chooses(bad.collection)
    }
    if old != new:
        page_errors.replace(draft.writer, old, new)
