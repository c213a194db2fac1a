"""WARC files (ISO 28500), as wget and web crawlers write them.

warcio does not fit: it passes a truncated record as a whole one, refuses a file that was gzipped in
one piece, and unpacks bodies without a limit.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from fiex_pipeline.model.source import UNCHANGED, PageError
from fiex_pipeline.sources.archives import http, visits
from fiex_pipeline.sources.archives.base import ArchivedPage, ArchiveIndex, Body
from fiex_pipeline.sources.archives.streams import BLOCK_BYTES, CUT_SHORT, GzipMembers, is_gzipped, mapped
from fiex_pipeline.sources.compression import check_size
from fiex_pipeline.sources.dates import parse_timestamp

FAILURE_HEADER = "FIEX-Failure"  # of a metadata record, where `fiex fetch` got no response

_MAX_HEADER_BYTES = 2**18


@contextmanager
def open_warc(path: Path) -> Iterator["Warc"]:
    with path.open("rb") as file:
        yield Warc(path, file)


class Warc:
    """An offset is that of a record, or of the gzip member that begins with it.

    A record in the middle of a member has none, so it gets `~position` in the unpacked file, below zero.
    """

    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self._path = path
        self._file = file
        self._is_gzipped = is_gzipped(path)

    def list_into(self, listing: ArchiveIndex) -> None:
        members = GzipMembers(self._file)
        stream = io.BufferedReader(members, BLOCK_BYTES) if self._is_gzipped else self._file
        while record := _next_record(stream):
            position, headers, length = record
            head = _read_exactly(stream, min(length, _MAX_HEADER_BYTES))
            for start in range(len(head), length, BLOCK_BYTES):
                _read_exactly(stream, min(length - start, BLOCK_BYTES))
            url = headers.get("warc-target-uri", "").strip("<>")
            offset = members.member_at.get(position, ~position) if self._is_gzipped else position
            part_of_visit = None
            if header := headers.get(visits.VISIT_HEADER.lower()):
                part_of_visit = visits.from_header(header)
                visits.add_record(listing.visits, part_of_visit, offset)
            if not _is_capture(headers, url):
                continue
            status, http_headers, body = _split(headers, head)
            content_type = http_headers.get("content-type", "")
            if "html" not in content_type:  # JSON and feeds are judged by their content
                body = http.start_of_body(http_headers, body)
            page = ArchivedPage(offset, url, parse_timestamp(headers.get("warc-date")), status=status)
            if isinstance(part_of_visit, visits.Requested):
                request = part_of_visit.request
                first = request.url if request.redirects else None
                page = replace(page, watch=part_of_visit.watch, requested_url=first)
            listing.add(page, content_type, body, http_headers.get("location", ""))

    def read(self, offset: int) -> Body:
        if offset < 0:
            with mapped(self._path) as content:
                head = io.BytesIO(content[~offset : ~offset + _MAX_HEADER_BYTES])
                headers, length = _expect_record(head)
                start = ~offset + head.tell()
                return _body(headers, content[start : start + length])
        self._file.seek(offset)
        stream = io.BufferedReader(GzipMembers(self._file), BLOCK_BYTES) if self._is_gzipped else self._file
        headers, length = _expect_record(stream)
        return _body(headers, _read_exactly(stream, length))


def _next_record(stream: IO[bytes]) -> tuple[int, dict[str, str], int] | None:
    """Read up to a record's content. Returns where the record began, its headers and its length."""
    line = b"\n"
    while line.isspace():
        position, line = stream.tell(), stream.readline(100)
    if not line:
        return None
    if not line.startswith(b"WARC/"):
        if b"WARC/".startswith(line):
            raise PageError(CUT_SHORT)
        raise PageError("damaged: a record does not begin where it should" if position else "not a WARC file")
    block = bytearray()
    while (line := stream.readline(_MAX_HEADER_BYTES)) not in (b"\r\n", b"\n"):
        block += line
        if len(block) >= _MAX_HEADER_BYTES:
            raise PageError("damaged: a record's headers never end")
        if not line:
            raise PageError(CUT_SHORT)
    headers = http.parse_headers(bytes(block))
    length = headers.get("content-length", "")
    if not length.isdecimal() or len(length) > 18:
        raise PageError("damaged: a record has no length")
    return position, headers, int(length)


def _expect_record(stream: IO[bytes]) -> tuple[dict[str, str], int]:
    record = _next_record(stream)
    if record is None:
        raise PageError(CUT_SHORT)
    _, headers, length = record
    check_size(length - _MAX_HEADER_BYTES)
    return headers, length


def _read_exactly(stream: IO[bytes], length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise PageError(CUT_SHORT)
    return data


def _is_capture(headers: dict[str, str], url: str) -> bool:
    """Requests, DNS look-ups and the crawler's own logs are records too."""
    is_web = url.lower().startswith(("http:", "https:"))
    is_page = headers.get("warc-type") in ("response", "resource", "revisit")
    return is_web and (is_page or FAILURE_HEADER.lower() in headers)


def _split(headers: dict[str, str], content: bytes) -> tuple[int, dict[str, str], bytes]:
    if FAILURE_HEADER.lower() in headers:  # listed as a page, so that reading it tells the cause
        return 200, {"content-type": "text/html"}, b" "
    if headers.get("warc-type") == "resource":  # a body with no HTTP around it
        return 200, {"content-type": headers.get("content-type", "")}, content
    status, http_headers, body = http.split_response(content)
    if headers.get("warc-type") == "revisit":  # the same as a page that the crawler already had
        return UNCHANGED if status < 300 else status, http_headers, b""
    return status, http_headers, body


def _body(headers: dict[str, str], content: bytes) -> Body:
    if cause := headers.get(FAILURE_HEADER.lower()):
        raise PageError(f"not fetched: {cause}")
    if "warc-truncated" in headers and headers.get("warc-type") != "revisit":
        raise PageError(f"truncated: the crawler kept only its start ({headers['warc-truncated']})")
    if "warc-segment-number" in headers:
        raise PageError("truncated: it is the first segment of a record that the crawler split")
    return http.decode_body(*_split(headers, content))
