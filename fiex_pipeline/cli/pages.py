"""`fiex pages`: what each page is, and why it has no offers."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import MethodOption, SchedulerOption, WorkersOption
from fiex_pipeline.model.offer import PageOffers
from fiex_pipeline.model.source import PageError
from fiex_pipeline.parallel.tuning import tune_process
from fiex_plugins.errors import FiexError


def pages(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="Saved pages, archives or folders.")],
    method: MethodOption = "auto",
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Print each page's type, its number of offers, and the reason where it has none.

    Of a collection's dated snapshots under one PATH, only the latest is read.
    """
    tune_process()
    from fiex_pipeline.api.batch import extract_pages
    from fiex_pipeline.formats import json_text
    from fiex_pipeline.sources.notices import scan_for_pages, where
    from fiex_pipeline.sources.snapshots import latest_only
    from fiex_plugins.registry import load_packs

    refs = latest_only(scan_for_pages(paths, console.warn), paths).pages
    outcomes = extract_pages(
        refs, load_packs(console.warn), method=method, workers=workers, scheduler=scheduler
    )
    any_read = False
    with closing(outcomes):
        for ref, outcome in console.tracked(outcomes, "Reading pages", len(refs)):
            if isinstance(outcome, PageError):
                console.warn(f"skipped {where(ref)}: {outcome}")
            else:
                any_read = True
                print(json_text(_row(ref.collection, outcome)))
    if not any_read:
        raise FiexError("no page could be read")


def _row(collection: str, page: PageOffers) -> dict[str, object]:
    return {
        "collection": collection,
        "page": page.page,
        "page_url": page.facts.page_url,
        "page_type": page.facts.page_type,
        "offers": len(page.offers),
        "next_url": page.facts.next_url,
        "reason": page.facts.explanation,
    }
