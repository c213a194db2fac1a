"""`fiex segment`: label titles that come without a page."""

from __future__ import annotations

import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fiex_pipeline.cli.console import progress, warn
from fiex_pipeline.cli.options import MethodOption, PackOption
from fiex_pipeline.parallel.tuning import tune_process
from fiex_plugins.errors import FiexError

if TYPE_CHECKING:
    from fiex_plugins.pack import Pack

_BATCH = 5000  # titles that are held in memory, and learn from one another


def segment(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A title a line, or JSON lines with id, text and optionally category. - reads stdin.",
        ),
    ],
    pack: PackOption = None,
    kb: Annotated[
        Path | None,
        typer.Option(
            "--kb", metavar="FILE", help="Use this CSV, with attribute,value and optionally category."
        ),
    ] = None,
    method: MethodOption = "auto",
) -> None:
    """Label the values in titles, and print each title's id, values and specs as a JSON line."""
    if pack is not None and kb is not None:
        raise typer.BadParameter("give --pack or --kb, not both")
    tune_process()
    from fiex_pipeline import labelling
    from fiex_pipeline.extraction.titles import title_labeller
    from fiex_pipeline.formats.rows import json_text
    from fiex_pipeline.labelling.rows import parse_rows

    packs = _packs(pack, kb)
    name, text = _read(file)
    rows = parse_rows(text, name, warn)
    printed = 0
    with progress("Labelling titles", text.count("\n") + (not text.endswith("\n"))) as advance:
        while batch := list(islice(rows, _BATCH)):
            titles, categories = [row.text for row in batch], [row.category for row in batch]
            results = labelling.segment(titles, packs, categories=categories, label=title_labeller(method))
            lines = [
                json_text({"id": row.id, "values": result.values, "specs": result.specs})
                for row, result in zip(batch, results, strict=True)
            ]
            print("\n".join(lines))
            printed += len(batch)
            advance(len(batch))
    if not printed:
        raise FiexError(f"{name}: no titles in it")


def _packs(pack: str | None, kb: Path | None) -> dict[str, Pack]:
    if kb is not None:
        from fiex_plugins.kb import read_kb
        from fiex_plugins.pack import GENERIC

        return {category or GENERIC: part for category, part in read_kb(kb).items()}
    from fiex_plugins.registry import load_packs, select_pack

    packs = load_packs(warn=warn)
    if pack is None:
        return packs
    chosen = select_pack(packs, pack)
    return {chosen.name: chosen}


def _read(file: Path) -> tuple[str, str]:
    from fiex_plugins.files import decode_text, read_text

    if str(file) == "-":
        return "stdin", decode_text(sys.stdin.buffer.read(), "stdin")
    return str(file), read_text(file)
