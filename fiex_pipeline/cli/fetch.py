"""`fiex fetch`: a store's pages into a WARC file."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.model.fetch import DELAY, MAX_PAGES, MAX_PAGES_OF_A_STORE


def fetch(
    targets: Annotated[
        list[str],
        typer.Argument(
            metavar="URL... | PATH...", help="Addresses, or folders whose fiex.yaml files have urls."
        ),
    ],
    into: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where to save the pages of the addresses given.")
    ] = None,
    max_pages: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help=f"The most pages an address. Default: {MAX_PAGES}, or {MAX_PAGES_OF_A_STORE} for a store.",
        ),
    ] = None,
    delay: Annotated[
        float | None,
        typer.Option(
            min=0, metavar="SECONDS", help=f"The wait between requests to a host. Default: {DELAY:g}."
        ),
    ] = None,
    render: Annotated[bool, typer.Option("--render", help="Run each page's scripts in Chromium.")] = False,
    crawl: Annotated[bool, typer.Option("--crawl", help="Fetch the whole store of each address.")] = False,
) -> None:
    """Save addresses, or the watches that are due, as WARC files. Exits with 1 if a store failed."""
    from fiex_pipeline.fetching.fetch import chosen_watches
    from fiex_pipeline.fetching.launch import fetch_watches

    options = {"max_pages": max_pages, "delay": delay, "render": render or None}
    results = fetch_watches(chosen_watches(targets, into, options, crawl, console.say), progress=console.say)
    for result in results:
        (console.warn if result.needs_attention else console.say)(str(result))
    for file in dict.fromkeys(result.file for result in results if result.file):
        print(console.safe(file))
    if any(result.failed for result in results):
        raise typer.Exit(1)
