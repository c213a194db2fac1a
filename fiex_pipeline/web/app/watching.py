"""Adding, pausing, removing and checking watches."""

from decimal import Decimal
from pathlib import Path
from typing import Literal

from msgspec import Struct

from fiex_pipeline.alerts.rules import own_rules, rules_for
from fiex_pipeline.alerts.services import services_of
from fiex_pipeline.alerts.targets import add_target_price
from fiex_pipeline.fetching.manage import add_watch, pause_watch, remove_watch, resume_watch
from fiex_pipeline.fetching.preview import preview_watch
from fiex_pipeline.fetching.watches import DEFAULT_ROOT, default_folder
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.sources import secrets, urls
from fiex_pipeline.sources.notices import as_typed
from fiex_pipeline.sources.watches import duration, typed_address
from fiex_pipeline.web.app.jobs import Jobs
from fiex_pipeline.web.app.workspace import Workspace
from fiex_pipeline.web.data import offer_fields
from fiex_plugins.errors import FiexError

_CHANGES = {"pause": pause_watch, "resume": resume_watch, "remove": remove_watch}


class WatchRequest(Struct, kw_only=True):
    url: str
    crawl: bool = False


class NewWatch(WatchRequest):
    every: str | None = None
    variants: Literal["all"] | None = None
    notify: str | None = None
    target: Decimal | None = None
    target_links: list[str] = []  # with none, the target is for any offer of the folder
    target_variants: list[str] = []


class WatchAction(Struct):
    action: Literal["pause", "resume", "remove", "check"]
    folder: str
    url: str


class Watching:
    def __init__(self, workspace: Workspace, jobs: Jobs) -> None:
        self._workspace, self._jobs = workspace, jobs

    def preview(self, address: WatchRequest) -> dict[str, object]:
        folder = self._folder_for(address.url)
        found = preview_watch(address.url, into=folder, crawl=address.crawl, variants="all")
        return {
            "url": found.url,
            "folder": as_typed(folder),
            "page_type": found.page_type,
            "offers": list(map(offer_fields, found.offers)),
            "has_more": found.has_more,
            "is_crawl": found.is_crawl,
            "error": found.error,
            "failed": found.failed,
            "has_recipient": bool(rules_for(folder.resolve())),
        }

    def add(self, new: NewWatch) -> None:
        """All is checked before the first write."""
        folder = self._folder_for(new.url)
        if new.every:
            duration(new.every)
        if new.notify:
            services_of(new.notify)
        with self._workspace.editing:
            if new.target is not None:
                add_target_price(folder, new.target, new.target_links, new.target_variants, new.notify)
            notify = new.notify if new.target is None else None
            watch = add_watch(
                new.url, into=folder, every=new.every, crawl=new.crawl, variants=new.variants, notify=notify
            )
        self._jobs.request([watch])
        self._workspace.refresh_watches()

    def act(self, wanted: WatchAction) -> None:
        watch = self._find(wanted.folder, wanted.url)
        if wanted.action == "check":
            self._jobs.request([watch])
            return
        with self._workspace.editing:
            _CHANGES[wanted.action](watch.url, watch.folder)
        self._workspace.refresh_watches()

    def check_all(self) -> None:
        """Pages that were saved by hand are read too."""
        watches = [watch for watch in self._workspace.find_watches() if not watch.paused]
        if not self._workspace.paths:
            raise FiexError("there is nothing to check yet. Watch a page first")
        self._jobs.request(watches, self._workspace.paths)

    def alerts(self) -> list[dict[str, str]]:
        """The conditions of the watched folders' rules, and never their addresses."""
        folders = dict.fromkeys(watch.folder for watch in self._workspace.find_watches())
        conditions = (
            (Path(folder).name, rule.when) for folder in folders for rule in own_rules(Path(folder))
        )
        return [{"folder": folder, "when": when} for folder, when in dict.fromkeys(conditions)]

    def _find(self, folder: str, url: str) -> Watch:
        for watch in self._workspace.find_watches():
            if (watch.folder, watch.url) == (folder, url):
                return watch
        raise FiexError(f"{url} is no longer watched")

    def _folder_for(self, typed: str) -> Path:
        """Where it is watched already, or else its store's folder."""
        url = urls.parse(secrets.mask(typed_address(typed)))
        root = self._workspace.root.resolve()
        for watch in self._workspace.find_watches():
            other = urls.parse(watch.url)
            if other == url or (Path(watch.folder) == root and other.host == url.host):
                return Path(watch.folder)
        return default_folder(typed_address(typed), root / DEFAULT_ROOT if root == Path.cwd() else root)
