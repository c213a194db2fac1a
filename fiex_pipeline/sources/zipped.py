"""ZIP and WACZ files, read as the folders that unpacking them in place would give."""

import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources import kinds
from fiex_pipeline.sources.settings import FILE_NAMES, apply_text
from fiex_pipeline.sources.walk import OTHER_KINDS, Folder
from fiex_plugins.files import decode_text

_LONGEST_SETTINGS = 2**20


def folders_in(beside: Folder, name: str) -> list[Folder]:
    """Raises PageError."""
    path = beside.path / name
    folders: dict[tuple[str, ...], Folder] = {}
    with _reading():
        members = _opened(path).infolist()
    is_wacz = name.lower().endswith(".wacz")
    for member in sorted(members, key=_settings_first):
        *above, file = _parts(member)
        if member.is_dir() or any(map(kinds.is_hidden, (*above, file))):
            continue
        if is_wacz and kinds.kind_of(file) != "warc":
            continue  # its indexes
        folder = _folder_at(() if is_wacz else tuple(above), folders, beside, path)
        if file in FILE_NAMES:
            source = path / member.filename
            text = decode_text(read_member(path, member.filename, _LONGEST_SETTINGS), str(source))
            folder.settings = apply_text(folder.settings, text, source)
        elif kinds.kind_of(file) != "zip" and (kinds.kind_of(file) or kinds.may_be_page(file)):
            folder.files.append(file)
            folder.members[file] = member
        else:
            folder.skipped[OTHER_KINDS] += 1
    if not folders:
        raise PageError("empty: it holds no files")
    return [folder for place, folder in folders.items() if not _is_in_asset_folder(place, folders)]


def read_member(path: Path, member: str, limit: int) -> bytes:
    """At most `limit` bytes, whatever size the file claims."""
    with _reading(), _opened(path).open(member) as file:
        return file.read(limit)


def unpacked_member(path: Path, member: str) -> Path:
    """A temporary copy of an archive that lies inside a ZIP file. It lasts until two others are asked for."""
    with _reading():
        return Path(_copy(_opened(path), member).name)


def _parts(member: ZipInfo) -> tuple[str, ...]:
    parts = PurePosixPath(member.filename.replace("\\", "/")).parts
    return tuple(part for part in parts if part not in ("/", "..")) or (".",)


def _settings_first(member: ZipInfo) -> tuple[bool, int, str]:
    """So that each folder is made after the settings that it inherits have been read."""
    parts = _parts(member)
    return parts[-1] not in FILE_NAMES, len(parts), member.filename


def _folder_at(
    place: tuple[str, ...], folders: dict[tuple[str, ...], Folder], beside: Folder, zip_file: Path
) -> Folder:
    if place not in folders:
        parent = _folder_at(place[:-1], folders, beside, zip_file) if place else beside
        folders[place] = Folder(beside.root, beside.path.joinpath(*place), parent.settings, zip_file=zip_file)
    return folders[place]


def _is_in_asset_folder(place: tuple[str, ...], folders: dict[tuple[str, ...], Folder]) -> bool:
    return any(
        kinds.is_asset_folder(name, kinds.page_stems(folders[place[:depth]].files))
        for depth, name in enumerate(place)
    )


def _opened(path: Path) -> ZipFile:
    status = path.stat()
    return _open_once(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=2)
def _open_once(path: Path, _stamp: tuple[int, ...]) -> ZipFile:
    """Opening reads the whole table of contents, which is too slow to do for each page."""
    return ZipFile(path)


@lru_cache(maxsize=2)
def _copy(zip_file: ZipFile, member: str) -> IO[bytes]:
    copy = tempfile.NamedTemporaryFile(suffix=f".{kinds.kind_of(member)}")  # noqa: SIM115
    with zip_file.open(member) as file:
        shutil.copyfileobj(file, copy)
    copy.flush()
    return copy


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, zlib.error, UnicodeDecodeError) as error:
        raise PageError(f"damaged: the ZIP file cannot be unpacked ({error})") from None
    except RuntimeError:  # what zipfile raises for a password or an unknown compression
        raise PageError("unreadable: the ZIP file has a password, or is packed in an unknown way") from None
