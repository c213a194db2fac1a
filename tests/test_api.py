import doctest
import shutil
from dataclasses import replace

import pytest

import fiex_pipeline as fiex
from tests.sources.saving import listing, save


def test_the_manuals_examples(tmp_path, monkeypatch, pytestconfig):
    shutil.copytree(pytestconfig.rootpath / "examples/pages", tmp_path / "examples/pages")
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(pytestconfig.rootpath / "docs/python-api.md"), False)
    assert (failed, attempted > 10) == (0, True)


def test_every_public_name_exists_and_is_documented(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/python-api.md").read_text("utf-8")
    for name in fiex.__all__:
        assert getattr(fiex, name).__name__ == name
        assert f"`{name}" in manual
    assert not hasattr(fiex, "scan")


def test_strings_bytes_and_files_give_the_same_offers(tmp_path):
    pages = [listing("Acer"), listing("Dell")]
    paths = [save(tmp_path / f"html/{number}.html", page) for number, page in enumerate(pages, 1)]
    from_files = [replace(offer, page=offer.page.removesuffix(".html")) for offer in fiex.extract(*paths)]
    assert len(from_files) == 12
    assert fiex.extract_html(pages) == from_files
    assert fiex.extract_html(page.encode("cp1252") for page in pages) == from_files
    assert fiex.find_regions(paths[0])[0].items == fiex.find_regions_html(pages[0])[0].items


def test_a_currency_settles_what_a_sign_cannot():
    html = listing().replace("R$", "$")
    assert [fiex.extract_html(html, currency=code)[0].currency for code in (None, "ars")] == [None, "ARS"]


def test_a_bad_page_is_logged_and_skipped(tmp_path, caplog):
    save(tmp_path / "good.html")
    save(tmp_path / "bad\x1b.html", b"")
    assert len(fiex.extract(tmp_path)) == 6
    assert caplog.messages == [f"skipped {tmp_path}/bad\\x1b.html: empty: it has no content"]


def test_segment_with_a_knowledge_base(tmp_path):
    kb = save(tmp_path / "kb.csv", "attribute,value\nbrand,Fellside\ncolor,green\n")
    [title] = fiex.segment("Fellside green", kb=kb)
    assert title.values == {"brand": ["Fellside"], "color": ["green"]}
    assert fiex.segment([]) == fiex.extract_html([]) == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fiex.extract_html(listing(), method="magic"), "unknown method"),
        (lambda: fiex.extract_html(listing(), currency="$"), "ISO 4217"),
        (lambda: fiex.extract(listing()), "use extract_html"),
        (lambda: fiex.segment(["a"], pack="tv", kb="kb.csv"), "not both"),
        (lambda: fiex.segment(["a"], categories=["tv", "tv"]), "2 categories"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(fiex.FiexError, match=message):
        call()
