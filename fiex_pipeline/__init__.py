"""FIEX: saved shop listing pages in, offers out.

The names in `__all__` are the public API; every module is private. Each name is imported on first
use, so extracting offers loads neither Dagster nor DuckDB.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fiex_pipeline.api.functions import extract, extract_html, find_regions, find_regions_html, segment
    from fiex_pipeline.api.page import ExtractedPage, extract_page
    from fiex_pipeline.defs.definitions import build_defs
    from fiex_pipeline.defs.launch import run
    from fiex_pipeline.fetching.fetch import fetch
    from fiex_pipeline.fetching.launch import fetch_watches
    from fiex_pipeline.fetching.manage import add_watch, pause_watch, remove_watch, resume_watch
    from fiex_pipeline.fetching.preview import Preview, preview_watch
    from fiex_pipeline.fetching.watches import due_watches, find_watches
    from fiex_pipeline.labelling import Segmented
    from fiex_pipeline.matching.items import Match
    from fiex_pipeline.model.fetch import Fetched, Watch
    from fiex_pipeline.model.offer import Offer, Value
    from fiex_pipeline.model.region import RegionText
    from fiex_pipeline.model.run import RunSummary, StrictError
    from fiex_pipeline.runner.compare import compare, review
    from fiex_pipeline.runner.match import match
    from fiex_pipeline.runner.watches import list_watches
    from fiex_pipeline.store.frames import table
    from fiex_pipeline.store.query import sql
    from fiex_pipeline.web.app.server import app
    from fiex_plugins.errors import FiexError

__all__ = [
    "ExtractedPage",
    "Fetched",
    "FiexError",
    "Match",
    "Offer",
    "Preview",
    "RegionText",
    "RunSummary",
    "Segmented",
    "StrictError",
    "Value",
    "Watch",
    "add_watch",
    "app",
    "build_defs",
    "compare",
    "due_watches",
    "extract",
    "extract_html",
    "extract_page",
    "fetch",
    "fetch_watches",
    "find_regions",
    "find_regions_html",
    "find_watches",
    "list_watches",
    "match",
    "pause_watch",
    "preview_watch",
    "remove_watch",
    "resume_watch",
    "review",
    "run",
    "segment",
    "sql",
    "table",
]

_HOMES = {  # where the names that are not in api/functions.py live
    "ExtractedPage": "fiex_pipeline.api.page",
    "Fetched": "fiex_pipeline.model.fetch",
    "FiexError": "fiex_plugins.errors",
    "Match": "fiex_pipeline.matching.items",
    "Offer": "fiex_pipeline.model.offer",
    "Preview": "fiex_pipeline.fetching.preview",
    "RegionText": "fiex_pipeline.model.region",
    "RunSummary": "fiex_pipeline.model.run",
    "Segmented": "fiex_pipeline.labelling",
    "StrictError": "fiex_pipeline.model.run",
    "Value": "fiex_pipeline.model.offer",
    "Watch": "fiex_pipeline.model.fetch",
    "add_watch": "fiex_pipeline.fetching.manage",
    "app": "fiex_pipeline.web.app.server",
    "build_defs": "fiex_pipeline.defs.definitions",
    "compare": "fiex_pipeline.runner.compare",
    "due_watches": "fiex_pipeline.fetching.watches",
    "extract_page": "fiex_pipeline.api.page",
    "fetch": "fiex_pipeline.fetching.fetch",
    "fetch_watches": "fiex_pipeline.fetching.launch",
    "find_watches": "fiex_pipeline.fetching.watches",
    "list_watches": "fiex_pipeline.runner.watches",
    "match": "fiex_pipeline.runner.match",
    "pause_watch": "fiex_pipeline.fetching.manage",
    "preview_watch": "fiex_pipeline.fetching.preview",
    "remove_watch": "fiex_pipeline.fetching.manage",
    "resume_watch": "fiex_pipeline.fetching.manage",
    "review": "fiex_pipeline.runner.compare",
    "run": "fiex_pipeline.defs.launch",
    "sql": "fiex_pipeline.store.query",
    "table": "fiex_pipeline.store.frames",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES.get(name, "fiex_pipeline.api.functions")), name)
