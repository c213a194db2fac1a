"""`fiex compare` and `fiex review`: the user's catalogue against the stores."""

from pathlib import Path
from typing import Annotated, Any

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.console import counted
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption, FormatOption
from fiex_pipeline.cli.sql import print_rows

# A terminal has no room for these.
_NOT_IN_TABLE = ("cost", "best_url", "undercut_since")
_REMEDIES = {
    "unknown currency": "Name the store's `currency` in its fiex.yaml.",
    "no exchange rate": "Set `compare_in` and `rates` in fiex.yaml.",
    "stale": "They have not been read for over a week.",
}


def compare(
    db: DbOption = DEFAULT_DB,
    format: FormatOption = "table",
) -> None:
    """Print each of your products with its rank, its cheapest rival and the gap."""
    from fiex_pipeline.runner.compare import catalogue_source
    from fiex_pipeline.store import comparison
    from fiex_pipeline.store.database import open_read_only
    from fiex_pipeline.store.query import warn_if_stale
    from fiex_pipeline.store.rows import fetch_records

    with open_read_only(db) as connection:
        source = catalogue_source(connection, db)
        warn_if_stale(connection, console.warn)
        products = fetch_records(connection, comparison.COMPARISON)
        left_out = comparison.left_out_counts(connection)
    columns = [name for name in products[0] if format != "table" or name not in _NOT_IN_TABLE]
    print_rows(format, columns, ([product[name] for name in columns] for product in products))
    console.say(f"Catalogue {source.source}: {source.columns_used}.")
    for warning in source.warnings.splitlines():
        console.warn(warning)
    console.say(_summary(products))
    for reason, count, stores in left_out:
        if reason != "doubtful match":
            remedy = _REMEDIES.get(reason, "")
            console.say(
                f"Not compared, {reason}: {counted(count, 'offer')} at {', '.join(stores)}. {remedy}".strip()
            )


def _summary(products: list[dict[str, Any]]) -> str:
    undercut = sum((product["rank"] or 1) > 1 for product in products)
    alone = sum(not product["rivals"] and not product["to_review"] for product in products)
    waiting = sum(product["to_review"] for product in products)
    return (
        f"Products: {len(products):,}. Undercut: {undercut:,}. With no rival: {alone:,}. "
        f"Matches that wait for review: {waiting:,}{' (fiex review review.xlsx)' if waiting else ''}."
    )


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE.xlsx", help="The workbook to write, or to apply.")],
    apply: Annotated[bool, typer.Option("--apply", help="Turn its answers into corrections.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write a workbook in which to confirm or refuse the matches of your products."""
    from fiex_pipeline.matching.corrections import corrections_beside
    from fiex_pipeline.runner.compare import apply_review, start_review

    if not apply:
        candidates = start_review(file, db)
        deciding = {each["sku"] for each in candidates if each["decides"]}
        console.say(f"Wrote {counted(len(candidates), 'candidate')} to {file}.")
        if deciding:
            console.say(f"It begins with {counted(len(deciding), 'product')} whose comparison could change.")
        console.say(f"Answer yes or no where you know, save it, and run: fiex review {file} --apply")
    elif count := apply_review(file, db, console.warn):
        console.say(
            f"Wrote {counted(count, 'answer')} to {corrections_beside(db)}. The next `fiex run` uses them."
        )
    else:
        console.say(f"{file} has no answers to apply.")
