"""Walk the paths given, and yield each folder's page files once."""

import os
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipInfo

from fiex_pipeline.model.source import Settings
from fiex_pipeline.sources import kinds, secrets
from fiex_pipeline.sources.comparison_settings import named_files
from fiex_pipeline.sources.settings import FILE_NAMES, apply_file, own_settings, settings_of
from fiex_plugins.errors import FiexError

OTHER_KINDS = "files of other kinds"
_TABLE_KINDS = ("feed", "json", "text", "zip", None)


@dataclass
class Folder:
    root: Path  # the folder given, or the one that holds a file given
    path: Path
    settings: Settings
    files: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    is_named: bool = False  # whether the user named each of its files
    problem: str | None = None  # why it could not be listed
    zip_file: Path | None = None  # that it lies in. `path` is then where it would be if that were unpacked
    members: dict[str, ZipInfo] = field(default_factory=dict)  # of the ZIP file, by the names in `files`
    has_bad_settings: bool = False  # the problem is its fiex.yaml


def walk(paths: Sequence[Path]) -> Iterator[Folder]:
    """Raises FiexError for a path that does not exist."""
    folders = list(_folders(paths))
    _leave_out_comparison_files(folders)
    return iter(folders)


def _leave_out_comparison_files(folders: list[Folder]) -> None:
    """The catalogue and the rates that a fiex.yaml names are no pages, wherever that fiex.yaml lies."""
    tables = [
        (folder, file) for folder in folders for file in folder.files if kinds.kind_of(file) in _TABLE_KINDS
    ]
    places = {place for folder in folders for place in (folder.path, *folder.path.parents)} if tables else ()
    named: set[Path] = set()
    for place in places:
        with suppress(FiexError):  # a bad fiex.yaml is reported with its folder
            named.update(file for _, values in own_settings(place) for file in named_files(values, place))
    for folder, file in tables if named else ():
        if (folder.path / file).resolve() in named:
            folder.files.remove(file)
            folder.skipped["catalogues and exchange rates"] += 1


def _folders(paths: Sequence[Path]) -> Iterator[Folder]:
    roots = sorted(set(map(absolute, paths)), key=lambda path: (len(path.parts), path))
    walker = _Walker()
    loose_files: dict[Path, Folder] = {}
    for root in roots:  # outermost first, so a path given inside another adds nothing
        if root.is_dir():
            yield from walker.descend(Folder(root, root, settings_of(root)))
        elif not walker.has_seen(root.parent):
            if root.parent not in loose_files:
                loose_files[root.parent] = Folder(
                    root.parent, root.parent, settings_of(root.parent), is_named=True
                )
            loose_files[root.parent].files.append(root.name)
    yield from (folder for folder in loose_files.values() if not walker.has_seen(folder.path))
    yield from walker.follow_links()


def absolute(path: Path) -> Path:
    """A file keeps its own name, even if it is a link."""
    try:
        path.stat()
    except FileNotFoundError:
        hint = ". Save its pages first: fiex fetch URL --into FOLDER" if str(path).startswith("http") else ""
        raise FiexError(f"{secrets.mask(kinds.printable(path))}: no such file or folder{hint}") from None
    except OSError as error:
        raise FiexError(f"{kinds.printable(path)}: {kinds.unreadable(error)}") from None
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


class _Walker:
    """Links to folders wait until the end, so a folder is met under its real name where it has one."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._links: deque[Folder] = deque()

    def has_seen(self, path: Path) -> bool:
        return os.path.realpath(path) in self._seen

    def descend(self, top: Folder) -> Iterator[Folder]:
        stack = [top]
        while stack:
            folder = stack.pop()
            if self.has_seen(folder.path):
                continue
            self._seen.add(os.path.realpath(folder.path))
            for entry in _list(folder):
                child = Folder(folder.root, Path(entry.path), folder.settings)
                (self._links if entry.is_symlink() else stack).append(child)
            yield folder

    def follow_links(self) -> Iterator[Folder]:
        while self._links:
            link = self._links.popleft()
            if not link.root.is_relative_to(link.path.resolve()):  # a link upwards would take in the world
                yield from self.descend(link)


def _list(folder: Folder) -> list[os.DirEntry[str]]:
    """Fill in the folder's files and settings, and return its subfolders."""
    try:
        with os.scandir(folder.path) as listing:
            entries = sorted((e for e in listing if not kinds.is_hidden(e.name)), key=lambda e: e.name)
    except OSError as error:
        folder.problem = kinds.unreadable(error)
        return []
    subfolders = []
    for entry in entries:
        if _is_folder(entry):
            subfolders.append(entry)
        elif entry.name in FILE_NAMES:
            try:
                folder.settings = apply_file(folder.settings, Path(entry.path))
            except FiexError as error:
                folder.files, folder.problem, folder.has_bad_settings = [], str(error), True
                return []
        elif kinds.kind_of(entry.name) or kinds.may_be_page(entry.name):
            folder.files.append(entry.name)
        else:
            folder.skipped[OTHER_KINDS] += 1
    stems = kinds.page_stems(folder.files)
    wanted = [entry for entry in subfolders if not kinds.is_asset_folder(entry.name, stems)]
    folder.skipped["browsers' _files folders"] += len(subfolders) - len(wanted)
    return wanted


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link to itself
        return False
