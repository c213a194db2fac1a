"""The only stage that connects to a store, and only when it is asked for."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.store import collections
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.database import open_read_only
from fiex_plugins.errors import FiexError


class FetchReport(NamedTuple):
    pages: int
    failures: list[str]  # what the run fails for, once the rest is published


def fetch_due_watches(db: Path, request: Request, listener: Listener) -> FetchReport:
    """A fetch can take hours, so it is done before the run takes the database's lock."""
    from fiex_pipeline.fetching.fetch import due_or_told
    from fiex_pipeline.fetching.launch import fetch_watches
    from fiex_pipeline.fetching.watches import watches_under

    failures: list[str] = []
    watches = watches_under(request.paths, on_error=failures.append)
    if request.collections:
        folders = _folders(db)
        watches = [
            each for each in watches if any(_fills(each, folders.get(name)) for name in request.collections)
        ]
    if not watches:
        listener.warn(f"nothing was fetched: no fiex.yaml under {request.where} has `urls`")
    try:
        results = fetch_watches(due_or_told(watches, listener.tell), progress=listener.tell)
    except FiexError as error:
        if not db.exists():  # the run would only go on to say that there are no pages
            raise
        return FetchReport(0, [*failures, str(error)])
    for result in results:
        (listener.warn if result.needs_attention else listener.tell)(str(result))
    failures += [f"{result.url} could not be fetched in full" for result in results if result.failed]
    return FetchReport(sum(result.pages for result in results), failures)


def _folders(db: Path) -> dict[str, str]:
    with suppress(FiexError), open_read_only(db) as connection:  # the run itself tells what is wrong with it
        return {each.collection: each.folder for each in collections.stored(connection)}
    return {}


def _fills(watch: Watch, folder: str | None) -> bool:
    """Where an archive holds several hosts, a collection's folder ends in its host and is not on disk."""
    if folder is None:
        return False
    return Path(watch.folder).resolve() == (Path(folder) if Path(folder).is_dir() else Path(folder).parent)


class _FetchedPages(Stage):
    def update(self, context: RunContext) -> int:
        """The run has called `fetch_due_watches`, and has noted what it did."""
        return context.redone.get(self.name, 0)

    def version(self, context: RunContext) -> str:
        """Each fetch is a new observation."""
        return fingerprint(time.time())


FETCHED_PAGES = _FetchedPages(
    name="fetched_pages",
    description="The `urls` of each fiex.yaml, saved as WARC files. Only on request.",
    on_request=True,
)
