"""`fiex report`: one HTML file to act on."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption


def report(
    out: Annotated[Path, typer.Argument(metavar="OUT.html", help="The file to write.")],
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write an HTML report: what changed, where each product is cheapest, and what needs attention.

    It is one file, and needs no network.
    """
    if out.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("the name must end in .html.", param_hint="OUT.html")

    from fiex_pipeline.web.report import write_report

    verdict = write_report(db, out)
    console.say(f"Wrote {out}. {verdict.headline}.")
