"""`fiex compact`: make the database as small as it can be."""

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption


def compact(db: DbOption = DEFAULT_DB) -> None:
    """Drop the stages that an older release stored of old snapshots, and shrink the file.

    The price history, the metrics and the list of bad pages stay whole.
    """
    from fiex_pipeline.runner.retention import compact

    dropped = console.counted(compact(db, console.warn), "old snapshot")
    console.say(f"Dropped the stages of {dropped}. {db} takes {db.stat().st_size / 1e6:,.1f} MB.")
