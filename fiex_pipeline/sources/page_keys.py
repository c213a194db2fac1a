"""What addresses say of pages: which are the same on two days, and which belong to one listing."""

import re
from collections.abc import Collection
from functools import lru_cache

from fiex_pipeline.sources import urls
from fiex_pipeline.sources.dates import split_date
from fiex_pipeline.sources.links import host_and_link, without_session
from fiex_plugins.lexicon import read_lexicon

_ORDINAL = re.compile(r" \(\d+\)$")
_PAGE_NUMBER = re.compile(r"/[a-z]{1,6}[-_=/]?\d+/?$|[-_/]\d+(?=(?:\.\w+)?/?$)")
_NUMBER = re.compile(r"(\d+)")
_ENDINGS = re.compile(r"(?:\.[a-zA-Z]+)+$")
_LETTERS = re.compile(r"[a-z]+")
_WORDS = re.compile(r"[^\W_]+")
_PART = re.compile(r"[^/?&=+ ]+")


@lru_cache(maxsize=1 << 16)
def key_of_page(name: str) -> str:
    """A page's address in its archive, or else its file's name without the date.

    >>> key_of_page("monday.warc#/tv?page=2&sid=8f3a (2)"), key_of_page("tv-1_2026-03-01.html")
    ('/tv?page=2', 'tv-1.html')
    """
    if "#/" in name:
        return without_session(_ORDINAL.sub("", name[name.index("#/") + 1 :]))
    inside = name.partition("#")[2] or name
    endings = _ENDINGS.search(inside)
    cut = endings.start() if endings else len(inside)
    return split_date(inside[:cut]).rest + inside[cut:]


@lru_cache(maxsize=1 << 16)
def key_of_url(url: str) -> str:
    """A watch has its own pages, so their keys need no host."""
    return without_session(urls.parse(url).path_and_query)


def is_address(key: str) -> bool:
    return key.startswith("/")


def path_of(address: str) -> str:
    return urls.parse(address).path


def is_page_of(key: str, link: str) -> bool:
    """A search or a category with one result reads as a product's page too, but links to the real one."""
    slug = link.partition("?")[0].rpartition("/")[2]
    return not is_address(key) or slug in host_and_link(key)[1]


def leaves_product(asked: str, target: str | None) -> bool:
    """Whether a redirect to a listing starts from a product's address, and not from the listing's old one.

    >>> [leaves_product(asked, "/kettles") for asked in ("/p/7", "/kettles/a-jug", "/steel-jug-k20.html")]
    [True, True, True]
    >>> [leaves_product(asked, "/kettles") for asked in ("/", "/c/7", "/item/kettles", "/kettles/index")]
    [False, False, False, False]
    """
    *folders, name = _ENDINGS.sub("", path_of(asked).lower().rstrip("/")).split("/")
    words, names = set(_WORDS.findall(name)), read_lexicon("crawling")
    if not target or 2 * len(words.difference(_WORDS.findall(target.lower()), ["index"])) <= len(words):
        return False
    if not set(folders).isdisjoint(names["product"]):
        return True
    is_above = f"{'/'.join(folders)}/".startswith(f"{path_of(target).lower().rstrip('/')}/")
    has_model = len(words) > 2 and bool(_NUMBER.search(name))
    is_named = has_model or (is_above and len(words) > 1 and listing_of(asked) != listing_of(target))
    return is_named and (is_above or set(folders).isdisjoint(names["listing"]))


def is_gate(target: str, asked: str) -> bool:
    """Whether a redirect leads to a page that comes before the one asked for, such as a queue.

    >>> [is_gate(target, "/p/7") for target in ("/age-check", "/hello?back=%2Fp%2F7", "/kitchen")]
    [True, True, False]
    """
    path, _, query = urls.unescape(target).partition("?")
    new_words = set(_LETTERS.findall(path.lower())) - set(_LETTERS.findall(asked.lower()))
    return asked in query or not new_words.isdisjoint(read_lexicon("history")["gates"])


@lru_cache(maxsize=1 << 16)
def listing_of(key: str) -> str:
    """Offers move among the pages of one listing. Files with no address are all taken for one.

    >>> {listing_of(key) for key in ("/tv", "/tv?page=2", "/tv/page/3/", "/tv-4.html")}
    {'/tv'}
    """
    if not is_address(key):
        return ""
    path = _ORDINAL.sub("", key).partition("?")[0]
    without_page = _PAGE_NUMBER.sub("", path) or path
    return re.sub(r"\.\w+$|/$", "", without_page) or "/"


def page_order(key: str) -> list[str | int]:
    """
    >>> sorted(["10.html", "9.html", "tv-2.html", "tv.html"], key=page_order)
    ['9.html', '10.html', 'tv.html', 'tv-2.html']
    """
    parts = _NUMBER.split(re.sub(r"\.[a-z]+(?=$|\?)", "", key))
    return [int(part[:18]) if place % 2 else part for place, part in enumerate(parts)]


def is_among(url: str, origin: str, keys: Collection[str]) -> bool:
    """Whether a link from the page `origin` leads to another of these pages, however that is spelled.

    >>> keys = ["/s?q=tv", "/s?q=tv&page=2", "/s?q=hifi"]
    >>> is_among("https://shop.example/s?page=2&q=tv&ref=next", "/s?q=tv", keys)
    True
    >>> is_among("https://shop.example/s?q=hifi&page=2", "/s?q=hifi", keys)
    False
    """
    target = key_of_url(url)
    if target in keys:
        return target != origin
    wanted, own = _parts(target), _parts(origin)
    return any((each <= wanted or wanted <= each) and not each <= own for each in map(_parts, keys))


@lru_cache(maxsize=1 << 12)
def _parts(key: str) -> frozenset[str]:
    return frozenset(_PART.findall(urls.unescape(key)))
