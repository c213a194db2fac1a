"""Measure two visits to a whole store on this machine, the second with 1% of its prices changed.

    python -m benchmarks.whole_store [--products N] [--without-lastmod]

The store has a sitemap and no listings, which is the dearest kind: each product is a page. A visit is one
`fiex run --fetch`. Its CPU time and its memory are those of all its processes, without the store's.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from fiex_pipeline import sql

MOST_CPU_SHARE, MOST_MB = 0.25, 1024
BRANDS = ["Norvale", "Brindle", "Ostrel", "Halden", "Lunara", "Corvin", "Tessaly"]
GOODS = ["Kettle", "Toaster", "Blender", "Mixer", "Grinder", "Juicer", "Steamer", "Fryer", "Scales"]
MENU = "".join(f'<li><a href="/help/{number}">Advice, part {number}</a></li>' for number in range(40))


class Store(ThreadingHTTPServer):
    def __init__(self, products: int, has_lastmod: bool) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.products, self.has_lastmod, self.day, self.requests = products, has_lastmod, 1, 0

    def changed_on(self, number: int) -> int:
        return self.day if number % 100 == 0 else 1

    def sitemap(self) -> str:
        entries = "".join(
            f"<url><loc>{self.url}/p/{number}</loc>"
            + f"<lastmod>2020-01-0{self.changed_on(number)}T06:00:00Z</lastmod>" * self.has_lastmod
            + "</url>"
            for number in range(self.products)
        )
        return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'

    def product(self, number: int) -> str:
        title = f"{BRANDS[number % 7]} {GOODS[number % 9]} K{1000 + number}X Brushed Steel"
        price = 40 + number % 400 - self.changed_on(number)
        return f"""<!doctype html><html lang="en-GB"><title>{title} | Hearth</title><nav><ul>{MENU}</ul></nav>
            <main><h1>{title}</h1><img src="/i/{number}.jpg" alt=""><span class="price">£{price}.99</span>
            <button>Add to basket</button><h2>Description</h2><p>A dependable appliance.</p></main></html>"""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Store

    def do_GET(self) -> None:
        store, status, body, etag = self.server, 404, "", ""
        store.requests += 1
        if self.path == "/sitemap.xml":
            status, body = 200, store.sitemap()
        elif self.path.startswith("/p/"):
            number = int(self.path[3:])
            etag = f'"{store.changed_on(number)}"'
            status, body = (
                (304, "") if self.headers["If-None-Match"] == etag else (200, store.product(number))
            )
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body.encode())))
        if etag:
            self.send_header("ETag", etag)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        pass


def visit(folder: Path) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes."""
    command = [sys.executable, "-m", "fiex_pipeline", "run", "saved", "--fetch", "--workers", "1"]
    before, peak = os.times(), 0
    with tempfile.TemporaryFile() as output:
        run = psutil.Popen(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT)
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (run, *run.children(recursive=True))))
            time.sleep(0.2)
        if run.returncode:
            output.seek(0)
            sys.exit(output.read().decode(errors="replace")[-3000:])
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return cpu, peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--products", type=int, default=10_000)
    parser.add_argument("--without-lastmod", action="store_true", help="so that every page is asked for")
    options = parser.parse_args()
    store = Store(options.products, not options.without_lastmod)
    threading.Thread(target=store.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as scratch:
        folder, measured = Path(scratch), []
        (folder / "saved" / "store").mkdir(parents=True)
        settings = f"urls: [{store.url}/sitemap.xml]\ndelay: 0\nmax_pages: {options.products}"
        (folder / "saved" / "store" / "fiex.yaml").write_text(settings)
        for store.day in (1, 2):
            store.requests = 0
            cpu, megabytes = visit(folder)
            measured.append((cpu, megabytes))
            counts = "SELECT (SELECT count(*) FROM offers) AS offers, count(*) AS changes FROM price_changes"
            [found] = sql(counts, db=folder / "fiex.duckdb")
            print(f"day {store.day}: {cpu:.1f} s, {megabytes:.0f} MB, {store.requests} requests, {found}")
    share, peak = measured[1][0] / measured[0][0], max(megabytes for _, megabytes in measured)
    print(f"The second takes {share:.0%} of the first one's CPU. The target is {MOST_CPU_SHARE:.0%} at most.")
    is_right = found == {"offers": options.products, "changes": len(range(0, options.products, 100))}
    sys.exit(not (is_right and share <= MOST_CPU_SHARE and peak < MOST_MB))


if __name__ == "__main__":
    main()
