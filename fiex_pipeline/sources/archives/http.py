"""HTTP responses as they came over the wire."""

import re
from contextlib import suppress

from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources.archives.base import Body, charset_of, check_whole
from fiex_pipeline.sources.compression import (
    MAX_FEED_BYTES,
    MAX_PAGE_BYTES,
    check_size,
    peek,
    undo_http_encodings,
)

_STATUS_LINE = re.compile(rb"HTTP/[\d.]+ +(\d{3})")
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\r\n]*)?\r?\n")
_CUT_SHORT = "truncated: the response ends early"


def parse_headers(block: bytes) -> dict[str, str]:
    """Headers by lower-case name, as both HTTP and WARC write them. The last of a name wins."""
    unfolded = re.sub(r"\r?\n[ \t]+", " ", block.decode(errors="replace"))
    fields = (line.partition(":") for line in unfolded.split("\n"))
    return {name.strip().lower(): value.strip() for name, colon, value in fields if colon}


def split_response(response: bytes) -> tuple[int, dict[str, str], bytes]:
    """The status, the headers and the body as sent. The status is 0 where this is no HTTP response."""
    start = 0
    while status_line := _STATUS_LINE.match(response, start):
        blank = _BLANK_LINE.search(response, start)
        end = blank.end() if blank else len(response)
        if (status := int(status_line[1])) >= 200:  # "100 Continue" comes before the real one
            return status, parse_headers(response[start:end]), response[end:]
        start = end
    return 0, {}, b""


def start_of_body(headers: dict[str, str], body: bytes) -> bytes:
    """The beginning of a body, decoded. Of one that is cut short, only gzip can be unpacked."""
    with suppress(PageError):
        return decode_body(200, headers, body).content
    chunk = _CHUNK_SIZE.match(body) if "chunked" in headers.get("transfer-encoding", "").lower() else None
    return peek(body[chunk.end() :][: int(chunk[1], 16)] if chunk else body, len(body)) or body


def decode_body(status: int, headers: dict[str, str], body: bytes) -> Body:
    if not body:
        return Body(b"")
    check_whole(status, headers.get("content-range", ""))
    transfer = headers.get("transfer-encoding", "")
    declared = headers.get("content-length", "")
    if "chunked" in transfer.lower():
        body = _join_chunks(body)
    elif declared.isdecimal() and float(declared) > len(body) and b"</html" not in body[-1000:].lower():
        raise PageError(_CUT_SHORT)
    is_page = re.search("html|json", headers.get("content-type", ""))
    limit = MAX_PAGE_BYTES if is_page else MAX_FEED_BYTES
    check_size(len(body), limit)
    content = undo_http_encodings(body, f"{headers.get('content-encoding', '')},{transfer}", limit)
    return Body(content, charset_of(headers.get("content-type", "")))


def _join_chunks(body: bytes) -> bytes:
    if not _CHUNK_SIZE.match(body):
        return body  # the crawler joined them and kept the header
    joined = bytearray()
    position = 0
    while header := _CHUNK_SIZE.match(body, position):
        size = int(header[1], 16)
        if size == 0:
            return bytes(joined)
        position = min(header.end() + size, len(body))
        joined += body[header.end() : position]
    raise PageError(_CUT_SHORT)
