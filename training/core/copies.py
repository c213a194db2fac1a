"""Examples made from examples: copies of real pages with some of their clues taken away.

Most stores mark a title or a price in several ways at once. A copy without some marks shows what the others
are worth. A copy keeps its page's labels and its store.
"""

import codecs
import random
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from html import escape

from msgspec.structs import replace as replace_fields

from fiex_pipeline.model.page import BREAK, GLUED, HIDDEN, STRUCK, Element, PageText, Script, TextNode
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse

PLAIN_TITLE = "Shop online, with fast delivery"

_METADATA = ("itemprop", "itemtype", "itemscope", "property")
_VOID = ("img", "input", "meta", "link", "br", "hr", "base", "source")


def without_metadata(page: PageText) -> PageText:
    """As a store with no schema.org and no Open Graph would have it."""
    return _reparsed(page, _html(page, (), _METADATA))


def bare(page: PageText) -> PageText:
    """With no metadata, no names for its parts and no <h1>, as in an old or a generated theme."""
    html = _html(page, (), (*_METADATA, "class", "id", "data-testid"))
    return _reparsed(page, re.sub(r"<(/?)h1\b", r"<\1h2", html))


def in_an_unknown_language(page: PageText) -> PageText:
    """With no metadata, and with every longer word in ROT13, so that the lexicon knows none."""

    def coded(text: str) -> str:
        return re.sub("[A-Za-z]{4,}", lambda word: codecs.encode(word[0], "rot13"), text)

    def captioned(element: Element) -> Element:
        captions = {
            name: coded(text) for name, text in element.attributes.items() if name in ("alt", "title")
        }
        return replace_fields(element, attributes=element.attributes | captions)

    page = without_metadata(page)
    nodes = [replace_fields(node, text=coded(node.text)) for node in page.text_nodes]
    return replace(
        page, title=coded(page.title), text_nodes=nodes, elements=list(map(captioned, page.elements))
    )


def with_a_plain_title(page: PageText) -> PageText:
    """With no metadata, and with the same <title> as all of its store's pages."""
    return replace(without_metadata(page), title=PLAIN_TITLE)


def generated(page: PageText) -> PageText:
    """With no metadata, and with classes that mean nothing."""
    return with_coded_classes(without_metadata(page))


def without_texts(page: PageText, places: Collection[int]) -> PageText:
    """With no metadata either, which would state what was taken out."""
    nodes = [replace_fields(one, text="") if at in places else one for at, one in enumerate(page.text_nodes)]
    return without_metadata(replace(page, text_nodes=nodes))


def without_elements(page: PageText, indices: Collection[int]) -> PageText:
    """Scripts go too, since they would tell of what was taken out."""
    return _reparsed(page, _html(page, indices, ()))


def without_classes(page: PageText) -> PageText:
    def plain(element: Element) -> Element:
        kept = {name: value for name, value in element.attributes.items() if name in ("href", "src", "alt")}
        return replace_fields(element, classes="", attributes=kept)

    return replace(page, elements=list(map(plain, page.elements)))


def with_coded_classes(page: PageText) -> PageText:
    """As a build tool leaves them: they tell elements apart, and mean nothing."""
    codes: dict[str, str] = {}
    first = 1000 * len(page.elements)  # Codes that stores shared would be learned as words.

    def coded(element: Element, plain: Element) -> Element:
        letters = str(first + len(codes)).translate(str.maketrans("0123456789", "bcdfgjkqxz"))
        code = element.classes.strip() and codes.setdefault(element.classes.split()[0], f"x{letters}")
        return replace_fields(plain, classes=code)

    return replace(page, elements=list(map(coded, page.elements, without_classes(page).elements)))


def without_captions(page: PageText) -> PageText:
    """No picture, link or metadata names the product."""
    numbers: dict[str, int] = {}

    def mute(element: Element) -> Element:
        kept = {name: value for name, value in element.attributes.items() if name not in ("alt", "title")}
        if kept.get("href", "").startswith(("http", "/")):
            kept["href"] = f"/{numbers.setdefault(kept['href'], len(numbers))}"
        return replace_fields(element, attributes=kept)

    return replace(page, elements=list(map(mute, page.elements)), products=[], scripts=[])


def without_pictures(page: PageText) -> PageText:
    bare = [replace_fields(one, attributes={}) if one.tag == "img" else one for one in page.elements]
    return replace(page, elements=bare)


def without_flags(flags: int) -> Callable[[PageText], PageText]:
    return lambda page: replace(
        page,
        elements=[replace_fields(one, flags=one.flags & ~flags) for one in page.elements],
        text_nodes=[replace_fields(one, flags=one.flags & ~flags) for one in page.text_nodes],
    )


def with_a_mark_of_articles(page: PageText, number: int) -> PageText:
    """As on a shop that blog software serves, or that shows reviews. `number` chooses the mark."""
    metas = [{"property": "og:type", "content": "article"}, {"property": "article:published_time"}]
    as_a_post = [*page.empty_elements, *(Element(0, "meta", "", 1, 0, 0, 0, 0, one) for one in metas)]
    typed = [*page.scripts, Script('{"@type": "Article"}', {"type": "application/ld+json"}, 0)]
    paragraph = TextNode(
        "This text tells buyers and search engines what the store has to offer. " * 3, 0, BREAK, 0
    )
    end = len(page.text_nodes)
    time, quotation = (Element(0, tag, "", 1, end, end, 0, 0, {}) for tag in ("time", "blockquote"))
    changes = (
        {"empty_elements": as_a_post},
        {"empty_elements": as_a_post, "scripts": typed},
        {"elements": [*page.elements, time]},
        {"elements": [*page.elements, time, quotation]},
        {"text_nodes": [*page.text_nodes, *[paragraph] * 60]},
        {"url": "https://shop.example/community/offers"},
    )
    return replace(page, **changes[number % len(changes)])


def with_cards_reordered(page: PageText) -> PageText:
    """Each run of four or more like siblings is shuffled, so that no card is known by its place."""
    return _reparsed(page, _html(page, (), (), shuffle=True))


def _shuffled(page: PageText, children: list[str | int]) -> list[str | int]:
    elements = [page.elements[child] for child in children if isinstance(child, int)]
    kinds = {(element.tag, *element.classes.split()[:1]) for element in elements}
    are_cards = len(elements) >= 4 and len(kinds) == 1 and all(one.end - one.start > 1 for one in elements)
    return random.Random(0).sample(children, len(children)) if are_cards else children


def _reparsed(page: PageText, html: str) -> PageText:
    return replace(parse(RawPage(page.name, html.encode())), url=page.url)


def _html(page: PageText, left_out: Collection[int], unwanted: Collection[str], shuffle: bool = False) -> str:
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
            pending += [closing, *reversed(_shuffled(page, children) if shuffle else children), opening]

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
