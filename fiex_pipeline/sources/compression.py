"""Decompression that stops at the page size limit, so a small file cannot fill the memory."""

import gzip
import io
import sys
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from fiex_pipeline.model.source import PageError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAX_PAGE_BYTES = 64 * 2**20
MAX_FEED_BYTES = 256 * 2**20
GZIP_MAGIC = b"\x1f\x8b"

_CUT_SHORT = "truncated: the compressed data ends early"


def check_size(size: int, limit: int = MAX_PAGE_BYTES) -> None:
    if size > limit:
        what = "feed" if limit == MAX_FEED_BYTES else "page"
        raise PageError(f"too large: over the limit of {limit // 2**20} MB a {what}")


def gunzip(data: bytes, limit: int = MAX_PAGE_BYTES) -> bytes:
    """Unpack `data` if it is gzipped, whatever its name says. Twice gzipped is a crawler's common slip."""
    for _ in range(2):
        if data.startswith(GZIP_MAGIC):
            data = _gunzip_members(data, limit)
    check_size(len(data), limit)
    return data


def open_unpacked(data: bytes) -> io.BufferedReader:
    """A feed that may be gzipped, as a stream. Reading it raises PageError."""
    return io.BufferedReader(_FeedStream(data))


class _FeedStream(io.RawIOBase):
    def __init__(self, data: bytes) -> None:
        plain = io.BytesIO(data)
        self._source = gzip.GzipFile(fileobj=plain) if data.startswith(GZIP_MAGIC) else plain

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        try:
            count = self._source.readinto(buffer)
        except EOFError:
            raise PageError(_CUT_SHORT) from None
        except (OSError, zlib.error) as error:
            raise _damaged(error) from None
        check_size(self._source.tell(), MAX_FEED_BYTES)
        return count


def peek(data: bytes, size: int) -> bytes:
    """The first bytes of a page that may be gzipped, or nothing if it is damaged."""
    if not data.startswith(GZIP_MAGIC):
        return data[:size]
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data[: 4 * size], size)
    except zlib.error:
        return b""


def undo_http_encodings(body: bytes, header: str, limit: int = MAX_PAGE_BYTES) -> bytes:
    """Undo the codings that a Content-Encoding header lists. Unknown ones are ignored, as browsers do."""
    for coding in reversed(header.lower().replace(",", " ").split()):
        if coding in _DECODERS:
            try:
                body = _DECODERS[coding](body, limit)
            except PageError:
                if not body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                    raise  # otherwise the crawler decoded the body and kept the header
            check_size(len(body), limit)
    return body


def _gunzip_members(data: bytes, limit: int) -> bytes:
    unpacked, rest = _inflate(data, zlib.MAX_WBITS | 16, limit)
    if not rest.startswith(GZIP_MAGIC):
        return unpacked
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except EOFError:
        raise PageError(_CUT_SHORT) from None
    except (OSError, zlib.error) as error:
        raise _damaged(error) from None


def _inflate(data: bytes, window_bits: int, limit: int) -> tuple[bytes, bytes]:
    """The first stream in `data`, unpacked, and the bytes after it."""
    stream = zlib.decompressobj(window_bits)
    try:
        unpacked = stream.decompress(data, limit + 1)
    except zlib.error as error:
        raise _damaged(error) from None
    check_size(len(unpacked), limit)
    if not stream.eof:
        raise PageError(_CUT_SHORT)
    return unpacked, stream.unused_data


def _undeflate(data: bytes, limit: int) -> bytes:
    """Servers send "deflate" both with the zlib header and without."""
    has_header = data[:1] != b"" and data[0] & 0x0F == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
    return _inflate(data, zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS, limit)[0]


def _unbrotli(data: bytes, limit: int) -> bytes:
    import brotli

    stream = brotli.Decompressor()
    try:
        unpacked: bytes = stream.process(data, output_buffer_limit=limit + 1)
    except brotli.error as error:
        raise _damaged(error) from None
    check_size(len(unpacked), limit)
    if not stream.is_finished():
        raise PageError(_CUT_SHORT)
    return unpacked


def _unzstd(data: bytes, limit: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        return zstd.ZstdFile(io.BytesIO(data)).read(limit + 1)
    except EOFError:
        raise PageError(_CUT_SHORT) from None
    except zstd.ZstdError as error:
        raise _damaged(error) from None


def _damaged(error: Exception) -> PageError:
    return PageError(f"damaged: the compressed data cannot be unpacked ({error})")


_DECODERS: dict[str, Callable[[bytes, int], bytes]] = {
    "gzip": gunzip,
    "x-gzip": gunzip,
    "deflate": _undeflate,
    "br": _unbrotli,
    "zstd": _unzstd,
}
