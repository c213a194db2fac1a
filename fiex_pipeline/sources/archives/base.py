"""What every archive format gives: a listing of its pages, and each page's bytes."""

import binascii
import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Protocol
from urllib.parse import SplitResult, urlsplit

from fiex_pipeline.model.source import PageError

HTML_TYPES = ("text/html", "application/xhtml+xml")

NOT_HTML = "responses that are not HTML"
NOT_OK = "responses that are not 2xx"
NO_BODY = "responses with no body"

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)
_HTML_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype\s+html|html|head|body|!--)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ArchivedPage:
    """A page in an archive."""

    offset: int
    url: str
    captured_at: datetime | None

    @property
    def host(self) -> str:
        return self._parts().hostname or ""

    @property
    def address_in_host(self) -> str:
        parts = self._parts()
        return (parts.path or "/") + (f"?{parts.query}" if parts.query else "")

    def _parts(self) -> SplitResult:
        try:
            return urlsplit(self.url)
        except ValueError:
            return urlsplit("")


@dataclass(slots=True)
class ArchiveIndex:
    entries: list[ArchivedPage] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)  # reason -> count
    damage: str | None = None  # why the rest of the file could not be read

    def skip(self, reason: str) -> None:
        self.skipped[reason] = self.skipped.get(reason, 0) + 1


class Body(NamedTuple):
    content: bytes
    charset: str | None = None


class Archive(Protocol):
    """An open archive. Both methods raise PageError."""

    def list_into(self, listing: ArchiveIndex) -> None:
        """Add the pages one by one, so that those before any damage are kept."""

    def read(self, offset: int) -> Body: ...


def reason_to_skip(status: int, content_type: str, head: bytes = b"") -> str | None:
    """Why a response is no page. `head`, the start of its body, decides where it has no type."""
    if not 200 <= status < 300:
        return NOT_OK
    is_html = content_type.strip().lower().startswith(HTML_TYPES) if content_type else _HTML_START.match(head)
    return None if is_html else NOT_HTML


def from_base64(data: bytes) -> bytes:
    try:
        return binascii.a2b_base64(data + b"==")  # some writers leave out the padding
    except binascii.Error:
        raise PageError("damaged: its body is not valid base64") from None


def charset_of(content_type: str) -> str | None:
    match = _CHARSET.search(content_type)
    return match[1] if match else None
