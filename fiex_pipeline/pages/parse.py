"""A saved page to its text nodes."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from fiex_pipeline.model.page import Element, PageText, Script
from fiex_pipeline.model.source import UNCHANGED, PageError, RawPage
from fiex_pipeline.pages.builder import PageBuilder
from fiex_pipeline.pages.decode import to_utf8
from fiex_pipeline.pages.embedded import check_response, markup_in
from fiex_pipeline.pages.metadata import read_products
from fiex_pipeline.pages.nesting import unnest_unclosed
from fiex_pipeline.pages.plain import plain_text_nodes
from fiex_pipeline.sources.feeds import feed_evidence, read_feed
from fiex_pipeline.sources.kinds import readable_start
from fiex_pipeline.sources.urls import resolve


def parse(raw: RawPage) -> PageText:
    if (raw.status or 0) >= UNCHANGED and not raw.content.strip():  # its status is all that it says
        return PageText(raw.name, [], url=raw.url, status=raw.status)
    page = partial(
        PageText, raw.name, base_url=raw.url, url=raw.url, status=raw.status, saved_on=raw.saved_on
    )
    if _is_feed(raw):
        return page([], feed=read_feed(raw.content, raw.charset))
    content = to_utf8(raw)
    if raw.kind == "html":
        return _from_html(raw, content)
    text = content.decode()
    if raw.kind != "json":
        return page(plain_text_nodes(text))
    check_response(text)
    response = Script(text, {"type": "application/json"}, 0)
    if markup := markup_in(text):
        wrapped = _from_html(raw, markup.encode())
        wrapped.scripts.append(response)
        return wrapped
    return page([], scripts=[response])


def _is_feed(raw: RawPage) -> bool:
    """Google Merchant's tables are often saved as .txt."""
    return raw.kind == "feed" or (raw.kind == "text" and feed_evidence(readable_start(raw.content)) == "feed")


def _from_html(raw: RawPage, content: bytes) -> PageText:
    builder = PageBuilder()
    builder.read(content, raw.style_sheets)
    for frame in raw.frames:
        with suppress(PageError):  # an empty or broken frame is no fault of the page
            builder.read(to_utf8(frame), raw.style_sheets)
    unnest_unclosed(builder.elements)
    addresses = _declared_addresses(builder.empty_elements)
    url = raw.url or addresses.get("canonical") or addresses.get("og:url")
    page = PageText(
        name=raw.name,
        text_nodes=builder.text_nodes,
        elements=builder.elements,
        base_url=resolve(url, addresses.get("base")) or url,
        empty_elements=builder.empty_elements,
        scripts=builder.scripts,
        url=url,
        title=builder.title,
        language=builder.language,
        status=raw.status,
        saved_on=raw.saved_on,
    )
    page.products.extend(read_products(page))
    builder.release()
    return page


def _declared_addresses(elements: Sequence[Element]) -> dict[str, str]:
    """What the page says of its own URL, by where it says it."""
    addresses: dict[str, str] = {}
    for element in elements:
        found = element.attributes
        if element.tag in ("base", "link", "meta") and (url := found.get("content") or found.get("href")):
            name = "base" if element.tag == "base" else found.get("rel") or found.get("property") or ""
            addresses.setdefault(name.lower(), url.strip())
    return addresses
