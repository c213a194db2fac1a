"""Undoes the ways in which web frameworks pack their data. A result may share parts, or hold cycles."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

_ROW = re.compile(rb"([0-9a-f]{1,8}):(?:T([0-9a-f]{1,8}),)?")
_ROW_REFERENCE = re.compile(r"\$[L@]?([0-9a-f]{1,8})((?::[^:]+)*)")
_BIG_INTEGER = re.compile(r"\$n-?[0-9]{1,30}")
_CONTAINERS = (dict, list)
_MOST_HOPS = 20  # from one reference to the next


def slots(document: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Each container, key and value in a document. A value that the caller puts in a slot is entered."""
    pending, seen = [document], set()
    while pending:
        holder = pending.pop()
        if isinstance(holder, _CONTAINERS) and id(holder) not in seen:
            seen.add(id(holder))
            for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
                yield holder, key, value
                if isinstance(holder[key], _CONTAINERS):
                    pending.append(holder[key])


def is_index_array(value: Any) -> bool:
    """Whether it is an array whose objects hold only places in it, as Nuxt 3, SvelteKit and Remix write."""
    if not isinstance(value, list) or len(value) < 4 or not isinstance(value[0], dict | list):
        return False
    objects = [entry for entry in map(_plain_entry, value[:200]) if isinstance(entry, dict)]
    places = [place for entry in objects for place in entry.values()]
    return (
        bool(places)
        and all(type(place) is int and place < len(value) for place in places)
        and any(isinstance(entry, str) for entry in value[:200])
    )


def from_index_array(table: list[Any]) -> Any:
    """
    >>> from_index_array([["Reactive", 1], {"names": 2}, [3, 3, -1], "Tea"])
    {'names': ['Tea', 'Tea', None]}
    """
    table = list(map(_plain_entry, table))
    built: list[Any] = [type(entry)() if isinstance(entry, dict | list) else entry for entry in table]

    def at(place: Any) -> Any:
        for _ in range(_MOST_HOPS):
            if type(place) is not int or not 0 <= place < len(table):
                break
            entry = table[place]
            if not (isinstance(entry, list) and len(entry) == 2 and isinstance(entry[0], str)):
                return built[place]
            place = entry[1]  # a wrapper, such as ["Ref", 7]
        return None

    def named(key: str) -> str:
        return str(at(int(key[1:]))) if key[:1] == "_" and key[1:].isdecimal() and len(key) < 12 else key

    for entry, copy in zip(table, built, strict=True):
        if isinstance(entry, dict):
            copy.update({named(key): at(place) for key, place in entry.items()})
        elif isinstance(entry, list):
            copy += [at(place) for place in entry if not isinstance(place, str)]
    return at(0)


def _plain_entry(entry: Any) -> Any:
    """An object with no prototype is written as ["null", key, place, ...], and a large integer as text."""
    if not (isinstance(entry, list) and entry):
        return entry
    if entry[0] == "null":
        return dict(zip(map(str, entry[1::2]), entry[2::2], strict=False))
    return entry[1] if entry[0] == "BigInt" and len(entry) == 2 and isinstance(entry[1], str) else entry


def link_references(document: Any) -> None:
    """Replace each reference of an Apollo or Relay cache by the object that it names."""
    references, caches = [], {}
    for holder, key, value in slots(document):
        if isinstance(value, dict):
            name = value.get("__ref") or (value.get("id") if value.get("type") == "id" else None)
            if isinstance(name, str):
                references.append((holder, key, name))
            elif isinstance(names := value.get("__refs"), list):
                references += [(names, place, name) for place, name in enumerate(names) if type(name) is str]
            elif isinstance(key, str):
                caches[key] = value
    for holder, key, name in references:
        holder[key] = caches.get(name)


def flight_rows(stream: str) -> list[Any]:
    r"""The values in a stream of React server components, with their references to each other followed.

    >>> flight_rows('1:T3,Tea2:{"price":5}\n3:[{"name":"$1","offer":"$2"}]\n')
    [[{'name': 'Tea', 'offer': {'price': 5}}]]
    """
    content, at = stream.encode(errors="replace"), 0
    rows: dict[str, Any] = {}
    while at < len(content):
        row = _ROW.match(content, at)
        if row and row[2]:  # text of a stated length
            at = row.end() + int(row[2], 16)
            rows[row[1].decode()] = content[row.end() : at].decode(errors="replace")
            continue
        at = content.find(b"\n", at) + 1 or len(content)
        if row and content[row.end() : row.end() + 1] in b'[{"':
            try:
                rows[row[1].decode()] = msgspec.json.decode(content[row.end() : at])
            except (ValueError, RecursionError):
                continue
    references = []
    for holder, key, value in slots(rows):
        if type(value) is str and value[:1] == "$":
            if found := _ROW_REFERENCE.fullmatch(value):
                references.append((holder, key, found))
            else:
                holder[key] = _flight_scalar(value)
    for holder, key, found in references:
        holder[key] = _followed(rows.get(found[1]), found[2].split(":")[1:])
    used = {found[1] for _, _, found in references if not found[2]}
    return [value for name, value in rows.items() if name not in used]


def _flight_scalar(text: str) -> Any:
    if _BIG_INTEGER.fullmatch(text):
        return int(text[2:])
    return None if text == "$undefined" else text[1:] if text[:2] == "$$" else text


def _followed(value: Any, steps: list[str]) -> Any:
    for step in steps:
        if isinstance(value, list):
            place = 3 if step == "props" else int(step) if step.isdecimal() and len(step) < 9 else len(value)
            value = value[place] if place < len(value) else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value
