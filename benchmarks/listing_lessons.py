"""Parsed listings with their gold offers, as saved and with parts of their markup taken away.

Most stores mark a title in several ways at once. Copies without some marks show what the others are worth.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from benchmarks.page_sets import Row, collections, scorer
from benchmarks.title_sets import BENCH
from fiex_pipeline.model.page import CHROME, HEADING, LINK, Element, PageText
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.scan import scan


class Listing(NamedTuple):
    folder: Path
    pages: list[PageText]
    golds: dict[str, list[Row]]  # by page
    copy: str = "as saved"

    @property
    def store(self) -> str:
        return store_of(self.folder)


def store_of(folder: Path) -> str:
    """One name for all of a store's collections, in every set and country."""
    source = folder / "source.json"
    host = json.loads(source.read_bytes()).get("store") if source.exists() else None
    return (host or folder.name).lower().removeprefix("www.").partition(".")[0]


@cache
def listings(name: str) -> list[Listing]:
    """The collections of one set in ../shared/bench."""
    labelled = collections(BENCH / name)
    return [
        Listing(folder, _parsed(folder), scorer()["read_gold"](folder) if labelled else {})
        for folder in labelled or sorted(path for path in (BENCH / name).iterdir() if path.is_dir())
    ]


def _parsed(folder: Path) -> list[PageText]:
    return [parse(raw) for raw in load_all(scan([folder]).pages) if isinstance(raw, RawPage)]


def gold_for(golds: list[Row], text: str) -> list[Row]:
    """The gold offers that have this title."""
    return [
        gold
        for gold in golds
        for title in (gold["title"], gold.get("also_title"))
        if title and 2 * len(_words(text) & _words(title)) >= len(_words(title)) and _is_title(title, text)
    ]


@cache
def _is_title(title: str, text: str) -> bool:
    return scorer()["overlap"](title, text) >= scorer()["MIN_OVERLAP"]


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(scorer()["tokens"](text))


def _without_classes(page: PageText) -> PageText:
    def plain(element: Element) -> Element:
        kept = {name: value for name, value in element.attributes.items() if name in ("href", "src", "alt")}
        return structs.replace(element, classes="", attributes=kept)

    return replace(page, elements=list(map(plain, page.elements)))


def _with_coded_classes(page: PageText) -> PageText:
    """As a build tool leaves them: they tell elements apart, and mean nothing."""
    codes: dict[str, str] = {}

    def coded(element: Element, plain: Element) -> Element:
        letters = str(len(codes)).translate(str.maketrans("0123456789", "bcdfgjkqxz"))
        code = element.classes.strip() and codes.setdefault(element.classes.split()[0], f"x{letters}")
        return structs.replace(plain, classes=code)

    return replace(page, elements=list(map(coded, page.elements, _without_classes(page).elements)))


def _without_captions(page: PageText) -> PageText:
    """Nor do its addresses name the product."""
    numbers: dict[str, int] = {}

    def mute(element: Element) -> Element:
        kept = {name: value for name, value in element.attributes.items() if name not in ("alt", "title")}
        if kept.get("href", "").startswith(("http", "/")):
            kept["href"] = f"/{numbers.setdefault(kept['href'], len(numbers))}"
        return structs.replace(element, attributes=kept)

    return replace(page, elements=list(map(mute, page.elements)), products=[], scripts=[])


def _without_pictures(page: PageText) -> PageText:
    bare = [structs.replace(one, attributes={}) if one.tag == "img" else one for one in page.elements]
    return replace(page, elements=bare)


def _without_flags(flags: int) -> Callable[[PageText], PageText]:
    return lambda page: replace(
        page,
        elements=[structs.replace(one, flags=one.flags & ~flags) for one in page.elements],
        text_nodes=[structs.replace(one, flags=one.flags & ~flags) for one in page.text_nodes],
    )


_COPIES = {
    "no classes": [_without_classes],
    "no captions or headings": [_without_captions, _without_flags(HEADING)],
    "coded classes, no captions": [_with_coded_classes, _without_captions],
    "nothing but structure": [
        _with_coded_classes,
        _without_captions,
        _without_flags(HEADING | LINK | CHROME),
        _without_pictures,
    ],
}


def with_copies(listing: Listing) -> Iterator[Listing]:
    yield listing
    for name, changes in _COPIES.items():
        page = listing.pages[0]
        for change in changes:
            page = change(page)
        yield listing._replace(pages=[page], copy=name)
    yield _with_short_names(listing)


def _with_short_names(listing: Listing) -> Listing:
    """As a grocer or a bookshop names things: each title is cut down to its two longest words."""
    page = _without_captions(_with_coded_classes(listing.pages[0]))
    golds = listing.golds[page.name]
    short = {gold["title"]: " ".join(sorted(gold["title"].split(), key=len)[-2:]).title() for gold in golds}
    nodes = [structs.replace(node, text=short.get(node.text, node.text)) for node in page.text_nodes]
    shown = {node.text for node in page.text_nodes}
    golds = [{**gold, "title": short[gold["title"]]} if gold["title"] in shown else gold for gold in golds]
    return Listing(listing.folder, [replace(page, text_nodes=nodes)], {page.name: golds}, "short names")
