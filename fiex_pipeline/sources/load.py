"""Read the bytes of the pages that a scan found."""

import gzip
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from fiex_pipeline.model.source import PageError, PageRef, RawPage
from fiex_pipeline.sources import kinds
from fiex_pipeline.sources.archives import Archive, open_archive
from fiex_pipeline.sources.compression import GZIP_MAGIC, MAX_FEED_BYTES, MAX_PAGE_BYTES, check_size, peek
from fiex_pipeline.sources.zipped import read_member

_HEAD_BYTES = 4096
_LARGE_FEED = 2**23
# The first form is Chrome's, Edge's and Internet Explorer's; the second is the SingleFile extension's.
_SAVED_FROM = re.compile(
    rb"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+?)(?:\s|-->)"
)


def load(ref: PageRef) -> RawPage:
    """Raises PageError."""
    [page] = load_all([ref])
    if isinstance(page, PageError):
        raise page
    return page


def load_all(refs: Iterable[PageRef]) -> Iterator[RawPage | PageError]:
    """One result for each page, in order. An archive stays open while its pages follow one another."""
    with ExitStack() as stack:
        archives: dict[tuple[Path, str | None], Archive] = {}
        for ref in refs:
            try:
                if ref.entry is None:
                    yield _load_file(ref)
                    continue
                if (ref.path, ref.member) not in archives:
                    stack.close()
                    archives.clear()
                    archives[ref.path, ref.member] = stack.enter_context(open_archive(ref.path, ref.member))
                content, charset, frames, sheets = archives[ref.path, ref.member].read(ref.entry)
                framed = tuple(RawPage(ref.name, frame.content, charset=frame.charset) for frame in frames)
                content = _compact(content, ref)
                day = ref.captured_at.date()
                yield RawPage(ref.name, content, ref.kind, charset, ref.url, ref.status, framed, sheets, day)
            except PageError as error:
                yield error.with_traceback(None)  # its frames may hold a whole page
            except OSError as error:
                yield PageError(kinds.unreadable(error))


def with_saved_url(page: RawPage) -> RawPage:
    """Take the URL from the comment that a browser leaves in a page that it saves."""
    head = peek(page.content, _HEAD_BYTES).replace(b"\0", b"")  # without NULs, UTF-16 reads as ASCII
    if page.url is None and (match := _SAVED_FROM.search(head)):
        return replace(page, url=match[1].decode(errors="replace"))
    return page


def read_start(ref: PageRef, size: int) -> bytes:
    """A file's first bytes, unpacked."""
    return kinds.readable_start(_read(ref, size), size)


def _load_file(ref: PageRef) -> RawPage:
    limit = MAX_FEED_BYTES if ref.kind == "feed" else MAX_PAGE_BYTES
    content = _read(ref, limit + 1)
    check_size(len(content), limit)
    page = RawPage(ref.name, _compact(content, ref), ref.kind, url=ref.url, saved_on=ref.captured_at.date())
    return with_saved_url(page) if ref.kind == "html" else page


def _compact(content: bytes, ref: PageRef) -> bytes:
    """A page is copied several times on its way to a worker, so a large feed travels gzipped."""
    if ref.kind != "feed" or len(content) < _LARGE_FEED or content.startswith(GZIP_MAGIC):
        return content
    return gzip.compress(content, 1, mtime=0)


def _read(ref: PageRef, limit: int) -> bytes:
    if ref.member:
        return read_member(ref.path, ref.member, limit)
    with ref.path.open("rb") as file:
        return file.read(min(limit, ref.path.stat().st_size))
