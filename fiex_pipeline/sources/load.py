"""Read the bytes of the pages that a scan found."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from fiex_pipeline.model.source import PageError, PageRef, RawPage
from fiex_pipeline.sources import kinds
from fiex_pipeline.sources.archives import Archive, open_archive
from fiex_pipeline.sources.compression import MAX_PAGE_BYTES, check_size, peek

_HEAD_BYTES = 4096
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
        archives: dict[Path, Archive] = {}
        for ref in refs:
            try:
                if ref.entry is None:
                    yield _load_file(ref)
                    continue
                if ref.path not in archives:
                    stack.close()
                    archives.clear()
                    archives[ref.path] = stack.enter_context(open_archive(ref.path))
                body = archives[ref.path].read(ref.entry)
                yield RawPage(ref.name, body.content, "html", body.charset, ref.url)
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


def _load_file(ref: PageRef) -> RawPage:
    size = ref.path.stat().st_size
    check_size(size)
    with ref.path.open("rb") as file:
        content = file.read(min(size, MAX_PAGE_BYTES))
    if kinds.kind_of(ref.path.name) == "text":
        return RawPage(ref.name, content, "text", url=ref.url)
    return with_saved_url(RawPage(ref.name, content, url=ref.url))
