"""What goes into matching, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from fiex_plugins.pack import GENERIC, SpecValue

Level = Literal["same", "possible"]


@dataclass(frozen=True, slots=True)
class Item:
    """An offer, or a row of a user's file."""

    title: str
    store: str | None = None
    price: Decimal | None = None
    currency: str | None = None
    gtin: str | None = None
    mpn: str | None = None
    condition: str | None = None
    pack: str = GENERIC
    specs: Mapping[str, SpecValue] = field(default_factory=dict)
    models: Sequence[str] = ()  # the values labelled `model`, as written
    colours: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Match:
    """One row's product. Rows with the same product are one thing."""

    id: object
    product: str | None  # None where a database has no such product
    confidence: float | None  # that the row belongs with the others of its product; 1 for a row alone
    title: str
    price: Decimal | None
    currency: str | None


@dataclass(frozen=True)
class Given:
    """What is decided before any title is compared, by the items' places."""

    together: Sequence[Sequence[int]] = ()
    apart: Sequence[tuple[Sequence[int], Sequence[int]]] = ()
    products: Sequence[Sequence[int]] = ()  # groups that may gain items, but never join one another


@dataclass(frozen=True)
class Grouping:
    """Each item's group at each level, and how sure that is. A `possible` group holds whole `same` ones."""

    same: list[int]
    same_confidence: list[float]
    possible: list[int]
    possible_confidence: list[float]

    def at(self, level: Level) -> tuple[list[int], list[float]]:
        return (
            (self.same, self.same_confidence)
            if level == "same"
            else (self.possible, self.possible_confidence)
        )
