"""A stage's result as bytes, for the database and for the way to and from a worker."""

import hashlib
from typing import TypeVar

import msgspec
import pyarrow as pa

T = TypeVar("T")

_LENGTH_BYTES = 8


def encode(result: object) -> bytes:
    """Compressed MessagePack.

    >>> decode(encode(("TV", 4)), tuple[str, int])
    ('TV', 4)
    """
    packed = msgspec.msgpack.encode(result)
    compressed: bytes = pa.compress(packed, "zstd", asbytes=True)
    return len(packed).to_bytes(_LENGTH_BYTES) + compressed


def decode(blob: bytes, kind: type[T]) -> T:
    packed = pa.decompress(memoryview(blob)[_LENGTH_BYTES:], int.from_bytes(blob[:_LENGTH_BYTES]), "zstd")
    return msgspec.msgpack.decode(packed, type=kind)


def pieces(blob: bytes, size: int) -> list[bytes]:
    return [blob[start : start + size] for start in range(0, len(blob), size)]


def fingerprint(*parts: object) -> str:
    """A short hash of plain values."""
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:32]
