"""The user's own products, and how the stores' prices stand against them."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple


class CatalogueRow(NamedTuple):
    """A row of the table `catalogue`."""

    sku: str
    title: str
    my_price: Decimal | None
    currency: str | None
    cost: Decimal | None
    brand: str | None
    gtin: str | None
    mpn: str | None
    variant: str | None
    condition: str | None
    url: str | None
    cells: dict[str, str]


@dataclass(frozen=True)
class Catalogue:
    source: str  # the file, or the name of the user's own collection
    rows: list[CatalogueRow]
    saved_at: datetime  # in UTC
    columns_used: str  # which header gave each field, in words
    warnings: list[str] = field(default_factory=list)
    own_collection: str | None = None


class RivalPrice(NamedTuple):
    """A store's cheapest offer of one of the user's products."""

    sku: str
    store: str
    collection: str
    offer_key: str
    price: Decimal | None  # as shown; None if the store has sold out
    my_price: Decimal
    is_below: bool
    moved_at: datetime  # when the later of the two prices appeared


class UndercutState(NamedTuple):
    """How a store's price stood against the user's when either last moved."""

    price: Decimal | None
    my_price: Decimal
    undercut_since: datetime | None
