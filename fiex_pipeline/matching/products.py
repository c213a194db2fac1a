"""From groups of offers to products: which offers hang on which, and each one's name and agreed specs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeVar

from fiex_pipeline.matching.items import Grouping, MatchItem
from fiex_plugins.pack import SpecValue
from fiex_plugins.text import fold

T = TypeVar("T")


def members_by_group(groups: Sequence[T]) -> dict[T, list[int]]:
    members = defaultdict(list)
    for place, group in enumerate(groups):
        members[group].append(place)
    return members


def hosts(items: Sequence[MatchItem], grouping: Grouping, seniority: Mapping[int, int]) -> dict[int, int]:
    """For each `same` group, the one whose product it is shown under.

    What only one store lists goes under the best established of its `possible` matches in other stores.
    """
    members = members_by_group(grouping.same)
    stores = {group: {items[place].store for place in places} for group, places in members.items()}
    chiefs: dict[int, int] = {}
    for group in sorted(
        members, key=lambda group: (len(stores[group]) < 2, seniority[group], -len(stores[group]), group)
    ):
        chiefs.setdefault(grouping.possible[members[group][0]], group)
    found = {}
    for group, places in members.items():
        chief = chiefs[grouping.possible[places[0]]]
        is_like_chief = condition_of(items[places[0]]) == condition_of(items[members[chief][0]])
        is_guest = len(stores[group]) == 1 and stores[group] != stores[chief] and is_like_chief
        found[group] = chief if is_guest else group
    return found


def condition_of(item: MatchItem) -> str:
    return item.condition or "new"


def name_ranks(items: Sequence[MatchItem]) -> list[int]:
    """From 0 for the title with most of the words that the others share, and fewest besides."""
    words = {item.title: set(fold(item.title).replace(",", " ").split()) for item in items}
    counts = Counter(word for its in words.values() for word in its)

    def worth(item: MatchItem) -> tuple[object, ...]:
        agreement = sum(2 * counts[word] - len(words) - 0.5 for word in words[item.title])
        return (condition_of(item) != "new", item.title.isupper(), -agreement, len(item.title), item.title)

    order = sorted(range(len(items)), key=lambda place: worth(items[place]))
    return sorted(range(len(items)), key=order.__getitem__)


def agreed_specs(items: Sequence[MatchItem]) -> dict[str, SpecValue]:
    """Those that some offer gives, and none gives otherwise.

    >>> red, blue = {"ram_gb": 8, "color": "Red"}, {"color": "Blue"}
    >>> agreed_specs([MatchItem("", specs=red), MatchItem("", specs=blue)])
    {'ram_gb': 8}
    """
    values = defaultdict(set)
    for item in items:
        for name, value in item.specs.items():
            values[name].add(value)
    return {name: its.pop() for name, its in sorted(values.items()) if len(its) == 1}
