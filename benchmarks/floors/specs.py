"""The pack and the typed specs of real offers."""

import contextlib
import io
import json
import re
import runpy
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.title_sets import BENCH
from fiex_pipeline import extract

GOLD = BENCH / "specs" / "gold.jsonl"
FLOORS = {"specs, F1": 0.97, "specs, precision": 0.985, "specs, pack": 0.985}


def gold_rows() -> list[dict[str, Any]]:
    return [json.loads(line) for line in GOLD.read_text(encoding="utf-8").split("\n") if line]


def store_folders() -> list[Path]:
    stores = {row["collection"] for row in gold_rows()}
    return sorted(
        folder for root in ("pages", "web") for folder in (BENCH / root).iterdir() if folder.name in stores
    )


def measure() -> dict[str, float]:
    fields = ("collection", "title", "pack", "specs", "condition")
    rows = (
        json.dumps({name: getattr(offer, name) for name in fields})
        for folder in store_folders()
        for offer in extract(folder, workers=1)
    )
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()) as printed:
        offers = Path(scratch, "offers.jsonl")
        offers.write_text("\n".join(rows), encoding="utf-8")
        runpy.run_path(str(BENCH / "score_specs.py"))["main"](GOLD, offers)
    figures = dict(re.findall(r"(\w+)=([\d.]+)", printed.getvalue().splitlines()[-1]))
    return {name: float(figures[name.removeprefix("specs, ").lower()]) for name in FLOORS}
