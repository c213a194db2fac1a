"""Writes a fetch as a WARC file (ISO 28500), a whole record at a time, so that a killed one is sound."""

import io
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from http.client import responses
from pathlib import Path
from typing import Any, NamedTuple

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import BufferWARCWriter

from fiex_pipeline.sources import urls
from fiex_pipeline.sources.archives.visits import VISIT_HEADER, Requested, VisitRecord, as_header
from fiex_pipeline.sources.archives.warc import FAILURE_HEADER

# Scrapy has unpacked the body, and a cookie may be a secret.
_LEFT_OUT = ("content-length", "transfer-encoding", "set-cookie")


class SavedContent(NamedTuple):
    """What is saved of a page, with the watch's secrets masked."""

    body: bytes
    headers: Sequence[tuple[str, str]] | None  # None for a page as the browser built it


class WarcWriter:
    """Raises OSError, which names the file."""

    def __init__(self, folder: Path, software: str) -> None:
        while True:
            self.path = folder / f"{datetime.now(UTC):%Y-%m-%dT%H-%M-%S}.warc.gz"
            try:
                self._file = self.path.open("xb", buffering=0)
                break
            except FileExistsError:
                time.sleep(0.2)
        writer = BufferWARCWriter()
        writer.write_record(writer.create_warcinfo_record(self.path.name, {"software": software}))
        try:
            self._write(writer.get_contents())
        except OSError:
            self.close()
            self.path.unlink()
            raise

    def close(self) -> None:
        self._file.close()

    def add_note(self, record: VisitRecord) -> None:
        """A part of a visit that has no page."""
        self._add(record.watch, "metadata", b"", {VISIT_HEADER: as_header(record)})

    def add_page(self, record: Requested, content: SavedContent) -> None:
        request, marks = record.request, {VISIT_HEADER: as_header(record)}
        origins = [request.url, *(redirect.to for redirect in request.redirects)]
        for url, redirect in zip(origins, request.redirects, strict=False):
            self._add_response(url, redirect.status, [("Location", redirect.to)], b"", {})
        if content.headers is None:  # no server sent these bytes, so they are not a response
            html = "text/html; charset=utf-8"
            self._add(request.final_url, "resource", content.body, marks, warc_content_type=html)
        else:
            self._add_response(request.final_url, request.status or 200, content.headers, content.body, marks)

    def add_failure(self, record: Requested) -> None:
        """A request that brought no page. It is read as a bad page, with this cause."""
        cause = " ".join((record.request.error or "").split())
        marks = {VISIT_HEADER: as_header(record), FAILURE_HEADER: cause}
        self._add(record.request.url, "metadata", f"failure: {cause}\r\n".encode(), marks)

    def _add_response(
        self, url: str, status: int, headers: Sequence[tuple[str, str]], body: bytes, marks: dict[str, str]
    ) -> None:
        fields = [(name, value) for name, value in headers if name.lower() not in _LEFT_OUT]
        fields.append(("Content-Length", str(len(body))))
        head = StatusAndHeaders(f"{status} {responses.get(status, 'Unknown')}", fields, "HTTP/1.1")
        self._add(url, "response", body, marks, http_headers=head)

    def _add(self, url: str, kind: str, content: bytes, marks: dict[str, str], **options: Any) -> None:
        if kind == "metadata":
            url, options["warc_content_type"] = urls.normalise(url), "application/warc-fields"
        writer = BufferWARCWriter()
        writer.write_record(
            writer.create_warc_record(
                url, kind, io.BytesIO(content), len(content), warc_headers_dict=marks, **options
            )
        )
        self._write(writer.get_contents())

    def _write(self, record: bytes) -> None:
        """A disk that fills up takes a part of a record and says nothing. Only the next write fails."""
        start, written = self._file.tell(), 0
        try:
            while written < len(record):
                written += self._file.write(record[written:])
        except OSError as error:
            self._file.truncate(self._file.seek(start))
            raise OSError(error.errno, error.strerror, str(self.path)) from None
