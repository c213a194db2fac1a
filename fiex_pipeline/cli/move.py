"""`fiex move`: keep a collection's history when its folder is renamed."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption


def move(
    collection: Annotated[str, typer.Argument(metavar="COLLECTION", help="Its name, as in `offers`.")],
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where its pages lie now.")],
    db: DbOption = DEFAULT_DB,
) -> None:
    """Say that a collection's pages now lie in another folder. It keeps its name and history.

    No file is moved. A folder that has a history of its own is refused.
    """
    from fiex_pipeline.store.move import move

    heir = move(db, collection, folder, console.warn)
    console.say(f"{collection} now lies in {folder}" + (f", and has taken in {heir}." if heir else "."))
