"""Adds, pauses, resumes and removes the watches of fiex.yaml files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from fiex_pipeline.api.functions import check_variants
from fiex_pipeline.fetching.state import forget_state
from fiex_pipeline.fetching.watches import DEFAULT_ROOT, StrPath, default_folder, find_watches, own_watches
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.model.source import Variants
from fiex_pipeline.sources import secrets, urls
from fiex_pipeline.sources.settings_file import delete_item, delete_key, editing, put
from fiex_pipeline.sources.watches import duration, typed_address
from fiex_plugins.errors import FiexError

FIRST_RULE = "event IN ('fell', 'back_in_stock')"


def add_watch(
    url: str,
    *,
    into: StrPath | None = None,
    every: str | None = None,
    crawl: bool = False,
    variants: Variants | None = None,
    notify: str | None = None,
) -> Watch:
    """Save an address in a folder's fiex.yaml, or change the settings that it has there. Nothing is fetched.

    `variants` is set for the whole folder. `notify` is where to send its price falls and restocks.
    """
    address = typed_address(url)
    folder = Path(into or default_folder(address))
    check_variants(variants)
    if every:
        duration(every)
    settings = {key: value for key, value in {"crawl": crawl, "every": every}.items() if value}
    with editing(folder) as document:
        entries = _as_list(document, "urls")
        if not (places := _places(entries, address)):
            put(entries, len(entries), {"url": address, **settings} if settings else address)
        for index in places:
            for key, value in settings.items():
                _set(entries, index, key, value)
        if variants:
            put(document, "variants", variants)
        if notify and not any(notify in str(rule) for rule in _as_list(document, "alerts")):
            put(document["alerts"], len(document["alerts"]), {"when": FIRST_RULE, "notify": notify})
    return next(watch for watch in own_watches(folder) if _is_same(watch.address, address))


def pause_watch(url: str, path: StrPath = DEFAULT_ROOT) -> list[Watch]:
    """Leave an address out of fetches. Its offers stay. Returns its watches under `path`, as they were."""
    return _change(url, path, lambda document, index: _set(document["urls"], index, "paused", True))


def resume_watch(url: str, path: StrPath = DEFAULT_ROOT) -> list[Watch]:
    """Fetch a paused address again. Returns its watches under `path`, as they were."""

    def resume(document: Any, index: int) -> None:
        entry = document["urls"][index]
        if isinstance(entry, dict) and "paused" in entry:
            delete_key(entry, "paused")
            if len(entry) == 1:
                put(document["urls"], index, entry["url"])

    return _change(url, path, resume)


def remove_watch(url: str, path: StrPath = DEFAULT_ROOT) -> list[Watch]:
    """Stop watching an address. Its pages and its history stay. Returns the watches that were removed."""
    removed = _change(url, path, lambda document, index: delete_item(document, "urls", index))
    for watch in removed:
        forget_state(watch)
    return removed


def _change(url: str, path: StrPath, change: Callable[[Any, int], None]) -> list[Watch]:
    """`url` is as the file has it, or as FIEX shows it."""
    watches, address = find_watches(path), typed_address(url)
    found = [watch for watch in watches if watch.url == address]
    found = found or [watch for watch in watches if _is_same(watch.address, address)]
    if not found:
        raise FiexError(f"no fiex.yaml under {path} has {secrets.mask(address)}. See: fiex watch list {path}")
    for folder, written in dict.fromkeys((watch.folder, watch.address) for watch in found):
        with editing(Path(folder)) as document:
            for index in reversed(_places(_as_list(document, "urls"), written)):
                change(document, index)
    return found


def _as_list(document: Any, key: str) -> Any:
    """One entry may stand in the place of a list."""
    written = document.get(key)
    if not isinstance(written, list) or not written:
        put(document, key, [written] if written else [])
    return document[key]


def _places(entries: Any, address: str) -> list[int]:
    written = (entry["url"] if isinstance(entry, dict) else entry for entry in entries)
    return [index for index, each in enumerate(written) if _is_same(each.strip(), address)]


def _set(entries: Any, index: int, key: str, value: object) -> None:
    if not isinstance(entries[index], dict):
        put(entries, index, {"url": entries[index]})
    put(entries[index], key, value)


def _is_same(address: str, other: str) -> bool:
    return urls.parse(address) == urls.parse(other)
