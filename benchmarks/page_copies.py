"""Harder copies of real pages, for learning and judging a page's type."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from html import escape

from msgspec.structs import replace as replace_fields

from fiex_pipeline.model.page import GLUED, HIDDEN, STRUCK, Element, PageText
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse

_METADATA = ("itemprop", "itemtype", "itemscope", "property")
_VOID = ("img", "input", "meta", "link", "br", "hr", "base", "source")


def without_metadata(page: PageText) -> PageText:
    """As a store with no schema.org and no Open Graph would have it."""
    return _reparsed(page, _html(page, (), _METADATA))


def bare(page: PageText) -> PageText:
    """With no metadata, no names for its parts and no <h1>, as in an old or a generated theme."""
    html = _html(page, (), (*_METADATA, "class", "id", "data-testid"))
    return _reparsed(page, re.sub(r"<(/?)h1\b", r"<\1h2", html))


def without_texts(page: PageText, places: Collection[int]) -> PageText:
    """With no metadata either, which would state what was taken out."""
    nodes = [replace_fields(one, text="") if at in places else one for at, one in enumerate(page.text_nodes)]
    return without_metadata(replace(page, text_nodes=nodes))


def without_elements(page: PageText, indices: Collection[int]) -> PageText:
    """Scripts go too, since they would tell of what was taken out."""
    return _reparsed(page, _html(page, indices, ()))


def _reparsed(page: PageText, html: str) -> PageText:
    return replace(parse(RawPage(page.name, html.encode())), url=page.url)


def _html(page: PageText, left_out: Collection[int], unwanted: Collection[str]) -> str:
    inside: dict[int, list[tuple[int, int, str | int]]] = {at: [] for at in range(len(page.elements))}
    for at, element in enumerate(page.elements[1:], 1):
        if at not in left_out:
            inside[element.parent].append((element.start, 1, at))
    for element in page.empty_elements:
        inside.get(element.parent, []).append((element.start, 0, "".join(_tags(element, 0, unwanted))))
    for place, node in enumerate(page.text_nodes):
        inside[node.element].append((place, 2, ("" if node.gap == GLUED else " ") + escape(node.text)))

    def pieces() -> Iterator[str]:
        pending: list[str | int] = [0]
        while pending:
            if isinstance(part := pending.pop(), str):
                yield part
                continue
            element = page.elements[part]
            new_flags = element.flags & ~page.elements[max(element.parent, 0)].flags
            opening, closing = _tags(element, new_flags, unwanted)
            children = [child for *_, child in sorted(inside[part], key=lambda one: one[:2])]
            pending += [closing, *reversed(children), opening]

    return f'<meta charset="utf-8"><title>{escape(page.title)}</title>{"".join(pieces())}'


def _tags(element: Element, flags: int, unwanted: Collection[str]) -> tuple[str, str]:
    """What a style sheet hid or struck out stays so."""
    kept = {name: value for name, value in element.attributes.items() if name not in unwanted}
    if flags & (HIDDEN | STRUCK):
        kept["style"] = "display:none" if flags & HIDDEN else "text-decoration:line-through"
    kept.pop("charset" if element.tag == "meta" else "", None)
    written = "".join(f' {name}="{escape(value)}"' for name, value in kept.items() if name != "http-equiv")
    tag = "div" if element.tag in ("noscript", "template") else element.tag
    return f"<{tag}{written}>", "" if tag in _VOID else f"</{tag}>"
