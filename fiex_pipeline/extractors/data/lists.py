"""Scores each group of a page's objects as its list of offers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from fiex_pipeline.extractors.data.groups import Group
from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.extractors.data.keys import EACH, Path, hints, last_key, path_hints
from fiex_pipeline.extractors.data.money import may_be_money
from fiex_pipeline.extractors.data.rows import MAX_KEYS, flattened, values_at
from fiex_pipeline.extractors.data.table import Shown, Table
from fiex_pipeline.scoring import Decision, FeatureSet

MAX_LISTS = 100  # the largest groups with prices that are scored
_SAMPLE = 8
_LONE_DEPTH = 4
_VARIANT_DEPTH = 5  # how far within a product its variants may lie
_FULL_PAGE = 32
_FEW_AMOUNTS = 3


@dataclass(eq=False)
class PossibleList:
    group: Group
    sample: Table
    siblings: list["PossibleList"] = field(default_factory=list)  # the arrays beside it that go on with it
    is_within_a_product: bool = False
    holds_the_products: bool = False
    largest_count: float = 0  # among the page's lists

    @cached_property
    def names(self) -> dict[int, str]:
        return self.sample.names(self.sample.titles[0].path)

    @cached_property
    def priced(self) -> list[int]:
        """The rows of the sample that have both a name and a price."""
        return [row for row in self.names if row in self.sample.money[self.sample.prices[0].path]]

    @property
    def count(self) -> float:
        """About how many offers it would give."""
        objects = sum(len(one.group.objects) for one in (self, *self.siblings))
        return max(1.0, objects * len(self.priced) / len(self.sample.rows))

    @cached_property
    def hints_beside_the_title(self) -> frozenset[str]:
        depth = len(self.sample.titles[0].path) + 2
        return frozenset().union(*(path_hints(path) for path in self.sample.columns if len(path) <= depth))


class ScoredList(NamedTuple):
    candidate: PossibleList
    probability: float


features = FeatureSet[PossibleList]()
LIST = Decision(FilePath(__file__).with_name("lists.weights.json"), features, "yes or no")


def _has(hint: str) -> Callable[[PossibleList], bool]:
    return lambda one: hint in one.hints_beside_the_title


features.add("has_pictures", "Its items have pictures.", _has("image"), sign=1)
features.add("has_ids", "Its items have ids.", _has("id"), sign=1)
features.add("alone", "It is one object, and not in an array.", lambda one: not one.group.is_repeated)
features.add("in_a_response", "The data is the whole page.", lambda one: one.sample.shown.is_response, sign=1)
features.add(
    "variants_of_a_product", "It lies within a product.", lambda one: one.is_within_a_product, sign=-1
)
features.add("sections", "Its items hold products.", lambda one: one.holds_the_products, sign=-1)


@features.number("How many offers it has, on a log scale, up to a full page.", sign=1)
def size(one: PossibleList) -> float:
    return math.log2(min(one.count, _FULL_PAGE))


@features.number("It is the whole of a short response, such as a search with one result.", sign=1)
def few_in_a_response(one: PossibleList) -> float:
    return max(0.0, 3 - size(one)) if one.sample.shown.is_response else 0.0


@features.number("By how many times another list of the page is larger, on a log scale.", sign=-1)
def outnumbered(one: PossibleList) -> float:
    return math.log2(min(max(one.largest_count / one.count, 1), 8))


@features.number("How far its best path is from being a product's name.", sign=-1)
def doubt_of_the_title(one: PossibleList) -> float:
    return _doubt(one.sample.titles[0].score)


@features.number("How far its best path is from being a price.", sign=-1)
def doubt_of_the_price(one: PossibleList) -> float:
    return _doubt(one.sample.prices[0].score)


@features.number("The share of its items that have a name and a price.", sign=1)
def priced(one: PossibleList) -> float:
    return len(one.priced) / len(one.sample.rows)


@features.number("How much the names of its items differ.", sign=1)
def different_titles(one: PossibleList) -> float:
    return len(set(one.names.values())) / max(len(one.names), 1)


@features.number("Its items have links.", sign=1)
def has_links(one: PossibleList) -> bool:
    return "link" in one.hints_beside_the_title or any(map(_is_address, one.sample.objects[0].values()))


@features.number("Its keys say products, results or the like.", sign=1)
def offers_key(one: PossibleList) -> bool:
    return "offers" in path_hints(one.group.path[-3:])


@features.number("Its keys say recommended, related or the like.", sign=-1)
def aside_key(one: PossibleList) -> bool:
    return "aside" in path_hints(one.group.path)


@features.number("Its keys say carousel, bestsellers or the like.", sign=-1)
def showcase_key(one: PossibleList) -> bool:
    return "showcase" in path_hints(one.group.path)


@features.number("Its keys say cart, filters, shipping or the like.", sign=-1)
def not_offers_key(one: PossibleList) -> bool:
    return "not_offers" in path_hints(one.group.path[1:][-4:] or one.group.path)


@features.number("Its key says variants, sizes or the like.", sign=-1)
def variants_key(one: PossibleList) -> bool:
    keys = [key for key in one.group.path if key != EACH]
    is_connection = len(keys) > 1 and keys[-1] in ("nodes", "edges")  # as GraphQL wraps a list
    own = hints(keys[-2] if is_connection else last_key(one.group.path))
    return "variants" in own and "offers" not in own


@features.number("It is a copy for analytics, in a response that has the data itself.", sign=-1)
def analytics_copy(one: PossibleList) -> bool:
    return one.sample.shown.is_response and "analytics" in path_hints(one.group.path)


@features.number("The page is named after one of its items.", sign=-1)
def named_as_the_page(one: PossibleList) -> bool:
    return any(name_key(name) in one.sample.shown.headings for name in one.names.values())


@features.number("The page's metadata says that it is about one product.", sign=-1)
def on_a_product_page(one: PossibleList) -> bool:
    return one.sample.shown.is_about_a_product


@features.number("The page has markup, but leaves its prices to a script.", sign=1)
def in_an_empty_page(one: PossibleList) -> bool:
    return not one.sample.shown.is_response and len(one.sample.shown.amounts) < _FEW_AMOUNTS


@features.number("The share of its names that the page shows.", sign=1)
def shown(one: PossibleList) -> float:
    return sum(name in one.sample.shown.texts for name in one.names.values()) / max(len(one.names), 1)


def find_lists(groups: Sequence[Group], visible: Shown) -> list[PossibleList]:
    """The groups with names and amounts. In a response, one object near the top may be the only offer."""
    possible = [
        group
        for group in groups
        if (group.is_repeated or (visible.is_response and _may_be_the_product(group))) and _has_money(group)
    ]
    lists = []
    for group in sorted(possible, key=lambda group: -len(group.objects))[:MAX_LISTS]:
        sample = Table(_spread(group.objects, _SAMPLE), visible)
        if sample.money and sample.titles:
            lists.append(PossibleList(group, sample))
    for one in lists:
        for other in lists:
            if other is not one and other.group.path[: len(one.group.path)] == one.group.path:
                _compare_nested(one, other)
            elif _goes_on_with(other, one):
                one.siblings.append(other)
    rivals = (one for one in lists if not (one.is_within_a_product or aside_key(one) or not_offers_key(one)))
    most = max((one.count for one in rivals if one.sample.prices[0].score > 0), default=0)
    for one in lists:
        one.largest_count = most
    return lists


def score_lists(lists: Sequence[PossibleList]) -> list[ScoredList]:
    """The best first."""
    scores = LIST.scores(lists)
    probabilities = LIST.probabilities_of(scores).tolist()
    return [ScoredList(lists[at], probabilities[at]) for at in (-scores).argsort(kind="stable")]


def _doubt(score: float) -> float:
    """Near 0 where a path is far likelier than none, and growing as it falls short."""
    return min(math.log1p(math.exp(min(2 - score, 20))), 8)


def _goes_on_with(other: PossibleList, first: PossibleList) -> bool:
    """Whether two arrays are parts of one list, as in {"fruit": [...], "bread": [...]}."""
    if len(other.group.path) != len(first.group.path):
        return False
    differing = [(a, b) for a, b in zip(first.group.path, other.group.path, strict=True) if a != b]
    return (
        len(differing) == 1
        and other.sample.titles[0].path == first.sample.titles[0].path
        and first.sample.prices[0].path in other.sample.money
        and ("offers" in hints(differing[0][0])) == ("offers" in hints(differing[0][1]))
        and hints(differing[0][1]).isdisjoint(("aside", "showcase", "not_offers", "variants"))
        and 2 * len({*other.names.values()} & {*first.names.values()}) <= len({*other.names.values()})
    )


def _may_be_the_product(group: Group) -> bool:
    keys = group.objects[0]
    is_near_the_top = len(group.path) <= _LONE_DEPTH and EACH not in group.path
    return is_near_the_top and len(keys) <= MAX_KEYS and any("name" in hints(key) for key in keys)


def _spread(objects: list[dict[str, Any]], count: int) -> list[dict[str, Any]]:
    return objects if len(objects) <= count else [objects[at * len(objects) // count] for at in range(count)]


def _has_money(group: Group) -> bool:
    rows = map(flattened, _spread(group.objects, 3 if len(group.objects) < 12 else 5))
    return any(may_be_money(path, value) for row in rows for path, value in row.items())


def _is_address(value: object) -> bool:
    return type(value) is str and value.startswith(("/", "http")) and " " not in value


def _compare_nested(outer: PossibleList, inner: PossibleList) -> None:
    """A list within a list holds the variants of products, or the products of sections."""
    steps = inner.group.path[len(outer.group.path) :]
    if len(steps) > _VARIANT_DEPTH:
        return
    title, price = outer.sample.titles[0], outer.sample.prices[0]
    has_own_name = EACH not in title.path and title.score > 0
    has_own_price = EACH not in price.path and price.score > 0
    # "Offers" are a product's, unless they have names of their own.
    has_names = inner.sample.titles[0].score > 0
    are_variants = variants_key(inner) or ("variants" in hints(last_key(inner.group.path)) and not has_names)
    if not inner.group.is_repeated:  # an object within another is its product, or a part of it
        is_product = "name" in hints(title.path[0]) and price.path[0] != steps[0]
        if has_own_name and (is_product or not has_names):
            inner.is_within_a_product = True
        else:
            outer.holds_the_products = True
    elif _repeat_one_name(outer, (*steps, *inner.sample.titles[0].path)) or (
        has_own_name and (has_own_price or are_variants or _is_a_product(outer) or _share_names(outer, steps))
    ):
        inner.is_within_a_product = True
    elif EACH in price.path and not are_variants and has_names:
        outer.holds_the_products = True


def _is_a_product(outer: PossibleList) -> bool:
    """A section has no brand, and its name is not called a product's."""
    has_brand = any("brand" in hints(key) for key in outer.sample.objects[0])
    return has_brand or "product" in hints(last_key(outer.sample.titles[0].path))


def _repeat_one_name(outer: PossibleList, path: Path) -> bool:
    """Whether the items within each outer object mostly have one name, as a product's colours do."""
    names = [list(map(str, values_at(one, path))) for one in outer.sample.objects]
    several = [its for its in names if len(its) > 1]
    return len(names) > 1 and 2 * sum(its[0] == its[1] for its in several) > len(several)


def _share_names(outer: PossibleList, steps: tuple[str, ...]) -> bool:
    """Whether the outer objects' names come again, whole, in the names of those that `steps` lead to."""
    again = [
        row
        for row, name in outer.names.items()
        if " " in name
        and any(
            path[: len(steps)] == steps and type(value) is str and name.casefold() in value.casefold()
            for path, value in outer.sample.rows[row].items()
            if "name" in hints(path[-1])
        )
    ]
    return 2 * len(again) > len(outer.names)
