"""`fiex fetch`: a store's pages into a WARC file."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.model.fetch import Crawl

_USUAL = Crawl((), "")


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
            min=1, metavar="N", help=f"The most pages from each address. Default: {_USUAL.max_pages}."
        ),
    ] = None,
    delay: Annotated[
        float | None,
        typer.Option(
            min=0, metavar="SECONDS", help=f"The wait between requests to a host. Default: {_USUAL.delay:g}."
        ),
    ] = None,
    render: Annotated[bool, typer.Option("--render", help="Run each page's scripts in Chromium.")] = False,
) -> None:
    """Save listings page by page, as a WARC file. Exits with 1 if a store refused or failed."""
    from fiex_pipeline.fetching import fetch_all, plan_crawls

    crawls = plan_crawls(targets, into, {"max_pages": max_pages, "delay": delay, "render": render or None})
    results = fetch_all(crawls, console.say)
    for result in results:
        (console.warn if result.failed or not result.offers else console.say)(str(result))
    for file in dict.fromkeys(result.file for result in results):
        print(console.safe(file))
    if any(result.failed for result in results):
        raise typer.Exit(1)
