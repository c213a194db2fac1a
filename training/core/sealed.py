"""The published figures, from pages that nothing was trained or tuned on.

Only each scorer's last line is shown, so that no page of the set and no miss on it can shape the product.
"""

import json
import subprocess
import sys
from collections.abc import Iterator

from training.core.corpus import BENCH, SEALED, Collection, last_line

_SCORERS = {
    "shops": ("score_offers", "score_trust"),
    "products": ("score_offers", "score_trust", "score_products fields"),
    "articles": ("score_pages none",),
}


def figures() -> Iterator[str]:
    for name, scorers in _SCORERS.items():
        folder = BENCH / SEALED / name
        stores = {Collection(gold.parent).store for gold in folder.glob("*/gold.jsonl")}
        if not stores:
            raise SystemExit(f"There are no labelled pages in {folder}.")
        command = [sys.executable, "-m", "fiex_pipeline", "extract", folder]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        rows = list(map(json.loads, lines))
        for scorer, *mode in map(str.split, scorers):
            yield f"{name} ({len(stores)} sites), {scorer}: {last_line(scorer, [*mode, folder], rows)}"
