"""What every archive format gives: a listing of its pages, and each page's bytes."""

import binascii
import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple, Protocol

from fiex_pipeline.model.source import UNCHANGED, PageError, PageKind
from fiex_pipeline.sources import kinds, secrets, urls
from fiex_pipeline.sources.archives.visits import ArchivedVisit
from fiex_pipeline.sources.feeds import feed_evidence

HTML_TYPES = ("text/html", "application/xhtml+xml")

NOT_A_PAGE = "responses that are no pages"
REDIRECT = "redirects and requests with no answer"
NO_BODY = "responses with no body"

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)
_NO_PAGE_ENDINGS = (*kinds.OTHER_ENDINGS, ".js", ".xml", ".csv", "/robots.txt")
_TEXT_TYPE = re.compile(r"^text/|javascript")
_FEED_TYPE = re.compile(r"^$|xml|csv|tsv|separated|text/plain|excel|octet-stream|gzip|download")
_RANGE = re.compile(r"bytes +0-(\d{1,18})/(\d{1,18})")


@dataclass(frozen=True, slots=True)
class ArchivedPage:
    """A page in an archive."""

    offset: int
    url: str
    captured_at: datetime | None
    kind: PageKind = "html"
    status: int | None = None
    requested_by: str = ""  # the host of the page whose script asked for it
    watch: str | None = None
    requested_url: str | None = None  # the address that redirected to it

    @property
    def host(self) -> str:
        return urls.parse(self.url).host

    @property
    def address_in_host(self) -> str:
        return urls.parse(self.url).path_and_query or "/"


@dataclass(slots=True)
class ArchiveIndex:
    entries: list[ArchivedPage] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)  # reason -> count
    damage: str | None = None  # why the rest of the file could not be read
    visits: dict[str, ArchivedVisit] = field(default_factory=dict)  # by watch
    redirects: dict[str, str] = field(default_factory=dict)  # awaited address -> the first of its chain

    def skip(self, reason: str) -> None:
        self.skipped[reason] = self.skipped.get(reason, 0) + 1

    def add(self, page: ArchivedPage, content_type: str, start: bytes, location: str = "") -> None:
        """List a response, or count why it is no page. `start` is the beginning of its body.

        A refusal and an unchanged page are listed too: they tell that its offers were not seen.
        """
        status = page.status or 0
        first = self.redirects.pop(secrets.mask(urls.normalise(page.url)), None) if self.redirects else None
        if first:
            page = replace(page, requested_url=first)
        if location and 300 <= status < 400:
            target = urls.normalise(urls.resolve(page.url, location) or "")
            self.redirects[secrets.mask(target)] = first or secrets.mask(page.url)
        has_no_news = status >= 400 or status == UNCHANGED
        kind = kind_of_response(content_type, start)
        if not kind and has_no_news and (status >= 400 or not content_type):
            kind = "html"
        if not has_no_news and not 200 <= status < 300:
            self.skip(REDIRECT)
        elif not kind or (has_no_news and not page.watch and _is_no_page(page.url)):
            self.skip(NOT_A_PAGE)
        elif not has_no_news and not start:
            self.skip(NO_BODY)
        elif not has_no_news and kind == "json" and kinds.is_note(start):
            self.skip(NOT_A_PAGE)
        else:
            url = page.url if page.watch else secrets.mask(page.url)  # the fetcher has masked its own
            self.entries.append(replace(page, kind=kind, url=url))


class Body(NamedTuple):
    content: bytes
    charset: str | None = None
    frames: tuple["Body", ...] = ()
    style_sheets: tuple[bytes, ...] = ()


class Archive(Protocol):
    """An open archive. Both methods raise PageError."""

    def list_into(self, listing: ArchiveIndex) -> None:
        """Add the pages one by one, so that those before any damage are kept."""

    def read(self, offset: int) -> Body: ...


def kind_of_response(content_type: str, start: bytes) -> PageKind | None:
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type in HTML_TYPES:
        # Many servers call their JSON or their feed a web page.
        return kinds.kind_by_start(start) or ("feed" if _feed_evidence(start) == "feed" else "html")
    if media_type.endswith("json"):
        return "json"
    by_start = kinds.kind_by_start(start)
    if by_start and (not media_type or (by_start == "json" and _TEXT_TYPE.search(media_type))):
        return by_start
    return "feed" if not by_start and _FEED_TYPE.search(media_type) and _feed_evidence(start) else None


def _feed_evidence(start: bytes) -> str | None:
    return feed_evidence(kinds.readable_start(start))


def _is_no_page(url: str) -> bool:
    return urls.parse(url).path.lower().endswith(_NO_PAGE_ENDINGS)


def check_whole(status: int, content_range: str) -> None:
    """Some APIs answer 206 for a range of their items. A range of bytes must cover the whole page."""
    span = _RANGE.fullmatch(content_range.strip())
    is_of_bytes = status == 206 and content_range.strip().lower().startswith("bytes")
    if is_of_bytes and not (span and int(span[1]) + 1 == int(span[2])):
        raise PageError("truncated: the server sent only a part of it (HTTP 206)")


def from_base64(data: bytes) -> bytes:
    try:
        return binascii.a2b_base64(data + b"==")  # some writers leave out the padding
    except binascii.Error:
        raise PageError("damaged: its body is not valid base64") from None


def charset_of(content_type: str) -> str | None:
    match = _CHARSET.search(content_type)
    return match[1] if match else None
