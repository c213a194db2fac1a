"""The only stage that connects to a store, and only when it is asked for."""

import time
from pathlib import Path

from fiex_pipeline.build.build import Build
from fiex_pipeline.build.stage import Stage
from fiex_pipeline.fetching import crawls_under, fetch_all
from fiex_pipeline.model.fetch import Crawl
from fiex_pipeline.store import collections
from fiex_pipeline.store.codec import fingerprint
from fiex_plugins.errors import FiexError


class _FetchedPages(Stage):
    def update(self, build: Build) -> int:
        """A store that fails costs its own pages. The run fails for it once the rest is published."""
        listener = build.listener
        folders = {each.collection: each.folder for each in collections.stored(build.draft.reader)}
        crawls = crawls_under(build.request.paths, on_error=build.failures.append)
        if chosen := build.request.collections:
            crawls = [each for each in crawls if any(_fills(each, folders.get(name)) for name in chosen)]
        if not crawls:
            listener.warn(f"nothing was fetched: no fiex.yaml under {build.request.where} has `urls`")
            return 0
        try:
            results = fetch_all(crawls, listener.tell)
        except FiexError as error:
            if not folders:  # the run would only go on to say that there are no pages
                raise
            build.failures.append(str(error))
            return 0
        for result in results:
            (listener.warn if result.failed or not result.offers else listener.tell)(str(result))
        build.failures += [
            f"{result.url} could not be fetched in full" for result in results if result.failed
        ]
        return sum(result.pages for result in results)

    def version(self, build: Build) -> str:
        """Each fetch is a new observation."""
        return fingerprint(time.time())


def _fills(crawl: Crawl, folder: str | None) -> bool:
    """Where an archive holds several hosts, a collection's folder ends in its host and is not on disk."""
    if folder is None:
        return False
    return Path(crawl.folder).resolve() == (Path(folder) if Path(folder).is_dir() else Path(folder).parent)


FETCHED_PAGES = _FetchedPages(
    name="fetched_pages",
    description="The `urls` of each fiex.yaml, saved as WARC files. Only on request.",
    on_request=True,
)
