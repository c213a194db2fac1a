"""The listings that the tables learn from: real ones, copies of them with less markup, and made-up ones."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace as replace_fields

from fiex_pipeline.extraction import steps
from fiex_pipeline.extractors.wording import words_of
from fiex_pipeline.model.card import PageContent
from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.page import CHROME, HEADING, LINK, PageText
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from fiex_plugins.registry import load_packs
from training.core import copies
from training.core.corpus import LISTINGS, Collection, Row, collections, golds_titled

T = TypeVar("T")

_COPIES = {
    "no classes": [copies.without_classes],
    "no captions or headings": [copies.without_captions, copies.without_flags(HEADING)],
    "coded classes": [copies.with_coded_classes, copies.without_captions],
    "nothing but structure": [
        copies.with_coded_classes,
        copies.without_captions,
        copies.without_flags(HEADING | LINK | CHROME),
        copies.without_pictures,
    ],
}
_IMPORTANCE_OF_A_COPY = 0.4
_NEAREST = 3  # titles that a text is compared with
_MOST_OFFERS = 130  # of a listing that is copied
_SAMPLE = 4  # of the examples in one listing that are alike


class PageGold:
    """A page's gold offers, indexed by the words of their titles."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self._by_title, self._by_word = defaultdict(list), defaultdict(list)
        for row in rows:
            self._by_title[row["title"]].append(row)
        self._titles = list(self._by_title.values())
        self._sizes = [len(set(words_of(alike[0]["title"]))) for alike in self._titles]
        for at, (row, *_) in enumerate(self._titles):
            for word in set(words_of(f"{row['title']} {row.get('also_title', '')}")):
                self._by_word[word].append(at)
        self._found: dict[str, list[Row]] = {}

    def titled(self, text: str) -> list[Row]:
        """The offers whose title the scorer would take this text for, or those that have it exactly."""
        if text in self._by_title:
            return self._by_title[text]
        if text not in self._found:
            shared = Counter(chain.from_iterable(self._by_word.get(word, ()) for word in set(words_of(text))))
            near = [at for at, count in shared.most_common(_NEAREST) if 2 * count >= self._sizes[at]]
            self._found[text] = golds_titled([row for at in sorted(near) for row in self._titles[at]], text)
        return self._found[text]


Golds = dict[str, PageGold]  # by page


@dataclass(frozen=True, eq=False)
class Listing:
    store: str
    name: str
    load: Callable[[], tuple[list[PageText], Golds]]
    importance: float = 1.0
    made_up: bool = False


@cache
def saved() -> list[Listing]:
    return [
        Listing(one.store, one.name, partial(_as_saved, one), made_up=one.set == "cases")
        for one in collections(*LISTINGS, "cases")
    ]


@cache
def copied() -> list[Listing]:
    """Two copies of each real listing's first page. Which two is fixed by its name."""
    kinds = [*_COPIES, "short names"]
    return [
        Listing(one.store, f"{one.name} ({kind})", partial(_copy, one, kind), _IMPORTANCE_OF_A_COPY)
        for one in collections(*LISTINGS)
        if len(next(iter(one.golds.values()))) <= _MOST_OFFERS
        for kind in (kinds[(zlib.crc32(one.name.encode()) + step) % len(kinds)] for step in (0, 2))
    ]


def made_up(
    name: str, html: str | Sequence[str], offers: Iterable[tuple[str, object]], importance: float
) -> Listing:
    """A listing written for training. Its offers are titles and prices, and any page may have any."""
    pages = [html] if isinstance(html, str) else html
    rows = [
        {"title": title, "prices": [float(price)] if price else [], "optional": False}
        for title, price in offers
    ]

    def load() -> tuple[list[PageText], Golds]:
        parsed = [parse(RawPage(f"{at}.html", page.encode())) for at, page in enumerate(pages)]
        return parsed, {page.name: PageGold(rows) for page in parsed}

    return Listing(name, name, load, importance, made_up=True)


@cache
def contents(listing: Listing, method: Method = "auto") -> tuple[list[PageContent], Golds]:
    pages, golds = listing.load()
    return steps.find_content([(page, None) for page in pages], method, next_urls=False), golds


packs = cache(load_packs)


def sampled(items: Iterable[T], likeness: Callable[[T], Hashable]) -> Iterator[tuple[T, float]]:
    """A few of each kind of item, with their importance. It grows with the root of a kind's size."""
    kinds = defaultdict(list)
    for item in items:
        kinds[likeness(item)].append(item)
    for alike in kinds.values():
        sample = alike[:: -(-len(alike) // _SAMPLE)]
        yield from ((item, len(alike) ** 0.5 / len(sample)) for item in sample)


def _as_saved(collection: Collection) -> tuple[list[PageText], Golds]:
    pages = collection.pages()
    return pages, {page.name: PageGold(collection.golds[page.name]) for page in pages}


def _copy(collection: Collection, kind: str) -> tuple[list[PageText], Golds]:
    page = collection.pages()[0]
    for change in _COPIES.get(kind, _COPIES["coded classes"]):
        page = change(page)
    golds = collection.golds[page.name]
    if kind == "short names":  # as a grocer or a bookshop has them: each title's two longest words
        shown = {node.text for node in page.text_nodes} & {gold["title"] for gold in golds}
        short = {title: " ".join(sorted(title.split(), key=len)[-2:]).title() for title in shown}
        nodes = [replace_fields(node, text=short.get(node.text, node.text)) for node in page.text_nodes]
        page = replace(page, text_nodes=nodes)
        golds = [{**gold, "title": short.get(gold["title"], gold["title"])} for gold in golds]
    return [page], {page.name: PageGold(golds)}
