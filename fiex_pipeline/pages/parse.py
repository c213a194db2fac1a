"""A saved page to its text nodes."""

from urllib.parse import urljoin

from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.builder import PageBuilder
from fiex_pipeline.pages.decode import to_utf8
from fiex_pipeline.pages.jsonld import read_products
from fiex_pipeline.pages.nesting import unnest_unclosed
from fiex_pipeline.pages.plain import plain_text_nodes


def parse(raw: RawPage) -> PageText:
    content = to_utf8(raw)
    if raw.kind == "text":
        return PageText(raw.name, plain_text_nodes(content.decode()), base_url=raw.url)
    builder = PageBuilder()
    builder.read(content)
    unnest_unclosed(builder.elements)
    page = PageText(
        name=raw.name,
        text_nodes=builder.text_nodes,
        elements=builder.elements,
        attributes=builder.attributes,
        products=read_products(builder.json_ld),
        base_url=_base_url(raw.url, builder.addresses),
    )
    builder.release()
    return page


def _base_url(url: str | None, addresses: dict[str, str]) -> str | None:
    own = url or addresses.get("canonical") or addresses.get("og:url") or ""
    try:
        return urljoin(own, addresses.get("base", "")) or None
    except ValueError:
        return url
