"""The `fiex` command. Each command imports its heavy modules when it runs, to keep `--help` quick."""

import os
import sys
from typing import Annotated

import typer

from fiex_pipeline.cli import (
    alerts,
    changes,
    compact,
    compare,
    console,
    explain,
    export,
    extract,
    fetch,
    forget,
    match,
    move,
    pack,
    pages,
    regions,
    report,
    run,
    segment,
    sql,
    ui,
    watch,
    web_app,
)
from fiex_plugins.errors import FiexError

app = typer.Typer(
    name="fiex",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(web_app.app)
app.command()(run.run)
app.command()(fetch.fetch)
app.command()(extract.extract)
app.command()(pages.pages)
app.command()(explain.explain)
app.command()(segment.segment)
app.command()(match.match)
app.command()(regions.regions)
app.command()(sql.sql)
app.command()(changes.changes)
app.command()(alerts.alerts)
app.command()(compare.compare)
app.command()(compare.review)
app.command()(export.export)
app.command()(report.report)
app.command()(move.move)
app.command()(forget.forget)
app.command()(compact.compact)
app.command()(ui.ui)
app.add_typer(watch.app, name="watch")
app.add_typer(pack.app, name="pack")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"fiex {version('fiex')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn shop pages into a table of offers."""


def main() -> None:
    """Run the command line. A user's mistake or a failing disk ends in a message, not a traceback."""
    console.prepare_streams()
    try:
        try:
            app(prog_name="fiex")
        finally:
            sys.stdout.flush()
    except FiexError as error:
        console.say(f"error: {error}")
        sys.exit(1)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit would flush it again
        if not isinstance(error, BrokenPipeError):  # as after `| head`, which needs no message
            console.say(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
        sys.exit(1)
