"""Which addresses of a store are worth a request: those of its sitemaps, and the links of its menus."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from lxml.etree import XMLSyntaxError
from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor
from scrapy.utils.sitemap import Sitemap

from fiex_pipeline.sources import urls
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.text import fold

_SITEMAP_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)[\s>/]")
_BEFORE_ROOT = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s++|<!--.*?-->|<\?.*?\?>)*+", re.DOTALL)
_LOCALE = re.compile(r"/([a-z]{2})(?:[-_][a-z]{2})?(?=/|$)", re.IGNORECASE)
_PAGE_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
_LINKS = LinkExtractor()


class Rank(IntEnum):
    """The order in which a crawl takes addresses. A listing gives many offers for one request."""

    LISTING = 0
    UNKNOWN = 1
    PRODUCT = 2


class SitemapEntries(NamedTuple):
    is_index: bool  # its entries are other sitemaps
    entries: list[tuple[str, str | None]]  # each address, with its lastmod


def read_sitemap(url: str, body: bytes) -> SitemapEntries | None:
    """None if this is no sitemap, in XML or as plain lines of addresses."""
    before = _BEFORE_ROOT.match(body)
    start = before.end() if before else 0
    if body.startswith((b"http://", b"https://"), start):
        lines = body[start:].decode(errors="replace").split()
        is_list = all(line.startswith(("http://", "https://")) for line in lines)
        return SitemapEntries(False, [(line, None) for line in lines]) if is_list else None
    if not _SITEMAP_ROOT.match(body, start):
        return None
    try:
        sitemap = Sitemap(body[start:])
        entries = [(urls.resolve(url, each["loc"]) or "", each.get("lastmod") or None) for each in sitemap]
    except (XMLSyntaxError, StopIteration):
        return None
    # The parser recovers from a file that was cut short, whose lost pages would then seem to be gone.
    is_whole = re.search(rb"(?:urlset|sitemapindex)\s*>", body[-2000:]) or not entries
    return SitemapEntries(sitemap.type == "sitemapindex", entries) if is_whole else None


def rank_of_sitemap(url: str) -> Rank | None:
    """What its name says that it lists. None where that is no products.

    >>> [rank_of_sitemap(name) for name in ("product_cat.xml", "posts-product-1.xml", "posts.xml")]
    [<Rank.LISTING: 0>, <Rank.PRODUCT: 2>, None]
    """
    name = urls.parse(url).path_and_query.rpartition("/")[2]
    words = set(re.findall(r"[a-z]{2,}", name.lower()))
    if words & _words("repeating_sitemaps"):
        return None
    if words & _words("product"):
        return Rank.LISTING if words & _words("listing") else Rank.PRODUCT
    return (
        None if words & _words("editorial") else Rank.LISTING if words & _words("listing") else Rank.UNKNOWN
    )


def rank_of(url: str) -> Rank | None:
    """None for a cart, an account, a search or an article. What follows "/products/" is only a name.

    >>> [rank_of(path) for path in ("/en/my-account/", "/collections/basket", "/c/tv/p/7", "/tv")]
    [None, <Rank.LISTING: 0>, <Rank.PRODUCT: 2>, <Rank.UNKNOWN: 1>]
    """
    routes = "/".join(value for _, value in urls.parameters(url))
    segments = [*_segments(urls.parse(url).path), *_segments(routes)]
    rank, is_name = Rank.UNKNOWN, False
    for position, segment in enumerate(segments, 1):
        if not is_name and (segment in _words("private") or segment in _words("editorial")):
            return None
        if segment in _words("product") and position < len(segments):
            return Rank.PRODUCT
        is_name = segment in _words("listing")
        rank = Rank.LISTING if is_name else rank
    return rank


def menu_links(url: str, body: bytes, charset: str | None) -> tuple[str, ...]:
    """A page's links to other pages of its own host."""
    body = _PAGE_END.sub(b"", body)  # lxml would drop what follows it
    page = HtmlResponse(url, body=body, headers={"Content-Type": f"text/html; charset={charset or ''}"})
    links = (urls.normalise(link.url) for link in _LINKS.extract_links(page) if not link.nofollow)
    site = urls.parse(url).site
    return tuple(dict.fromkeys(link for link in links if urls.parse(link).site == site))


def is_filtered(url: str, is_beside_offers: bool) -> bool:
    """Whether a link filters or sorts a listing, or does something, as one that adds to the cart does.

    A page with no offers has nothing to filter. A lone parameter there names a category, in whatever word.

    >>> [is_filtered(url, False) for url in ("/?kat=7", "/?kat=7&farbe=rot", "/?set-currency=EUR")]
    [False, True, True]
    """
    names = [re.sub(r"[^a-z]", "", name.lower()) for name, _ in urls.parameters(url)]
    acting = _words("private") | _words("acting_parameters")
    is_category = not is_beside_offers and len(names) == 1 and names[0] not in acting
    has_other_parameters = not (is_category or _words("menu_parameters").issuperset(names))
    return has_other_parameters or bool(re.search(r"[+=;|]|%2B|%7C", urls.parse(url).path, re.IGNORECASE))


def page_key(url: str) -> str:
    """What the addresses of one page have in common. A product may lie under each of its categories.

    >>> page_key("https://shop.example/collections/tv/products/oled-55/?variant=1")
    '/products/oled-55'
    """
    parts = urls.parse(url)
    path = parts.path.rstrip("/")
    segments = path.split("/")
    if len(segments) > 2 and len(segments[-2]) > 2 and segments[-2] in _words("product"):
        return f"{locale_of(url)}/{'/'.join(segments[-2:])}"
    kept = [(name, value) for name, value in urls.parameters(url) if not name.startswith("utm_")]
    return f"{path}?{urls.query_of(sorted(kept))}" if kept else path


def locale_of(url: str) -> str:
    """The beginning of a path, if it names a language or a country.

    >>> locale_of("/en-gb/tv"), locale_of("/de"), locale_of("/tv/oled")
    ('/en-gb', '/de', '')
    """
    found = _LOCALE.match(urls.parse(url).path)
    return found[0] if found and found[1].lower() in _words("locales") else ""


def _segments(path: str) -> Iterator[str]:
    for segment in filter(None, fold(urls.unescape(path)).split("/")):
        yield re.sub(r"\.\w{2,5}$|[-_]", "", segment)


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(read_lexicon("crawling")[kind])
