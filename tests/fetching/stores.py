"""Stores that the tests start on this machine."""

import threading
import time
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


@contextmanager
def serving(answer):
    """`answer(path)` gives a page, (status, headers, body), or None for a 404."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.visits.append((self.path, time.monotonic(), self.headers["User-Agent"]))
            reply = answer(self.path) or (404, {}, "")
            status, headers, body = (200, {}, reply) if isinstance(reply, str) else reply
            self.send_response(status)
            for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(body.encode())))
            self.end_headers()
            self.wfile.write(body.encode())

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
