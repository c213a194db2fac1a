"""`fiex forget`: remove a collection from the database."""

from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption


def forget(
    collection: Annotated[str, typer.Argument(metavar="COLLECTION", help="Its name, as in `offers`.")],
    db: DbOption = DEFAULT_DB,
) -> None:
    """Remove a collection's offers and price history from the database. Its files stay."""
    from fiex_pipeline.store.forget import forget

    observations = forget(db, collection, console.warn)
    console.say(f"Forgot {collection} and its {console.counted(observations, 'observation')}.")
