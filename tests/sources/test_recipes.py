"""The manual's ways of getting pages in, with the real tools against a store served on this machine."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

import fiex_pipeline as fiex
from fiex_pipeline.sources.scan import scan
from tests.sources.saving import chunked, listing, save


class Store(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.send_response(200 if self.path == "/notebooks" else 404)
        self.send_header("Content-Type", "text/html; charset=iso-8859-1")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.wfile.write(chunked(gzip.compress(listing().encode("latin-1"))))


@pytest.fixture(scope="module")
def url():
    with ThreadingHTTPServer(("127.0.0.1", 0), Store) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/notebooks"
        server.shutdown()


@pytest.fixture
def recipes(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/inputs.md").read_text("utf-8")
    return dict(re.findall(r"```(\w+)\n(.*?)```", manual, re.DOTALL))


def facts(offers):
    return [(offer.title, offer.price, offer.url) for offer in offers]


@pytest.fixture
def expected(url):
    offers = fiex.extract_html(listing(), url=url)
    assert [offer.url for offer in offers] == [url.replace("notebooks", f"p/{n}") for n in range(1, 7)]
    return facts(offers)


@pytest.mark.skipif(not shutil.which("wget"), reason="no wget on PATH")
def test_wget(tmp_path, url, recipes, expected):
    save(tmp_path / "urls.txt", url)
    environment = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(["sh", "-ec", recipes["sh"]], cwd=tmp_path, env=environment, capture_output=True)
    assert len(result.stdout.splitlines()) == 6, result.stderr
    [page] = scan([tmp_path / "saved"]).pages
    assert (page.collection, page.url, len(page.snapshot)) == ("shop", url, len("2026-03-01"))
    assert facts(fiex.extract(tmp_path / "saved")) == expected


def test_a_browsers_mhtml_and_har(tmp_path, browser, url, expected):
    with browser.new_context(record_har_path=tmp_path / "a.har") as context:
        tab = context.new_page()
        tab.goto(url)
        save(tmp_path / "a.mhtml", context.new_cdp_session(tab).send("Page.captureSnapshot")["data"])
    assert facts(fiex.extract(tmp_path / "a.mhtml")) == expected
    assert facts(fiex.extract(tmp_path / "a.har")) == expected


def test_scrapy_callback(url, recipes, expected):
    spider = {}
    exec(recipes["python"], spider)
    items = spider["parse"](None, SimpleNamespace(text=listing(), url=url))
    assert [(item["title"], item["price"], item["url"]) for item in items] == expected
