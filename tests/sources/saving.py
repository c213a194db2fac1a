"""Made-up pages, and the ways in which browsers and crawlers save them."""

import gzip
import io
import json
from email.message import EmailMessage

from warcio.warcwriter import WARCWriter

NOON = "2026-03-01T12:00:00Z"


def listing(brand="Acer", offers=6):
    cards = "".join(
        f'<li class="card"><a href="/p/{n}">Notebook {brand} Série {n}5 Intel Core i5 8GB 256GB SSD</a>'
        f'<span class="price">R$ {n}.499,90</span></li>\n'
        for n in range(1, offers + 1)
    )
    return f"<!doctype html><html><head><title>Loja</title></head><body><ul>\n{cards}</ul></body></html>"


def save(path, content=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = listing() if content is None else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def response(body, *headers, status="200 OK", content_type="text/html"):
    lines = [f"HTTP/1.1 {status}", *([f"Content-Type: {content_type}"] if content_type else []), *headers]
    return "\r\n".join([*lines, "", ""]).encode() + (body.encode() if isinstance(body, str) else body)


def chunked(body, size=100):
    pieces = [body[start : start + size] for start in range(0, len(body), size)]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in [*pieces, b""])


def warc(responses, *, packing="plain", date=NOON, headers=None):
    """`responses` maps a URL to the bytes on the wire. `packing` is plain, records or whole."""
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=packing == "records")
    writer.write_record(writer.create_warcinfo_record("crawl.warc", {"software": "test"}))
    for url, wire in responses.items():
        warc_headers = {"WARC-Date": date, **(headers or {})}
        writer.write_record(
            writer.create_warc_record(
                url, "response", io.BytesIO(wire), len(wire), warc_headers_dict=warc_headers
            )
        )
    return gzip.compress(file.getvalue()) if packing == "whole" else file.getvalue()


def har_entry(url, text, *, status=200, mime="text/html", request_headers=(), **content):
    return {
        "startedDateTime": "2026-03-01T09:00:00.000-03:00",
        "request": {
            "url": url,
            "headers": [{"name": name, "value": value} for name, value in request_headers],
        },
        "response": {"status": status, "headers": [], "content": {"mimeType": mime, "text": text, **content}},
    }


def har(*entries):
    return json.dumps({"log": {"version": "1.2", "entries": entries}}, ensure_ascii=False, indent=1).encode()


def mhtml(html, *, charset="utf-8", transfer="quoted-printable"):
    message = EmailMessage()
    message["Snapshot-Content-Location"] = "https://shop.example/tv"
    message["Date"] = "Sun, 1 Mar 2026 09:00:00 -0300"
    message.set_content(html, subtype="html", charset=charset, cte=transfer)
    message.add_related(bytes(3000), maintype="image", subtype="png")
    message.add_related("<p>An advert's frame</p>", subtype="html")
    return message.as_bytes()
