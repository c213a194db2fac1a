"""`fiex ui`: the Dagster UI."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption
from fiex_plugins.errors import FiexError


def ui(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]",
            help="A folder of saved pages, or one file. Default: pages, saved, examples/pages or here.",
        ),
    ] = None,
    db: DbOption = DEFAULT_DB,
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port on 127.0.0.1.")] = 3000,
) -> None:
    """Open the Dagster UI, to materialise the assets, see past runs and watch PATH for new pages."""
    from fiex_pipeline.defs.serve import HOST, check_port, serve
    from fiex_pipeline.model.run import default_path

    path = path or default_path()
    if not path.exists():
        raise FiexError(f"{path}: no such file or folder")
    check_port(port)
    console.say(f"Pages in {path}, results in {db}. Ctrl-C stops.")
    console.say(f"In a few seconds the UI is at http://{HOST}:{port}/asset-groups")
    serve(path, db, port)
