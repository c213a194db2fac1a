"""`fiex watch`: add, list, pause, resume and remove the addresses that are watched."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console, options
from fiex_pipeline.cli.sql import print_rows
from fiex_pipeline.model.fetch import Watch

app = typer.Typer(no_args_is_help=True, help="Manage the addresses that are watched.")

Urls = Annotated[list[str], typer.Argument(metavar="URL...")]
Under = Annotated[
    Path | None,
    typer.Option("--into", metavar="FOLDER", help="Look only in this folder and below. Default: here."),
]


@app.command()
def add(
    urls: Annotated[
        list[str], typer.Argument(metavar="URL...", help="Products, listings, feeds or sitemaps.")
    ],
    into: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Whose fiex.yaml gets them. Default: saved/<host>.")
    ] = None,
    every: Annotated[
        str | None, typer.Option(metavar="TIME", help="Such as 6h or 7d. Default: in every fetch.")
    ] = None,
    crawl: Annotated[bool, typer.Option("--crawl", help="Watch the whole store.")] = False,
    variants: options.VariantsOption = None,
    notify: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Send the folder's falls and restocks to this Apprise URL."),
    ] = None,
) -> None:
    """Fetch each address once, say what it holds, and save it. Exits with 1 if one could not be fetched."""
    from fiex_pipeline.alerts.services import services_of
    from fiex_pipeline.fetching.manage import add_watch
    from fiex_pipeline.fetching.preview import preview_watch
    from fiex_pipeline.fetching.watches import DEFAULT_ROOT
    from fiex_pipeline.sources.watches import duration, typed_address

    urls = [typed_address(url) for url in urls]
    if every:
        duration(every)
    if notify and "${" not in notify:  # a variable may be set only where the runs are
        services_of(notify)
    has_failed = False
    for url in urls:
        found = preview_watch(url, into=into, crawl=crawl, variants=variants)
        watch = add_watch(url, into=into, every=every, crawl=crawl, variants=variants, notify=notify)
        print(console.safe(f"{watch.url}: {found}"), flush=True)
        if not found.offers and not found.failed and not found.is_crawl:
            console.warn("to watch a whole store from its home page, add it with --crawl")
        if len(found.variants) > len(found.offers):
            console.say("Only the variant shown is watched. To watch each, add it with --variants all")
        if watch.paused:
            console.warn(f"it is paused. To fetch it again: fiex watch resume {shlex.quote(watch.url)}")
        console.say(f"Saved in {_file_of(watch)}{', though it could not be fetched' * found.failed}")
        if found.failed:
            console.say(f"If the address is wrong: fiex watch remove {shlex.quote(watch.url)}")
        has_failed |= found.failed
    root = shlex.quote(str(into or DEFAULT_ROOT))
    console.say(f"To fetch and send alerts, now or from cron: fiex run {root} --fetch")
    if has_failed:
        raise typer.Exit(1)


@app.command("list")
def list_(
    path: Annotated[Path | None, typer.Argument(metavar="[PATH]", help="Default: here.")] = None,
    db: options.DbOption = options.DEFAULT_DB,
    format: options.FormatOption = "table",
) -> None:
    """Print each watch's status, last success and error."""
    from fiex_pipeline.runner.watches import COLUMNS, list_watches

    rows = [tuple(row[column] for column in COLUMNS) for row in list_watches(path or Path(), db=db)]
    if rows or format != "table":
        print_rows(format, COLUMNS, rows)
    if not rows:
        console.say("Nothing is watched here. Begin with: fiex watch add URL")


@app.command()
def pause(urls: Urls, under: Under = None) -> None:
    """Leave addresses out of fetches. Their offers stay."""
    from fiex_pipeline.fetching.manage import pause_watch

    _change(pause_watch, urls, under, "Paused")


@app.command()
def resume(urls: Urls, under: Under = None) -> None:
    """Fetch paused addresses again."""
    from fiex_pipeline.fetching.manage import resume_watch

    _change(resume_watch, urls, under, "Resumed")


@app.command()
def remove(urls: Urls, under: Under = None) -> None:
    """Stop watching addresses. Their pages and their history stay."""
    from fiex_pipeline.fetching.manage import remove_watch

    _change(remove_watch, urls, under, "Removed")


def _change(
    change: Callable[[str, Path], list[Watch]], urls: list[str], under: Path | None, done: str
) -> None:
    for url in urls:
        for watch in change(url, under or Path()):
            console.say(f"{done} {watch.url} in {_file_of(watch)}")


def _file_of(watch: Watch) -> str:
    from fiex_pipeline.sources.notices import as_typed
    from fiex_pipeline.sources.settings import own_files

    return as_typed(own_files(Path(watch.folder))[0])
