import pytest

from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.paging import find_next_url
from fiex_pipeline.pages.parse import parse

SHOP = "https://shop.example"


def next_url(markup, here="/tv?page=2", kind="html"):
    url = find_next_url(parse(RawPage("", markup.encode(), kind, url=SHOP + here)))
    return url and url.removeprefix(SHOP)


def numbers(address, current, last):
    links = (
        f"<li><b>{n}</b></li>" if n == current else f'<li><a href="{address(n)}">{n}</a></li>'
        for n in range(1, last + 1)
    )
    return f"<ul>{''.join(links)}</ul>"


@pytest.mark.parametrize(
    "markup",
    [
        '<link rel="next" href="?page=3"><p>TVs</p>',
        '<a href="?page=1">Anterior</a> <a href="?page=3">Próxima</a>',
        '<a href="?page=1">上一页</a> <a href="?page=3">下一页</a> <a href="?page=9">末页</a>',
        '<a href="?page=1">‹</a> <a href="?page=3">›</a> <a href="?page=9">»</a>',
        '<a href="?page=3"><i class="icon-chevron-right"></i></a><p>TVs</p>',
        '<a href="?page=3#top" aria-label="Nächste Seite"><svg></svg></a><p>TVs</p>',
        '<a href="?page=1">Kwa nyuma</a> <a class="pager-next" href="?page=3">Mbele</a>',
        numbers(lambda n: f"?page={n}", 2, 5),
    ],
)
def test_the_next_page_by_rel_words_arrows_and_numbers(markup):
    assert next_url(markup) == "/tv?page=3"


@pytest.mark.parametrize(
    "link", ["<a {}>Next</a>", "<a rel=next {}>Next</a>", "<link rel=next {}><p>TVs</p>"]
)
def test_a_page_that_does_not_know_its_own_address(link):
    page = parse(RawPage("1.html", link.format('href="/tv?page=2"').encode()))
    assert find_next_url(page) == "/tv?page=2"


def test_offsets_and_a_first_page_with_no_number():
    assert next_url(numbers(lambda n: f"/tv/from_{48 * (n - 1)}", 1, 4), "/tv") == "/tv/from_48"
    assert next_url(numbers(lambda n: f"/tv/page/{n}", 1, 3), "/tv") == "/tv/page/2"


@pytest.mark.parametrize(
    "markup",
    [
        numbers(lambda n: f"?page={n}", 2, 2),
        '<a href="?page=1">Previous</a> <a class="next disabled" href="?page=2">Next</a>',
        '<a href="/delivery">Next day delivery</a> <a href="/p/7">Next product</a>',
        '<a class="slick-next" href="#">›</a> <a href="javascript:go(3)">Next</a>',
        '<a href="https://ads.example/">Next</a>',
        '<ul class="pager"><li class="date-next"><a href="/m/2026-04" title="Next month">»</a></li></ul>',
    ],
)
def test_the_last_page_has_none(markup):
    assert next_url(markup) is None


def test_json_names_its_next_page():
    assert next_url('{"items": [], "links": {"next": "\\/api?page=3"}}', kind="json") == "/api?page=3"
    assert next_url('{"items": [], "next": null}', kind="json") is None
