"""What an element's attributes say of a product, by the web's conventions."""

from fiex_pipeline.model.page import Element

ID_ATTRIBUTES = ("data-product-id", "data-productid", "data-sku", "data-item-id", "data-pid")

_IMAGE_SOURCES = ("data-src", "data-original", "data-lazy", "data-lazy-src", "src", "data-srcset", "srcset")
_NOT_LINKS = ("#", "javascript:", "mailto:", "tel:", "data:")


def link_of(element: Element) -> str | None:
    link = element.attributes.get("href", "").strip() if element.tag != "link" else ""
    return link if link and not link.lower().startswith(_NOT_LINKS) else None


def image_of(element: Element) -> str | None:
    """An <img>'s picture. Where it is loaded lazily, `src` is only a placeholder."""
    for name in _IMAGE_SOURCES if element.tag == "img" else ():
        source = element.attributes.get(name, "").strip()
        if source and not source.startswith("data:"):
            return source.split()[0].rstrip(",") if name.endswith("srcset") else source
    return None


def caption_of(element: Element) -> str:
    """A picture's `alt`, or another element's `title`."""
    if element.tag == "img":
        return " ".join(element.attributes.get("alt", "").split())
    return element.attributes.get("title", "")


def product_id_of(element: Element) -> str | None:
    return next(filter(None, map(element.attributes.get, ID_ATTRIBUTES)), None)
