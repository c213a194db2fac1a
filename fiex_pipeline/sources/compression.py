"""Decompression that stops at the page size limit, so a small file cannot fill the memory."""

import gzip
import io
import sys
import zlib
from collections.abc import Callable

from fiex_pipeline.model.source import PageError

MAX_PAGE_BYTES = 64 * 2**20
GZIP_MAGIC = b"\x1f\x8b"

_CUT_SHORT = "truncated: the compressed data ends early"


def check_size(size: int) -> None:
    if size > MAX_PAGE_BYTES:
        raise PageError(f"too large: over the limit of {MAX_PAGE_BYTES // 2**20} MB a page")


def gunzip(data: bytes) -> bytes:
    """Unpack `data` if it is gzipped, whatever its name says. Twice gzipped is a crawler's common slip."""
    for _ in range(2):
        if data.startswith(GZIP_MAGIC):
            data = _gunzip_members(data)
    check_size(len(data))
    return data


def peek(data: bytes, size: int) -> bytes:
    """The first bytes of a page that may be gzipped, or nothing if it is damaged."""
    if not data.startswith(GZIP_MAGIC):
        return data[:size]
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data[: 4 * size], size)
    except zlib.error:
        return b""


def undo_http_encodings(body: bytes, header: str) -> bytes:
    """Undo the codings that a Content-Encoding header lists. Unknown ones are ignored, as browsers do."""
    for coding in reversed(header.lower().replace(",", " ").split()):
        if coding in _DECODERS:
            try:
                body = _DECODERS[coding](body)
            except PageError:
                if not body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                    raise  # otherwise the crawler decoded the body and kept the header
            check_size(len(body))
    return body


def _gunzip_members(data: bytes) -> bytes:
    unpacked, rest = _inflate(data, zlib.MAX_WBITS | 16)
    if not rest.startswith(GZIP_MAGIC):
        return unpacked
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_PAGE_BYTES + 1)
    except EOFError:
        raise PageError(_CUT_SHORT) from None
    except (OSError, zlib.error) as error:
        raise _damaged(error) from None


def _inflate(data: bytes, window_bits: int) -> tuple[bytes, bytes]:
    """The first stream in `data`, unpacked, and the bytes after it."""
    stream = zlib.decompressobj(window_bits)
    try:
        unpacked = stream.decompress(data, MAX_PAGE_BYTES + 1)
    except zlib.error as error:
        raise _damaged(error) from None
    check_size(len(unpacked))
    if not stream.eof:
        raise PageError(_CUT_SHORT)
    return unpacked, stream.unused_data


def _undeflate(data: bytes) -> bytes:
    """Servers send "deflate" both with the zlib header and without."""
    has_header = data[:1] != b"" and data[0] & 0x0F == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
    return _inflate(data, zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)[0]


def _unbrotli(data: bytes) -> bytes:
    import brotli

    stream = brotli.Decompressor()
    try:
        unpacked: bytes = stream.process(data, output_buffer_limit=MAX_PAGE_BYTES + 1)
    except brotli.error as error:
        raise _damaged(error) from None
    check_size(len(unpacked))
    if not stream.is_finished():
        raise PageError(_CUT_SHORT)
    return unpacked


def _unzstd(data: bytes) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        return zstd.ZstdFile(io.BytesIO(data)).read(MAX_PAGE_BYTES + 1)
    except EOFError:
        raise PageError(_CUT_SHORT) from None
    except zstd.ZstdError as error:
        raise _damaged(error) from None


def _damaged(error: Exception) -> PageError:
    return PageError(f"damaged: the compressed data cannot be unpacked ({error})")


_DECODERS: dict[str, Callable[[bytes], bytes]] = {
    "gzip": gunzip,
    "x-gzip": gunzip,
    "deflate": _undeflate,
    "br": _unbrotli,
    "zstd": _unzstd,
}
