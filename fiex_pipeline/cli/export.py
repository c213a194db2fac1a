"""`fiex export`: the database's offers as files."""

import os
from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption

_FORMATS = {
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".xml": "xml",
    ".xlsx": "xlsx",
}


def export(
    out: Annotated[
        str, typer.Argument(metavar="OUT", help="An .xlsx, .csv, .jsonl, .parquet or .xml file, or a folder.")
    ],
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write the latest offers as a workbook, CSV, JSON lines, Parquet or XML.

    The extension of OUT chooses the format. A folder gets one XML file a page.
    """
    path, format = Path(out), _file_format(out)

    from fiex_pipeline.store.database import open_read_only
    from fiex_pipeline.store.export import count_offers, export_file, export_pages

    with open_read_only(db) as connection:
        total = count_offers(connection)
        with console.progress("Exporting offers", total) as advance:
            if format is None:
                place = _describe_folder(path, export_pages(connection, path, advance))
            else:
                export_file(connection, path, format, advance)
                place = out
    console.say(f"Wrote {console.counted(total, 'offer')} to {place}")


def _file_format(out: str) -> str | None:
    """The format that OUT asks for, or None if it names a folder."""
    suffix = Path(out).suffix.lower()
    if out and (not suffix or out.endswith(("/", os.sep)) or os.path.isdir(out)):  # noqa: PTH112 (never raises)
        return None
    if suffix not in _FORMATS:
        raise typer.BadParameter(
            "end it in .xlsx, .csv, .jsonl, .parquet or .xml, or in / for a folder of XML files.",
            param_hint="OUT",
        )
    return _FORMATS[suffix]


def _describe_folder(folder: Path, written: list[Path]) -> str:
    others = {path for parent in {path.parent for path in written} for path in parent.glob("*.xml")}
    if count := len(others.difference(written)):
        console.warn(f"{folder} also holds {console.counted(count, 'older XML file')}, left in place")
    return f"{console.counted(len(written), 'file')} in {folder}"
