"""The labelled title sets in titles/, and their scorer."""

import contextlib
import io
import json
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from fiex_pipeline.model.offer import Value, values_by_attribute
from fiex_plugins.kb import read_kb
from fiex_plugins.pack import Pack
from fiex_plugins.registry import load_packs
from training.core import corpus
from training.core.corpus import BENCH

BUILT_IN = "built-in"
# Each set with the figure by which it is judged.
MEASURES = {
    "notebook-flipkart": "exact_f1",
    "tv-shops": "exact_f1",
    "smartphone-wdc": "exact_f1",
    "wdc-pave": "exact_f1",
    "oa-mine": "exact_f1",
    "cora": "term_f1",
    BUILT_IN: "term_f1",
}

BARE_SETS = [name for name in MEASURES if name != BUILT_IN]

Labeller = Callable[[Sequence[str], Pack], Sequence[Sequence[Value]]]


@dataclass(frozen=True)
class Category:
    """The rows of a set that share a pack."""

    pack: Pack
    rows: list[dict[str, Any]]
    is_partial: bool  # an attribute that a row lacks is unknown, not absent

    @property
    def titles(self) -> list[str]:
        return [row["text"] for row in self.rows]


def scorer() -> dict[str, Any]:
    return corpus.scorer("score_titles")


@cache
def categories(name: str) -> list[Category]:
    folder = BENCH / "titles" / name
    packs = load_packs() if name == BUILT_IN else read_kb(folder / "kb.csv")
    is_partial = json.loads((folder / "source.json").read_text(encoding="utf-8"))["labels"] == "partial"
    rows: dict[str, list[dict[str, Any]]] = {}
    for row in scorer()["read"](folder / "dev.jsonl"):
        rows.setdefault(row["category"], []).append(row)
    return [Category(packs.get(key) or packs[""], its, is_partial) for key, its in rows.items()]


def score_labeller(name: str, labeller: Labeller, errors: bool = False) -> float:
    answers = {}
    for category in categories(name):
        ids = [row["id"] for row in category.rows]
        answers.update(zip(ids, labeller(category.titles, category.pack), strict=True))
    return score(name, answers, errors)


def score(name: str, answers: Mapping[str, Sequence[Value]], errors: bool = False) -> float:
    """The set's figure for the values found in each row, by its id. `errors` prints every miss."""
    lines = (
        json.dumps({"id": key, "values": values_by_attribute(tuple(its))}) for key, its in answers.items()
    )
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as printed:
        predictions = Path(folder, "values.jsonl")
        predictions.write_text("\n".join(lines), encoding="utf-8")
        scorer()["main"](BENCH / "titles" / name / "dev.jsonl", predictions, *["--errors"] * errors)
    if errors:
        print(printed.getvalue())
    return float(re.findall(rf"{MEASURES[name]}=([\d.]+)", printed.getvalue())[-1])
