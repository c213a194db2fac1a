"""A page after parsing: its text nodes, and the little of its markup that later stages need."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Final, Literal, NamedTuple

from msgspec import Struct

from fiex_pipeline.model.offer import Condition
from fiex_plugins.text import compose

# What stands between a text node and the one before it.
GLUED: Final = 0
SPACE: Final = 1
BREAK: Final = 2
_SEPARATORS: Final = ("", " ", "\n")

# How a text node is shown. An element's flags pass to everything inside it.
HIDDEN: Final = 1
SPOKEN: Final = 2  # for screen readers alone
STRUCK: Final = 4
HEADING: Final = 8
LINK: Final = 16
RAISED: Final = 32  # a superscript, as cents often are
CONTROL: Final = 64  # a button, a label or an option
CHROME: Final = 128  # navigation, or the page's side or foot

_INVISIBLE_CHARACTERS = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2063\ufeff]"
)

BLOCK_TAGS: Final = frozenset(
    """address article aside blockquote body br button caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html legend li main menu nav ol option p pre
    section select summary table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
)


# A page has thousands of these. Structs are several times as quick to make and to read as named tuples.
class TextNode(Struct, frozen=True, array_like=True, gc=False):
    """The text between two tags."""

    text: str
    element: int
    gap: int
    flags: int


class Element(Struct, array_like=True, gc=False):
    """An element that holds text or an image. Its text is `text_nodes[start:end]`."""

    parent: int
    tag: str
    classes: str
    nth: int  # among its parent's children with this tag, as XPath counts
    start: int
    end: int
    last: int  # its last descendant, or itself: nodes are in document order
    flags: int
    attributes: dict[str, str]  # as written
    place: int = 1  # among all its parent's children, as CSS counts


class Script(Struct, array_like=True, gc=False):
    text: str
    attributes: dict[str, str]
    parent: int  # the element that it lies in


class StatedOffer(NamedTuple):
    """What a page's data or metadata says of one product, or of one variant. Prices are plain decimals."""

    name: str
    url: str | None = None
    price: str | None = None
    currency: str | None = None
    in_stock: bool | None = None
    image: str | None = None
    sku: str | None = None
    gtin: str | None = None
    mpn: str | None = None
    brand: str | None = None
    condition: Condition | None = None
    list_price: str | None = None
    max_price: str | None = None
    source: Literal["json-ld", "microdata", "open graph", "data"] = "data"
    relation: Literal["subject", "listed", "related"] = "subject"  # how the page's metadata presents it
    group: str | None = None  # the name of the product that it is a variant of
    variant: str | None = None  # what its offer is called, where a product has several
    element: int = -1  # its microdata's scope
    category: tuple[str, ...] | None = None
    rating: float | None = None  # out of 5
    reviews: int | None = None
    seller: str | None = None
    shipping: str | None = None
    variants: tuple["StatedOffer", ...] | None = None  # where one object of the data holds them all
    variant_id: str | None = None  # by which an address or a form names this variant
    is_selected: bool | None = None  # whether this is the variant that the page opens on


@dataclass(frozen=True, slots=True)
class PageText:
    name: str
    text_nodes: list[TextNode]
    elements: list[Element] = field(default_factory=list)  # none for a plain text file
    products: list[StatedOffer] = field(default_factory=list)
    base_url: str | None = None
    # Elements with attributes but no text, picture or link, such as <meta>, <link>, <input> and icons.
    # `start` says where each lies in the text, and `parent` is the nearest of `elements` above it.
    empty_elements: list[Element] = field(default_factory=list)
    scripts: list[Script] = field(default_factory=list)  # a JSON page is one script
    url: str | None = None  # its own address, as saved or as it declares
    title: str = ""
    language: str | None = None
    status: int | None = None
    saved_on: date | None = None
    feed: dict[str, Any] | None = None  # the objects of an XML file or a table

    @property
    def text(self) -> str:
        return join_text(self.text_nodes)

    def meta(self, name: str) -> str | None:
        """The content of the first <meta> with this lower-case name or property."""
        for element in self.empty_elements:
            found = element.attributes
            if element.tag == "meta" and (found.get("property") or found.get("name", "")).lower() == name:
                return found.get("content", "").strip() or None
        return None


def join_text(text_nodes: Iterable[TextNode]) -> str:
    """The text nodes' text, a line a block."""
    return "".join([_SEPARATORS[text_node.gap] + text_node.text for text_node in text_nodes]).lstrip()


def tidy(text: str) -> str:
    """The text with single spaces and whole letters, and without characters that show as nothing."""
    text = compose(" ".join(text.split()))
    return text if text.isprintable() else " ".join(_INVISIBLE_CHARACTERS.sub("", text).split())
