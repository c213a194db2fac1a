"""Files that hold pages together with their URLs and capture times: WARC, HAR and MHTML."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources.archives.base import Archive, ArchivedPage, ArchiveIndex
from fiex_pipeline.sources.kinds import kind_of
from fiex_pipeline.sources.zipped import unpacked_member

__all__ = ["Archive", "ArchivedPage", "list_archive", "open_archive"]

_LISTING_VERSION = 3  # raise it when a format's reader would list another set of pages


@contextmanager
def open_archive(path: Path, member: str | None = None) -> Iterator[Archive]:
    """`member` names an archive inside the ZIP file at `path`."""
    if member:
        path = unpacked_member(path, member)
    if path.stat().st_size == 0:
        raise PageError("empty: it has no content")
    opened: AbstractContextManager[Archive]
    match kind_of(path.name):
        case "warc":
            from fiex_pipeline.sources.archives.warc import open_warc

            opened = open_warc(path)
        case "har":
            from fiex_pipeline.sources.archives.har import open_har

            opened = open_har(path)
        case _:
            from fiex_pipeline.sources.archives.mhtml import open_mhtml

            opened = open_mhtml(path)
    with opened as archive:
        yield archive


def list_archive(
    path: Path, stamp: str, cache: Path | None = None, member: str | None = None
) -> ArchiveIndex:
    """The pages in an archive. With a `cache` folder, it is opened only if its stamp has changed."""
    if cache is None:
        return _read_listing(path, member)
    import msgspec

    memo = cache / hashlib.sha256(os.fsencode(path / (member or ""))).hexdigest()[:32]
    key = f"{_LISTING_VERSION}:{stamp}"
    with suppress(OSError, msgspec.DecodeError):
        remembered_key, listing = msgspec.msgpack.decode(memo.read_bytes(), type=tuple[str, ArchiveIndex])
        if remembered_key == key:
            return listing
    listing = _read_listing(path, member)
    with suppress(OSError):  # without the cache a scan is only slower
        cache.mkdir(parents=True, exist_ok=True)
        memo.write_bytes(msgspec.msgpack.encode((key, listing)))
    return listing


def _read_listing(path: Path, member: str | None) -> ArchiveIndex:
    listing = ArchiveIndex()
    try:
        with open_archive(path, member) as archive:
            archive.list_into(listing)
    except PageError as error:
        listing.damage = f"{error}; the pages before that were read" if listing.entries else str(error)
    if listing == ArchiveIndex():
        listing.damage = "empty: it holds no responses"
    return listing
