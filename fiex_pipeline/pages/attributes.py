"""What an element's attributes say of a product, by the web's conventions."""

import re

from fiex_pipeline.model.page import Element

ID_ATTRIBUTES = ("data-product-id", "data-productid", "data-sku", "data-item-id", "data-pid")

_NAMES_FOR_TESTS = frozenset(
    f"data-{name}"
    for name in ("testid", "test-id", "test", "qa", "cy", "auto", "automation", "automation-id", "selenium")
)
_IMAGE_SOURCES = ("data-src", "data-original", "data-lazy", "data-lazy-src", "src", "data-srcset", "srcset")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*(?=:)", re.IGNORECASE)
_IGNORED_IN_URLS = str.maketrans("", "", "\t\n\r")
_SPACE_AND_CONTROLS = "".join(map(chr, range(33)))


def link_of(element: Element) -> str | None:
    link = element.attributes.get("href") if element.tag != "link" else None
    return web_address(link) if link else None


def image_of(element: Element) -> str | None:
    """An <img>'s picture. Where it is loaded lazily, `src` is only a placeholder."""
    for name in _IMAGE_SOURCES if element.tag == "img" else ():
        if name in element.attributes and (source := web_address(element.attributes[name])):
            return source.split(" ")[0].rstrip(",") if name.endswith("srcset") else source
    return None


def web_address(written: str) -> str | None:
    """The address as a browser reads it, if it leads to another page or file on the web.

    >>> web_address(" /p/1"), web_address("java\\tscript:go()"), web_address("#top")
    ('/p/1', None, None)
    """
    address = written.strip(_SPACE_AND_CONTROLS)
    if not address.isprintable():
        address = address.translate(_IGNORED_IN_URLS)
    if address.startswith(("/", "https:", "http:")):
        return address
    scheme = _SCHEME.match(address)
    is_web = not scheme or scheme[0].lower() in ("http", "https")
    return address if address and is_web and not address.startswith("#") else None


def caption_of(element: Element) -> str:
    """A picture's `alt`, or another element's `title`."""
    if element.tag == "img":
        return " ".join(element.attributes.get("alt", "").split())
    return element.attributes.get("title", "")


def names_of(element: Element) -> str:
    """An element's classes, and then the other names that its authors gave it."""
    found = element.attributes
    if len(found) <= bool(element.classes):
        return element.classes
    return f"{element.classes} {found.get('id', '')} {found.get('itemprop', '')} {names_for_tests(element)}"


def names_for_tests(element: Element) -> str:
    """Where a build tool has coded the classes, these still say what an element is."""
    found = element.attributes
    if _NAMES_FOR_TESTS.isdisjoint(found):
        return ""
    return " ".join(value for name, value in found.items() if name in _NAMES_FOR_TESTS)


def product_id_of(element: Element) -> str | None:
    for name in ID_ATTRIBUTES:
        if found := element.attributes.get(name):
            return found
    return None
