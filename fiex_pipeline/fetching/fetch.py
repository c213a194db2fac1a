"""`fetch`, and what the command of that name shares with it."""

import logging
from collections.abc import Callable, Mapping, Sequence
from os import fspath
from pathlib import Path

from fiex_pipeline.api.functions import log_warning
from fiex_pipeline.fetching.launch import fetch_watches
from fiex_pipeline.fetching.watches import StrPath, due, watches_in, watches_under
from fiex_pipeline.model.fetch import Fetched, Watch
from fiex_pipeline.sources.secrets import mask
from fiex_plugins.errors import FiexError


def fetch(
    target: StrPath,
    *more_targets: StrPath,
    into: StrPath | None = None,
    max_pages: int | None = None,
    delay: float | None = None,
    render: bool | None = None,
    crawl: bool = False,
) -> list[Fetched]:
    """Save the addresses' pages `into` a folder, or fetch the watches under folders that are due.

    A store that fails raises nothing: it is logged, and its result has `failed` set.
    """

    def tell(line: str) -> None:
        logging.getLogger("fiex").info("%r", line)

    targets = [fspath(one) for one in (target, *more_targets)]
    options = {"max_pages": max_pages, "delay": delay, "render": render}
    watches = chosen_watches(targets, None if into is None else Path(into), options, crawl, tell)
    results = fetch_watches(watches, progress=tell)
    for result in results:
        if result.needs_attention:
            log_warning(str(result))
    return results


def chosen_watches(
    targets: Sequence[str],
    into: Path | None,
    options: Mapping[str, object],
    crawl: bool,
    tell: Callable[[str], None],
) -> list[Watch]:
    """`options` that are not None overrule the settings of the same names."""
    if into is not None:
        return watches_in(
            into, [{"url": url} | ({"crawl": "true"} if crawl else {}) for url in targets], options
        )
    if address := next((target for target in targets if "://" in target), None):
        raise FiexError(f"say where to save the pages: fiex fetch {mask(address)} --into FOLDER")
    if crawl:
        raise FiexError("--crawl is for an address. In a fiex.yaml, give the watch `crawl: true`")
    watches = watches_under([Path(target) for target in targets], options)
    if not watches:
        raise FiexError(f"no fiex.yaml under {', '.join(targets)} has `urls` to fetch")
    return due_or_told(watches, tell)


def due_or_told(watches: Sequence[Watch], tell: Callable[[str], None]) -> list[Watch]:
    chosen = due(watches)
    if len(chosen) < len(watches):
        tell(f"Watches that are paused or not yet due: {len(watches) - len(chosen):,} of {len(watches):,}")
    return chosen
