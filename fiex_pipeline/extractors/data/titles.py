"""Chooses the path that holds the names of a list's products."""

import re
from collections import Counter
from collections.abc import Container
from pathlib import Path as FilePath
from statistics import fmean

from fiex_pipeline.extractors.data.keys import EACH, Path, hints, last_key, path_hints
from fiex_pipeline.extractors.data.rows import Columns
from fiex_pipeline.extractors.wording import name_score
from fiex_pipeline.scoring import Features, Weights

FEATURES = (
    "name_key",
    "bare_name_key",
    "label_key",
    "product_key",
    "whole_key",
    "partial_key",
    "of_another_thing",
    "for_machines",
    "reads_as_a_name",
    "variety",
    "coverage",
    "depth",
    "in_an_array",
    "prose",
    "no_spaces",
    "shown",
)
WEIGHTS = Weights(FilePath(__file__).with_name("titles.weights.json"), FEATURES)

LONGEST_TITLE = 400
MARKS = re.compile(r"</?(?:b|em|i|mark|strong|span|font|sup|br)\b[^<>]*>")
_PROSE = 160


def title_candidates(columns: Columns, rows: int, shown: Container[str]) -> dict[Path, Features]:
    """`shown` holds the page's visible texts."""
    candidates: dict[Path, Features] = {}
    wrapper = _wrapper(columns)
    for path, cells in columns.items():
        texts = [value for value in cells.values() if is_name(value)]
        if 2 * len(texts) > len(cells) and ("name" in path_hints(path[-2:]) or any(" " in t for t in texts)):
            candidates[path] = _key_features(path[1:] if path[0] == wrapper else path) | _value_features(
                texts, rows, shown
            )
    return candidates


def _wrapper(columns: Columns) -> str | None:
    """The key that most values lie under, as in {"shopItem": {...}}. It says nothing of any one of them."""
    counts = Counter(path[0] for path in columns if path[1:2] not in ((), (EACH,)))
    is_bare = {path[0] for path in columns if len(path) == 1}
    if any("name" in hints(key) for key in is_bare):
        return None
    return next(
        (key for key, count in counts.items() if 2 * count > len(columns) and key not in is_bare), None
    )


def is_name(value: object) -> bool:
    return (
        type(value) is str
        and 1 < len(value) <= LONGEST_TITLE
        and not value.startswith(("http", "/", "{", "[{", "data:"))
        and not value.isspace()
    )


def _key_features(path: Path) -> dict[str, float]:
    keys = [key for key in path if key != EACH]
    own = hints(last_key(path))
    # In {"name": {"en": ...}} and {"title": {"text": ...}}, the key above is the one that speaks.
    if len(keys) > 1 and "name" in hints(keys[-2]) and (len(keys[-1]) <= 5 or "label" in own):
        own |= hints(keys.pop(-2))
    said = path_hints(path)
    return {
        "name_key": "name" in own,
        "bare_name_key": "name" in own and keys[-1].isalpha() and keys[-1][1:].islower(),
        "label_key": "label" in own and "name" not in own,
        "product_key": "product" in own,
        "whole_key": "whole" in own,
        "partial_key": "partial" in own,
        "of_another_thing": "other_thing" in said or "aside" in said,
        "for_machines": "for_machines" in said,
        "depth": len(keys) - 1,
        "in_an_array": EACH in path,
    }


def _value_features(texts: list[str], rows: int, shown: Container[str]) -> dict[str, float]:
    return {
        "reads_as_a_name": fmean([name_score(text.strip()) for text in texts[:4]]),
        "variety": (len(set(texts)) - 1) / (len(texts) - 1) if len(texts) > 1 else 0.5,
        "coverage": len(texts) / rows,
        "prose": fmean([len(text) > _PROSE or "</p>" in text for text in texts]),
        "no_spaces": fmean([" " not in text and text.isascii() for text in texts]),
        "shown": fmean([text.strip() in shown for text in texts]),
    }
