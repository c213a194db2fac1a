"""Scores each group of a page's objects as its list of offers."""

import math
from collections.abc import Sequence
from pathlib import Path as FilePath
from statistics import fmean
from typing import Any, NamedTuple

from fiex_pipeline.extractors.data.groups import Group
from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.extractors.data.keys import EACH, hints, last_key, path_hints
from fiex_pipeline.extractors.data.price_paths import may_be_money
from fiex_pipeline.extractors.data.rows import MAX_KEYS, flattened
from fiex_pipeline.extractors.data.table import Shown, Table
from fiex_pipeline.scoring import Weights

FEATURES = (
    "bias",
    "size",
    "alone",
    "title_score",
    "price_score",
    "signed_under_an_unknown_key",
    "priced",
    "regularity",
    "different_titles",
    "has_pictures",
    "has_links",
    "has_ids",
    "offers_key",
    "aside_key",
    "showcase_key",
    "not_offers_key",
    "variants_key",
    "variants_of_a_product",
    "sections",
    "named_as_the_page",
    "size_beyond",
    "shown",
)
WEIGHTS = Weights(FilePath(__file__).with_name("lists.weights.json"), FEATURES)

MAX_LISTS = 100  # the largest groups with prices that are scored
_SAMPLE = 8
_GOOD_TITLE, _GOOD_PRICE = 9.0, 7.0  # scores from which a path is beyond doubt
_LONE_DEPTH = 4


class ScoredList(NamedTuple):
    group: Group
    sample: Table
    features: dict[str, float]

    @property
    def probability(self) -> float:
        return WEIGHTS.probability(self.features)


def score_lists(groups: Sequence[Group], shown: Shown, is_response: bool) -> list[ScoredList]:
    """The best first. In a response, one object near the top may be the only offer."""
    possible = [
        group
        for group in groups
        if (group.is_repeated or (is_response and _may_be_the_product(group))) and _has_money(group)
    ]
    lists = []
    for group in sorted(possible, key=lambda group: -len(group.objects))[:MAX_LISTS]:
        sample = Table(_spread(group.objects, _SAMPLE), shown)
        if sample.money and sample.titles:
            lists.append(ScoredList(group, sample, _features(group, sample)))
    for outer in lists:
        for inner in lists:
            if inner is not outer and inner.group.path[: len(outer.group.path)] == outer.group.path:
                _compare_nested(outer, inner)
    if not lists:
        return []
    best = max(lists, key=lambda one: WEIGHTS.score(one.features))
    count = sum(len(group.objects) for group in siblings_of(best, lists))
    best.features.update(_size_features(count * best.features["priced"]))
    return sorted(lists, key=lambda one: -WEIGHTS.score(one.features))


def siblings_of(best: ScoredList, lists: Sequence[ScoredList]) -> list[Group]:
    """The best list and the arrays beside it that go on with it, as in {"fruit": [...], "bread": [...]}."""
    found, path = [best.group], best.group.path
    for other in lists:
        differing = [(a, b) for a, b in zip(path, other.group.path, strict=False) if a != b]
        if (
            len(other.group.path) == len(path)
            and len(differing) == 1
            and other.sample.titles[0].path == best.sample.titles[0].path
            and best.sample.prices[0].path in other.sample.money
            and ("offers" in hints(differing[0][0])) == ("offers" in hints(differing[0][1]))
            and hints(differing[0][1]).isdisjoint(("aside", "showcase", "not_offers", "variants"))
            and not _is_copy(other, best)
        ):
            found.append(other.group)
    return found


def _may_be_the_product(group: Group) -> bool:
    keys = group.objects[0]
    is_near_the_top = len(group.path) <= _LONE_DEPTH and EACH not in group.path
    return is_near_the_top and len(keys) <= MAX_KEYS and any("name" in hints(key) for key in keys)


def _is_copy(other: ScoredList, best: ScoredList) -> bool:
    names = set(other.sample.names(other.sample.titles[0].path).values())
    return 2 * len(names & set(best.sample.names(best.sample.titles[0].path).values())) > len(names)


def _spread(objects: list[dict[str, Any]], count: int) -> list[dict[str, Any]]:
    return objects if len(objects) <= count else [objects[at * len(objects) // count] for at in range(count)]


def _has_money(group: Group) -> bool:
    rows = map(flattened, _spread(group.objects, 3 if len(group.objects) < 12 else 5))
    return any(may_be_money(path, value) for row in rows for path, value in row.items())


def _features(group: Group, sample: Table) -> dict[str, float]:
    title, price = sample.titles[0], sample.prices[0]
    rows = [row for row in sample.columns[title.path] if row in sample.money[price.path]]
    shapes = [sample.objects[row].keys() for row in rows] or [sample.objects[0].keys()]
    beside = path_hints(
        tuple(key for path in sample.columns if len(path) <= len(title.path) + 2 for key in path)
    )
    said, own = path_hints(group.path), hints(last_key(group.path))
    count = len(group.objects) * len(rows) / len(sample.rows)
    return {
        **_size_features(count),
        "named_as_the_page": any(
            name_key(name) in sample.shown.headings for name in sample.names(title.path).values()
        ),
        "alone": not group.is_repeated,
        "title_score": min(title.score - _GOOD_TITLE, 0.0),
        "price_score": min(price.score_without("constant") - _GOOD_PRICE, 0.0),
        "signed_under_an_unknown_key": price.features["has_a_sign"] and price.features["unknown_key"],
        "priced": len(rows) / len(sample.rows),
        # The SOMtree's coefficient, turned so that 1 is regular: keys in each object over keys in any.
        "regularity": fmean(map(len, shapes)) / len(set().union(*shapes)),
        "different_titles": title.features["variety"],
        "has_pictures": "image" in beside,
        "has_links": "link" in beside or any(map(_is_address, sample.objects[0].values())),
        "has_ids": "id" in beside,
        "offers_key": "offers" in path_hints(group.path[-3:]),
        "aside_key": "aside" in said,
        "showcase_key": "showcase" in said,
        "not_offers_key": "not_offers" in path_hints(group.path[1:][-4:] or group.path),
        "variants_key": "variants" in own and "offers" not in own,
        "shown": title.features["shown"],
    }


def _is_address(value: object) -> bool:
    return type(value) is str and value.startswith(("/", "http")) and " " not in value


def _size_features(count: float) -> dict[str, float]:
    return {"size": math.log2(min(max(count, 1), 32)), "size_beyond": math.log2(min(max(count / 32, 1), 4))}


def _compare_nested(outer: ScoredList, inner: ScoredList) -> None:
    """A list within a list holds the variants of products, or the products of sections."""
    title, price = outer.sample.titles[0], outer.sample.prices[0]
    has_own_name = EACH not in title.path and outer.features["title_score"] > -2.5
    has_own_price = EACH not in price.path and outer.features["price_score"] > -2.5
    are_variants = "variants" in hints(last_key(inner.group.path))
    if not inner.group.is_repeated:  # an object within another is its product, or a part of it
        is_wrapper = not has_own_name or price.path[0] == inner.group.path[len(outer.group.path)]
        (outer if is_wrapper else inner).features["sections"] = 1.0
    elif has_own_name and (has_own_price or are_variants or _share_names(outer, inner)):
        inner.features["variants_of_a_product"] = 1.0
    elif EACH in price.path and not are_variants and inner.features["title_score"] > -2.5:
        outer.features["sections"] = 1.0


def _share_names(outer: ScoredList, inner: ScoredList) -> bool:
    """Whether the outer objects' names come again, whole, in the names of the inner ones."""
    steps = inner.group.path[len(outer.group.path) :]
    names = outer.sample.names(outer.sample.titles[0].path)
    again = [
        row
        for row, name in names.items()
        if " " in name
        and any(
            path[: len(steps)] == steps and type(value) is str and name.casefold() in value.casefold()
            for path, value in outer.sample.rows[row].items()
            if "name" in hints(path[-1])
        )
    ]
    return 2 * len(again) > len(names)
