"""Collects a page's runs and nodes from the parser's events.

lxml's own tree drops text past its depth limit and after `</html>`. Its events do not, and are quicker.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from lxml import etree

from fiex_pipeline.pages.source import PageError
from fiex_pipeline.pages.text import (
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
    Node,
    Run,
    tidy,
)
from fiex_plugins.lexicon import class_hints

MAX_DEPTH = 20_000
MAX_ELEMENTS = 2_000_000

# An unclosed tag inside <noscript> or <template> swallows the rest of the page in lxml. Renamed to
# elements whose content is raw text, they end where a browser ends them; that text is parsed apart.
_INERT_TAG = re.compile(rb"<(/?)(noscript|template|NOSCRIPT|TEMPLATE|NoScript|Noscript|Template)(?=[\s>])")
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
_ID_ATTRIBUTES = ("data-product-id", "data-productid", "data-sku", "data-item-id", "data-pid")
_KEPT_ATTRIBUTES = frozenset({"href", "title", "itemprop", *_ID_ATTRIBUTES})
_NOTABLE_ATTRIBUTES = _KEPT_ATTRIBUTES | {"style", "hidden"}
_IMAGE_SOURCES = ("data-src", "data-original", "data-lazy", "data-lazy-src", "src", "data-srcset", "srcset")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_UNFINISHED = Node(0, "", "", 0, 0, 0, 0, 0)

# An open element: its node, tag, classes, place among its siblings, first run, flags, children by tag.
_Open = tuple[int, str, str, int, int, int, dict[str, int]]


class PageBuilder:
    """An lxml parser target. Its methods run for every tag of every page, so they are written flat."""

    def __init__(self) -> None:
        self.runs: list[Run] = []
        self.nodes: list[Node] = [_UNFINISHED]
        self.attributes: dict[int, dict[str, str]] = {}
        self.json_ld: list[str] = []
        self.addresses: dict[str, str] = {}  # what the page says of its own URL, by where it says it
        self.language = ""
        self._open: list[_Open] = [(0, "body", "", 1, 0, 0, {})]
        self._pieces: list[str] = []
        self.data = self._pieces.append
        self._gap = BREAK
        self._unshown_depth = 0
        self._unshown_type = ""
        self._elements = 0

    def read(self, html: bytes) -> None:
        """Parse a whole page, given in UTF-8."""
        self._parse(_INERT_TAG.sub(_rename_inert, html))
        while len(self._open) > 1:
            self.end(self._open[-1][1])
        self.nodes[0] = Node(-1, "body", "", 1, 0, len(self.runs), len(self.nodes) - 1, 0)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._unshown_depth:
            self._unshown_depth += 1
            return
        if self._pieces:
            self._flush()
        if tag in _UNSHOWN:
            self._unshown_depth, self._unshown_type = 1, attributes.get("type", "")
            return
        if tag in _IMPLIED:
            self.language = self.language or attributes.get("lang", "")
            return
        if tag in BLOCK_TAGS:
            self._gap = BREAK
        _, _, _, _, _, flags, siblings = self._open[-1]
        nth = siblings[tag] = siblings.get(tag, 0) + 1
        index, classes = len(self.nodes), ""
        flags |= _TAG_FLAGS.get(tag, 0)
        if attributes:
            if classes := attributes.get("class", ""):
                flags |= _class_flags(classes)
            if tag == "img":
                self._keep_image(index, attributes)
            elif tag in ("meta", "link", "base"):
                self._keep_metadata(index, tag, attributes)
            elif tag == "input":
                if attributes.get("type", "").lower() in ("submit", "button"):
                    flags |= CONTROL | self._keep_attributes(index, attributes)
                    self._gap = BREAK
                    self._pieces.append(attributes.get("value", ""))
            elif not _NOTABLE_ATTRIBUTES.isdisjoint(attributes):
                flags |= self._keep_attributes(index, attributes)
        self.nodes.append(_UNFINISHED)
        self._open.append((index, tag, classes, nth, len(self.runs), flags, {}))
        self._elements += 1
        if len(self._open) > MAX_DEPTH:
            raise PageError(f"its elements nest more than {MAX_DEPTH:,} deep")
        if self._elements > MAX_ELEMENTS:
            raise PageError(f"it has more than {MAX_ELEMENTS:,} elements")

    def end(self, tag: str) -> None:
        if self._unshown_depth:
            self._unshown_depth -= 1
            if not self._unshown_depth:
                self._close_unshown(tag)
            return
        if self._pieces:
            self._flush()
        if tag in _IMPLIED or len(self._open) == 1:
            return
        if tag in BLOCK_TAGS:
            self._gap = BREAK
        index, tag, classes, nth, start, flags, _ = self._open.pop()
        end, last = len(self.runs), len(self.nodes) - 1
        if end > start or last > index or index in self.attributes:
            node = (self._open[-1][0], tag, classes, nth, start, end, last, flags)
            self.nodes[index] = tuple.__new__(Node, node)
        else:
            self.nodes.pop()

    def close(self) -> None:
        self._flush()

    def _parse(self, html: bytes) -> None:
        parser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True, no_network=True)  # type: ignore[call-overload]
        etree.fromstring(html, parser)

    def _flush(self) -> None:
        raw = "".join(self._pieces)
        self._pieces.clear()
        text = "" if raw.isspace() else tidy(raw)
        if not text:
            if raw:
                self._gap = self._gap or SPACE
            return
        top = self._open[-1]
        if top[1] == "pre":
            lines = map(tidy, raw.splitlines())
            self.runs += [Run(line, top[0], BREAK, top[5]) for line in lines if line]
            return
        gap = self._gap or (SPACE if raw[0].isspace() else GLUED)
        self.runs.append(tuple.__new__(Run, (text, top[0], gap, top[5])))
        self._gap = SPACE if raw[-1].isspace() else GLUED

    def _close_unshown(self, tag: str) -> None:
        is_json_ld = tag == "script" and "ld+json" in self._unshown_type.lower()
        content = "".join(self._pieces) if is_json_ld or tag in _INERT else ""
        self._pieces.clear()
        if is_json_ld:
            self.json_ld.append(content)
        elif content.strip() and not self._open[-1][5] & HIDDEN:  # so that inert content is never nested
            self.start(_INERT[tag], {})
            self._parse(b"<body>" + content.encode())
            self.end(_INERT[tag])

    def _keep_attributes(self, index: int, attributes: Mapping[str, str]) -> int:
        """Keep links and ids, and return the flags that the attributes set."""
        if kept := {name: attributes[name] for name in _KEPT_ATTRIBUTES.intersection(attributes)}:
            if "itemprop" in kept and "content" in attributes:
                kept["content"] = attributes["content"]
            if ids := [kept.pop(name) for name in _ID_ATTRIBUTES if name in kept]:
                kept["id"] = ids[0]
            self.attributes[index] = kept
        flags = HIDDEN if "hidden" in attributes else 0
        if style := attributes.get("style"):
            flags |= (HIDDEN if _HIDING_STYLE.search(style) else 0) | (
                STRUCK if "line-through" in style else 0
            )
        return flags

    def _keep_image(self, index: int, attributes: Mapping[str, str]) -> None:
        kept = {"alt": " ".join(attributes.get("alt", "").split())}
        for name in _IMAGE_SOURCES:
            source = attributes.get(name, "").strip()
            if source and not source.startswith("data:"):
                kept["src"] = source.split()[0].rstrip(",") if name.endswith("srcset") else source
                break
        self.attributes[index] = kept

    def _keep_metadata(self, index: int, tag: str, attributes: Mapping[str, str]) -> None:
        content = attributes.get("content") or attributes.get("href") or ""
        if "itemprop" in attributes:
            self.attributes[index] = {"itemprop": attributes["itemprop"], "content": content}
        elif content:
            name = tag if tag == "base" else attributes.get("rel") or attributes.get("property") or ""
            if name.lower() in ("base", "canonical", "og:url"):
                self.addresses.setdefault(name.lower(), content.strip())


def _rename_inert(match: re.Match[bytes]) -> bytes:
    return b"<" + match[1] + (b"noframes" if match[2].lower() == b"noscript" else b"noembed")


@lru_cache(maxsize=20_000)
def _class_flags(classes: str) -> int:
    hints = class_hints(classes)
    return (
        (HIDDEN if "hidden" in hints else 0)
        | (SPOKEN if "spoken" in hints else 0)
        | (STRUCK if "struck" in hints else 0)
    )
