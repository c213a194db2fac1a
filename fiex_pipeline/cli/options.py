"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.run import DEFAULT_DB as DEFAULT_DB
from fiex_pipeline.model.source import Variants

DbOption = Annotated[Path, typer.Option("--db", metavar="FILE", help="The DuckDB file.")]
FormatOption = Annotated[Literal["table", "csv", "jsonl"], typer.Option(help="How to print the rows.")]
PackOption = Annotated[
    str | None,
    typer.Option(
        "--pack", metavar="NAME", help="A pack's name or folder. Without it, the text chooses the pack."
    ),
]
MethodOption = Annotated[
    Method,
    typer.Option(
        "--method",
        help="auto uses all the evidence, text uses no markup, thesis is the published method unchanged.",
    ),
]
VariantsOption = Annotated[
    Variants | None,
    typer.Option(
        "--variants",
        help="shown gives a product one offer, and all gives one for each variant. "
        "Default: as fiex.yaml says, else shown.",
    ),
]
WorkersOption = Annotated[
    int | None,
    typer.Option("--workers", min=1, metavar="N", help="How many processes to use. Default: one a core."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="URL", help="Do the work on the Dask cluster at this address."),
]
