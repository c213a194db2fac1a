"""Find the pages under some paths, and sort them into collections and snapshots.

A file whose name says that it is a page costs one `stat`. Others are opened, to see what they hold.
"""

import os
import stat
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from zipfile import ZipInfo

from fiex_pipeline.model.source import BadPage, PageError, PageRef, Scan
from fiex_pipeline.model.visit import Visit
from fiex_pipeline.sources import kinds, urls
from fiex_pipeline.sources.archives import ArchivedPage, list_archive
from fiex_pipeline.sources.archives.visits import ArchivedVisit
from fiex_pipeline.sources.dates import split_date, split_folder_dates, time_of_day
from fiex_pipeline.sources.feeds import feed_evidence, is_own_output
from fiex_pipeline.sources.hosts import main_host, with_requesting_hosts
from fiex_pipeline.sources.load import read_start
from fiex_pipeline.sources.settings import own_files
from fiex_pipeline.sources.snapshots import snapshot_label, sort_into_snapshots
from fiex_pipeline.sources.walk import OTHER_KINDS, Folder, walk
from fiex_pipeline.sources.zipped import folders_in
from fiex_plugins.errors import FiexError

_BESIDE_PAGES = "price lists beside saved pages"


def scan(
    paths: Sequence[Path],
    known: Mapping[str, str] = {},
    cache: Path | None = None,
    keep_going: bool = False,
    passed_over: Set[str] = frozenset(),
) -> Scan:
    """`known` maps a collection's folder to the name that it must keep.

    `cache` is a folder in which to remember what each archive holds, so that a rerun opens none.
    Raises FiexError for a missing path, a bad `fiex.yaml`, or two folders that would share a name.
    With `keep_going`, a folder with a bad `fiex.yaml` is listed as bad, and nothing below it is read.
    The files whose paths are `passed_over` are left out.
    """
    found: dict[str, _Collection] = {}
    with_settings = []
    for folder in chain.from_iterable(map(_with_zipped, walk(paths))):
        if folder.has_bad_settings and not keep_going:
            raise FiexError(folder.problem)
        if not folder.problem and not folder.zip_file and not folder.is_named and own_files(folder.path):
            with_settings.append(folder.path)
        if passed_over and not folder.zip_file:
            inside = f"{folder.path}{os.sep}"
            folder.files = [file for file in folder.files if inside + file not in passed_over]
        if folder.files or folder.problem:
            identity = folder_identity(folder.path)
            found.setdefault(identity, _Collection(identity, _path_name(folder))).add(folder, cache)
    _add_lone_price_lists(list(found.values()))
    by_host = [part for collection in found.values() for part in collection.by_host(known)]
    return replace(_gather(by_host, known), folders_with_settings=tuple(with_settings))


def _add_lone_price_lists(collections: list["_Collection"]) -> None:
    """A table of names and prices that lies beside pages, or above them, is the user's own."""
    filled = [f"{one.identity}{os.sep}" for one in collections if one.pages]
    for one in collections:
        if one.price_lists and any(folder.startswith(f"{one.identity}{os.sep}") for folder in filled):
            one.skipped[_BESIDE_PAGES] += len(one.price_lists)
        elif one.price_lists:
            one.pages[""] += one.price_lists


@dataclass
class _Collection:
    """What the folders of one identity hold. Its pages have no collection name until all are found."""

    identity: str
    path_name: str  # its path under the folder given; empty for that folder itself
    pages: dict[str, list[PageRef]] = field(default_factory=lambda: defaultdict(list))  # by archive's host
    notes: list[PageRef] = field(default_factory=list)  # JSON files that are pages only where nothing else is
    visits: dict[str, list[ArchivedVisit]] = field(default_factory=lambda: defaultdict(list))  # by host
    price_lists: list[PageRef] = field(default_factory=list)  # likewise, tables and XML without links
    bad: list[BadPage] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return self.path_name or Path(self.identity).name or self.identity

    def add(self, folder: Folder, cache: Path | None) -> None:
        date = _folder_date(folder)
        self.skipped += folder.skipped
        if folder.problem:
            path = folder.zip_file or folder.path
            name = kinds.printable(path.name)
            self.bad.append(
                BadPage("", snapshot_label(date), name, path, folder.problem, folder.has_bad_settings)
            )
        for file in folder.files:
            page = _describe(folder, file, date)
            try:
                self._add_file(_with_file_times(page, folder.members.get(file)), file, folder.is_named, cache)
            except PageError as error:
                self._add_bad(page, str(error))
            except OSError as error:
                self._add_bad(page, kinds.unreadable(error))

    def by_host(self, known: Mapping[str, str]) -> Iterator["_Collection"]:
        """A collection a host, where the archives hold several, or did on an earlier run."""
        if self.pages:
            self.skipped[OTHER_KINDS] += len(self.notes)
        else:
            self.pages[""] = self.notes
        self._join_silent_hosts(known)
        hosts = {host: str(Path(self.identity, host)) for host in self.pages if host}
        if len(hosts) > 1 or any(identity in known for identity in hosts.values()):
            if self.identity in known and (first := main_host(self.pages)) and hosts[first] not in known:
                del hosts[first]  # it has been the folder's collection, and stays so
            for host, identity in hosts.items():
                name = f"{self.path_name}/{host}".lstrip("/")
                yield _Collection(
                    identity, name, {"": self.pages.pop(host)}, visits={"": self.visits.pop(host, [])}
                )
        yield self

    def _join_silent_hosts(self, known: Mapping[str, str]) -> None:
        """A watch that fails is not redirected, so its host may be another name of one that has answered."""
        answering = {each.answering_host for its in self.visits.values() for each in its}
        for host in [host for host in self.visits if host not in answering]:
            is_own = str(Path(self.identity, host)) in known or not all(p.watch for p in self.pages[host])
            site = urls.parse(f"//{host}").site
            others = (other for other in self.pages if other != host and f".{other}".endswith(f".{site}"))
            if not is_own and (other := next(others, None)):
                self.pages[other] += self.pages.pop(host)
                self.visits[other] += self.visits.pop(host)

    def _add_file(self, page: PageRef, file: str, is_named: bool, cache: Path | None) -> None:
        kind = kinds.kind_of(file)
        start = read_start(page, kinds.HEAD_BYTES) if kind in (None, "json", "feed") else b""
        if kind is None and kinds.may_be_page(file):
            kind = kinds.kind_by_start(start) or ("feed" if feed_evidence(start) == "feed" else None)
        if kind is None and is_named:
            raise PageError(f"not a saved page: FIEX reads {kinds.KNOWN_ENDINGS}")
        if kind is None or (kind == "json" and not is_named and is_own_output(start)):
            self.skipped[OTHER_KINDS] += 1
        elif kind == "feed":
            self._add_feed(replace(page, kind=kind), start, is_named)
        elif kind == "json" and not is_named and kinds.is_note(start):
            self.notes.append(replace(page, kind=kind))
        elif kind in ("html", "text", "json"):
            self.pages[""].append(replace(page, kind=kind))
        else:
            index = list_archive(page.path, page.stamp, cache, page.member)
            self.skipped.update(index.skipped)
            hosts = {
                watch: each.answering_host or urls.parse(watch).host for watch, each in index.visits.items()
            }
            for watch, each in index.visits.items():
                self.pages.setdefault(hosts[watch], [])
                visit = replace(each.visit, snapshot=page.snapshot, path=page.path)
                self.visits[hosts[watch]].append(replace(each, visit=visit))
            for requester, entry in with_requesting_hosts(index.entries):
                host = hosts.get(entry.watch or "", requester)
                if kind == "mhtml":
                    self.pages[""].append(_in_archive(page, entry, page.name))
                else:
                    elsewhere = "" if host == entry.host else f"//{entry.host}"
                    name = f"{page.name}#{elsewhere}{entry.address_in_host}"
                    self.pages[host].append(_in_archive(page, entry, name))
            if index.damage:
                self._add_bad(page, index.damage)

    def _add_feed(self, page: PageRef, start: bytes, is_named: bool) -> None:
        evidence = feed_evidence(start)
        if not evidence and is_named:
            raise PageError("not a product feed: it names no products with prices, or FIEX wrote it")
        if not evidence:
            self.skipped[OTHER_KINDS] += 1
        else:
            (self.pages[""] if is_named or evidence == "feed" else self.price_lists).append(page)

    def _add_bad(self, page: PageRef, cause: str) -> None:
        self.bad.append(BadPage("", page.snapshot, page.name, page.path, cause))


def _with_zipped(folder: Folder) -> Iterator[Folder]:
    """The folder, and those that its ZIP files hold."""
    zipped = [name for name in folder.files if kinds.kind_of(name) == "zip"]
    yield replace(folder, files=[name for name in folder.files if name not in zipped])
    for name in zipped:
        try:
            yield from folders_in(folder, name)
        except (PageError, OSError) as error:
            cause = kinds.unreadable(error) if isinstance(error, OSError) else str(error)
            yield Folder(
                folder.root, folder.path, folder.settings, problem=cause, zip_file=folder.path / name
            )


def folder_identity(folder: Path) -> str:
    """The real folder without its dates, which is the same by whatever PATH it is reached."""
    anchor, *names = folder.resolve().parts
    return kinds.printable(Path(anchor, *(dated.rest for dated in split_folder_dates(names))))


def _path_name(folder: Folder) -> str:
    below_root = split_folder_dates(folder.path.parts)[len(folder.root.parts) :]
    return kinds.printable("/".join(dated.rest for dated in below_root if dated.rest))


def _folder_date(folder: Folder) -> datetime | None:
    """The innermost date. Above the folder given, `project-2024-05-01` says nothing of today's pages."""
    root_depth = len(folder.root.parts) - 1
    for depth, (rest, when) in reversed(list(enumerate(split_folder_dates(folder.path.parts)))):
        if when and (depth >= root_depth or not rest):
            return when
    return None


def _describe(folder: Folder, file: str, folder_date: datetime | None) -> PageRef:
    """A file, from its name alone. Each file may carry its own time, so only its day names the snapshot."""
    zip_file = folder.zip_file
    file_date = split_date(file).when or (split_date(zip_file.name).when if zip_file else None)
    snapshot = file_date.date().isoformat() if file_date else ""
    if not snapshot_label(folder_date).startswith(snapshot):
        folder_date = None
    return PageRef(
        collection="",
        folder="",
        snapshot=snapshot_label(folder_date) or snapshot,
        name=kinds.printable(f"{zip_file.name}#{file}" if zip_file else file),
        path=zip_file or folder.path / file,
        member=folder.members[file].filename if zip_file else None,
        captured_at=file_date or folder_date or datetime.min,
        stamp="",
        settings=folder.settings,
    )


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def _with_file_times(page: PageRef, member: ZipInfo | None) -> PageRef:
    status = page.path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise PageError("unreadable: not a regular file")
    saved = datetime.fromtimestamp(status.st_mtime, UTC)
    return replace(
        page,
        captured_at=time_of_day(page.captured_at, saved) if page.snapshot else saved,
        stamp=f"{member.file_size}:{member.CRC}" if member else stamp_of(status),
    )


def _in_archive(file: PageRef, entry: ArchivedPage, name: str) -> PageRef:
    return replace(
        file,
        name=name,
        captured_at=entry.captured_at or file.captured_at,
        url=entry.url or None,
        entry=entry.offset,
        kind=entry.kind,
        status=entry.status,
        watch=entry.watch,
        requested_url=entry.requested_url,
    )


def _gather(collections: list[_Collection], known: Mapping[str, str]) -> Scan:
    owners = {name: identity for identity, name in known.items()}
    names = dict(known)
    pages: list[PageRef] = []
    bad: list[BadPage] = []
    visits: list[tuple[str, ArchivedVisit]] = []
    skipped: dict[str, Counter[str]] = defaultdict(Counter)
    for found in collections:
        own_pages = [page for group in found.pages.values() for page in group]
        name = names.setdefault(found.identity, found.name)
        if (own_pages or any(found.visits.values())) and owners.setdefault(
            name, found.identity
        ) != found.identity:
            raise _clash(name, owners[name], found.identity, is_remembered=owners[name] in known)
        pages += (replace(page, collection=name, folder=found.identity) for page in own_pages)
        bad += (replace(page, collection=name) for page in found.bad)
        visits += ((name, each) for its in found.visits.values() for each in its)
        skipped[name] += found.skipped
    pages = sort_into_snapshots(pages)
    return Scan(
        tuple(pages),
        tuple(sorted(bad, key=lambda page: (page.collection, page.snapshot, page.name))),
        {name: dict(counts) for name, counts in sorted(skipped.items()) if counts},
        tuple(sorted(_with_pages(visits, pages), key=lambda visit: (visit.started_at, visit.watch))),
    )


def _with_pages(visits: list[tuple[str, ArchivedVisit]], pages: list[PageRef]) -> Iterator[Visit]:
    """Each visit with its collection, and with the names that its pages have been given."""
    saved = {(page.path, page.watch, page.entry): page for page in pages if page.watch}
    for collection, each in visits:
        visit, requests = each.visit, []
        snapshot = visit.snapshot
        for offset, request in each.requests:
            if visit.path and (page := saved.get((visit.path, visit.watch, offset))):
                request, snapshot = replace(request, page=page.name), page.snapshot
            requests.append(request)
        yield replace(visit, requests=tuple(requests), collection=collection, snapshot=snapshot)


def _clash(name: str, owner: str, newcomer: str, is_remembered: bool) -> FiexError:
    remedy = (
        f"The database has the first. If it has moved, run: fiex move {name} {newcomer}. If not, rename the "
        f"second, use another --db, or delete the first and its price history: fiex forget {name}"
        if is_remembered
        else "Rename one, or give a folder that lies above both"
    )
    return FiexError(f"two folders would both be the collection '{name}': {owner} and {newcomer}. {remedy}")
