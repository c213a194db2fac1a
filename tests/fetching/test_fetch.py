import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from warcio.archiveiterator import ArchiveIterator

from fiex_pipeline import FiexError, extract, extract_page, fetch
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.scan import scan
from tests.fetching.stores import listing, serving

FIEX = [sys.executable, "-m", "fiex_pipeline"]
PRODUCTS = [{"id": n, "name": f"Oak Dining Table {n}00 cm", "price": 99.5 + n} for n in range(1, 6)]


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    """One fetch of a store that has every kind of address."""
    busy = iter([(503, {"Retry-After": "1"}, "Busy"), listing()])

    def answer(path):
        name, _, number = path.partition("?page=")
        page = int(number or 1)
        onward = f"{name}?page={page + 1}"
        return {
            "/robots.txt": lambda: (200, {"Content-Type": "text/plain"}, "User-agent: *\nDisallow: /private"),
            "/paged": lambda: listing(5 * page, onward if page < 3 else None),
            "/endless": lambda: listing(5 * min(page, 2), onward),
            "/long": lambda: listing(5 * page, onward),
            "/loop": lambda: listing(5 * page, onward if page == 1 else "/loop"),
            "/self-link": lambda: (200, {"Link": "</self-link>; rel=next"}, listing()),
            "/busy": lambda: next(busy),
            "/down": lambda: (503, {}, "Down"),
            "/refuses": lambda: (403, {}, "No robots"),
            "/moved": lambda: (301, {"Location": "/new"}, ""),
            "/new": listing,
            "/leaves": lambda: (302, {"Location": f"{other.url}/tv"}, ""),
            "/links-away": lambda: listing(0, f"{other.url}/tv?page=2"),
            "/api": lambda: (200, {"Content-Type": "application/json"}, json.dumps({"products": PRODUCTS})),
        }.get(name, lambda: None)()

    names = "paged endless long loop self-link busy down refuses moved leaves links-away private api"
    folder = tmp_path_factory.mktemp("shop")
    with serving(answer) as store, serving(lambda _: listing()) as other:
        results = fetch(*(f"{store.url}/{name}" for name in names.split()), into=folder, delay=0, max_pages=4)
    by_name = dict(zip(names.split(), results, strict=True))
    return SimpleNamespace(results=by_name, store=store, other=other, folder=folder)


@pytest.mark.parametrize(
    ("name", "pages", "offers", "ending", "failed"),
    [
        ("paged", 3, 15, "the last page", False),
        ("endless", 3, 10, "no new offer", False),
        ("long", 4, 20, "--max-pages", False),
        ("loop", 2, 10, "the last page", False),
        ("self-link", 1, 5, "already fetched", False),
        ("busy", 1, 5, "the last page", False),
        ("moved", 1, 5, "the last page", False),
        ("api", 1, 5, "the last page", False),
        ("links-away", 1, 5, "off the site", False),
        ("down", 1, 0, "HTTP 503", True),
        ("refuses", 1, 0, "the store refused", True),
        ("leaves", 0, 0, "off the site", True),
        ("private", 0, 0, "robots.txt", True),
    ],
)
def test_how_each_address_ends(crawl, name, pages, offers, ending, failed):
    result = crawl.results[name]
    assert (result.pages, result.offers, result.failed) == (pages, offers, failed)
    assert ending in result.ending


def test_it_is_polite(crawl):
    paths = crawl.store.paths()
    assert [paths.count(path) for path in ("/private", "/refuses", "/down")] == [0, 1, 3]
    assert crawl.other.visits == []
    assert all(headers["User-Agent"].startswith("FIEX/") for *_, headers in crawl.store.visits)
    refused, retried = (when for path, when, _ in crawl.store.visits if path == "/busy")
    assert retried - refused >= 1


def test_robots_txt_binds_every_address_that_waited_for_it_and_sets_the_delay(tmp_path):
    rules = (200, {"Content-Type": "text/plain"}, "User-agent: *\nDisallow: /private\nCrawl-delay: 1")
    names = ("tv", "private/1", "private/2", "hifi")
    with serving(lambda path: rules if path == "/robots.txt" else listing()) as store:
        fetch(*(f"{store.url}/{name}" for name in names), into=tmp_path, delay=0)
    assert sorted(store.paths()) == ["/hifi", "/tv"]
    first, second = (when for path, when, _ in store.visits if path != "/robots.txt")
    assert second - first >= 0.9


def test_other_tools_read_the_file_and_failures_are_in_it(crawl):
    [file] = crawl.folder.glob("*.warc.gz")
    with file.open("rb") as stream:
        records = [
            (record.rec_headers["WARC-Target-URI"], record.content_stream().read())
            for record in ArchiveIterator(stream, check_digests="raise")
        ]
    assert (f"{crawl.store.url}/new", listing().encode()) in records
    causes = {str(page) for page in load_all(scan([crawl.folder]).pages) if isinstance(page, FiexError)}
    assert "not fetched: the store's robots.txt disallows it" in causes


def test_the_command_fetches_each_fiex_yaml_and_one_failure_stops_no_other(tmp_path):
    with serving(lambda _: listing()) as closed:
        pass
    with serving(lambda path: listing() if path == "/tv" else None) as store:
        insecure = store.url.replace("http:", "https:")
        for name, url in (("open", store.url), ("closed", closed.url), ("insecure", insecure)):
            (tmp_path / name).mkdir()
            (tmp_path / name / "fiex.yaml").write_text(f"urls: [{url}/tv]\ndelay: 0")
        done = subprocess.run([*FIEX, "fetch", tmp_path], capture_output=True, text=True)
    assert done.returncode == 1
    assert "no answer from the store" in done.stderr and "Traceback" not in done.stderr
    assert "no secure connection" in done.stderr and "twisted" not in done.stderr
    folders = sorted(Path(line).parent.name for line in done.stdout.splitlines())
    assert folders == ["closed", "insecure", "open"]
    assert len(extract(tmp_path / "open")) == 5


def test_a_killed_crawl_keeps_its_whole_pages_and_leaves_no_process(tmp_path):
    reached, released = threading.Event(), threading.Event()

    def answer(path):
        if path == "/3":
            reached.set()
            released.wait(60)
        return listing(5 * int(path[1:]), f"/{int(path[1:]) + 1}") if path[1:].isdecimal() else None

    with serving(answer) as store:
        process = psutil.Popen([*FIEX, "fetch", f"{store.url}/1", "--into", tmp_path, "--delay", "0"])
        assert reached.wait(120)
        children = process.children(recursive=True)
        process.kill()
        _, alive = psutil.wait_procs(children, timeout=10)
        released.set()
    assert children and not [child for child in alive if child.status() != psutil.STATUS_ZOMBIE]
    assert (scan([tmp_path]).bad, len(extract(tmp_path))) == ((), 10)
    assert [visit.ending for visit in scan([tmp_path]).visits] == [Ending.INTERRUPTED]


def test_a_full_disk_fails_the_watch_and_leaves_a_sound_file(tmp_path):
    resource = pytest.importorskip("resource")

    def answer(path):
        return listing(5 * int(path[1:]), f"/{int(path[1:]) + 1}") if path[1:].isdecimal() else None

    with serving(answer) as store:
        done = subprocess.run(
            [*FIEX, "fetch", f"{store.url}/1", "--into", tmp_path, "--delay", "0"],
            capture_output=True,
            text=True,
            env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
        )
    assert done.returncode == 1 and ".warc.gz: File too large" in done.stderr
    found = scan([tmp_path])
    assert found.pages and not found.bad and found.visits[0].ending is Ending.INTERRUPTED


def test_a_page_for_a_spider_of_ones_own():
    page = extract_page(listing(0, "?page=2"), url="https://shop.example/tv")
    assert (page.page_type, page.reason, page.next_url) == ("listing", None, "https://shop.example/tv?page=2")
    assert page.offers[0].url == "https://shop.example/p/0"
    assert len(extract_page(json.dumps({"products": PRODUCTS})).offers) == 5
    assert extract_page("Forbidden", status=403).reason == "blocked"
