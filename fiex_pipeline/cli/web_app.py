"""`fiex app`: the place for the daily work."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption


def app(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]",
            help="A folder of watches and pages. Default: saved, and those that the database knows.",
        ),
    ] = None,
    db: DbOption = DEFAULT_DB,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port on 127.0.0.1. 0 is any free one.")
    ] = 8420,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the app, to watch addresses, see prices, review matches and correct pages.

    While it runs, it fetches the watches that are due.
    """
    from fiex_pipeline.web.app.server import serve

    serve(path, db, port, not no_browser, console.say)
