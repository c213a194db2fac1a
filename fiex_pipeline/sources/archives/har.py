"""HAR files, as browsers' developer tools and Playwright export them.

They are parsed an entry at a time, so a file of any size fits in memory and a cut one keeps its pages.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from fiex_pipeline.model.source import UNCHANGED, PageError
from fiex_pipeline.sources import urls
from fiex_pipeline.sources.archives.base import (
    ArchivedPage,
    ArchiveIndex,
    Body,
    charset_of,
    check_whole,
    from_base64,
)
from fiex_pipeline.sources.archives.streams import CUT_SHORT, Buffer, mapped, narrowed
from fiex_pipeline.sources.compression import MAX_PAGE_BYTES, check_size, undo_http_encodings
from fiex_pipeline.sources.dates import parse_timestamp
from fiex_pipeline.sources.kinds import HEAD_BYTES

EMBEDDED = "frames from other sites"

_MAX_ENTRY_BYTES = 2 * MAX_PAGE_BYTES  # JSON's escapes and base64 make a page longer
_ENTRIES = re.compile(rb'"entries"\s*:\s*\[')
_NEXT_ENTRY = re.compile(rb"[\s,]*+(.?)", re.DOTALL)
_NEXT_BRACE = re.compile(rb'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+([{}])')
_STRING = re.compile(rb'"((?:[^"\\]++|\\.)*+)"')


@contextmanager
def open_har(path: Path) -> Iterator["Har"]:
    with mapped(path) as content:
        yield Har(narrowed(content))


class Har:
    """An offset is that of an entry's opening brace."""

    def __init__(self, content: Buffer) -> None:
        self._content = content

    def list_into(self, listing: ArchiveIndex) -> None:
        for start, end in self._spans():
            entry = self._parse(start, end)
            fetched_as = (
                _header(entry, "request", "sec-fetch-dest"),
                _header(entry, "request", "sec-fetch-site"),
            )
            if fetched_as == (
                "iframe",
                "cross-site",
            ):  # adverts and widgets, each of which would be a collection
                listing.skip(EMBEDDED)
                continue
            url = _text(entry, "request", "url").encode(errors="replace").decode()
            when = parse_timestamp(_text(entry, "startedDateTime"))
            head, status = _head(entry), _status(entry)
            if status == UNCHANGED and head:  # the browser has put in the copy from its cache
                status = 200
            is_script_request = fetched_as[0] == "empty" or _text(entry, "_resourceType") in ("xhr", "fetch")
            referrer = urls.parse(_header(entry, "request", "referer")).host if is_script_request else ""
            page = ArchivedPage(start, url, when, status=status, requested_by=referrer)
            listing.add(page, _content_type(entry), head, _header(entry, "response", "location"))

    def read(self, offset: int) -> Body:
        end = self._end_of_entry(offset)
        if end - offset > _MAX_ENTRY_BYTES:
            check_size(end - offset)
        entry = self._parse(offset, end)
        check_whole(_status(entry), _header(entry, "response", "content-range"))
        text = _text(entry, "response", "content", "text")
        if _text(entry, "response", "content", "encoding").lower() != "base64":
            return Body(text.encode(errors="replace"), "utf-8")
        body = from_base64(text.encode(errors="ignore"))
        with suppress(PageError):  # the format asks for decoded bodies, and only some proxies disobey
            body = undo_http_encodings(body, _header(entry, "response", "content-encoding"))
        return Body(body, charset_of(f"{_header(entry, 'response', 'content-type')};{_content_type(entry)}"))

    def _spans(self) -> Iterator[tuple[int, int]]:
        position = _match_end(_ENTRIES.search(self._content))
        if position is None:
            raise PageError("not a HAR file: it has no list of entries")
        while True:
            start = _match_end(_NEXT_ENTRY.match(self._content, position)) or position
            mark = self._content[start - 1 : start] if start > position else b""
            if mark == b"]":
                return
            if mark != b"{":
                raise PageError(CUT_SHORT if start == len(self._content) else "damaged: it is not valid JSON")
            position = self._end_of_entry(start - 1)
            yield start - 1, position

    def _end_of_entry(self, position: int) -> int:
        depth = 0
        while end := _match_end(_NEXT_BRACE.match(self._content, position)):
            position = end
            depth += 1 if self._content[end - 1] == ord("{") else -1
            if depth == 0:
                return end
        raise PageError(CUT_SHORT)

    def _parse(self, start: int, end: int) -> object:
        source = self._content[start:end] if end - start <= _MAX_ENTRY_BYTES else self._abridged(start, end)
        try:
            return json.loads(source.decode(errors="replace"), strict=False)
        except (ValueError, RecursionError):
            raise PageError("damaged: it is not valid JSON") from None

    def _abridged(self, start: int, end: int) -> bytes:
        """An entry without its huge body, which is enough to list it or to skip it."""
        pieces = []
        for left, right in [match.span(1) for match in _STRING.finditer(self._content, start, end)]:
            if right - left > 2**16:
                pieces.append(self._content[start:left] + b"{" * 3)
                start = right
        return b"".join([*pieces, self._content[start:end]])


def _match_end(match: re.Match[bytes] | None) -> int | None:
    """A match that outlived its use would keep the mapped file from closing."""
    return match.end() if match else None


def _status(entry: object) -> int:
    status = str(_field(entry, "response", "status"))
    return int(status) if status.isdecimal() and len(status) == 3 else 0


def _head(entry: object) -> bytes:
    head = _text(entry, "response", "content", "text")[:HEAD_BYTES].encode(errors="replace")
    if _text(entry, "response", "content", "encoding").lower() == "base64":
        with suppress(PageError):  # reading the page will name the damage
            return from_base64(head)
    return head


def _content_type(entry: object) -> str:
    declared = _text(entry, "response", "content", "mimeType")
    return declared if "/" in declared else _header(entry, "response", "content-type")


def _header(entry: object, side: str, name: str) -> str:
    headers = _field(entry, side, "headers")
    for header in headers if isinstance(headers, list) else ():
        if _text(header, "name").lower() == name:
            return _text(header, "value")
    return ""


def _text(value: object, *keys: str) -> str:
    found = _field(value, *keys)
    return found if isinstance(found, str) else ""


def _field(value: Any, *keys: str) -> object:
    """Exporters leave out fields, or write null, whatever the format says."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
