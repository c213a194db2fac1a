"""Gathers a page's objects by their path, as a SOMtree gathers elements. Each group may be the list."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from fiex_pipeline.extractors.data.bare_rows import name_cells
from fiex_pipeline.extractors.data.keys import EACH, Path, conventions, hints
from fiex_pipeline.pages.embedded import Document

MAX_DEPTH = 150
MAX_OBJECTS = 1_000_000

_ID = re.compile(r"(\$?[A-Za-z]+):.*|[^(]*[0-9]{3}.*|[0-9]+|[0-9a-f-]{16,}", re.DOTALL)
_MOST_SECTIONS = 40
_LONGEST_HEADING = 50


class Group(NamedTuple):
    path: Path
    objects: list[dict[str, Any]]

    @property
    def is_repeated(self) -> bool:
        return self.path[-1].startswith("[") or (len(self.path) == 1 and len(self.objects) > 1)


def find_groups(documents: Iterable[Document]) -> list[Group]:
    """The shallowest come first. An object that several paths share is in each, but is entered once."""
    roots = defaultdict(list)
    for document in documents:
        roots[document.name].append(document.value)
    pending: deque[tuple[Path, list[Any]]] = deque(((name,), values) for name, values in roots.items())
    groups, entered = [], set[int]()
    while pending and len(entered) < MAX_OBJECTS:
        path, values = pending.popleft()
        if objects := [value for value in values if type(value) is dict]:
            groups.append(Group(path, objects))
        below: dict[str, list[Any]] = defaultdict(list)
        for value in values:
            if id(value) not in entered:
                entered.add(id(value))
                name_cells(value)
                _sort_children(value, below)
        if len(path) < MAX_DEPTH:
            pending += [((*path, step), found) for step, found in _with_ids_joined(below).items() if found]
    return groups


def _sort_children(value: Any, below: dict[str, list[Any]]) -> None:
    if type(value) is dict:
        is_map = len(value) > 3 and _is_map(value)
        for key, child in value.items():
            if child and (type(child) is dict or type(child) is list):
                below[EACH if is_map and ":" not in key else key].append(child)
    elif type(value) is list:
        for child in value:
            if type(child) is dict:
                below[_section(child) if len(value) <= _MOST_SECTIONS else EACH].append(child)
            elif type(child) is list:
                below[EACH].append(child)


def _is_map(value: dict[str, Any]) -> bool:
    """Whether its values are objects of one shape, whatever its keys are."""
    children = iter(value.values())
    first = next(children)
    if type(first) is not dict or len(first) < 2:
        return False
    return all(
        type(child) is dict and 2 * len(first.keys() & child.keys()) > len(first) for child in children
    )


def _section(entry: dict[str, Any]) -> str:
    """A section that calls itself recommendations is kept apart from its siblings."""
    for key in sorted(_kind_keys().intersection(entry)):
        kind = entry[key]
        is_aside = type(kind) is str and len(kind) < _LONGEST_HEADING and "aside" in hints(kind)
        if is_aside and not any("price" in hints(other) for other in entry):
            return f"[{kind}]"
    return EACH


@cache
def _kind_keys() -> frozenset[str]:
    return frozenset(conventions("kind_keys"))


def _with_ids_joined(below: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """The entries of a map by id are one group, or one for each type in keys such as "Product:17"."""
    joined: dict[str, list[Any]] = defaultdict(list)
    for key, children in below.items():
        found = None if key.isalpha() or key[:1] == "[" else _ID.fullmatch(key)
        if not found:
            joined[key] += children
        elif not found[1] or not (key[0] == "$" or "." in key):  # those are parts of another entry
            joined[f"[{found[1] or ''}]"] += children
    return joined
