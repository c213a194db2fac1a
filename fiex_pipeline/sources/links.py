"""What in an address says which product or page is meant, without what says how the visitor got there."""

import re
from collections.abc import Collection
from functools import cache

from fiex_pipeline.sources import urls
from fiex_plugins.lexicon import read_lexicon

_MOST_WRAPPERS = 3
_LONGEST_URL = 8000


def bare_url(url: str | None) -> str | None:
    """The part of a link that names the product, or None if no part does.

    >>> bare_url("https://www.shop.example/tv-55-uhd/ref=list_3?variant=7&seen=1712#reviews")
    'shop.example/tv-55-uhd?variant=7'
    """
    return "".join(host_and_link(url)) or None


def host_and_link(url: str | None) -> tuple[str, str]:
    """A bare URL in two, so that a relative link and a whole one can be compared.

    >>> host_and_link("https://www.shop.example:81/p/7?sid=3"), host_and_link("./p/7")
    (('shop.example:81', '/p/7'), ('', '/p/7'))
    """
    url = (url or "")[:_LONGEST_URL]
    for _ in range(_MOST_WRAPPERS):
        if not (target := urls.resolve(url, _counted_link(url))):
            break
        url = target
    parts = urls.parse(url)
    if parts.scheme and not parts.is_web:
        return "", ""
    path = _pattern("session_in_path").sub("", urls.unescape(parts.path)).rstrip("/")
    if _names_product(shorter := _pattern("session_after_path").sub("", path)):
        path = shorter
    route = f"#{parts.fragment.partition('?')[0]}" if parts.fragment.startswith(("/", "!")) else ""
    link = _with_query(path, sorted(_identifying(url, _names_product(path)))) + route
    if not link or _pattern("opaque_token").search(link):  # an advert's token is new each time
        return "", ""
    return parts.site + (f":{parts.port}" if parts.port else ""), link


def without_session(address: str) -> str:
    """A listing's path and query without what changes from one crawl to the next. The rest stays as written.

    >>> without_session("/tv;jsessionid=A1?q=oled&page=2&_=1772355600123&utm_source=x")
    '/tv?q=oled&page=2'
    """
    path, _, query = address.partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair and not _pattern("session").fullmatch(pair))
    return _pattern("session_in_path").sub("", path) + (f"?{kept}" if kept else "")


def common_parameters(links: Collection[str]) -> set[str]:
    """The parameters with one value in all of a page's different links. They say nothing of an offer.

    >>> common_parameters({"/view?art=1&guest=f3", "/view?art=2&guest=f3"})
    {'guest'}
    """
    if len(links) < 2 or not all("?" in link for link in links):
        return set()
    common = set.intersection(*(set(urls.parameters(link)) for link in links))
    return {name for name, _ in common if not _is("identifying", name)}


def without_parameters(link: str, names: Collection[str]) -> str:
    if not names or "?" not in link:
        return link
    return _with_query(link.partition("?")[0], [it for it in urls.parameters(link) if it[0] not in names])


def _identifying(url: str, path_names_product: bool) -> list[tuple[str, str]]:
    """Trackers have endless names, so where the path names the product only known parameters stay."""
    pairs = urls.parameters(url)
    known = [(name, value) for name, value in pairs if _is("identifying", name)]
    if known or path_names_product:
        return known
    return [pair for pair in pairs if not (_is("tracking", pair[0]) or _is("session", "=".join(pair)))]


def _counted_link(url: str) -> str | None:
    """A click counter carries the real link in its path or in a parameter."""
    parts = urls.parse(url)
    path, query = parts.path, parts.query
    if inner := _pattern("inner_address").search(path):
        target = path[inner.start() :]
        return f"{target}?{query}" if "://" in inner[0] else urls.unescape(target)
    for name, value in urls.parameters(url) if query else ():
        is_link = value.startswith("/") or _pattern("inner_address").match(value)
        if is_link and _is("target", name) and (_names_product(value) or not _names_product(path)):
            return value
    return None


def _with_query(path: str, pairs: list[tuple[str, str]]) -> str:
    return f"{path}?{urls.query_of(pairs)}" if pairs else path


def _names_product(path: str) -> bool:
    return bool(_pattern("product_in_path").search(path))


def _is(kind: str, parameter: str) -> bool:
    return bool(_pattern(kind).fullmatch(parameter.lower()))


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(read_lexicon("links")[kind]))
