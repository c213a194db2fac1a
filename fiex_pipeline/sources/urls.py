"""Addresses, read as a browser reads them (the WHATWG URL standard). No other module takes one apart.

The functions accept relative links too, and give an empty result for what is no address at all.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, unquote

# Format 2 ended the address of a rendered page with this, if it was saved before all its offers had loaded.
UNFINISHED = "#fiex-unfinished"

# For SQL, which cannot call `parse`: a lower-case address's host, without "www." or "m.".
SITE_PATTERN = r"^https?://(?:www\d?\.|m\.)?([^/?#]+)"

_LAST_SCHEME = re.compile(r".*(?=https?:/)", re.IGNORECASE)
_NO_HOST = "relative.invalid"
# What ada writes has only one reading, and cutting it here is three times as quick as asking for each part.
_SERIALISED = re.compile(
    r"([^:]+):(?://(?:([^:@/]*)(?::([^@/]*))?@)?(\[[^\]]*\]|[^:/?#]*)(?::(\d+))?)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?"
)


class Url(NamedTuple):
    """The parts of an address, still percent-encoded. A relative link has no scheme and no host."""

    scheme: str = ""
    user: str = ""
    password: str = ""
    host: str = ""  # in lower case and in ASCII
    port: str = ""  # empty where it is the scheme's default
    path: str = ""
    query: str = ""
    fragment: str = ""

    @property
    def is_web(self) -> bool:
        return self.scheme in ("http", "https")

    @property
    def site(self) -> str:
        return self.host.removeprefix("www.")

    @property
    def origin(self) -> str:
        scheme = f"{self.scheme}:" if self.scheme else ""
        return scheme + (f"//{self.host}" if self.host else "") + (f":{self.port}" if self.port else "")

    @property
    def path_and_query(self) -> str:
        return f"{self.path}?{self.query}" if self.query else self.path


@lru_cache(maxsize=4096)
def parse(url: str | None) -> Url:
    """
    >>> url = parse("HTTPS://www.Bücher.example:443/a/../tv?page=2#top")
    >>> url.site, url.port, url.path_and_query, url.fragment
    ('xn--bcher-kva.example', '', '/tv?page=2', 'top')
    >>> parse("p/7?size=M").path, parse("p/7").host, parse("http://[") == Url()
    ('/p/7', '', True)
    """
    if not url:
        return Url()
    try:
        parts = _SERIALISED.fullmatch(_ada().join_url(f"https://{_NO_HOST}/", url))
    except ValueError:
        return Url()
    found = Url(*parts.groups("")) if parts else Url()
    return found._replace(scheme="", host="") if found.host == _NO_HOST else found


@cache
def _ada() -> Any:
    import ada_url  # late, since a page without links does not need it

    return ada_url


def innermost(url: str | None) -> Url:
    """The address that a web archive or a click counter wraps, or else the address itself.

    >>> innermost("https://archive.example/web/2020/http:/shop.example/ca/").host
    'shop.example'
    """
    wrapper = _LAST_SCHEME.match(url or "")
    if not wrapper or not wrapper.end():
        return parse(url)
    scheme, _, rest = wrapper.string[wrapper.end() :].partition(":")
    return parse(f"{scheme}://{rest.lstrip('/')}")


def resolve(base: str | None, link: str | None) -> str | None:
    """The link made absolute. One that already is, or that cannot be, stays as written.

    >>> resolve("https://archive.example/web/2020/https://shop.example/c/", "p/0")
    'https://archive.example/web/2020/https://shop.example/c/p/0'
    """
    if not link or not base or link.startswith(("https://", "http://")):
        return link
    try:
        return str(_ada().join_url(base, link))
    except ValueError:
        return link


def is_absolute(url: str | None) -> bool:
    return (resolve(url, "/") or "").startswith(("https://", "http://"))


def normalise(url: str) -> str:
    """The address as it is sent: in ASCII, and without a user, a password or a fragment."""
    parts = parse(url)
    return parts.origin + parts.path_and_query


def parameters(url: str | None) -> list[tuple[str, str]]:
    """The query's names and values, decoded and in order.

    >>> parameters("/s?q=oled+tv&page=2")
    [('q', 'oled tv'), ('page', '2')]
    """
    return parse_qsl(parse(url).query, keep_blank_values=True)  # ada's raises where a value is not UTF-8


def query_of(pairs: Iterable[tuple[str, str]]) -> str:
    return "&".join(f"{escape(name)}={escape(value)}" for name, value in pairs)


def with_parameters(url: str, values: Mapping[str, object]) -> str:
    """The address with these parameters changed or added. The others keep their order and spelling.

    >>> with_parameters("https://shop.example/api?f=a:b&page=1&n=6", {"page": 2, "after": "x/y"})
    'https://shop.example/api?f=a:b&page=2&n=6&after=x%2Fy'
    """
    parts, waiting = parse(url), dict(values)
    pairs = []
    for pair in filter(None, parts.query.split("&")):
        name = pair.partition("=")[0]
        is_changed = unescape(name) in waiting
        pairs.append(f"{name}={escape(str(waiting.pop(unescape(name))))}" if is_changed else pair)
    pairs += (query_of([(name, str(value))]) for name, value in waiting.items())
    return f"{parts.origin}{parts.path}?{'&'.join(pairs)}"


def is_within_site(url: str, named: str) -> bool:
    """The named host, with or without "www.", and its subdomains, on the same port.

    >>> is_within_site("https://m.shop.example/", "http://www.shop.example/tv")
    True
    >>> [is_within_site(url, "http://shop.example") for url in ("http://myshop.example", "ftp://shop.example")]
    [False, False]
    """
    link, own = parse(url), parse(named)
    return link.is_web and link.port == own.port and f".{link.host}".endswith(f".{own.site}")


def escape(text: str) -> str:
    """Percent-encode a value for any part of an address."""
    return quote(text, safe="")


def unescape(text: str) -> str:
    return unquote(text)
