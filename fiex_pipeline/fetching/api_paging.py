"""The next page of a JSON API."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from fiex_pipeline.sources import urls
from fiex_plugins.lexicon import read_lexicon

_LINK = re.compile(r"<([^>]*)>([^<]*)")
_RELATION = re.compile(r"""rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))""", re.IGNORECASE)
_NEXT_KEY = re.compile(r"next(?:page|records)?(?:link|url|uri|href)?$")  # such as "@odata.nextLink"
_ADDRESS = re.compile(r"https?://|/[^?]*\?|\?")  # A cursor in Base64 may begin with a slash too.
_PAGE_IN_PATH = re.compile(r"([^?#]*/page[/-])(\d{1,6})(?=$|[/?.])")
_LARGEST_PAGE = 1000  # items. A longer list is a whole feed


class NextPage(NamedTuple):
    url: str | None = None
    guesses: tuple[str, ...] = ()  # to try in turn, where the API does not say how to go on


def linked_pages(url: str, header: str) -> dict[str, str]:
    """The addresses of a Link header (RFC 8288), by relation.

    >>> linked_pages("https://shop.example/a", '</a?page=1>; rel="prev", </a?page=3>; rel=next')["next"]
    'https://shop.example/a?page=3'
    """
    return {
        relation: urls.resolve(url, target.strip()) or url
        for target, parameters in _LINK.findall(header)
        for quoted, bare in _RELATION.findall(parameters)
        for relation in (quoted or bare).lower().split()
    }


def next_page(url: str, headers: Mapping[str, str], body: bytes, stated: str | None) -> NextPage:
    """`headers` have lower-case names. `stated` is the next address that the body gives, if any."""
    links = linked_pages(url, headers.get("link", ""))
    if following := links.get("next") or stated:
        return NextPage(following)
    try:
        document = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        return NextPage()
    facts, items = dict(_facts(document)), _items(document)
    has_more = next((facts[key][1] for key in _words("has_more") if key in facts), None)
    if links.keys() & {"prev", "previous", "first", "last"} or has_more is False or not items:
        return NextPage()
    asked = _parameters(url)
    for key, (_, value) in facts.items():
        if _NEXT_KEY.search(key) and isinstance(value, str) and _ADDRESS.match(value):
            return NextPage(urls.resolve(url, value))
    for key, name in _words("next_cursor").items():
        if key in facts and not isinstance(cursor := facts[key][1], bool):
            if cursor in (None, ""):
                return NextPage()
            # Any other number may count pages, or be this page's own cursor.
            if isinstance(cursor, str) or (key.endswith("cursor") and key != "cursor"):
                return _next_of(
                    [urls.with_parameters(url, {_named(asked, "cursor") or name: cursor})], has_more
                )
    if len(items) > _LARGEST_PAGE and not counts_pages(url):
        return NextPage()
    if (in_path := _PAGE_IN_PATH.match(url)) and not counts_pages(url):
        return _next_of([f"{in_path[1]}{int(in_path[2]) + 1}{url[in_path.end() :]}"], has_more)
    if "resources" in headers:  # VTEX gives the range of items there, also where none was asked for
        asked = {"from": ("_from", "0"), "to": ("_to", str(len(items) - 1))} | asked
    ways = _counted_on(asked, facts, len(items)) or _usual_ways(asked, facts, items, has_more is True)
    return _next_of([urls.with_parameters(url, way) for way in ways], has_more)


def _next_of(addresses: list[str], has_more: object) -> NextPage:
    is_sure = has_more is True and len(addresses) == 1
    return NextPage(addresses[0]) if is_sure else NextPage(None, tuple(addresses))


def counts_pages(url: str) -> bool:
    return any(_named(_parameters(url), kind) for kind in ("page", "offset", "cursor"))


def _parameters(url: str) -> dict[str, tuple[str, str]]:
    return {_plain(name): (name, value) for name, value in urls.parameters(url)}


def _counted_on(
    asked: Mapping[str, tuple[str, str]], facts: Mapping[str, tuple[str, Any]], count: int
) -> list[dict[str, object]]:
    """The parameters of the next page. The address says best how pages are counted, and then the body."""
    for known in (asked, facts):
        numbers = {key: (name, int(value)) for key, (name, value) in known.items() if _is_number(value)}
        described = _words("this_page") if known is facts else []
        if key := next((key for key in (*_words("page"), *described) if key in numbers), None):
            return [{"page" if key in described else numbers[key][0]: numbers[key][1] + 1}]
        if offset := next((numbers[key] for key in _words("offset") if key in numbers), None):
            # A server may send fewer items than were asked for, so the step is what came.
            ends = [numbers[key] for key in _words("last_offset") if key in numbers and known is asked]
            return [{name: value + count for name, value in (offset, *ends)}]
    return []


def _usual_ways(
    asked: Mapping[str, tuple[str, str]],
    facts: Mapping[str, tuple[str, Any]],
    items: list[Any],
    has_more: bool,
) -> list[dict[str, object]]:
    """Where nothing says how pages are counted. Several are worth trying only if there must be more items."""
    last_id = items[-1].get("id") if isinstance(items[-1], dict) else None
    if last_id and (name := _named(asked, "last_id")):
        return [{name: last_id}]
    totals = (facts[key][1] for key in _words("total") if key in facts)
    if offset := facts.get("nextoffset", ("", None))[1]:
        return [{"offset": offset}]
    if not (has_more or any(_is_number(total) and int(total) > len(items) for total in totals)):
        return [{"page": 2}]
    # Some count pages from 0, so page 2 alone would skip one.
    ways: list[dict[str, object]] = [{"page": 1}, {"page": 2}, {"offset": len(items)}, {"skip": len(items)}]
    return [*ways, {"starting_after": last_id}] if last_id else ways


def _facts(value: object, depth: int = 0) -> Iterator[tuple[str, tuple[str, Any]]]:
    """The plain values outside the list of items, which tell of the page. The outermost come last."""
    if isinstance(value, dict) and depth < 5:
        for inner in value.values():
            yield from _facts(inner, depth + 1)
        yield from ((_plain(k), (k, v)) for k, v in value.items() if not isinstance(v, dict | list))
    elif isinstance(value, list):  # of links, each with its relation
        links = (each for each in value[:10] if isinstance(each, dict) and each.get("rel") == "next")
        yield from (("next", ("next", each.get("href") or each.get("url"))) for each in links)


def _items(value: object, depth: int = 0) -> list[Any]:
    """The list of objects that takes the most room."""
    if isinstance(value, list):
        return value if value and isinstance(value[0], dict) else []
    if not isinstance(value, dict) or depth >= 5:
        return []
    by_size = sorted(value.values(), key=lambda inner: -len(msgspec.json.encode(inner)))
    return next(filter(None, (_items(inner, depth + 1) for inner in by_size)), [])


def _named(asked: Mapping[str, tuple[str, str]], kind: str) -> str | None:
    return next((asked[key][0] for key in _words(kind) if key in asked), None)


def _is_number(value: object) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,9}", str(value)))


def _plain(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


def _words(kind: str) -> Any:
    return read_lexicon("crawling")["api"][kind]
