"""`fiex extract`: offers to stdout, with no database."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.console import counted
from fiex_pipeline.cli.options import MethodOption, PackOption, SchedulerOption, VariantsOption, WorkersOption
from fiex_pipeline.model.offer import Offer, PageOffers
from fiex_pipeline.parallel.tuning import tune_process


def extract(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="Saved pages, archives or folders.")],
    pack: PackOption = None,
    method: MethodOption = "auto",
    variants: VariantsOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    format: Annotated[
        Literal["jsonl", "csv", "xml"], typer.Option(help="How to print the offers.")
    ] = "jsonl",
) -> None:
    """Print the offers on saved pages.

    Of a collection's dated snapshots under one PATH, only the latest is read.
    """
    tune_process()
    from fiex_pipeline.api.batch import extract_pages, good_pages
    from fiex_pipeline.formats import write_offers
    from fiex_pipeline.sources.notices import describe_skipped, scan_for_pages
    from fiex_pipeline.sources.snapshots import latest_only
    from fiex_plugins.registry import load_packs

    found = latest_only(scan_for_pages(paths, console.warn), paths)
    outcomes = extract_pages(
        found.pages,
        load_packs(console.warn),
        pack=pack,
        method=method,
        variants=variants,
        workers=workers,
        scheduler=scheduler,
        next_urls=False,
    )
    offers_a_page: list[int] = []
    with closing(outcomes):
        pages = good_pages(console.tracked(outcomes, "Extracting", len(found.pages)), console.warn)
        write_offers(_offers_of(pages, offers_a_page), sys.stdout, format)
    sys.stdout.flush()
    summary = f"{counted(sum(offers_a_page), 'offer')} from {counted(len(offers_a_page), 'page')}"
    if bad := len(found.bad) + len(found.pages) - len(offers_a_page):
        summary += f"; {counted(bad, 'bad page')} skipped"
    console.say(f"{summary}. Left out {describe_skipped(found)}." if found.skipped else f"{summary}.")


def _offers_of(pages: Iterable[PageOffers], counts: list[int]) -> Iterator[Offer]:
    for page in pages:
        counts.append(len(page.offers))
        yield from page.offers
