"""A graph of schema.org things, whether it came from JSON-LD or from microdata."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal

from fiex_pipeline.pages.stated_values import term
from fiex_plugins.lexicon import read_lexicon

# Its keys are lower-case terms or start with "@". Each has a list of texts and other things.
Thing = dict[str, list[Any]]
Relation = Literal["subject", "listed", "related"]


class Graph:
    def __init__(self, roots: Sequence[Thing]) -> None:
        self.placed = list(_walk(roots))
        self.by_id: dict[str, Thing] = {}
        for thing, _ in self.placed:
            if len(thing) > 1 and (name := id_of(thing)):
                known = self.by_id.setdefault(name, thing)
                if known is not thing and _complement(known, thing):
                    known.update({key: values for key, values in thing.items() if key not in known})
                    thing.clear()
                    thing["@id"] = [name]

    def resolved(self, thing: Thing) -> Thing:
        is_reference = "@id" in thing and thing.keys() <= {"@id", "@type"}
        return self.by_id.get(id_of(thing), thing) if is_reference else thing

    def things(self, thing: Thing, *keys: str) -> list[Thing]:
        values = (value for key in keys for value in thing.get(key, ()))
        found = (
            self.by_id.get(value) if isinstance(value, str) else self.resolved(value) for value in values
        )
        return [one for one in found if one]

    def text(self, thing: Thing, *keys: str, inner: Sequence[str] = ("name", "@id")) -> str | None:
        """The first of these properties that has a text, or a thing with one of the `inner` properties."""
        for key in keys:
            for value in thing.get(key, ()):
                if isinstance(value, dict):
                    value = self.text(self.resolved(value), "@value", *inner, inner=()) if inner else None
                if value and (text := str(value).strip()) not in ("", "True", "False"):
                    return text.encode(errors="replace").decode()
        return None


@cache
def terms(section: str) -> frozenset[str]:
    return frozenset(read_lexicon("schema_org")[section])


def types_of(thing: Thing) -> set[str]:
    return {term(name) for name in thing.get("@type", ()) if isinstance(name, str)}


def id_of(thing: Thing) -> str:
    return next((name for name in thing.get("@id", ()) if isinstance(name, str)), "")


def _complement(known: Thing, other: Thing) -> bool:
    """Whether two things with one `@id` are one. Some stores give all of a page's products the same."""
    return all(
        known[key] == other[key] for key in ("@type", "name", "sku", "price") if key in known and key in other
    )


def _walk(roots: Sequence[Thing]) -> Iterator[tuple[Thing, Relation]]:
    pending: list[tuple[Thing, Relation]] = [(root, "subject") for root in reversed(roots)]
    seen = set()
    while pending:
        thing, relation = pending.pop()
        if id(thing) in seen:  # in microdata, one thing can be the value of several properties
            continue
        seen.add(id(thing))
        yield thing, relation
        for key, values in reversed(thing.items()):
            below = relation
            if key in terms("related"):
                below = "related"
            elif key == "itemlistelement" and relation == "subject":
                below = "listed"
            pending += [(value, below) for value in reversed(values) if isinstance(value, dict)]
