"""Stores that the tests start on this machine."""

import json
import threading
import time
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BRANDS = ["Acer", "Dell", "Asus", "Lenovo", "Samsung"]


def cards(first):
    return "".join(
        f'<li class="card"><a href="/p/{n}">{BRANDS[n % 5]} Laptop Series {n}0 Core i5 8GB 256GB SSD</a>'
        f'<span class="price">£{n + 300}.00</span></li>'
        for n in range(first, first + 5)
    )


def listing(first=0, next_url=None):
    pager = f'<a rel="next" href="{next_url}">Next</a>' if next_url else ""
    return f"<!doctype html><html><body><h1>Laptops</h1><ul>{cards(first)}</ul>{pager}</body></html>"


def product(n, price=None):
    title = f"{BRANDS[n % 5]} Laptop Series {n}0 Core i5 8GB 256GB SSD"
    return f"""<!doctype html><html lang="en-GB"><title>{title}</title><main><h1>{title}</h1>
        <img src="/i/{n}.jpg" alt=""><span class="price">£{price or n + 300}.00</span>
        <button>Add to basket</button>
        <h2>Description</h2><p>A dependable laptop for every desk, with a two year guarantee.</p></main>"""


def menu(*links):
    items = "".join(f'<li><a href="{link}">Department</a></li>' for link in links)
    return f"<!doctype html><html><body><h1>Welcome</h1><nav><ul>{items}</ul></nav></body></html>"


def sitemap(*paths, index=False, lastmod=None):
    root, tag = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    dates = {path: f"<lastmod>{when}</lastmod>" for path, when in (lastmod or {}).items()}
    entries = "".join(f"<{tag}><loc>{path}</loc>{dates.get(path, '')}</{tag}>" for path in paths)
    body = (
        f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'
    )
    return 200, {"Content-Type": "application/xml"}, body


def api(first, count=5, headers=None, **fields):
    products = [
        {"id": n, "name": f"Oak Dining Table {n}00 cm", "price": 99.5 + n}
        for n in range(first, first + count)
    ]
    return (
        200,
        {"Content-Type": "application/json", **(headers or {})},
        json.dumps({"products": products, **fields}),
    )


@contextmanager
def serving(answer, etags=False):
    """`answer(path)` gives a page, (status, headers, body), or None for a 404. ORIGIN is the store's own."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.visits.append((self.path, time.monotonic(), self.headers))
            reply = answer(self.path) or (404, {}, "")
            status, headers, body = (200, {}, reply) if isinstance(reply, str) else reply
            body = body if isinstance(body, bytes) else body.replace("ORIGIN", server.url).encode()
            if etags and status == 200:
                headers = {"ETag": f'"{zlib.crc32(body)}"', **headers}
                status, body = (304, b"") if self.headers["If-None-Match"] == headers["ETag"] else (200, body)
            self.send_response(status)
            for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                self.send_header(name, value.replace("ORIGIN", server.url))
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.visits, server.url = [], f"http://127.0.0.1:{server.server_port}"
    server.paths = lambda: [path for path, *_ in server.visits if path != "/robots.txt"]
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
