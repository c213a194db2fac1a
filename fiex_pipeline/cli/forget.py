"""`fiex forget`: remove a collection, a snapshot or a pack from the database."""

from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption


def forget(
    collection: Annotated[
        str | None, typer.Argument(metavar="COLLECTION", help="Its name, as in `offers`.")
    ] = None,
    db: DbOption = DEFAULT_DB,
    snapshot: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="Only this snapshot or, of undated pages, what was saved that day."
        ),
    ] = None,
    pack: Annotated[
        str | None, typer.Option(metavar="NAME", help="Instead, the database's copy of a pack that is gone.")
    ] = None,
) -> None:
    """Delete a collection's offers and price history from the database, for good. Its files stay."""
    if (collection is None) == (pack is None) or (snapshot is not None and collection is None):
        raise typer.BadParameter("give a COLLECTION, perhaps with --snapshot, or else --pack.")

    from fiex_pipeline.store.forget import forget, forget_pack

    if collection is None:
        forget_pack(db, str(pack), console.warn)
        console.say(f"Forgot the pack {pack}. The next run labels its offers anew.")
        return
    observations = console.counted(forget(db, collection, console.warn, snapshot), "observation")
    what = collection if snapshot is None else f"{snapshot} of {collection}"
    console.say(f"Forgot {what} and its {observations}. Files that are still there are read by the next run.")
