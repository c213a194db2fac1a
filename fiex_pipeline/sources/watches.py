"""The settings of a fiex.yaml that say what to fetch. No message quotes a value that may be a secret."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.sources import secrets, urls
from fiex_plugins.errors import FiexError
from fiex_plugins.names import unknown

_DURATION = re.compile(
    r"(\d{1,5}(?:\.\d+)?) ?(s|m|h|d|w)(?:ec(?:ond)?|in(?:ute)?|our|ay|eek)?s?", re.IGNORECASE
)
_SECONDS = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1}
_FIELD_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


def read_watches(values: Mapping[str, Any], folder: Path, options: Mapping[str, Any] = {}) -> list[Watch]:
    """A watch for each entry of `urls`. Its own settings overrule the file's, and `options` overrule both."""
    shared, overruling = _read(values, _SHARED), _read(options, _SHARED)
    watches: list[Watch] = []
    namesakes: Counter[str] = Counter()
    for entry in entries(values.get("urls")):
        address = web_address(entry.get("url"))
        if mistaken := entry.keys() - {"url", *_SHARED, *_OWN}:
            raise FiexError(unknown("setting of a watch", min(mistaken), ["url", *_OWN, *_SHARED]))
        own = _read(entry, _SHARED | _OWN)
        own |= {key: shared[key] | own[key] for key in ("headers", "cookies") if key in shared.keys() & own}
        url = secrets.mask(address)
        namesakes[url] += 1
        if namesakes[url] > 1:  # they differ in a secret, or in their settings
            url = f"{url}#{namesakes[url]}"
        watches.append(Watch(url, str(folder), address, **(shared | own | overruling)))
    return watches


def entries(value: object) -> list[dict[str, Any]]:
    """The different entries of `urls`, each as a mapping."""
    written = value if isinstance(value, list | tuple) else [value] if value else []
    mappings = [item if isinstance(item, dict) else {"url": item} for item in written]
    return list({repr(mapping): mapping for mapping in mappings}.values())


def web_address(value: object) -> str:
    if not isinstance(value, str):
        raise FiexError("each entry of urls must be an address, or have one under `url`")
    address = value.strip()
    shown = secrets.mask(address)
    parts = urls.parse(shown)
    if not parts.is_web or parts.port == "0" or "://" not in address:
        if "@" in shown:
            raise FiexError("a password in an address must be percent-encoded, or come from a ${VARIABLE}")
        raise FiexError(f"urls must be whole addresses such as https://shop.example/tv, not '{shown}'")
    if "${" in parts.host:
        raise FiexError("the host of an address must be written out. A ${VARIABLE} can stand anywhere else")
    return address


def typed_address(text: str) -> str:
    """An address as people type it, perhaps without its scheme.

    >>> typed_address("shop.example/tv")
    'https://shop.example/tv'
    """
    has_only_host = re.match(r"[\w-]+(?:\.[\w-]+)+(?:[:/?]|$)", text.strip())
    return web_address(f"https://{text.strip()}" if has_only_host else text)


def duration(value: object) -> timedelta:
    """
    >>> duration("6h"), duration("2 weeks")
    (datetime.timedelta(seconds=21600), datetime.timedelta(days=14))
    """
    if not (found := _DURATION.fullmatch(str(value).strip())):
        raise FiexError(f"every must be a time such as 30m, 6h, 7d or 2w, not '{value}'")
    return timedelta(seconds=float(found[1]) * _SECONDS[found[2].lower()])


def written_duration(time: timedelta) -> str:
    seconds = round(time.total_seconds())
    unit = next(unit for unit in "dhms" if seconds % _SECONDS[unit] == 0)
    return f"{seconds // _SECONDS[unit]}{unit}"


def _read(values: Mapping[str, Any], readers: Mapping[str, Callable[[Any], object]]) -> dict[str, Any]:
    return {key: read(values[key]) for key, read in readers.items() if values.get(key) not in (None, "")}


def _max_pages(value: object) -> int:
    if not str(value).isdecimal() or int(str(value)) < 1:
        raise FiexError(f"max_pages must be a whole number from 1 up, not '{value}'")
    return int(str(value))


def _delay(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise FiexError(f"delay must be a number of seconds, not '{value}'")
    return seconds


def _switch(key: str) -> Callable[[object], bool]:
    def read(value: object) -> bool:
        if str(value).lower() not in ("true", "yes", "false", "no"):
            raise FiexError(f"{key} must be true or false, not '{value}'")
        return str(value).lower() in ("true", "yes")

    return read


def _render_hosts(value: object) -> tuple[str, ...]:
    hosts = value if isinstance(value, list) else [value]
    if not all(isinstance(host, str) for host in hosts):
        raise FiexError("render_hosts must be a list of hosts, and hold nothing else")
    return tuple(urls.parse(host if "//" in host else f"//{host.strip()}").host for host in map(str, hosts))


def _only(value: object) -> str:
    if not isinstance(value, str):
        raise FiexError("only must be one regular expression. Put it in quotes if it has brackets")
    try:
        return re.compile(value).pattern
    except re.error as error:
        raise FiexError(f"only must be a regular expression, and '{value}' is none ({error})") from None


def _fields(key: str, example: str, value: object) -> dict[str, str]:
    if not isinstance(value, dict) or not all(
        _FIELD_NAME.fullmatch(name) and isinstance(text, str) and text.strip().isprintable()
        for name, text in value.items()
    ):
        raise FiexError(f"{key} must be names with a line of text each, such as {example}")
    return {name: text.strip() for name, text in value.items()}


def _headers(value: object) -> dict[str, str]:
    headers = {
        name.title(): text for name, text in _fields("headers", "{Accept-Language: en}", value).items()
    }
    if "User-Agent" in headers:
        raise FiexError("headers cannot set User-Agent: FIEX always names itself")
    return headers


def read_proxy(value: object) -> str:
    if not isinstance(value, str) or not (
        secrets.VARIABLE.search(value) or urls.parse(secrets.mask(value)).is_web
    ):
        raise FiexError("proxy must be the address of an HTTP proxy, beginning with http, or a ${VARIABLE}")
    return value.strip()


# These can be set for a whole file, or for one entry of its `urls`.
_SHARED: dict[str, Callable[[Any], object]] = {
    "every": duration,
    "max_pages": _max_pages,
    "delay": _delay,
    "render": _switch("render"),
    "render_hosts": _render_hosts,
    "headers": _headers,
    "cookies": lambda value: _fields("cookies", "{country: GB}", value),
    "proxy": read_proxy,
}
_OWN: dict[str, Callable[[Any], object]] = {
    "crawl": _switch("crawl"),
    "only": _only,
    "paused": _switch("paused"),
}
KEYS = ("urls", *_SHARED)
