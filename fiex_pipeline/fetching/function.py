"""`fetch`, as `fiex_pipeline` exports it."""

import logging
from os import PathLike, fspath
from pathlib import Path

from fiex_pipeline.api.functions import log_warning
from fiex_pipeline.fetching.launch import fetch_all
from fiex_pipeline.fetching.plan import plan_crawls
from fiex_pipeline.model.fetch import Fetched


def fetch(
    target: str | PathLike[str],
    *more_targets: str | PathLike[str],
    into: str | PathLike[str] | None = None,
    max_pages: int | None = None,
    delay: float | None = None,
    render: bool | None = None,
) -> list[Fetched]:
    """Save the addresses' pages `into` a folder, or fetch the `urls` of the fiex.yaml files under folders.

    A store that fails raises nothing: it is logged, and its result has `failed` set.
    """
    targets = [fspath(one) for one in (target, *more_targets)]
    options = {"max_pages": max_pages, "delay": delay, "render": render}
    crawls = plan_crawls(targets, None if into is None else Path(into), options)
    results = fetch_all(crawls, lambda line: logging.getLogger("fiex").info("%r", line))
    for result in results:
        if result.failed or not result.offers:
            log_warning(str(result))
    return results
