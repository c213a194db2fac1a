"""A product category as the pipeline sees it, once its files are read and its rules resolved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

GENERIC = "generic"
PRICE = "price"
MORE_INFO = "more_info"

SpecValue = int | float | str


class Token(NamedTuple):
    """A piece of a listing's text, as a record-start rule sees it."""

    text: str
    label: str  # an attribute's name, "price" for an amount of money, or "" for anything else
    starts_line: bool


# Yields the index of each token at which a record starts.
RecordStartRule = Callable[[Sequence[Token], "Pack"], Iterable[int]]
# Yields the (start, end) span of each value of one attribute in a title.
Matcher = Callable[[str], Iterable[tuple[int, int]]]
# Turns a value as written into its typed form, or None where it has none.
Normaliser = Callable[[str], SpecValue | None]


@dataclass(frozen=True)
class Attribute:
    """What a pack knows of one attribute. A bare KB fills in `name` and `values` alone."""

    name: str
    values: tuple[str, ...] = ()  # as written, synonyms included; a repeat counts as weight
    spellings: Mapping[str, str] = field(default_factory=dict)  # a value or synonym -> its one spelling
    patterns: tuple[str, ...] = ()  # regular expressions over folded text; a match is a whole value
    cues: tuple[str, ...] = ()  # words beside a value that speak for this attribute ("RAM")
    not_after: tuple[str, ...] = ()  # words after which a value is not this attribute's ("for")
    units: Mapping[str, float] = field(default_factory=dict)  # a unit as written -> factor to the column's
    minimum: float | None = None  # the plausible range, in the column's unit
    maximum: float | None = None
    many: bool = False  # a title may hold several values
    matchers: tuple[Matcher, ...] = ()
    column: str | None = None  # its name in `specs`, where it has a typed form
    type: Literal["text", "integer", "number"] = "text"
    normaliser: Normaliser | None = None
    description: str = ""
    guess_words: int = 0  # a value that is not listed may be guessed, up to this many words long
    pick: Literal["first", "largest"] = "first"  # which of several numbers fills the column
    spell_by_part: bool = False  # an unknown value takes the spelling of a known one inside it
    not_before: tuple[str, ...] = ()  # words before which a value is not this attribute's ("expansion")
    implied_by: Mapping[str, str] = field(default_factory=dict)  # "ThinkPad" -> "Lenovo"


@dataclass(frozen=True)
class DerivedColumn:
    """A further typed column, made from an attribute's values."""

    name: str
    attribute: str
    description: str = ""
    type: Literal["text", "integer", "number"] = "text"
    forms: Mapping[str, str] = field(default_factory=dict)  # a pattern -> how to spell what it matches


# Their values are read from the text that a pack's own attributes leave.
WEIGHT = DerivedColumn("weight_g", "net_weight", "The net weight of one piece, in grams.", "number")
VOLUME = DerivedColumn("volume_ml", "net_volume", "The net volume of one piece, in millilitres.", "number")
PIECES = DerivedColumn("pieces", "piece_count", "How many pieces the price buys.", "integer")
NET_CONTENT = (WEIGHT, VOLUME, PIECES)


@dataclass(frozen=True)
class Pack:
    """A category: its knowledge base (the attributes) and where its records start."""

    name: str
    attributes: tuple[Attribute, ...]
    fingerprint: str  # changes whenever anything that affects results does
    description: str = ""
    origin: str = ""  # the folder or plugin that it came from
    record_start: tuple[RecordStartRule, ...] = ()
    start_attributes: tuple[str, ...] = ("product_type", "brand")
    accessories: tuple[str, ...] = ()  # things sold for this category that are not of it ("sleeve")
    derived: tuple[DerivedColumn, ...] = ()
    rare: bool = False  # it shares its specs with a commoner category, so something must name it
