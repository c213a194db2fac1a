"""What goes into matching, and what comes out."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from fiex_plugins.pack import GENERIC, SpecValue
from fiex_plugins.text import fold

Level = Literal["same", "possible"]

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class MatchItem:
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
    values: Sequence[tuple[str, str]] = ()  # the title's labelled values: attribute and text
    variant: str | None = None  # "Blue / XL"

    @property
    def full_title(self) -> str:
        """The title with those of the variant's options that it does not already hold.

        >>> MatchItem("Trail Tee, blue", variant="Blue / XL").full_title
        'Trail Tee, blue XL'
        """
        if not self.variant:
            return self.title
        said = f" {' '.join(_WORD.findall(fold(self.title)))} "
        options = self.variant.split(" / ")
        unsaid = [one for one in options if f" {' '.join(_WORD.findall(fold(one)))} " not in said]
        return " ".join([self.title, *unsaid])


class Known(NamedTuple):
    """What a correction may call an offer or a row."""

    sources: Collection[str | None]
    names: Collection[object]
    products: Collection[str | None] = ()


class CurrentOffer(NamedTuple):
    """A current offer of a database."""

    collection: str
    page: str
    position: int
    offer_key: str
    url: str | None
    product: str | None  # as last matched
    level: str | None
    item: MatchItem
    former_products: Sequence[str] = ()  # the ids that it had when a correction first named them

    @property
    def known_as(self) -> Known:
        products = [self.product if self.level == "same" else None, *self.former_products]
        return Known(
            [self.collection, self.item.store], [self.offer_key, self.url, self.item.title], products
        )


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
