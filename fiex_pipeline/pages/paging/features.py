"""The links that may lead to the next page, each with its named features."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from fiex_pipeline.model.page import LINK, Element, PageText
from fiex_pipeline.pages.attributes import link_of
from fiex_pipeline.pages.paging.addresses import Address, Step, read_address, step_between
from fiex_pipeline.pages.paging.words import markup_kinds, says, words
from fiex_pipeline.sources.urls import resolve
from fiex_plugins.text import fold

FEATURES = (
    *("bias", "rel_next", "says_next", "next_sign", "next_markup", "says_backward", "backward_markup"),
    *("other_thing", "long_text", "in_pager", "follows_current_number", "another_number", "other_site"),
    *("address_one_more", "address_page_two", "address_nearest_ahead", "address_far_ahead", "address_back"),
    *("address_names_page", "address_otherwise_same", "address_unrelated", "other_thing_at_no_page"),
)

_LONGEST_LABEL = 40
_PAGE_NUMBER = re.compile(r"\W*(?:(?i:page) )?(\d{1,4})\W*")
_HINT = re.compile(r"next|nxt|more|forward|right", re.IGNORECASE)
_CAPTIONS = ("aria-label", "title", "alt")
_PAGER_LEVELS = 4


def find_candidates(page: PageText) -> dict[str, dict[str, float]]:
    """By address. Several links to one address, such as "2" and "next", pool their features."""
    own = read_address(page.url)
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for link, features in _links(page, own):
        if url := resolve(page.base_url, link):
            found[url.partition("#")[0]].update(features)
    addresses = {url: address for url in found if (address := read_address(url)) != own}
    steps = {url: step_between(own, address) for url, address in addresses.items()}
    ahead = [step.after for step in steps.values() if step and _is_ahead(step) and not step.other_changes]
    for url, address in addresses.items():
        features = found[url]
        features |= _address_features(own, address, steps[url], min(ahead, default=0))
        if "other_thing" in features and "address_names_page" not in features:  # a calendar's next month
            features["other_thing_at_no_page"] = 1.0
    return {url: found[url] for url in addresses}


def _links(page: PageText, own: Address) -> Iterator[tuple[str, dict[str, float]]]:
    """Those that have a mark of a pager, with their features."""
    icons: dict[int, list[Element]] = defaultdict(list)
    for element in page.empty_elements:
        icons[element.parent].append(element)
        if element.tag == "link" and "next" in element.attributes.get("rel", "").lower().split():
            yield element.attributes.get("href", "").strip(), {"rel_next": 1.0}
    after_current = _numbers_after_current(page, own)
    for index, element in enumerate(page.elements):
        if element.tag == "a" and element.end - element.start < 4:
            features = _link_features(page, index, icons.get(index, ()), index in after_current)
            if features and (link := link_of(element)):
                yield link, features


def _link_features(
    page: PageText, index: int, icons: Sequence[Element], follows_current: bool
) -> dict[str, float]:
    link = page.elements[index]
    label = text = " ".join([node.text for node in page.text_nodes[link.start : link.end]])
    if len(text) > _LONGEST_LABEL and "rel" not in link.attributes:
        return {}
    names = ""
    for part in page.elements[index : link.last + 1]:
        names += _names(part)
        if not part.attributes.keys().isdisjoint(_CAPTIONS):
            label = " ".join(filter(None, [label, *map(part.attributes.get, _CAPTIONS)]))
    parent = page.elements[link.parent]
    if parent.end - parent.start == link.end - link.start:
        names += _names(parent)
    label = fold(label)
    is_number = bool(_PAGE_NUMBER.fullmatch(text))
    marks = {
        "rel_next": "next" in link.attributes.get("rel", "").lower().split(),
        "says_next": len(label) < 2 * _LONGEST_LABEL and says("next", label),
        "next_sign": text in words("next_signs"),
        "follows_current_number": follows_current,
    }
    if not (is_number or not text or any(marks.values()) or _hints_at_next(names)):
        return {}
    if not text:
        names += "".join(map(_names, icons))
    kinds = markup_kinds(names)
    marks["next_markup"] = "next_markup" in kinds
    if not (is_number or any(marks.values())):
        return {}
    signs = {text, *text.split()[-1:]}
    marks |= {
        "says_backward": says("backward", label) or not signs.isdisjoint(words("backward_signs")),
        "backward_markup": "backward_markup" in kinds and not is_number,
        "other_thing": says("other_things", label)
        or ("other_things" in kinds and "pager_markup" not in kinds),
        "long_text": len(text.split()) > 3,
        "in_pager": _is_in_pager(page, link),
        "another_number": is_number and not follows_current,
    }
    return {name: 1.0 for name, is_so in marks.items() if is_so}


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


def _is_ahead(step: Step) -> bool:
    return step.after > (1 if step.before is None else step.before)


def _address_features(own: Address, link: Address, step: Step | None, nearest: int) -> dict[str, float]:
    marks = {"other_site": bool(own.host and link.host) and link.host != own.host}
    if step is None:
        marks["address_unrelated"] = True
    else:
        is_known = bool(own.host)
        marks |= {
            "address_one_more": step.before is not None and step.after == step.before + 1,
            "address_page_two": is_known and step.before is None and step.after == 2,
            "address_nearest_ahead": _is_ahead(step) and step.after == nearest,
            "address_far_ahead": _is_ahead(step) and step.after > nearest > 0,
            "address_back": step.before is not None and step.after < step.before,
            "address_names_page": step.is_named,
            "address_otherwise_same": not step.other_changes,
        }
    return {name: 1.0 for name, is_so in marks.items() if is_so}
