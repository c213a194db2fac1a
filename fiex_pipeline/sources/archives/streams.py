"""Read archives of any size, plain or gzipped, in bounded memory."""

import codecs
import io
import mmap
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources.compression import GZIP_MAGIC

BLOCK_BYTES = 2**16
CUT_SHORT = "truncated: the file ends early"

Buffer = bytes | mmap.mmap


class GzipMembers(io.RawIOBase):
    """A gzip file's content from its present position on, with a note of where each member began."""

    def __init__(self, file: IO[bytes]) -> None:
        self.member_at: dict[int, int] = {}  # a position in the content -> the member's offset in the file
        self._file = file
        self._position = 0
        self._input = b""
        self._member: zlib._Decompress | None = None

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        while self._member is not None or self._start_member():
            assert self._member is not None
            self._input = self._input or self._file.read(BLOCK_BYTES)
            try:
                data = self._member.decompress(self._input, len(buffer))
            except zlib.error as error:
                raise PageError(f"damaged: the compressed data cannot be unpacked ({error})") from None
            if self._member.eof:
                self._input, self._member = self._member.unused_data, None
            elif data or self._input:
                self._input = self._member.unconsumed_tail
            else:
                raise PageError(CUT_SHORT)
            if data:
                buffer[: len(data)] = data
                self._position += len(data)
                return len(data)
        return 0

    def _start_member(self) -> bool:
        while not (unpadded := self._input.lstrip(b"\0")):
            self._input = self._file.read(BLOCK_BYTES)
            if not self._input:
                return False
        self._input = unpadded
        self.member_at[self._position] = self._file.tell() - len(self._input)
        self._member = zlib.decompressobj(zlib.MAX_WBITS | 16)
        return True


def is_gzipped(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == GZIP_MAGIC


@contextmanager
def mapped(path: Path) -> Iterator[Buffer]:
    """The file's content, unpacked if it is gzipped, as bytes that the system pages in on demand."""
    if is_gzipped(path):
        status = path.stat()
        yield _unpacked(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        yield content


def narrowed(content: Buffer) -> Buffer:
    """A text format as UTF-8, where it was saved as UTF-16, as PowerShell does."""
    if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return content[:].decode("utf-16", "replace").encode()
    return content


@lru_cache(maxsize=2)
def _unpacked(path: Path, stamp: tuple[int, ...]) -> Buffer:
    """One gzip stream cannot be entered in the middle, so a process unpacks it once, to a nameless file."""
    with path.open("rb") as file, tempfile.TemporaryFile() as copy:
        with suppress(PageError):  # keep what came before the damage; the format's reader finds the cut
            shutil.copyfileobj(GzipMembers(file), copy, BLOCK_BYTES)
        copy.flush()
        return mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ) if copy.tell() else b""
