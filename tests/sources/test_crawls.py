"""Files as crawlers leave them."""

import gzip
import io
import json
import zipfile
from email.message import EmailMessage

import pytest

from fiex_pipeline import extract
from fiex_pipeline.model.source import PageError
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.sources.load import load, load_all
from fiex_pipeline.sources.scan import scan
from tests.sources.saving import har, har_entry, listing, response, save, warc

URL = "https://shop.example/tv"
ITEMS = json.dumps({"items": [{"name": f"TV {number}", "cost": 100 + number} for number in range(4)]})


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def places(found):
    return [(page.collection, page.snapshot, page.name) for page in found.pages]


def test_a_page_needs_no_ending(tmp_path):
    for name in ("laptops", "list.php@cat=3", "index.html?v=a.css", "tv.aspx", "index.html.orig", "a.html~"):
        save(tmp_path / "shop" / name)
    save(tmp_path / "shop/LICENSE", "Do as you like")
    save(tmp_path / "shop/search@q=tv", ITEMS)
    found = scan([tmp_path])
    assert [(page.name, page.kind) for page in found.pages] == [
        ("index.html?v=a.css", "html"),
        ("laptops", "html"),
        ("list.php@cat=3", "html"),
        ("search@q=tv", "json"),
        ("tv.aspx", "html"),
    ]
    assert found.skipped == {"shop": {"files of other kinds": 3}}


def test_a_crawlers_note_beside_the_pages_is_no_page(tmp_path):
    save(tmp_path / "shop/1.json.gz", gzip.compress(ITEMS.encode()))
    note = save(tmp_path / "shop/crawl.json", '{"started": "today"}')
    assert [page.name for page in scan([tmp_path]).pages] == ["1.json.gz"]
    assert [page.name for page in scan([note]).pages] == ["crawl.json"]


def test_a_zip_file_reads_as_if_unpacked(tmp_path):
    files = {
        "north/2026-03-01/1.html": listing("Acer"),
        "north/fiex.yaml": "currency: USD",
        "north/2026-03-01/1_files/frame.html": listing("Advert"),
        "south/crawl.warc.gz": warc({URL: response(listing("Dell"))}, packing="records"),
        "__MACOSX/north/._1.html": "x",
    }
    save(tmp_path / "saved.zip", zipped(files))
    found = scan([tmp_path])
    assert places(found) == [
        ("north", "2026-03-01", "saved.zip#1.html"),
        ("south", "", "saved.zip#crawl.warc.gz#/tv"),
    ]
    assert [page.settings.currency for page in found.pages] == ["USD", None]
    assert [page.content.decode() for page in load_all(found.pages)] == [listing("Acer"), listing("Dell")]


def test_a_wacz_file_gives_its_archives_pages_under_its_own_date(tmp_path):
    files = {"archive/data.warc.gz": warc({URL: response(listing())}), "datapackage.json": ITEMS}
    save(tmp_path / "shop/2026-03-01.wacz", zipped(files))
    [page] = scan([tmp_path]).pages
    assert (page.collection, page.snapshot, page.url) == ("shop", "2026-03-01", URL)
    assert len(extract(tmp_path)) == 6


@pytest.mark.parametrize(
    ("content", "cause"),
    [(zipped({"1.html": listing()})[:-30], "damaged"), (zipped({}), "empty")],
    ids=["cut", "empty"],
)
def test_a_broken_zip_file_is_named(tmp_path, content, cause):
    save(tmp_path / "shop/saved.zip", content)
    [bad] = scan([tmp_path]).bad
    assert (bad.name, bad.cause.partition(":")[0]) == ("saved.zip", cause)


def test_json_from_another_host_belongs_to_the_store(tmp_path):
    api = har_entry("https://search.example/q", ITEMS, mime="application/json")
    save(tmp_path / "shop/a.har", har(har_entry(URL, listing()), api))
    assert places(scan([tmp_path])) == [("shop", "", "a.har#//search.example/q"), ("shop", "", "a.har#/tv")]


def test_a_second_host_leaves_a_known_collection_its_name(tmp_path):
    save(tmp_path / "shop/2026-03-01.warc", warc({URL: response(listing())}))
    addresses = [*(f"https://help.example/{number}" for number in range(3)), URL]
    both = dict.fromkeys(addresses, response(listing()))
    save(tmp_path / "shop/2026-03-02.warc", warc(both, date="2026-03-02T12:00:00Z"))
    found = scan([tmp_path], {str(tmp_path / "shop"): "shop"})
    assert {page.collection for page in found.pages if page.url == URL} == {"shop"}
    assert {page.collection for page in found.pages if page.url != URL} == {"shop/help.example"}


@pytest.mark.parametrize("status", ["503 Service Unavailable", "403 Forbidden", "304 Not Modified"])
def test_a_response_with_no_news_is_a_page_with_its_status(tmp_path, status):
    missing = response("No such file", status="404 Not Found")
    responses = {URL: response("", status=status, content_type=None), f"{URL}/robots.txt": missing}
    save(tmp_path / "a.warc", warc(responses))
    [page] = scan([tmp_path]).pages
    assert parse(load(page)).status == int(status[:3])


def test_a_browsers_cached_copy_is_the_page(tmp_path):
    save(tmp_path / "a.har", har(har_entry(URL, listing(), status=304)))
    assert len(extract(tmp_path)) == 6


def test_a_part_of_a_page_is_named_as_truncated(tmp_path):
    size = len(listing().encode())
    for name, total in (("whole", size), ("part", 2 * size)):
        wire = response(listing(), f"Content-Range: bytes 0-{size - 1}/{total}", status="206 Partial Content")
        save(tmp_path / f"{name}.warc", warc({f"{URL}/{name}": wire}))
    save(tmp_path / "segment.warc", warc({URL: response(listing())}, headers={"WARC-Segment-Number": "1"}))
    part, segment, whole = load_all(scan([tmp_path]).pages)
    assert whole.content == listing().encode()
    for cut in (part, segment):
        assert isinstance(cut, PageError) and str(cut).startswith("truncated")


def test_mhtml_with_a_text_alternative_a_frame_and_an_outer_address(tmp_path):
    root = EmailMessage()
    root.set_content("A shop")
    root.add_alternative('<h1>A shop</h1><iframe src="cid:list"></iframe>', subtype="html")
    message = EmailMessage()
    message.make_related()
    message["Content-Location"] = URL
    message.attach(root)
    message.add_related(listing(), subtype="html", cid="<list>", charset="cp1252")
    save(tmp_path / "shop.mhtml", message.as_bytes())
    offers = extract(tmp_path)
    assert (len(offers), offers[0].url) == (6, "https://shop.example/p/1")
    assert "Série" in offers[0].title
