"""`fiex extract`: offers to stdout, with no database."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import MethodOption, PackOption, SchedulerOption, WorkersOption
from fiex_pipeline.offer import Offer, PageOffers
from fiex_pipeline.pages.source import PageError, PageRef
from fiex_pipeline.parallel.tuning import tune_process
from fiex_plugins.errors import FiexError


def extract(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Saved pages, archives or folders.")],
    pack: PackOption = None,
    method: MethodOption = "auto",
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    format: Annotated[
        Literal["jsonl", "csv", "xml"], typer.Option(help="How to print the offers.")
    ] = "jsonl",
) -> None:
    """Print the offers on saved pages."""
    tune_process()
    from fiex_pipeline.extraction import extract_pages
    from fiex_pipeline.formats import write_offers
    from fiex_pipeline.pages.notices import describe_skipped, scan_for_pages
    from fiex_plugins.registry import load_packs

    found = scan_for_pages(paths, console.warn)
    outcomes = extract_pages(
        found.pages, load_packs(console.warn), pack=pack, method=method, workers=workers, scheduler=scheduler
    )
    tally = _Tally(bad=len(found.bad))
    with console.progress("Extracting", len(found.pages)) as advance, closing(outcomes):
        write_offers(tally.offers_in(outcomes, advance), sys.stdout, format)
    sys.stdout.flush()
    if not tally.pages:
        raise FiexError("no page could be read")
    console.say(tally.summary() + (f" Left out {describe_skipped(found)}." if found.skipped else ""))


@dataclass
class _Tally:
    pages: int = 0
    offers: int = 0
    bad: int = 0

    def offers_in(
        self, outcomes: Iterable[tuple[PageRef, PageOffers | PageError]], advance: Callable[[int], None]
    ) -> Iterator[Offer]:
        from fiex_pipeline.pages.notices import where

        for ref, outcome in outcomes:
            advance(1)
            if isinstance(outcome, PageError):
                self.bad += 1
                console.warn(f"skipped {where(ref)}: {outcome}")
                continue
            self.pages += 1
            self.offers += len(outcome.offers)
            if not outcome.offers:
                console.warn(f"{where(ref)}: no offers found")
            yield from outcome.offers

    def summary(self) -> str:
        skipped = f"; {console.counted(self.bad, 'bad page')} skipped" if self.bad else ""
        return f"{console.counted(self.offers, 'offer')} from {console.counted(self.pages, 'page')}{skipped}."
