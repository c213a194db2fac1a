"""MHTML files (RFC 2557): one page with its images, as a browser's "single file" choice saves it."""

import binascii
import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email import message_from_bytes
from email.message import Message
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources.archives.base import HTML_TYPES, ArchivedPage, ArchiveIndex, Body, from_base64
from fiex_pipeline.sources.archives.streams import CUT_SHORT, Buffer, mapped, narrowed
from fiex_pipeline.sources.compression import check_size
from fiex_pipeline.sources.dates import parse_timestamp

_MAX_HEADER_BYTES = 2**16
_MAX_NESTING = 4
_MAX_GROWTH = 3  # quoted-printable writes a byte as up to three
_BLANK_LINE = re.compile(rb"\n[ \t]*\r?\n")
_PADDED_LINE_BREAK = re.compile(rb"=[ \t]++\r?\n")


class _MimePart(NamedTuple):
    start: int
    end: int
    headers: Message


@contextmanager
def open_mhtml(path: Path) -> Iterator["Mhtml"]:
    with mapped(path) as content:
        yield Mhtml(narrowed(content))


class Mhtml:
    """The images, which are most of the file, are never decoded."""

    def __init__(self, content: Buffer) -> None:
        self._content = content
        self._start = len(codecs.BOM_UTF8) if content[:3] == codecs.BOM_UTF8 else 0
        self._top = self._headers(self._start)

    def list_into(self, listing: ArchiveIndex) -> None:
        _, _, own = self._page()
        location = (
            self._top["Snapshot-Content-Location"] or own["Content-Location"] or self._top["Content-Location"]
        )
        url = "".join(str(location or "").split())
        when = parse_timestamp(str(self._top["Date"] or ""))
        listing.entries.append(ArchivedPage(0, url if url.lower().startswith("http") else "", when))

    def read(self, offset: int) -> Body:
        page, frames, sheets = self._page(), [], []
        with suppress(PageError):  # a file that was cut after the page still holds the page
            for part in self._leaves():
                if part.headers.get_content_type() == "text/css":
                    sheets.append(self._body(part).content)
                elif part.headers.get_content_type() in HTML_TYPES and part.start != page.start:
                    frames.append(self._body(part))
        body = self._body(page)
        check_size(len(body.content) + sum(len(frame.content) for frame in frames) + sum(map(len, sheets)))
        return body._replace(frames=tuple(frames), style_sheets=tuple(sheets))

    def _body(self, part: _MimePart) -> Body:
        check_size((part.end - part.start) // _MAX_GROWTH)
        body = b"".join(_BLANK_LINE.split(self._content[part.start : part.end], maxsplit=1)[1:])
        match str(part.headers["Content-Transfer-Encoding"]).strip().lower():
            case "quoted-printable":
                body = binascii.a2b_qp(_PADDED_LINE_BREAK.sub(b"", body))
            case "base64":
                body = from_base64(body)
        return Body(body, part.headers.get_content_charset())

    def _headers(self, start: int) -> Message:
        head = self._content[start : start + _MAX_HEADER_BYTES]
        return message_from_bytes(_BLANK_LINE.split(head, maxsplit=1)[0])

    def _page(self) -> _MimePart:
        """The part that the `start` parameter names, or else the first HTML part. Frames come after it."""
        if self._top.get_content_type() not in HTML_TYPES and not self._top.get_boundary():
            raise PageError("not an MHTML file: it has no MIME headers")
        named = str(self._top.get_param("start") or "").strip("<>")
        first = None
        for part in self._leaves():
            if part.headers.get_content_type() in HTML_TYPES:
                first = first or part
                if not named or str(part.headers["Content-ID"]).strip("<> ") == named:
                    return part
        if first is None:
            raise PageError("it holds no HTML page")
        return first

    def _leaves(self, whole: _MimePart | None = None, depth: int = 0) -> Iterator[_MimePart]:
        """Each part that is not itself made of parts, as a page with a plain-text alternative is."""
        whole = whole or _MimePart(self._start, len(self._content), self._top)
        boundary = whole.headers.get_boundary()
        if not boundary or depth == _MAX_NESTING:
            yield whole
            return
        for start, end in self._parts(b"\n--" + boundary.encode(errors="replace"), whole.start):
            yield from self._leaves(_MimePart(start, end, self._headers(start)), depth + 1)

    def _parts(self, delimiter: bytes, position: int) -> Iterator[tuple[int, int]]:
        end = self._content.find(delimiter, position)
        while end >= 0:
            after = end + len(delimiter)
            if self._content[after : after + 2] == b"--":
                return
            start = self._content.find(b"\n", after) + 1
            end = self._content.find(delimiter, start) if start else -1
            if end >= 0:
                yield start, end
        raise PageError(CUT_SHORT)
