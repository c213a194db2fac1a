"""Collects a page's text nodes and elements from the parser's events.

lxml's own tree drops text past its depth limit and after `</html>`. Its events do not, and are quicker.
"""

import re
from functools import cache

from lxml import etree

from fiex_pipeline.model.page import (
    BLOCK_TAGS,
    BREAK,
    CHROME,
    CONTROL,
    GLUED,
    HEADING,
    HIDDEN,
    LINK,
    RAISED,
    SPACE,
    SPOKEN,
    STRUCK,
    Element,
    Script,
    TextNode,
    tidy,
)
from fiex_pipeline.model.source import PageError
from fiex_pipeline.pages.attributes import ID_ATTRIBUTES
from fiex_pipeline.pages.styles import Styles
from fiex_plugins.lexicon import class_hints

MAX_DEPTH = 20_000
MAX_ELEMENTS = 2_000_000

# An unclosed tag inside <noscript> or <template> swallows the rest of the page in lxml. Renamed to
# elements whose content is raw text, they end where a browser ends them; that text is parsed apart.
_INERT_TAG = re.compile(rb"<(/?)(noscript|template|NOSCRIPT|TEMPLATE|NoScript|Noscript|Template)(?=[\s>])")
_SHADOW_ROOT = re.compile(rb"[^<>]{0,200}shadowroot")  # a template that a browser does show
_RENAMED_INERT = re.compile(r"<(/?)(?:noframes|noembed)")
_INERT = {"noframes": "noscript", "noembed": "template"}

_UNSHOWN = frozenset({"script", "style", "title", "svg", "iframe", "textarea", "canvas", *_INERT})
_IMPLIED = frozenset({"html", "head", "body"})
_TAG_FLAGS = {
    **dict.fromkeys(("s", "del", "strike"), STRUCK),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), HEADING),
    **dict.fromkeys(("button", "select", "label"), CONTROL),
    **dict.fromkeys(("nav", "aside", "footer"), CHROME),
    **dict.fromkeys(_INERT.values(), HIDDEN),
    "a": LINK,
    "sup": RAISED,
}
_HINT_FLAGS = {"hidden": HIDDEN, "spoken": SPOKEN, "struck": STRUCK}
_MARKS = frozenset({"href", "title", "itemprop", *ID_ATTRIBUTES})
_SHOWING_STYLE = re.compile(r"display\s*:\s*(?!none)\w", re.IGNORECASE)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)

# What the builder must know of a tag, in one look-up: how to treat it, whether it is a block, its flags.
_ORDINARY, _SPECIAL, _SKIPPED, _NO_NODE = range(4)
_TREATMENTS = {
    **dict.fromkeys(("img", "input", "meta", "link", "base"), _SPECIAL),
    **dict.fromkeys(_UNSHOWN, _SKIPPED),
    **dict.fromkeys(_IMPLIED, _NO_NODE),
}
_TAGS = {
    tag: (tag, _TREATMENTS.get(tag, _ORDINARY), tag in BLOCK_TAGS, _TAG_FLAGS.get(tag, 0))
    for tag in (*_TREATMENTS, *BLOCK_TAGS, *_TAG_FLAGS, "span", "b", "i", "strong")
}


class PageBuilder:
    """An lxml parser target. Its methods run for every tag of every page, so they are written flat."""

    def __init__(self) -> None:
        self.text_nodes: list[TextNode] = []
        self.elements = [Element(-1, "body", "", 1, 0, 0, 0, 0, {})]
        self.empty_elements: list[Element] = []
        self.scripts: list[Script] = []
        self.title = ""
        self.language: str | None = None
        self._open = 0  # the innermost open node
        self._tag_counts: list[dict[str, int]] = [{}]  # of each open node's children
        self._pieces: list[str] = []
        self.data = self._pieces.append
        self._gap = BREAK
        self._unshown_depth = 0
        self._unshown_attributes: dict[str, str] = {}
        self._styles = Styles()
        self._classes: dict[str, tuple[str, int]] = {}  # one copy of each, with its flags

    def read(self, html: bytes) -> None:
        """Parse a whole page, given in UTF-8."""
        self._parse(_INERT_TAG.sub(_rename_inert, html))
        while self._open:
            self.end(self.elements[self._open].tag)
        self.elements[0].end, self.elements[0].last = len(self.text_nodes), len(self.elements) - 1

    def release(self) -> None:
        """Let go of the page. The parser holds this object in a cycle, which is seldom collected."""
        self.text_nodes, self.elements, self.empty_elements, self.scripts, self._classes = [], [], [], [], {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._unshown_depth:
            self._unshown_depth += 1
            return
        if self._pieces:
            self._flush()
        tag, treatment, is_block, flags = _TAGS.get(tag) or (tag, _ORDINARY, False, 0)
        if treatment >= _SKIPPED:
            if treatment == _SKIPPED:
                self._unshown_depth, self._unshown_attributes = 1, attributes or {}
            elif attributes:
                self.language = self.language or attributes.get("lang") or attributes.get("xml:lang")
                self.elements[0].attributes.update(attributes)
            return
        if is_block:
            self._gap = BREAK
        elements, parent, classes = self.elements, self._open, ""
        self._open = index = len(elements)
        siblings = self._tag_counts[-1]
        nth = siblings[tag] = siblings[tag] + 1 if tag in siblings else 1
        self._tag_counts.append({})
        if attributes:
            if "class" in attributes:
                classes, hinted = self._classes.get(attributes["class"]) or self._learn(attributes["class"])
                if hinted:
                    flags |= (
                        hinted & ~HIDDEN if _SHOWING_STYLE.search(attributes.get("style", "")) else hinted
                    )
            if tag == "input" and attributes.get("type", "").lower() in ("submit", "button"):
                self._gap = BREAK
                self._pieces.append(attributes.get("value", ""))
                flags |= CONTROL
            if not treatment or flags & CONTROL:
                flags |= _attribute_flags(attributes)
        flags |= elements[parent].flags
        elements.append(
            Element(parent, tag, classes, nth, len(self.text_nodes), 0, 0, flags, attributes or {})
        )
        if index >= MAX_DEPTH:
            self._check_limits()

    def end(self, tag: str) -> None:
        if self._unshown_depth:
            self._unshown_depth -= 1
            if not self._unshown_depth:
                self._close_unshown(tag)
            return
        if self._pieces:
            self._flush()
        index, elements = self._open, self.elements
        if tag in _IMPLIED or not index:
            return
        element = elements[index]
        self._open = element.parent
        self._tag_counts.pop()
        if element.tag in BLOCK_TAGS:
            self._gap = BREAK
        element.end = end = len(self.text_nodes)
        element.last = last = len(elements) - 1
        if last == index and end == element.start and not _is_worth_keeping(element):
            self._set_aside(elements.pop(), index)

    def close(self) -> None:
        self._flush()

    def _parse(self, html: bytes) -> None:
        parser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True, no_network=True)  # type: ignore[call-overload]
        etree.fromstring(html, parser)

    def _flush(self) -> None:
        pieces = self._pieces
        raw = pieces.pop() if len(pieces) == 1 else self._take_pieces()
        if raw.isspace():
            if not self._gap:
                self._gap = SPACE
            return
        text = " ".join(raw.split())
        if not (text.isascii() and text.isprintable()):
            text = tidy(text)
        element = self.elements[self._open]
        if element.tag == "pre":
            lines = map(tidy, raw.splitlines())
            self.text_nodes += [TextNode(line, self._open, BREAK, element.flags) for line in lines if line]
        elif text:
            gap = self._gap or (SPACE if raw[0].isspace() else GLUED)
            self.text_nodes.append(TextNode(text, self._open, gap, element.flags))
            self._gap = SPACE if raw[-1].isspace() else GLUED
        elif raw:
            self._gap = self._gap or SPACE

    def _take_pieces(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        return text

    def _check_limits(self) -> None:
        if len(self._tag_counts) > MAX_DEPTH:
            raise PageError(f"its elements nest more than {MAX_DEPTH:,} deep")
        if len(self.elements) > MAX_ELEMENTS:
            raise PageError(f"it has more than {MAX_ELEMENTS:,} elements with content")

    def _learn(self, classes: str) -> tuple[str, int]:
        flags = _hinted_flags(class_hints(classes)) | self._styles.flags(classes)
        known = self._classes[classes] = classes, flags
        return known

    def _set_aside(self, element: Element, index: int) -> None:
        for found in (self.empty_elements, self.scripts):
            place = len(found) - 1
            while place >= 0 and found[place].parent == index:
                found[place].parent = element.parent
                place -= 1
        if element.attributes:
            self.empty_elements.append(element)

    def _close_unshown(self, tag: str) -> None:
        attributes, content = self._unshown_attributes, self._take_pieces()
        is_hidden = self.elements[self._open].flags & HIDDEN
        if tag == "script":
            self.scripts.append(Script(content, attributes, self._open))
        elif tag == "title":
            self.title = self.title or tidy(content)
        elif tag == "style" and not is_hidden and attributes.get("media", "all") in ("all", "screen"):
            self._styles.read(content)
            self._classes.clear()
        elif tag in _INERT and not is_hidden and content.strip():
            self.start(_INERT[tag], {})
            self._parse(b"<body>" + _RENAMED_INERT.sub(r"<\1span", content).encode())
            self.end(_INERT[tag])


def _is_worth_keeping(element: Element) -> bool:
    """Whether an element with no text is still a part of a card: a picture, a link or a stated value."""
    if element.tag in ("meta", "link", "base", "input"):
        return "itemprop" in element.attributes and element.tag != "input"
    return bool(element.attributes) and (element.tag == "img" or not _MARKS.isdisjoint(element.attributes))


def _attribute_flags(attributes: dict[str, str]) -> int:
    flags = HIDDEN if "hidden" in attributes else 0
    if style := attributes.get("style"):
        flags |= (HIDDEN if _HIDING_STYLE.search(style) else 0) | (STRUCK if "line-through" in style else 0)
    return flags


@cache
def _hinted_flags(hints: frozenset[str]) -> int:
    return sum(_HINT_FLAGS.get(hint, 0) for hint in hints)


def _rename_inert(match: re.Match[bytes]) -> bytes:
    if match[2].lower() == b"noscript":
        return b"<" + match[1] + b"noframes"
    if match[1]:
        return b"</noembed></shadow-root"
    return b"<shadow-root" if _SHADOW_ROOT.match(match.string, match.end()) else b"<noembed"
