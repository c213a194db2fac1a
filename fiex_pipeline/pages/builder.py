"""Collects a page's text nodes and elements from the parser's events.

lxml's own tree drops text past its depth limit and after `</html>`. Its events do not, and are quicker.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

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
from fiex_pipeline.pages.inert import INERT_TAGS, prepare
from fiex_pipeline.pages.styles import APART, SHOWN, StyleRule, Styles, cascade, read_declarations
from fiex_plugins.lexicon import class_hints, read_lexicon
from fiex_plugins.text import one_of

MAX_DEPTH = 20_000
MAX_ELEMENTS = 2_000_000

_UNSHOWN = frozenset({"script", "style", "title", "svg", "iframe", "textarea", "canvas", *INERT_TAGS})
_IMPLIED = frozenset({"html", "head", "body"})
_TAG_FLAGS = {
    **dict.fromkeys(("s", "del", "strike"), STRUCK),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), HEADING),
    **dict.fromkeys(("button", "select", "label"), CONTROL),
    **dict.fromkeys(("nav", "aside", "footer"), CHROME),
    **dict.fromkeys(INERT_TAGS.values(), HIDDEN),
    "a": LINK,
    "sup": RAISED,
}
_HINT_FLAGS = {"hidden": HIDDEN, "spoken": SPOKEN, "struck": STRUCK}
_MARKS = frozenset({"href", "title", "itemprop", *ID_ATTRIBUTES})
_LEAVES_A_DRAWING = frozenset(
    {*BLOCK_TAGS, "span", "b", "i", "s", "strong", "small", "img"}
)  # an unclosed <svg>
_STREAMED = re.compile(r"\w*S:\w+")  # the id of a part that React sends hidden, and shows as it arrives
_NO_ATTRIBUTES: dict[str, str] = {}
_UNSTYLED = Element(-1, "", "", 1, 0, 0, 0, 0, {})

# What the builder must know of a tag, in one look-up: how to treat it, whether it is a block, its flags.
_ORDINARY, _SKIPPED, _NO_NODE = range(3)
_TREATMENTS = {
    **dict.fromkeys(_UNSHOWN, _SKIPPED),
    **dict.fromkeys(_IMPLIED, _NO_NODE),
}
_TAGS = {
    tag: (tag, _TREATMENTS.get(tag, _ORDINARY), tag in BLOCK_TAGS, _TAG_FLAGS.get(tag, 0))
    for tag in (*_TREATMENTS, *BLOCK_TAGS, *_TAG_FLAGS, "span", "b", "i", "strong", "img", "input")
}

# Of one `class` attribute: its text, its flags, its rules, and the attributes of an element with no other.
# Most elements have no other, and sharing these keeps a page small, and so quick to search.
_Classes = tuple[str, int, list[StyleRule], dict[str, str]]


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
        self._tag_counts: list[dict[str, int]] = [{"": 0}]  # of each open node's children; "" counts all
        self._pieces: list[str] = []
        self.data = self._pieces.append
        self._gap = BREAK
        self._unshown_depth = 0
        self._unshown_attributes: dict[str, str] = {}
        self._in_drawing = self._in_inert = False
        self._styles = Styles(())
        self._classes: dict[str, _Classes] = {}
        self._apart: set[int] = set()  # the open elements whose style sets their text apart

    def read(self, html: bytes, style_sheets: Sequence[bytes] = ()) -> None:
        """Parse a whole page, or one of its frames, given in UTF-8."""
        html, own_sheets = prepare(html)
        self._styles, self._classes, self._gap = Styles([*style_sheets, *own_sheets]), {}, BREAK
        self._parse(html)
        self._unshown_depth = 0
        while self._open:
            self.end(self.elements[self._open].tag)
        self.elements[0].end, self.elements[0].last = len(self.text_nodes), len(self.elements) - 1

    def release(self) -> None:
        """Let go of the page. The parser holds this object in a cycle, which is seldom collected."""
        self.text_nodes, self.elements, self.empty_elements, self.scripts, self._classes = [], [], [], [], {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._unshown_depth and self._stays_unshown(tag):
            return
        if self._pieces:
            self._flush()
        tag, treatment, is_block, flags = _TAGS.get(tag) or (tag, _ORDINARY, False, 0)
        siblings = self._tag_counts[-1]
        if treatment == _NO_NODE:
            self._merge_into_root(attributes)
            return
        place = siblings[""] = siblings[""] + 1
        if treatment:
            self._unshown_depth, self._unshown_attributes, self._in_drawing = (
                1,
                attributes or {},
                tag == "svg",
            )
            return
        if is_block:
            self._gap = BREAK
        elements, parent = self.elements, self._open
        self._open = index = len(elements)
        nth = siblings[tag] = siblings[tag] + 1 if tag in siblings else 1
        self._tag_counts.append({"": 0})
        element = Element(parent, tag, "", nth, len(self.text_nodes), 0, 0, 0, _NO_ATTRIBUTES, place)
        if attributes:
            classes = attributes.get("class", "")
            element.classes, styled, rules, shared = self._classes.get(classes) or self._learn(classes)
            has_others = not classes or len(attributes) > 1
            element.attributes = attributes if has_others else shared
            if rules or (has_others and self._has_own_style(attributes)):
                styled = self._styled(element)
            if styled:
                flags |= styled & (APART - 1)
                if styled & APART and not is_block:
                    self._gap = self._gap or SPACE
                    self._apart.add(index)
            if tag == "input" and attributes.get("type", "").lower() in ("submit", "button"):
                self._gap = BREAK
                self._pieces.append(attributes.get("value", ""))
                flags |= CONTROL
        if tag == "dialog" and "open" not in attributes:
            flags |= HIDDEN
        element.flags = flags | elements[parent].flags
        elements.append(element)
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
        elif index in self._apart:
            self._apart.remove(index)
            self._gap = self._gap or SPACE
        element.end = end = len(self.text_nodes)
        element.last = last = len(elements) - 1
        if end == element.start and last == index and not _is_worth_keeping(element):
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

    def _stays_unshown(self, tag: str) -> bool:
        self._in_drawing &= tag != "foreignobject"
        if not (self._in_drawing and tag in _LEAVES_A_DRAWING):
            self._unshown_depth += 1
            return True
        still_open, self._unshown_depth = self._unshown_depth, 0
        self._pieces.clear()
        for _ in range(still_open):  # the parser will end each of them
            self.start("span", {})
        return False

    def _merge_into_root(self, attributes: dict[str, str]) -> None:
        root = self.elements[0].attributes
        self.language = self.language or attributes.get("lang") or attributes.get("xml:lang")
        root |= {**attributes, "class": f"{root.get('class', '')} {attributes.get('class', '')}".strip()}

    def _learn(self, classes: str) -> _Classes:
        """What these classes alone say, and their rules if an element's place can change that."""
        rules = self._styles.rules_for(classes)
        flags = _conventional_flags(classes)
        if rules and all(rule.selector is None for rule in rules):
            flags, rules = flags | cascade(rules, _UNSTYLED, ()), []
        known = self._classes[classes] = classes, flags, rules, {"class": classes}
        return known

    def _has_own_style(self, attributes: dict[str, str]) -> bool:
        if "style" in attributes and read_declarations(attributes["style"]):
            return True
        return "hidden" in attributes or (
            "id" in attributes and f"#{attributes['id']}" in self._styles.subjects
        )

    def _styled(self, element: Element) -> int:
        attributes = element.attributes
        rules = self._styles.rules_for(element.classes, attributes.get("id"))
        is_hidden = "hidden" in attributes and not _STREAMED.fullmatch(attributes.get("id", ""))
        flags = _conventional_flags(element.classes) | (HIDDEN if is_hidden else 0)
        if flags & HIDDEN and cascade((), element, ()) & SHOWN:
            flags &= ~HIDDEN
        return flags | cascade(rules, element, self.elements)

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
        if tag == "script":
            self.scripts.append(Script(content, attributes, self._open))
        elif tag == "title":
            self.title = self.title or tidy(content)
        elif tag in INERT_TAGS and content.strip() and not self._in_inert:
            self._in_inert = True
            self.start(INERT_TAGS[tag], {})
            self._parse(b"<body>" + content.encode())
            self.end(INERT_TAGS[tag])
            self._in_inert = False


def _is_worth_keeping(element: Element) -> bool:
    """Whether an element with no text is still a part of a card: a picture, a link or a stated value."""
    if element.tag in ("meta", "link", "base", "input"):
        return "itemprop" in element.attributes and element.tag != "input"
    return bool(element.attributes) and (element.tag == "img" or not _MARKS.isdisjoint(element.attributes))


@lru_cache(maxsize=20_000)
def _conventional_flags(classes: str) -> int:
    flags = 0 if _block_classes().isdisjoint(classes.split()) else APART
    if _flagging_words().search(classes.lower()):  # Few classes have one, and this is the quicker test.
        flags |= sum(_HINT_FLAGS.get(hint, 0) for hint in class_hints(classes))
    return flags


@cache
def _block_classes() -> frozenset[str]:
    return frozenset(read_lexicon("styles")["blocks"])


@cache
def _flagging_words() -> re.Pattern[str]:
    sections = read_lexicon("markup").values()
    phrases = (phrase for section in sections for hint in _HINT_FLAGS for phrase in section.get(hint, ()))
    return re.compile(one_of(max(phrase.split(), key=len) for phrase in phrases))
