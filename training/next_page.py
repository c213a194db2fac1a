"""The link to the next page."""

import json
from collections.abc import Iterator
from functools import cache
from random import Random

from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.paging.choice import NEXT_PAGE, find_next_url
from fiex_pipeline.pages.paging.features import find_candidates
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.sources import urls
from training.core import Example, Table
from training.core.corpus import BENCH, Collection, scorer
from training.core.offers import reading

SETS = ("next",)
_SHOP = "https://shop.example"
_ADDRESSES = ("/tools?page={}", "/tools/page/{}", "/tools-{}.html", "/tools?start={}")
_NEXT_LINKS = (
    "<link rel=next href='{}'>",
    "<a href='{}'>Next</a>",
    "<a href='{}' rel=next>Next</a>",
    "<a href='{}'>→</a>",
    "<a href='{}'><span class=arrow-right></span></a>",
    "<a href='{}' class=next>Onward</a>",
)
_OTHER_LINKS = (
    "<a href=/help>Next day dispatch</a>",
    "<a href=/item/88>Next item</a>",
    "<a href=https://other.example/offer>Next</a>",
    "<div class=pagination><a class=next href=/events/2031-07 title='Next week'>›</a></div>",
    "<a href=/story/412/kettles>Read more »</a> <a href=/story/413/taps>»</a>",
    "<a href=/brands class=pull-right>Brands</a>",
)


def _address(url: str) -> object:
    return scorer("score_pages")["address"](url)


@cache
def _labelled() -> list[tuple[str, PageText, list[object]]]:
    """Each page with its site, and the addresses that count as its next page's."""
    rows = map(json.loads, (BENCH / "next/gold.jsonl").read_text(encoding="utf-8").splitlines())
    gold = {_address(row["page_url"]): list(map(_address, row["next_urls"])) for row in rows}
    pages = Collection(BENCH / "next").pages()
    return [(urls.parse(page.url).host.split(".")[-2], page, gold[_address(page.url)]) for page in pages]


def _made_up() -> Iterator[tuple[str, PageText, list[object]]]:
    """The labelled pages are old, nearly all have a next page, and most mark it in several ways at once."""
    draw = Random(0)
    for number in range(700):
        pattern, last = draw.choice(_ADDRESSES), draw.randint(2, 6)
        here = draw.randint(1, last)
        numbers = range(-30, 30 * last, 30) if "start" in pattern else range(last + 1)
        links = ["", draw.choice(("/tools", pattern.format(numbers[1]))), *map(pattern.format, numbers[2:])]
        site = _SHOP if draw.random() < 0.6 else ""  # a page saved by hand may not know its own address
        others = [link for link in _OTHER_LINKS if site or "https:" not in link]
        parts = ["<p>Tools</p>", *draw.sample(others, draw.randint(0, 2))]
        style = number % (len(_NEXT_LINKS) + 1)
        if style == len(_NEXT_LINKS):
            parts += [
                f"<a href='{links[n]}'>{n}</a>" if n != here else f"<b>{n}</b>" for n in range(1, last + 1)
            ]
        else:
            parts += [f"<a href='{links[here - 1]}'>Previous</a>"] * (here > 1)
            parts += [_NEXT_LINKS[style].format(links[here + 1])] if here < last else []
            parts += [f"<a href='{links[last]}'>»</a>"] * ("→" in _NEXT_LINKS[style] and here + 1 < last)
        page = parse(RawPage("", " ".join(parts).encode(), url=site + links[here] if site else None))
        yield f"made-up {style} {site}", page, [_address(site + link) for link in links[here + 1 : here + 2]]


def examples() -> Iterator[Example]:
    for site, page, wanted in (*_labelled(), *_made_up()):
        candidates = find_candidates(page)
        right = [_address(candidate.url) in wanted for candidate in candidates]
        if any(right) or not wanted:
            yield Example(site, candidates, right, page.url, made_up=site.startswith("made-up"))


_DATA = "next/, labelled by autopager's authors, and the made-up pagers of training/next_page.py."
TABLES = [Table("next_page", NEXT_PAGE, examples, _DATA, penalty=0.3, store_weight=6)]


def measure() -> dict[str, float]:
    right = given = 0
    for site, page, wanted in _labelled():
        with reading(site):
            url = find_next_url(page)
        given += bool(url)
        right += bool(url) and _address(url) in wanted
    wanted_count = sum(bool(wanted) for *_, wanted in _labelled())
    return {"next: F1": 2 * right / (given + wanted_count), "next: precision": right / given}
