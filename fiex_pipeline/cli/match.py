"""`fiex match`: say which rows of a file are one product."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from fiex_pipeline.cli.console import warn
from fiex_pipeline.parallel.tuning import tune_process


def match(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="JSON lines, CSV or a workbook with id and title, and optionally store, price, currency, "
            "gtin, brand, mpn and condition. - reads stdin.",
        ),
    ],
    level: Annotated[
        Literal["same", "possible"],
        typer.Option(
            "--level", help="same is sure enough to act on; possible best balances misses and errors."
        ),
    ] = "same",
    db: Annotated[
        Path | None,
        typer.Option("--db", metavar="FILE", help="Match the rows to this database's products instead."),
    ] = None,
    corrections: Annotated[
        Path | None,
        typer.Option(
            "--corrections", metavar="FILE", help="A YAML file of rows that are, or are not, one product."
        ),
    ] = None,
) -> None:
    """Match offers into products, and print each row's id, product and confidence as a JSON line."""
    tune_process()
    from fiex_pipeline.formats.rows import json_text, plain_amount
    from fiex_pipeline.matching.rows import read_rows
    from fiex_pipeline.runner.match import match_rows

    for found in match_rows(read_rows(file, warn), level, db, corrections, warn):
        line = {"id": found.id, "product": found.product, "confidence": found.confidence}
        if db:  # so that a query can set the row's price beside the stores'
            line |= {
                "title": found.title,
                "price": found.price and plain_amount(found.price),
                "currency": found.currency,
            }
        print(json_text(line))
