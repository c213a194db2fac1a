"""The set phrases and conventional names by which the parts of a page are known."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from fiex_pipeline.model.page import GLUED, HIDDEN, Element, PageText, TextNode
from fiex_pipeline.pages.attributes import names_of
from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.text import fold, one_of

_KINDS = (
    "blocked",
    "needs_script",
    "loading",
    "no_results",
    "not_found",
    "talk",
    "list_control",
    "product_section",
    "related",
    "referral",
    "buy_button",
    "order_total",
)
_DEEPEST = 60  # levels that are climbed from an element
_FRAME_LINKS = 100
_LONGEST_NOTICE = 240
_WORD = re.compile(r"\w+")
_UNSPACED = re.compile("[\u3040-\u9fff\uac00-\ud7af]")  # scripts whose phrases start inside a "word"
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TITLE_SEPARATOR = re.compile(r"\s+[-–—:·•»/]+\s+|\s*[|｜]\s*")


@lru_cache(maxsize=50_000)
def phrase_kinds(text: str) -> frozenset[str]:
    """The kinds of phrase that a short text holds.

    >>> sorted(phrase_kinds("Sorry, no results for 'kettle'")), sorted(phrase_kinds("10 results"))
    (['list_control', 'no_results'], [])
    """
    if len(text) > _LONGEST_NOTICE:
        return frozenset()
    folded = fold(text)
    words, by_opener = _WORD.findall(folded), _phrases_by_opener()
    spaced = f" {' '.join(words)} "
    found = [kind for word in words for phrase, kind in by_opener.get(word, ()) if phrase in spaced]
    if not text.isascii() and _UNSPACED.search(text):
        found += [kind for phrase, kind in by_opener[""] if phrase in folded]
    return frozenset(found)


def is_phrase(text: str, kind: str) -> bool:
    """Whether the text is one of a kind's phrases and no more, but for a count: "Cart (2)"."""
    return fold(text).strip(" .:!+()0123456789") in _whole_phrases(kind)


def part_hints(element: Element) -> frozenset[str]:
    """What an element's classes and ids say that it is."""
    return _hints(names_of(element))


@cache
def conventions(name: str) -> frozenset[str]:
    return frozenset(read_lexicon("page_parts")[name])


def title_parts(title: str) -> list[str]:
    """
    >>> title_parts("Wi-Fi routers | Acme - Shop")
    ['Wi-Fi routers', 'Acme', 'Shop']
    """
    return list(filter(None, _TITLE_SEPARATOR.split(title)))


def ancestors(page: PageText, index: int) -> Iterator[tuple[int, Element]]:
    """The element and those above it, but for <body>."""
    for _ in range(_DEEPEST):
        if index <= 0:
            return
        yield index, page.elements[index]
        index = page.elements[index].parent


def shown_text(page: PageText, element: Element) -> str:
    """An element's text on one line, without what is hidden inside it."""
    hidden = HIDDEN & ~element.flags
    nodes = [node for node in page.text_nodes[element.start : element.end] if not node.flags & hidden]
    parted = (f"{' ' if _starts_a_word(one, two) else ''}{two.text}" for one, two in pairwise(nodes))
    return "".join([nodes[0].text, *parted]) if nodes else ""


def _starts_a_word(before: TextNode, node: TextNode) -> bool:
    """A style sheet may part a brand from the name that follows it, where the markup has no space."""
    if node.gap != GLUED:
        return True
    opens = node.text[:2].istitle() and node.text[:2].isalpha()
    is_a_phrase = node.text[0].isdigit() and " " in node.text and " " in before.text
    return len(before.text) > 2 and before.text[-1].isalnum() and (opens or is_a_phrase)


def main_headings(page: PageText) -> list[str]:
    found = (one for one in page.elements if one.tag == "h1" and not one.flags & HIDDEN)
    return list(filter(None, (shown_text(page, one) for one in found)))


def has_cart_link(page: PageText) -> bool:
    links = [one.attributes.get("href", "") for one in page.elements if one.tag == "a"]
    # A page's frame comes first and last. Its many other links are not worth the time.
    addresses = "\n".join(links[:_FRAME_LINKS] + links[_FRAME_LINKS:][-_FRAME_LINKS:]).lower()
    return _cart_address().search(addresses) is not None


@cache
def _cart_address() -> re.Pattern[str]:
    return re.compile(one_of(conventions("cart_addresses")) + "(?![a-z])")


@cache
def _phrases_by_opener() -> dict[str, list[tuple[str, str]]]:
    table: dict[str, list[tuple[str, str]]] = {"": []}
    for kind in _KINDS:
        for phrase in phrases(kind):
            if _UNSPACED.search(phrase):
                table[""].append((phrase, kind))
            else:
                words = _WORD.findall(phrase)
                table.setdefault(words[0], []).append((f" {' '.join(words)} ", kind))
    return table


@cache
def _whole_phrases(kind: str) -> frozenset[str]:
    return frozenset(phrases(kind))


@cache
def _hints_by_words() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for hint, found in read_lexicon("page_parts")["words"].items():
        for words in found:
            table.setdefault(words, []).append(hint)
    return table


@lru_cache(maxsize=20_000)
def _hints(names: str) -> frozenset[str]:
    words, known = [word.lower() for word in _NAME_WORD.findall(names)], _hints_by_words()
    return frozenset(hint for one in (*words, *map(" ".join, pairwise(words))) for hint in known.get(one, ()))
