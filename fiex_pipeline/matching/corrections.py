"""The user's last word: a YAML file that says that some offers are, or are not, one product."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.matching.items import Given, Known
from fiex_plugins.errors import FiexError
from fiex_plugins.files import read_yaml, yaml_line
from fiex_plugins.text import fold

_FORM = 'each entry must be "- same:" or "- different:", with a list of two or more offers under it'
SKU = "sku"  # stands in the collection's place before the name of one of the user's own products


class Name(NamedTuple):
    """How the file names an offer."""

    line: int
    text: str
    source: str | None  # the collection or store that stands before it, if any


class Correction(NamedTuple):
    line: int
    is_same: bool
    names: tuple[Name, ...]


Unapplied = list[tuple[int, str]]  # lines, and why


def corrections_beside(db: Path) -> Path:
    """
    >>> corrections_beside(Path("fiex.duckdb")).name
    'fiex.matches.yaml'
    """
    return db.with_name(f"{db.stem}.matches.yaml")


def corrections_of(db: Path) -> list[Correction]:
    path = corrections_beside(db)
    return read_corrections(path) if path.exists() else []


def read_corrections(path: Path) -> list[Correction]:
    entries = read_yaml(path) or []
    if not isinstance(entries, list):
        raise FiexError(f"{path}:{yaml_line(path)}: {_FORM}")
    found = []
    for at, entry in enumerate(entries):
        verdict, names = (
            next(iter(entry.items())) if isinstance(entry, dict) and len(entry) == 1 else ("", None)
        )
        if verdict.lower() not in ("same", "different") or not isinstance(names, list) or len(names) < 2:
            raise FiexError(f"{path}:{yaml_line(path, at)}: {_FORM}")
        named = tuple(
            _name(name, path, yaml_line(path, at, verdict, place)) for place, name in enumerate(names)
        )
        found.append(Correction(yaml_line(path, at), verdict.lower() == "same", named))
    return found


def _name(written: object, path: Path, line: int) -> Name:
    if isinstance(written, str) and written:
        return Name(line, written, None)
    if isinstance(written, dict) and len(written) == 1:
        ((source, text),) = written.items()
        if isinstance(text, str):
            return Name(line, text, source)
    raise FiexError(f"{path}:{line}: give a link, a key, a whole title, a product id or a SKU, in 'quotes'")


def applied(
    corrections: Sequence[Correction], offers: Iterable[Known], skus: Iterable[object] = ()
) -> tuple[Given, Unapplied]:
    """A correction still holds for those of its offers that are there."""
    if not corrections:
        return Given(), []
    index, own = NameIndex(offers), set(map(_plain, skus))
    unapplied, together, apart = Unapplied(), list[list[int]](), list[tuple[list[int], list[int]]]()
    for correction in sorted(corrections, key=lambda correction: correction.is_same):
        found = index.sides(correction)
        # An answer about a SKU is kept for the day when a rival lists the product again.
        if not any(name.source == SKU or _plain(name.text) in own for name in found):
            missing = [name for name in found if not found[name]]
            unapplied += [(name.line, f'no current offer is "{name.text}"') for name in missing]
        sides = [places for places in found.values() if places]
        if correction.is_same:
            joined = {place for places in sides for place in places}
            for group in [group for group in together if not joined.isdisjoint(group)]:
                joined.update(group)
            if any(not joined.isdisjoint(ours) and not joined.isdisjoint(theirs) for ours, theirs in apart):
                unapplied.append((correction.line, 'it would join offers that are marked "different"'))
            elif len(joined) > 1:
                together = [*(group for group in together if joined.isdisjoint(group)), sorted(joined)]
        elif any(not set(ours).isdisjoint(theirs) for ours, theirs in combinations(sides, 2)):
            unapplied.append(
                (correction.line, "two of its names fit one offer. Put each one's collection in front")
            )
        else:
            apart += combinations(sides, 2)
    return Given(together, apart), sorted(unapplied)


class NameIndex:
    """Finds the places of the offers and rows that a correction names."""

    def __init__(self, offers: Iterable[Known]) -> None:
        self._places = defaultdict(list)
        self._members = defaultdict(list)
        for place, offer in enumerate(offers):
            for name in {_plain(name) for name in offer.names if name is not None}:
                self._places[name].append((place, offer.sources))
            for product in set(offer.products):
                self._members[product].append(place)

    def sides(self, correction: Correction) -> dict[Name, list[int]]:
        """A product's id stands for those of its offers that the correction does not name by themselves."""
        found = {name: self.places(name) for name in correction.names}
        named = {place for places in found.values() for place in places}
        return {
            name: places or [place for place in self._members.get(name.text, ()) if place not in named]
            for name, places in found.items()
        }

    def places(self, name: Name) -> list[int]:
        found = [
            place
            for place, sources in self._places.get(_plain(name.text), ())
            if name.source is None or _plain(name.source) in map(_plain, filter(None, sources))
        ]
        # YAML takes a title with a colon in it for a source and a name.
        return found or [place for place, _ in self._places.get(_plain(f"{name.source}: {name.text}"), ())]


def _plain(name: object) -> str:
    return " ".join(fold(str(name)).split())
