"""Finds the links that have some mark of a pager."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fiex_pipeline.model.page import LINK, Element, PageText
from fiex_pipeline.pages.attributes import link_of
from fiex_pipeline.pages.paging.addresses import Address, read_address
from fiex_pipeline.pages.paging.words import markup_kinds, says, words
from fiex_pipeline.sources.urls import resolve
from fiex_plugins.text import fold

_LONGEST_LABEL = 40
_PAGE_NUMBER = re.compile(r"\W*(?:(?i:page) )?(\d{1,4})\W*")
_HINT = re.compile(r"next|nxt|more|forward|right", re.IGNORECASE)
_CAPTIONS = ("aria-label", "title", "alt")
_PAGER_LEVELS = 4


class PagerLink(NamedTuple):
    href: str
    is_rel_next: bool
    text: str = ""
    label: str = ""  # its text and captions, folded
    markup: frozenset[str] = frozenset()  # the lists of the lexicon that have a word of its classes
    is_number: bool = False
    follows_current: bool = False  # its number is one more than the page's own, just before it
    is_in_pager: bool = False

    @property
    def says_next(self) -> bool:
        return len(self.label) < 2 * _LONGEST_LABEL and says("next", self.label)

    @property
    def is_next_sign(self) -> bool:
        return self.text in words("next_signs")


def pager_links(page: PageText, own: Address) -> Iterator[PagerLink]:
    icons: dict[int, list[Element]] = defaultdict(list)
    for element in page.empty_elements:
        icons[element.parent].append(element)
        if element.tag == "link" and _is_rel_next(element):
            yield PagerLink(element.attributes.get("href", "").strip(), is_rel_next=True)
    after_current = _numbers_after_current(page, own)
    for index, element in enumerate(page.elements):
        is_short_link = element.tag == "a" and element.end - element.start < 4
        if is_short_link and (link := _read_link(page, index, icons.get(index, ()), index in after_current)):
            yield link


def _is_rel_next(element: Element) -> bool:
    return "next" in element.attributes.get("rel", "").lower().split()


def _read_link(
    page: PageText, index: int, icons: Sequence[Element], follows_current: bool
) -> PagerLink | None:
    """None for the many links that have no mark of a pager, as soon as that is plain."""
    element = page.elements[index]
    label = text = " ".join([node.text for node in page.text_nodes[element.start : element.end]])
    if len(text) > _LONGEST_LABEL and "rel" not in element.attributes:
        return None
    names = ""
    for part in page.elements[index : element.last + 1]:
        names += _names(part)
        if not part.attributes.keys().isdisjoint(_CAPTIONS):
            label = " ".join(filter(None, [label, *map(part.attributes.get, _CAPTIONS)]))
    parent = page.elements[element.parent]
    if parent.end - parent.start == element.end - element.start:
        names += _names(parent)
    is_number = bool(_PAGE_NUMBER.fullmatch(text))
    link = PagerLink("", _is_rel_next(element), text, fold(label), frozenset(), is_number, follows_current)
    is_marked = is_number or follows_current or link.is_rel_next or link.says_next or link.is_next_sign
    if text and not (is_marked or _hints_at_next(names)):
        return None
    markup = markup_kinds(names if text else names + "".join(map(_names, icons)))
    if (is_marked or "next_markup" in markup) and (href := link_of(element)):
        return link._replace(href=href, markup=markup, is_in_pager=_is_in_pager(page, element))
    return None


def _names(element: Element) -> str:
    """Its classes, ids and file name, with a space at the end."""
    found = element.attributes
    if "id" not in found and "src" not in found and "data-testid" not in found:
        return element.classes + " "
    file = found.get("src", "").rpartition("/")[2][:60]
    return f"{element.classes} {found.get('id', '')} {found.get('data-testid', '')} {file} "


@lru_cache(maxsize=20_000)
def _hints_at_next(names: str) -> bool:
    return bool(_HINT.search(names))


def _is_in_pager(page: PageText, element: Element) -> bool:
    for _ in range(_PAGER_LEVELS):
        if "pager_markup" in markup_kinds(f"{_names(element)} {element.attributes.get('aria-label', '')}"):
            return True
        element = page.elements[max(element.parent, 0)]
    return False


def _numbers_after_current(page: PageText, own: Address) -> set[int]:
    """The links whose number is one more than that just before, which is the page's own."""
    found = set()
    previous: tuple[int, int, int] | None = None  # its place, its number and its element
    for place, node in enumerate(page.text_nodes):
        number = _PAGE_NUMBER.fullmatch(node.text) if len(node.text) < 10 else None
        if not number:
            continue
        follows = previous and place - previous[0] <= 3 and int(number[1]) == previous[1] + 1
        if previous and follows and node.flags & LINK and _is_current(page, previous[2], own):
            found.add(_link_at(page, node.element))
        previous = place, int(number[1]), node.element
    return found


def _is_current(page: PageText, index: int, own: Address) -> bool:
    if not page.elements[index].flags & LINK:
        return True
    link = page.elements[_link_at(page, index)]
    marked = (page.elements[index], link, page.elements[link.parent])
    return (
        not link_of(link)
        or read_address(resolve(page.base_url, link_of(link))) == own
        or any(
            "aria-current" in one.attributes or "current_markup" in markup_kinds(one.classes)
            for one in marked
        )
    )


def _link_at(page: PageText, index: int) -> int:
    while index > 0 and page.elements[index].tag != "a":
        index = page.elements[index].parent
    return index
