"""MHTML files (RFC 2557): one page with its images, as a browser's "single file" choice saves it."""

import binascii
import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from email import message_from_bytes
from email.message import Message
from pathlib import Path

from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources.archives.base import HTML_TYPES, ArchivedPage, ArchiveIndex, Body, from_base64
from fiex_pipeline.sources.archives.streams import CUT_SHORT, Buffer, mapped, narrowed
from fiex_pipeline.sources.compression import check_size
from fiex_pipeline.sources.dates import parse_timestamp

_MAX_HEADER_BYTES = 2**16
_MAX_GROWTH = 3  # quoted-printable writes a byte as up to three
_BLANK_LINE = re.compile(rb"\n[ \t]*\r?\n")
_PADDED_LINE_BREAK = re.compile(rb"=[ \t]++\r?\n")


@contextmanager
def open_mhtml(path: Path) -> Iterator["Mhtml"]:
    with mapped(path) as content:
        yield Mhtml(narrowed(content))


class Mhtml:
    """Only the page's own part is decoded; the images are most of the file."""

    def __init__(self, content: Buffer) -> None:
        self._content = content
        self._start = len(codecs.BOM_UTF8) if content[:3] == codecs.BOM_UTF8 else 0
        self._top = self._headers(self._start)

    def list_into(self, listing: ArchiveIndex) -> None:
        start, _ = self._page_span()
        location = self._top["Snapshot-Content-Location"] or self._headers(start)["Content-Location"]
        url = "".join(str(location or "").split())
        when = parse_timestamp(str(self._top["Date"] or ""))
        listing.entries.append(ArchivedPage(0, url if url.lower().startswith("http") else "", when))

    def read(self, offset: int) -> Body:
        start, end = self._page_span()
        check_size((end - start) // _MAX_GROWTH)
        headers = self._headers(start)
        body = b"".join(_BLANK_LINE.split(self._content[start:end], maxsplit=1)[1:])
        match str(headers["Content-Transfer-Encoding"]).strip().lower():
            case "quoted-printable":
                body = binascii.a2b_qp(_PADDED_LINE_BREAK.sub(b"", body))
            case "base64":
                body = from_base64(body)
        check_size(len(body))
        return Body(body, headers.get_content_charset())

    def _headers(self, start: int) -> Message:
        head = self._content[start : start + _MAX_HEADER_BYTES]
        return message_from_bytes(_BLANK_LINE.split(head, maxsplit=1)[0])

    def _page_span(self) -> tuple[int, int]:
        """The part that the `start` parameter names, or else the first HTML part. Frames come after it."""
        if self._top.get_content_type() in HTML_TYPES:
            return self._start, len(self._content)
        boundary = self._top.get_boundary()
        if not boundary:
            raise PageError("not an MHTML file: it has no MIME headers")
        named = str(self._top.get_param("start") or "").strip("<>")
        first = None
        for start, end in self._parts(b"\n--" + boundary.encode(errors="replace")):
            headers = self._headers(start)
            if headers.get_content_type() in HTML_TYPES:
                first = first or (start, end)
                if not named or str(headers["Content-ID"]).strip("<> ") == named:
                    return start, end
        if first is None:
            raise PageError("it holds no HTML page")
        return first

    def _parts(self, delimiter: bytes) -> Iterator[tuple[int, int]]:
        end = self._content.find(delimiter, 0)
        while end >= 0:
            after = end + len(delimiter)
            if self._content[after : after + 2] == b"--":
                return
            start = self._content.find(b"\n", after) + 1
            end = self._content.find(delimiter, start) if start else -1
            if end >= 0:
                yield start, end
        raise PageError(CUT_SHORT)
