"""What of an offer's link and title says which offer it is, and the key that a new offer gets."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from fiex_pipeline.model.offer import Offer
from fiex_pipeline.sources import urls
from fiex_plugins.text import fold

MOST_TITLES_A_LINK = 3  # a few are a product's variants; more, and the link names no product
_MOST_WRAPPERS = 3
_LONGEST_URL = 8000

# Parameters that say which product or variant is meant.
_IDENTIFYING = re.compile(
    r"(?:(?:products?|prod|items?|article|goods|offer|listing|seller|shop|style|model|variant|variation|option"
    r"|colou?r|size|sku|var)[-_]?(?:id|code|no|number)?|id[-_]?(?:product|sku|item)\w*|p?id|p|v|code|ean|gtin"
    r"|\w*varia(?:nt|tion))"
)
# Parameters that say how the visitor got there.
_TRACKING = re.compile(
    r"(?:utm|mc|pf|pd|ga|ref|aff|ad|rec|reco|search|_)[-_].*|_.*|.*(?:clid|track|trk|sess|token|click|campaign"
    r"|timestamp|affiliate|request|referr?er).*|ref|sid|src|source|from|origin|spm|scm|srsltid|hash|nonce|sig"
    r"|tag|aff|qid|sr|q|query|keywords?|search|sort|order|page|pos|position|rank|index|list|t|ts|time|rnd|rand"
)
_PATH_PARAMETER = re.compile(r";[^/]*|/(?:ref|sid|\w*sess\w*)=.*|/\(S\(\w+\)\)", re.IGNORECASE)
_SESSION_SUFFIX = re.compile(r"/(?:(?:\d-?){16,}|[0-9a-fA-F]{32,})$")
_NAMES_PRODUCT = re.compile(r"\d{4}|\w-\w+-\w|/(?=[A-Z]*\d)[A-Z0-9]{8,}(?:/|$)")
_OPAQUE = re.compile(r"(?=[\w+%=]*\d)(?=[\w+%=]*[a-z])[A-Za-z0-9+%=]{48}|[=][\w+/%.=-]{100}")
_SESSION = re.compile(
    r"(?:utm_\w+|\w*(?:clid|sess|csrf|nonce|timestamp)\w*|sid|_)=.*"
    r"|\w*(?:sid|zenid)=\w{16,}|(?:t|ts|time|cb|v|r|rnd|rand)=[\d.]{10,}",
    re.IGNORECASE,
)
_WHOLE_URL = re.compile(r"https?(?:://|%3A%2F%2F)", re.IGNORECASE)
_TARGET_PARAMETER = re.compile(r".*(?:url|uri|dest|target|redir|goto|link).*|u|to|r", re.IGNORECASE)


def offer_keys(offers: Sequence[Offer]) -> list[str]:
    """The key that each of one page's offers would have by its own evidence."""
    titles = [f"title:{bare_title(offer.title)}" for offer in offers]
    candidates = [_strong_keys(offer) for offer in offers]
    users = defaultdict(set)
    for keys, title in zip(candidates, titles, strict=True):
        for key in keys:
            users[key].add(title)
    return [
        next((key for key in keys if len(users[key]) <= MOST_TITLES_A_LINK), title)
        for keys, title in zip(candidates, titles, strict=True)
    ]


def _strong_keys(offer: Offer) -> list[str]:
    address = bare_url(offer.url)
    return [f"{kind}:{value}" for kind, value in (("id", offer.product_id), ("url", address)) if value]


def bare_title(title: str) -> str:
    return " ".join(fold(title).split())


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
    url = _without_click_counters((url or "")[:_LONGEST_URL])
    parts = urls.parse(url)
    if parts.scheme and not parts.is_web:
        return "", ""
    path = _PATH_PARAMETER.sub("", urls.unescape(parts.path)).rstrip("/")
    if _NAMES_PRODUCT.search(shorter := _SESSION_SUFFIX.sub("", path)):
        path = shorter
    route = f"#{parts.fragment.partition('?')[0]}" if parts.fragment.startswith(("/", "!")) else ""
    query = urls.query_of(sorted(_identifying(url, bool(_NAMES_PRODUCT.search(path)))))
    link = f"{path}{'?' if query else ''}{query}{route}"
    if not link or _OPAQUE.search(link):  # an advert's token is new each time
        return "", ""
    return parts.site + (f":{parts.port}" if parts.port else ""), link


def without_session(address: str) -> str:
    """A listing's address without what changes from one crawl to the next.

    >>> without_session("/tv;jsessionid=A1?q=oled&page=2&_=1772355600123&utm_source=x")
    '/tv?q=oled&page=2'
    """
    path, _, query = address.partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair and not _SESSION.fullmatch(pair))
    return _PATH_PARAMETER.sub("", path) + (f"?{kept}" if kept else "")


def common_parameters(links: Collection[str]) -> set[str]:
    """The parameters with one value in all of a page's different links. They say nothing of an offer.

    >>> common_parameters({"/view?art=1&guest=f3", "/view?art=2&guest=f3"})
    {'guest'}
    """
    if len(links) < 2 or not all("?" in link for link in links):
        return set()
    common = set.intersection(*(set(urls.parameters(link)) for link in links))
    return {name for name, _ in common if not _IDENTIFYING.fullmatch(name.lower())}


def without_parameters(link: str, names: Collection[str]) -> str:
    if not names or "?" not in link:
        return link
    query = urls.query_of(pair for pair in urls.parameters(link) if pair[0] not in names)
    return link.partition("?")[0] + (f"?{query}" if query else "")


def _is_tracking(name: str, value: str) -> bool:
    return bool(_TRACKING.fullmatch(name.lower()) or _SESSION.fullmatch(f"{name}={value}"))


def _identifying(url: str, path_names_product: bool) -> list[tuple[str, str]]:
    """Trackers have endless names, so where the path names the product only known parameters stay."""
    pairs = urls.parameters(url)
    known = [(name, value) for name, value in pairs if _IDENTIFYING.fullmatch(name.lower())]
    if known or path_names_product:
        return known
    return [(name, value) for name, value in pairs if not _is_tracking(name, value)]


def _without_click_counters(url: str) -> str:
    for _ in range(_MOST_WRAPPERS):
        if (target := _redirect_target(url)) is None:
            break
        url = urls.resolve(url, target) or target
    return url


def _redirect_target(url: str) -> str | None:
    """A click counter carries the real link in its path or in a parameter."""
    link = urls.parse(url)
    if inner := _WHOLE_URL.search(link.path):
        target = link.path[inner.start() :]
        return f"{target}?{link.query}" if "://" in inner[0] else urls.unescape(target)
    for name, value in urls.parameters(url):
        is_link = value.startswith("/") or _WHOLE_URL.match(value)
        is_better = _NAMES_PRODUCT.search(value) or not _NAMES_PRODUCT.search(link.path)
        if is_link and is_better and _TARGET_PARAMETER.fullmatch(name):
            return value
    return None
