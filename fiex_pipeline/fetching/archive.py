"""Writes a fetch as a WARC file (ISO 28500), a whole record at a time, so that a killed one is sound."""

import io
import time
from datetime import UTC, datetime
from http.client import responses
from pathlib import Path
from typing import Any, Self
from urllib.parse import urldefrag

from scrapy.http import Response
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import BufferWARCWriter

from fiex_pipeline.sources.archives.warc import FAILURE_HEADER
from fiex_pipeline.sources.urls import UNFINISHED

# Scrapy has unpacked the body, and a cookie may be a secret.
_LEFT_OUT = ("content-length", "transfer-encoding", "set-cookie")


class Archive:
    def __init__(self, folder: str, software: str) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        while True:
            self.path = Path(folder, f"{datetime.now(UTC):%Y-%m-%dT%H-%M-%S}.warc.gz")
            try:
                self._file = self.path.open("xb", buffering=0)
                break
            except FileExistsError:
                time.sleep(0.2)
        writer = BufferWARCWriter()
        writer.write_record(writer.create_warcinfo_record(self.path.name, {"software": software}))
        self._file.write(writer.get_contents())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add_response(self, response: Response) -> None:
        fields = [
            (name.decode("latin-1"), value.decode("latin-1"))
            for name, values in response.headers.items()
            for value in values
            if name.decode("latin-1").lower() not in _LEFT_OUT
        ]
        fields.append(("Content-Length", str(len(response.body))))
        status = f"{response.status} {responses.get(response.status, 'Unknown')}"
        self._add(
            response.url, "response", response.body, http_headers=StatusAndHeaders(status, fields, "HTTP/1.1")
        )

    def add_rendered(self, url: str, html: bytes, is_whole: bool) -> None:
        """No server sent these bytes, so they are a resource and not a response."""
        url = url if is_whole else urldefrag(url).url + UNFINISHED
        self._add(url, "resource", html, warc_content_type="text/html; charset=utf-8")

    def add_failure(self, url: str, cause: str) -> None:
        line = " ".join(cause.split())
        self._add(
            url,
            "metadata",
            f"failure: {line}\r\n".encode(),
            warc_headers_dict={FAILURE_HEADER: line},
            warc_content_type="application/warc-fields",
        )

    def _add(self, url: str, kind: str, content: bytes, **options: Any) -> None:
        writer = BufferWARCWriter()
        writer.write_record(
            writer.create_warc_record(url, kind, io.BytesIO(content), len(content), **options)
        )
        self._file.write(writer.get_contents())
