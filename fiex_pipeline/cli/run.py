"""`fiex run`: pages into the database."""

import gc
import shlex
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console, options
from fiex_pipeline.model.run import DEFAULT_DB, CollectionSummary, Listener, RunSummary
from fiex_pipeline.web import MANY_OFFERS
from fiex_plugins.errors import FiexError


def run(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Folders of saved pages, or files. Default: pages, saved, examples/pages or here.",
        ),
    ] = None,
    db: options.DbOption = DEFAULT_DB,
    pack: options.PackOption = None,
    method: options.MethodOption = "auto",
    variants: options.VariantsOption = None,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score the offers against this gold file.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 on a bad page, a failed check or a fault.")
    ] = False,
    reextract: Annotated[
        bool,
        typer.Option("--reextract", help="Extract the pages of older snapshots again, from their files."),
    ] = False,
    fetch: Annotated[
        bool,
        typer.Option("--fetch", help="First fetch the urls of each fiex.yaml. Exit with 1 if a store fails."),
    ] = False,
) -> None:
    """Bring the database up to date with the saved pages."""
    from fiex_pipeline.parallel.tuning import tune_process

    tune_process()
    gc.disable()  # Dagster's many objects need no collecting: not now, nor during the run, nor at its exit
    from fiex_pipeline.defs.launch import launch

    gc.freeze()
    gc.enable()
    listener = Listener(console.warn, console.progress, tell=console.say)
    try:
        launch(
            listener,
            paths or [],
            db,
            pack,
            gold,
            method=method,
            variants=variants,
            workers=workers,
            scheduler=scheduler,
            strict=strict,
            reextract=reextract,
            fetch=fetch,
        )
    finally:
        if listener.summary:  # a run that fails may have published something all the same
            _report(listener.summary, db)
            _prepare_app(listener.summary, db)


def _prepare_app(summary: RunSummary, db: Path) -> None:
    if sum(each.offers for each in summary.collections) > MANY_OFFERS:
        from fiex_pipeline.web.published import read_published

        with suppress(FiexError):  # the run is published, and the app can read it itself
            read_published(db)


def _report(summary: RunSummary, db: Path) -> None:
    from fiex_pipeline.sources.notices import as_typed

    print(_collections_table(summary), flush=True)
    for page in summary.bad_pages:
        console.warn(f"skipped {as_typed(Path(page.path), page.page)}: {page.cause}")
    for page in summary.empty_pages:
        console.warn(f"{as_typed(Path(page.path), page.page)}: {page.cause}")
    for check in summary.failed_checks:
        console.warn(f"{check.collection} failed the check {check.name}: {check.message}")
    print(console.safe(f"\n{_totals(summary, db)}\nTry: {_next_command(db)}"))


def _collections_table(summary: RunSummary) -> str:
    from fiex_pipeline.cli.table import format_table

    failed = Counter(check.collection for check in summary.failed_checks)
    rows = [["collection", "pages", "offers", "priced", "packs", "checks", "state"]]
    for each in summary.collections:
        counts = [f"{each.pages:,}", f"{each.offers:,}", f"{each.price_share:.0%}"]
        checks = f"{failed[each.name]} failed" if failed[each.name] else "passed"
        rows.append(
            [each.name, *counts, ", ".join(each.packs), checks, "updated" if each.updated else "current"]
        )
    if any(each.record_f1 is not None for each in summary.collections):
        for row, cell in zip(rows, ["record F1", *map(_score, summary.collections)], strict=True):
            row.append(cell)
    return format_table(rows, right=(1, 2, 3, 7))


def _score(collection: CollectionSummary) -> str:
    return "" if collection.record_f1 is None else f"{collection.record_f1:.3f}"


def _totals(summary: RunSummary, db: Path) -> str:
    offers = console.counted(sum(each.offers for each in summary.collections), "offer")
    text = f"{offers} of {console.counted(len(summary.collections), 'collection')} in {db}"
    if summary.bad_pages:
        text += f"; {console.counted(len(summary.bad_pages), 'bad page')} skipped (see page_errors)"
    if summary.faults:
        text += f"; {console.counted(len(summary.faults), 'fault')}, which the next run tries again"
    if summary.left_out:
        text += ". Left out " + "; ".join(
            f"{reason}: {count:,}" for reason, count in summary.left_out.items()
        )
    return f"{text}."


def _next_command(db: Path) -> str:
    query = "select collection, title, price, currency from offers limit 10"
    return f'fiex sql "{query}"' + ("" if db == DEFAULT_DB else f" --db {shlex.quote(str(db))}")
