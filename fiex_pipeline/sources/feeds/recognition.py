"""Tells a feed, by its first lines, from the other XML files and tables that lie beside pages."""

import re
from collections.abc import Iterable
from typing import Literal

from fiex_pipeline.sources.key_hints import hints
from fiex_plugins.names import identifier
from fiex_plugins.tables import TableLayout, find_layout

_XML_START = re.compile(r"\ufeff?\s*<[?!\w]")
_COMMENT = re.compile(r"<!--.*?-->|<!\[CDATA\[.*?(?:\]\]>|\Z)", re.DOTALL)
_TAG_OR_ATTRIBUTE = re.compile(r"<(?:[\w-]+:)?([\w.-]+)|\s([\w-]+)=[\"']")
_JSON_KEY = re.compile(r'"(\w+)"\s*:')
_FIRST_OBJECT = re.compile(r"\ufeff?\s*\[?\s*\{([^{}]*)")
_OTHER_ROOTS = frozenset({"html", "svg", "urlset", "sitemapindex", "schema", "stylesheet", "Workbook"})
_LONGEST_HEADER = 60
# Columns that come together only in what FIEX writes, and in gold files.
_OWN_COLUMNS = (
    {"collection", "page"},
    {"collection", "title", "price", "captured_at"},
    {"collection", "event"},
    {"page", "title", "prices"},
    {"offer_key"},
    {"my_price"},
    {"best_price", "best_store"},
    {"product", "confidence"},
    {"pack", "confidence"},
)


def feed_evidence(head: bytes) -> Literal["feed", "price list"] | None:
    """What a file that begins so is, if it may hold offers.

    A price list has no links, or nothing but links, beside its names and prices. It may as well be the
    user's own catalogue or notes.

    >>> feed_evidence(b"id,title,link,price\\n"), feed_evidence(b"Name;Price\\n"), feed_evidence(b"Day,USD")
    ('feed', 'price list', None)
    """
    text = head.decode("utf-8-sig", "ignore")
    if not is_xml(text):
        layouts = (table_layout(head.decode(encoding, "ignore")) for encoding in ("utf-8-sig", "cp1252"))
        names = next((layout.header.cells for layout in layouts if layout), [])
        said = _hints_of(names)
    else:
        names = [tag or name for tag, name in _TAG_OR_ATTRIBUTE.findall(_COMMENT.sub("", text))]
        if not _OTHER_ROOTS.isdisjoint(names[:5]):
            return None
        said = _hints_of(dict.fromkeys(names))
        # A long list of categories may stand before the first offer.
        if "price" not in said and "category" in said and any("catalog" in name for name in names[:5]):
            return "feed"
    if not said >= {"price", "name"} or _are_own_columns(names):
        return None
    return "feed" if "link" in said and said & {"id", "image", "in_stock"} else "price list"


def is_own_output(json_head: bytes) -> bool:
    """Whether JSON is FIEX's own offers, or a gold file."""
    first = _FIRST_OBJECT.match(json_head[:4096].decode(errors="ignore"))
    return bool(first and _are_own_columns(_JSON_KEY.findall(first[1])))


def is_xml(head: str) -> bool:
    return bool(_XML_START.match(head))


def table_layout(head: str) -> TableLayout | None:
    """The separator, and the first row that heads a column of names and another of prices."""

    def is_header(cells: list[str]) -> bool:
        said = [hints(cell) for cell in cells if len(cell) <= _LONGEST_HEADER and '":' not in cell]
        names = (
            one for one in said if "price" not in one and not one.isdisjoint(("name", "product", "label"))
        )
        is_a_comment = bool(cells) and cells[0].startswith("# ")  # a template explains its columns
        return any("price" in one for one in said) and any(names) and not is_a_comment

    return find_layout(head.replace("\r\n", "\n").replace("\r", "\n"), is_header)


def _hints_of(names: Iterable[str]) -> set[str]:
    said = {hint for name in names for hint in hints(name)}
    return said | {"name"} if said & {"product", "label"} else said


def _are_own_columns(names: Iterable[str]) -> bool:
    present = set(map(identifier, set(names)))
    return any(columns <= present for columns in _OWN_COLUMNS)
