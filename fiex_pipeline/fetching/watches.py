"""The watches that fiex.yaml files name, and which of them are due."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from os import PathLike
from pathlib import Path
from typing import Any

from fiex_pipeline.fetching.state import last_visit
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.sources import secrets, urls
from fiex_pipeline.sources.settings import naming, own_settings, settings_of
from fiex_pipeline.sources.walk import walk
from fiex_pipeline.sources.watches import duration, entries, read_watches
from fiex_plugins.errors import FiexError

StrPath = str | PathLike[str]

DEFAULT_ROOT = "saved"
_RETRY_AFTER = timedelta(hours=1)
# A daily job that starts a little earlier than it did yesterday must find a daily watch due.
_MOST_SLACK = timedelta(minutes=70)


def find_watches(path: StrPath = DEFAULT_ROOT) -> list[Watch]:
    """The watches of the fiex.yaml files in a folder and below it."""
    return watches_under([Path(path)])


def due_watches(path: StrPath = DEFAULT_ROOT, *, default_every: timedelta | str | None = None) -> list[Watch]:
    """Those that are not paused, and whose `every` has passed. One with no rhythm at all is always due."""
    return due(
        find_watches(path), duration(default_every) if isinstance(default_every, str) else default_every
    )


def due(watches: Iterable[Watch], default_every: timedelta | None = None) -> list[Watch]:
    return [watch for watch in watches if not watch.paused and _is_due(watch, watch.every or default_every)]


def _is_due(watch: Watch, every: timedelta | None) -> bool:
    last = last_visit(watch) if every else None
    if not every or not last:
        return True
    if last.result.failed and not last.result.offers:
        every = min(every, _RETRY_AFTER)
    waited = datetime.now(UTC) - last.started_at
    return waited >= every - min(every / 20, _MOST_SLACK) or waited < timedelta(0)


def default_folder(url: str, root: StrPath = DEFAULT_ROOT) -> Path:
    """
    >>> default_folder("https://www.shop.example/tv").as_posix()
    'saved/www.shop.example'
    """
    return Path(root, re.sub(r"[^\w.-]", "_", urls.parse(secrets.mask(url)).host))


def watches_under(
    paths: Sequence[Path], options: Mapping[str, object] = {}, on_error: Callable[[str], None] | None = None
) -> list[Watch]:
    """A bad fiex.yaml raises FiexError or, given `on_error`, is told to it and passed over."""
    watches = []
    for folder in walk(paths):
        try:
            if folder.has_bad_settings:
                raise FiexError(folder.problem)
            watches += own_watches(folder.path, options)
        except FiexError as error:
            if on_error is None:
                raise
            on_error(str(error))
    return sorted(watches, key=lambda watch: watch.folder)


def own_watches(folder: Path, options: Mapping[str, object] = {}) -> list[Watch]:
    watches = []
    for path, values in own_settings(folder):
        with naming(path):
            watches += _read(values, folder.resolve(), options)
    return watches


def watches_in(
    folder: Path, wanted: Sequence[Mapping[str, Any]], options: Mapping[str, object] = {}
) -> list[Watch]:
    """Entries of `urls` as watches of a folder. One that its fiex.yaml has already keeps its settings."""
    folder = folder.resolve()
    settings_of(folder)  # a mistake there would spoil the counting of offers
    values = next((values for _, values in own_settings(folder)), {})
    written = {entry["url"]: entry for entry in reversed(entries(values.get("urls")))}
    return _read(
        {**values, "urls": [{**written.get(each["url"], {}), **each} for each in wanted]}, folder, options
    )


def _read(values: Mapping[str, Any], folder: Path, options: Mapping[str, object]) -> list[Watch]:
    """Of the settings for fetching, only the proxy is inherited: going round it would give the user away."""
    if not values.get("urls"):
        return []
    proxies = (
        each["proxy"] for above in folder.parents for _, each in own_settings(above) if "proxy" in each
    )
    return read_watches({"proxy": next(proxies, None), **values}, folder, options)
