"""Chooses the path that holds the names of a list's products."""

import re
from collections import Counter
from collections.abc import Container
from pathlib import Path as FilePath
from typing import NamedTuple

from fiex_pipeline.extractors.data.keys import EACH, Path, hints, last_key, path_hints
from fiex_pipeline.extractors.data.rows import Columns
from fiex_pipeline.extractors.title_text import TITLE_TEXT
from fiex_pipeline.scoring import Decision, FeatureSet

LONGEST_TITLE = 400
MARKS = re.compile(r"</?(?:b|em|i|mark|strong|span|font|sup|br)\b[^<>]*>")
_PROSE = 160
_SAMPLE = 40


class TitlePath(NamedTuple):
    path: Path
    keys: list[str]  # from the product's object down to the key that names the value
    own: frozenset[str]  # the hints of that key
    texts: list[str]  # a sample of the values, the shortest first
    coverage: float
    shown: Container[str]  # the page's visible texts


features = FeatureSet[TitlePath]()
TITLE = Decision(FilePath(__file__).with_name("titles.weights.json"), features, "one or none")

features.include(TITLE_TEXT, lambda one: one.texts[len(one.texts) // 2])
features.add("name_key", "Its key says name or title.", lambda one: "name" in one.own, sign=1)
features.add("whole_key", "Its key says that it is the full name.", lambda one: "whole" in one.own, sign=1)
features.add("partial_key", "Its key says short, sub or variant.", lambda one: "partial" in one.own, sign=-1)
features.add("depth", "How many objects deep it lies.", lambda one: len(one.keys) - 1, sign=-1)
features.add("in_an_array", "It lies in an array within the item.", lambda one: EACH in one.path, sign=-1)
features.add("coverage", "The share of the items that have it.", lambda one: one.coverage, sign=1)


@features.number("Its key is the one word name or title.", sign=1)
def bare_name_key(one: TitlePath) -> bool:
    return "name" in one.own and one.keys[-1].isalpha() and one.keys[-1][1:].islower()


@features.number("Its key says that it is the product's name, and no more.", sign=1)
def product_name_key(one: TitlePath) -> bool:
    return one.own - {"offers"} == {"product", "name"}


@features.number("Its key says label, text or description.")
def label_key(one: TitlePath) -> bool:
    return "label" in one.own and "name" not in one.own


@features.number("Its keys speak of a brand, a seller, a picture or the like.", sign=-1)
def of_another_thing(one: TitlePath) -> bool:
    return not path_hints(tuple(one.keys)).isdisjoint(("other_thing", "aside"))


@features.number("Its keys speak of a slug, tracking or search engines.", sign=-1)
def for_machines(one: TitlePath) -> bool:
    return "for_machines" in path_hints(tuple(one.keys))


@features.number("How much its values differ from item to item.", sign=1)
def variety(one: TitlePath) -> float:
    return (len(set(one.texts)) - 1) / (len(one.texts) - 1) if len(one.texts) > 1 else 0.7


@features.number("The share of its values that are long or hold markup.", sign=-1)
def prose(one: TitlePath) -> float:
    return sum([len(text) > _PROSE or "</" in text or "\n" in text for text in one.texts]) / len(one.texts)


@features.number("Its values have no letters.", sign=-1)
def no_letters(one: TitlePath) -> bool:
    return not any(map(str.isalpha, one.texts[-1]))


@features.number("The share of its values that the page shows.", sign=1)
def shown(one: TitlePath) -> float:
    return sum([text in one.shown for text in one.texts]) / len(one.texts)


def title_candidates(columns: Columns, rows: int, visible: Container[str]) -> list[TitlePath]:
    candidates = []
    wrapper = _wrapper(columns)
    for path, cells in columns.items():
        values = list(cells.values())[:: 1 + len(cells) // _SAMPLE]
        texts = sorted([value.strip() for value in values if is_name(value)], key=len)
        if 2 * len(texts) <= len(values):
            continue
        if "name" in path_hints(path[-2:]) or any(" " in text or not text.isascii() for text in texts):
            keys, own = _naming_keys(path[1:] if path[0] == wrapper else path)
            coverage = len(cells) * len(texts) / len(values) / rows
            candidates.append(TitlePath(path, keys, own, texts, coverage, visible))
    return candidates


def is_name(value: object) -> bool:
    return (
        type(value) is str
        and 1 < len(value) <= LONGEST_TITLE
        and not value.startswith(("http", "/", "{", "[{", "data:"))
        and not value.isspace()
    )


def _wrapper(columns: Columns) -> str | None:
    """The key that most values lie under, as in {"shopItem": {...}}. It says nothing of any one of them."""
    counts = Counter(path[0] for path in columns if path[1:2] not in ((), (EACH,)))
    is_bare = {path[0] for path in columns if len(path) == 1}
    if any("name" in hints(key) for key in is_bare):
        return None
    return next(
        (key for key, count in counts.items() if 2 * count > len(columns) and key not in is_bare), None
    )


def _naming_keys(path: Path) -> tuple[list[str], frozenset[str]]:
    """In {"name": {"en": ...}} and {"title": {"text": ...}}, the key above names the value."""
    keys, own = [key for key in path if key != EACH] or [""], hints(last_key(path))
    if len(keys) > 1 and "name" in hints(keys[-2]) and (len(keys[-1]) <= 5 or "label" in own):
        return keys[:-1], own | hints(keys[-2])
    return keys, own
