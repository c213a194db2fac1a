import base64
import gzip
import sys
import zlib
from datetime import UTC, datetime

import brotli
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fiex_pipeline.model.source import PageError
from fiex_pipeline.pages.decode import to_utf8
from fiex_pipeline.sources import archives
from fiex_pipeline.sources.load import load, load_all
from fiex_pipeline.sources.scan import scan
from tests.sources.saving import chunked, har, har_entry, listing, mhtml, response, save, warc

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
URL = "https://shop.example/tv"
HTML = listing().encode()
PAGES = {f"{URL}?page={number}": listing(f'Marca{number} {{"}} \\') for number in (3, 1, 2)}
RESPONSES = {url: response(html) for url, html in PAGES.items()}
HAR = har(*(har_entry(url, html) for url, html in PAGES.items()))
ARCHIVES = {
    "plain.warc": warc(RESPONSES),
    "records.WARC.GZ": warc(RESPONSES, packing="records"),
    "whole.warc.gz": warc(RESPONSES, packing="whole"),
    "plain.har": HAR,
    "marked.HAR": b"\xef\xbb\xbf" + HAR,
    "wide.har": HAR.decode().encode("utf-16"),
    "packed.har.gz": gzip.compress(HAR),
}


def read(path):
    return {page.url: to_utf8(page).decode() for page in load_all(scan([path]).pages)}


@pytest.mark.parametrize("name", ARCHIVES)
def test_pages_keep_their_url_and_time(tmp_path, name):
    path = save(tmp_path / "shop" / name, ARCHIVES[name])
    first = scan([path]).pages[0]
    assert (first.collection, first.name, first.captured_at) == ("shop", f"{name}#/tv?page=1", NOON)
    assert read(path) == PAGES


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_truncated_archive_keeps_its_whole_pages(tmp_path, name):
    content = ARCHIVES[name]
    path = save(tmp_path / name, content[: -min(len(content) // 20, 400)])
    [bad] = scan([path]).bad
    assert bad.cause == "truncated: the file ends early; the pages before that were read"
    assert read(path) == dict(list(PAGES.items())[:2])


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (chunked(HTML), ["Transfer-Encoding: Chunked"]),
        (chunked(gzip.compress(HTML)), ["transfer-encoding: chunked", "content-encoding: gzip"]),
        (zlib.compress(HTML), ["Content-Encoding: deflate"]),
        (zlib.compress(HTML, wbits=-15), ["Content-Encoding: deflate"]),
        (brotli.compress(HTML), ["Content-Encoding: br"]),
        (zstd.compress(HTML), ["Content-Encoding: zstd"]),
        (brotli.compress(gzip.compress(HTML)), ["Content-Encoding: gzip, br"]),
        (HTML, ["Content-Encoding: br", "Transfer-Encoding: chunked"]),  # a crawler decoded it already
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_bodies_as_servers_send_them(tmp_path, body, headers):
    assert read(save(tmp_path / "a.warc", warc({URL: response(body, *headers)}))) == {URL: listing()}


@pytest.mark.parametrize(
    ("wire", "warc_headers"),
    [
        (response(chunked(HTML)[:300], "Transfer-Encoding: chunked"), {}),
        (response(HTML[:300], f"Content-Length: {len(HTML)}"), {}),
        (response(brotli.compress(HTML)[:-9], "Content-Encoding: br"), {}),
        (response(HTML[:300]), {"WARC-Truncated": "length"}),
    ],
    ids=["chunks", "length", "brotli", "crawler"],
)
def test_a_cut_response_is_a_bad_page(tmp_path, wire, warc_headers):
    [ref] = scan([save(tmp_path / "a.warc", warc({URL: wire}, headers=warc_headers))]).pages
    with pytest.raises(PageError, match=r"^truncated"):
        load(ref)


@pytest.mark.parametrize("coding", ["gzip", "deflate", "br", "zstd"])
def test_a_bomb_in_a_response_is_refused(tmp_path, coding):
    pack = {
        "gzip": lambda data: gzip.compress(data, 1),
        "deflate": lambda data: zlib.compress(data, 1),
        "br": lambda data: brotli.compress(data, quality=1),
        "zstd": zstd.compress,
    }[coding]
    wire = response(pack(bytes(80 * 2**20)), f"Content-Encoding: {coding}")
    with pytest.raises(PageError, match="64 MB"):
        load(scan([save(tmp_path / "a.warc", warc({URL: wire}))]).pages[0])


def test_the_declared_charset_is_kept(tmp_path):
    body, mime = "<p>ж</p>".encode("koi8-r"), "text/html; charset=KOI8-R"
    entry = har_entry(URL, base64.b64encode(body).decode(), mime=mime, encoding="base64")
    assert read(save(tmp_path / "a.har", har(entry))) == {URL: "<p>ж</p>"}
    assert read(save(tmp_path / "a.warc", warc({URL: response(body, content_type=mime)}))) == {
        URL: "<p>ж</p>"
    }


def test_other_responses_are_counted(tmp_path):
    responses = {
        f"{URL}/untyped": response(HTML, content_type=None),
        f"{URL}/gone": response(HTML, status="404 Not Found"),
        f"{URL}/logo": response(b"GIF89a", content_type="image/gif"),
    }
    save(tmp_path / "shop/a.warc", warc(responses))
    advert = [("Sec-Fetch-Dest", "iframe"), ("Sec-Fetch-Site", "cross-site")]
    entries = [
        har_entry(URL, "", status=302),
        har_entry(URL, None),
        har_entry(URL, "{}", mime="application/json"),
        har_entry("https://ads.example/", listing(), request_headers=advert),
    ]
    save(tmp_path / "shop/b.har", har(*entries))
    found = scan([tmp_path])
    assert [(page.url, page.status) for page in found.pages] == [
        (f"{URL}/gone", 404),
        (f"{URL}/untyped", 200),
    ]
    assert found.skipped["shop"] == {
        "redirects and requests with no answer": 1,
        "responses that are no pages": 2,
        "responses with no body": 1,
        "frames from other sites": 1,
    }


def test_a_huge_entry_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr("fiex_pipeline.sources.archives.har._MAX_ENTRY_BYTES", 2**16)
    video = har_entry(f"{URL}.mp4", "A" * 2**17, mime="video/mp4")
    assert read(save(tmp_path / "a.har", har(video, har_entry(URL, listing())))) == {URL: listing()}


def test_several_hosts_give_a_collection_a_host_and_it_lasts(tmp_path):
    path = save(
        tmp_path / "crawl/a.warc", warc({URL: response(HTML), "http://B.example:81/": response(HTML)})
    )
    known = {page.folder: page.collection for page in scan([tmp_path]).pages}
    assert list(known.values()) == ["crawl/b.example", "crawl/shop.example"]
    assert [page.collection for page in scan([path]).pages] == ["b.example", "shop.example"]
    save(path, warc({URL: response(HTML)}))
    assert [page.collection for page in scan([tmp_path], known).pages] == ["crawl/shop.example"]


def test_a_crawl_repeated_later_is_a_new_snapshot_but_one_past_midnight_is_not(tmp_path):
    save(tmp_path / "a.warc", warc({URL: response(HTML)}, date="2026-03-01T23:59:00Z"))
    save(tmp_path / "b.warc", warc({f"{URL}?page=2": response(HTML)}, date="2026-03-02T00:01:00Z"))
    save(tmp_path / "c.warc", warc({URL: response(HTML)}, date="2026-03-02T23:59:00Z"))
    assert [page.snapshot for page in scan([tmp_path]).pages] == ["", "", "2026-03-02T23:59:00"]


def test_a_rescan_with_a_cache_opens_only_changed_archives(tmp_path, monkeypatch):
    path, cache = save(tmp_path / "a.warc", ARCHIVES["plain.warc"]), tmp_path / ".cache"
    first = scan([path], cache=cache)
    with monkeypatch.context() as patch:
        patch.delattr(archives, "open_archive")
        assert scan([path], cache=cache) == first
    save(path, warc({URL: response(HTML)}))
    assert len(scan([path], cache=cache).pages) == 1


@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_mhtml_is_one_page_of_its_folder(tmp_path, charset, transfer):
    path = save(tmp_path / "shop/TV.MHT", mhtml(listing(), charset=charset, transfer=transfer))
    [page] = scan([path]).pages
    assert (page.collection, page.name, page.captured_at) == ("shop", "TV.MHT", NOON)
    assert read(path)[URL].strip() == listing()


def test_mhtml_with_padded_lines_and_windows_line_ends(tmp_path):
    path = save(tmp_path / "a.mhtml", mhtml(listing()).replace(b"\n", b"  \r\n"))
    assert read(path)[URL].split() == listing().split()


def test_cut_mhtml_is_read_if_only_its_images_are_lost(tmp_path):
    content = mhtml(listing())
    assert read(save(tmp_path / "a.mhtml", content[:-2000]))[URL].strip() == listing()
    assert scan([save(tmp_path / "a.mhtml", content[:900])]).bad[0].cause.startswith("truncated")


@pytest.mark.parametrize("name", ["a.warc", "a.har", "a.mhtml"])
@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (HTML, "not a")], ids=["empty", "html"])
def test_a_file_that_is_no_archive_is_named(tmp_path, name, content, cause):
    [bad] = scan([save(tmp_path / name, content)]).bad
    assert (bad.name, bad.cause[: len(cause)]) == (name, cause)


@settings(derandomize=True, max_examples=400, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([*ARCHIVES, "a.mhtml"]), st.floats(0, 1), st.integers(0, 9000), st.binary(max_size=4))
def test_any_damage_gives_pages_or_a_cause(tmp_path, name, share, length, filler):
    content = ARCHIVES.get(name) or mhtml(listing())
    cut = int(share * len(content))
    (tmp_path / name).unlink(missing_ok=True)
    found = scan([save(tmp_path / name, content[:cut] + filler + content[cut + length :])])
    assert found.pages or found.bad or found.skipped
    assert len(list(load_all(found.pages))) == len(found.pages)
