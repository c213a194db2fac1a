"""The settings of a fiex.yaml that say what to fetch. They hold for its own folder alone."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fiex_pipeline.model.fetch import Crawl
from fiex_plugins.errors import FiexError


def read_crawl(values: Mapping[str, object], folder: Path) -> Crawl:
    given = {key: read(values[key]) for key, read in READERS.items() if values.get(key) not in (None, "")}
    return Crawl(**{"urls": (), "folder": str(folder), **given})


def web_urls(value: object) -> tuple[str, ...]:
    urls = _texts("urls", value)
    for url in urls:
        try:
            parts = urlsplit(url)
            is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_sound = False
        if not is_sound:
            raise FiexError(f"urls must be whole addresses such as https://shop.example/tv, not '{url}'")
    return urls


def _texts(key: str, value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str) for item in items):
        raise FiexError(f"{key} must be a list of addresses, and hold nothing else")
    return tuple(dict.fromkeys(str(item).strip() for item in items))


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


def _render(value: object) -> bool:
    if str(value).lower() not in ("true", "yes", "false", "no"):
        raise FiexError(f"render must be true or false, not '{value}'")
    return str(value).lower() in ("true", "yes")


READERS: dict[str, Callable[[object], Any]] = {
    "urls": web_urls,
    "max_pages": _max_pages,
    "delay": _delay,
    "render": _render,
    "render_hosts": lambda value: tuple(host.lower() for host in _texts("render_hosts", value)),
}
