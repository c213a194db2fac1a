"""A saved page to its text runs."""

from urllib.parse import urljoin

from fiex_pipeline.pages.builder import PageBuilder
from fiex_pipeline.pages.decode import to_utf8
from fiex_pipeline.pages.jsonld import read_products
from fiex_pipeline.pages.nesting import unnest_unclosed
from fiex_pipeline.pages.source import RawPage
from fiex_pipeline.pages.text import BREAK, PageText, Run


def parse(raw: RawPage) -> PageText:
    content = to_utf8(raw)
    if raw.kind == "text":
        lines = (" ".join(line.split()) for line in content.decode().splitlines())
        return PageText(raw.name, [Run(line, 0, BREAK, 0) for line in lines if line], base_url=raw.url)
    builder = PageBuilder()
    builder.read(content)
    return PageText(
        name=raw.name,
        runs=builder.runs,
        nodes=unnest_unclosed(builder.nodes),
        attributes=builder.attributes,
        products=read_products(builder.json_ld),
        base_url=_base_url(raw.url, builder.addresses),
        language=builder.language,
    )


def _base_url(url: str | None, addresses: dict[str, str]) -> str | None:
    own = url or addresses.get("canonical") or addresses.get("og:url") or ""
    try:
        return urljoin(own, addresses.get("base", "")) or None
    except ValueError:
        return url
