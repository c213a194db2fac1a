"""The fields of an offer as data, read from their declarations on `Offer`.

The database's columns, the exports and the schema reference all follow from this list.
"""

from dataclasses import fields
from decimal import Decimal
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from fiex_pipeline.model.offer import Offer, Private

_SQL_TYPES: dict[Any, str] = {
    str: "VARCHAR",
    int: "INTEGER",
    float: "DOUBLE",
    bool: "BOOLEAN",
    Decimal: "DECIMAL(19, 4)",
    tuple[str, ...]: "VARCHAR[]",
}


class OfferField(NamedTuple):
    name: str
    sql_type: str
    is_optional: bool
    meaning: str
    is_public: bool


def _describe(name: str, annotation: Any) -> OfferField:
    declared, meaning = get_args(annotation)
    kind, *others = get_args(declared) if get_origin(declared) in (Union, UnionType) else [declared]
    sql_type = _SQL_TYPES[str if get_origin(kind) is Literal else kind]
    return OfferField(name, sql_type, NoneType in others, meaning, not isinstance(meaning, Private))


# Each of these is one column. An offer's labelled values and specs are stored apart from them.
OFFER_FIELDS = tuple(
    _describe(each.name, each.type) for each in fields(Offer) if hasattr(each.type, "__metadata__")
)
STORED_FIELDS = tuple(each.name for each in OFFER_FIELDS)
PUBLIC_FIELDS = tuple(each.name for each in OFFER_FIELDS if each.is_public)
