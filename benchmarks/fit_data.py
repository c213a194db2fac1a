"""Fits the data extractor's choices of list, title and price, and scores them on stores that are held out.

    python -m benchmarks.fit_data [--save]

Listings whose offers are in markup often hold them as JSON too, so their gold teaches as well.
Pages with no offer, and product pages' recommendations, teach what is not the list.
"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.fitting import Choice, Table, fit, folds, save, using, yes_or_no
from benchmarks.page_sets import scorer
from benchmarks.title_sets import BENCH
from fiex_pipeline.extractors.data import lists, price_paths, titles
from fiex_pipeline.extractors.data.proposal import PageData, proposal_from
from fiex_pipeline.extractors.data.table import Table as DataTable
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse

SETS = ("data", "pages", "web", "detail", "none")
MODELS = {"titles": titles.WEIGHTS, "price_paths": price_paths.WEIGHTS, "lists": lists.WEIGHTS}
PRIORS: dict[str, Table] = json.loads(Path(__file__).with_name("data_priors.json").read_bytes())
PENALTY = 2.0

_RIGHT = 0.7  # the share of a path's values, or of a list's rows, that must be in the gold

Lessons = dict[str, list[Choice]]  # by model


class Example(NamedTuple):
    folder: Path
    data: PageData
    gold: list[dict[str, Any]]

    @property
    def store(self) -> str:
        return self.folder.name.partition("-")[0] if "fathom" not in self.folder.name else self.folder.name


def examples() -> Iterator[Example]:
    for name in SETS:
        for folder in sorted(path for path in (BENCH / name).iterdir() if path.is_dir()):
            gold = scorer()["read_gold"](folder) if name in SETS[:3] else {}
            for path in sorted(folder.glob("*.gz"))[: None if name == "data" else 1]:
                raw = RawPage(path.name, path.read_bytes(), "json" if ".json" in path.suffixes else "html")
                data = PageData(PageView(parse(raw)))
                if data.lists or name == "data":
                    yield Example(folder, data, gold.get(path.name, []))


def lessons(example: Example) -> Lessons:
    taught: Lessons = {name: [] for name in MODELS}
    scored = example.data.lists[:8]
    shares = [max(_title_shares(one.sample, example.gold), default=0) for one in scored]
    is_right = [
        share >= _RIGHT and 0.7 < len(one.group.objects) / len(example.gold) < 2
        for one, share in zip(scored, shares, strict=True)
    ]
    for one, share, right in zip(scored, shares, is_right, strict=True):
        # A part of the list, or a product page's own product, is neither right nor wrong.
        if right or not (share or one.features["named_as_the_page"]):
            taught["lists"].append(yes_or_no(one.features, right, 1.0 if example.gold else 0.3))
    if any(is_right):
        taught["lists"].append(Choice([one.features for one in scored], is_right))
        table = DataTable(scored[is_right.index(True)].group.objects[:24], example.data.shown)
        taught["titles"].append(_choice(table.titles, title_shares := _title_shares(table, example.gold)))
        if table.prices and title_shares:
            names = table.names(table.titles[title_shares.index(max(title_shares))].path)
            taught["price_paths"].append(_choice(table.prices, _price_shares(table, names, example.gold)))
    return taught


def _choice(paths: Sequence[Any], shares: Sequence[float]) -> Choice:
    least = max(_RIGHT, max(shares, default=0) - 0.01)
    return Choice([one.features for one in paths], [share >= least for share in shares])


def _golds_named(name: str, gold: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    first = set(scorer()["tokens"](name)[:3])
    near = (
        row for row in gold if not first.isdisjoint(row.setdefault("words", scorer()["tokens"](row["title"])))
    )
    return [row for row in near if scorer()["overlap"](row["title"], name) >= scorer()["MIN_OVERLAP"]]


def _title_shares(table: DataTable, gold: Sequence[Mapping[str, Any]]) -> list[float]:
    """For each of the likeliest paths, the share of the priced rows that it names rightly."""
    priced = max(table.money.values(), key=len, default={})
    return [
        sum(bool(_golds_named(name, gold)) for name in table.names(one.path).values()) / max(len(priced), 1)
        if place < 5
        else 0.0
        for place, one in enumerate(table.titles)
    ]


def _price_shares(
    table: DataTable, names: Mapping[int, str], gold: Sequence[Mapping[str, Any]]
) -> list[float]:
    right = {
        row: {p for one in _golds_named(name, gold) for p in one["prices"]} for row, name in names.items()
    }
    right = {row: prices for row, prices in right.items() if prices}
    return [
        max(
            sum(round(float(table.money[one.path].get(row, 0)) / unit, 2) in right[row] for row in right)
            for unit in (1, 100, 100_000)
        )
        / max(len(right), 1)
        for one in table.prices
    ]


def fitted(taught: Sequence[Lessons]) -> dict[str, Table]:
    return {
        name: fit(weights.features, [one for its in taught for one in its[name]], PENALTY, PRIORS[name])
        for name, weights in MODELS.items()
    }


def deciding_by(tables: Mapping[str, Table]) -> ExitStack:
    stack = ExitStack()
    for name, weights in MODELS.items():
        stack.enter_context(using(weights, tables[name]))
    return stack


def offer_f1(held: Sequence[Example], tables: Mapping[str, Table]) -> dict[Path, float]:
    """Of the data extractor alone, against the gold of the pages that it was given."""
    rows: dict[Path, list[dict[str, Any]]] = {}
    with deciding_by(tables):
        for folder, data, _ in held:
            vars(data).pop("lists", None)
            vars(data).pop("table", None)
            rows.setdefault(folder, []).extend(
                {"page": data.page.name, "title": card.lines[0].text, "price": card.prices.price}
                for card in proposal_from(data).cards
            )
    return {folder: scorer()["score_collection"](folder, its)["offer_f1"] for folder, its in rows.items()}


def main() -> None:
    with deciding_by(PRIORS):
        every = list(examples())
        taught = list(map(lessons, every))
    judged = [one for one in every if one.folder.parent.name == "data"]
    held_out = {}
    for stores in folds(one.store for one in every):
        tables = fitted([its for one, its in zip(every, taught, strict=True) if one.store not in stores])
        held_out |= offer_f1([one for one in judged if one.store in stores], tables)
    tables = fitted(taught)
    print(f"data/, offer F1, in-sample: {fmean(offer_f1(judged, tables).values()):.3f}")
    print(f"data/, offer F1, stores held out: {fmean(held_out.values()):.3f}")
    print("short:", {folder.name: round(f1, 2) for folder, f1 in held_out.items() if f1 < 0.99})
    if "--save" in sys.argv:
        for name, weights in MODELS.items():
            save(weights, tables[name], "benchmarks/fit_data.py", f"bench: {', '.join(SETS)}")


if __name__ == "__main__":
    main()
