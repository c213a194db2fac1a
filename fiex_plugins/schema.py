"""What a pack.yaml may hold. None means "not given", which leaves an inherited setting as it is."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from fiex_plugins.names import IDENTIFIER

Texts = list[str] | str
Values = list[str | dict[str, Texts]] | dict[str, Texts] | str


def _doc(text: str) -> Meta:
    return Meta(description=text)


class AttributeFile(msgspec.Struct, forbid_unknown_fields=True):
    """Something that titles say of a product, such as its brand or capacity."""

    description: Annotated[str | None, _doc("Becomes the comment on the SQL column.")] = None
    type: Annotated[Literal["text", "integer", "number"] | None, _doc("The type of its column.")] = None
    column: Annotated[
        Annotated[str, Meta(pattern=IDENTIFIER)] | None,
        _doc("The name of its typed form in `specs` and SQL. By default, a typed attribute's own name."),
    ] = None
    values: Annotated[Values, _doc("Known values. `HP: [Hewlett-Packard]` is a value with synonyms.")] = []
    patterns: Annotated[Texts, _doc("Regular expressions over the title in lower case with no accents.")] = []
    cues: Annotated[Texts, _doc("Words beside a value that speak for this attribute.")] = []
    not_after: Annotated[Texts, _doc("Words after which a value is not this attribute's.")] = []
    units: Annotated[
        dict[str, Annotated[float, Meta(gt=0)]],
        _doc("Each unit as written, and its factor to the column's unit."),
    ] = {}
    minimum: Annotated[float | None, _doc("The least plausible number, in the column's unit.")] = None
    maximum: Annotated[float | None, _doc("The greatest plausible number, in the column's unit.")] = None
    many: Annotated[bool | None, _doc("Whether a title may hold several values.")] = None
    guess_words: Annotated[
        Annotated[int, Meta(ge=0, le=50)] | None,
        _doc("Guess values that are not listed, up to this many words long."),
    ] = None
    pick: Annotated[
        Literal["first", "largest"] | None, _doc("Which of several numbers fills the column.")
    ] = None
    spell_by_part: Annotated[
        bool | None, _doc("Spell an unknown value as the longest known value inside it.")
    ] = None
    matchers: Annotated[Texts, _doc("Names of plugins' functions that find values.")] = []
    normaliser: Annotated[str | None, _doc("The name of a plugin's function that gives the typed form.")] = (
        None
    )
    unit: Annotated[str | None, _doc("The column's unit, by its name in the shared table of units.")] = None
    not_before: Annotated[Texts, _doc("Words before which a value is not this attribute's.")] = []
    implied_by: Annotated[
        dict[str, Texts], _doc("Each value, and the first words of other values that imply it.")
    ] = {}

    def value_type(self) -> Literal["text", "integer", "number"]:
        return self.type or ("number" if self.units or self.unit else "text")

    def column_for(self, name: str) -> str | None:
        return self.column or (name if self.type or self.units or self.unit or self.normaliser else None)


class DerivedFile(msgspec.Struct, forbid_unknown_fields=True):
    """A further text column, made from an attribute's values."""

    of: Annotated[str | None, _doc("The attribute that it is made from.")] = None
    description: Annotated[str | None, _doc("Becomes the comment on the SQL column.")] = None
    forms: Annotated[
        dict[str, str], _doc("Regular expressions, each with its spelling, in which {1} is its first group.")
    ] = {}


class ExampleFile(msgspec.Struct, forbid_unknown_fields=True):
    """A title, and what `fiex pack check` must find in it."""

    title: Annotated[str, _doc("A product's title, as a shop would write it.")]
    values: Annotated[dict[str, Texts], _doc("Attributes and their values as written; [] for none.")] = {}
    specs: Annotated[dict[str, str], _doc("Columns and their typed values.")] = {}


class PackFile(msgspec.Struct, forbid_unknown_fields=True):
    """A product category for FIEX. The pack's name is its folder's."""

    description: Annotated[str | None, _doc("One line, shown by `fiex pack list`.")] = None
    extends: Annotated[str | None, _doc("The name of a pack to inherit from.")] = None
    abstract: Annotated[bool, _doc("The pack is only there to be extended.")] = False
    record_start: Annotated[Texts | None, _doc("Rules for where an offer starts in plain text.")] = None
    start_attributes: Annotated[Texts | None, _doc("The attributes at which `type_or_brand` starts one.")] = (
        None
    )
    accessories: Annotated[Texts, _doc("Things sold for this category that are not of it.")] = []
    attributes: Annotated[dict[str, AttributeFile], _doc("Each attribute, by name.")] = {}
    examples: Annotated[list[ExampleFile], _doc("Titles that `fiex pack check` runs.")] = []
    derived: Annotated[dict[str, DerivedFile], _doc("Further columns, by name.")] = {}
    net_content: Annotated[bool | None, _doc("Read weight_g, volume_ml and pieces.")] = None
    rare: Annotated[bool | None, _doc("Choose the pack only where something names its products.")] = None


def as_list(texts: Texts | None) -> list[str]:
    """One item may be written without brackets."""
    return [text for text in ([texts] if isinstance(texts, str) else texts or []) if text]


def json_schema() -> dict[str, Any]:
    """The JSON Schema of pack.yaml, for editors."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(PackFile)}
    schema["$defs"]["AttributeFile"]["type"] = ["object", "null"]  # a bare name declares an attribute
    _allow_any_scalar(schema)
    return schema


def _allow_any_scalar(node: object) -> None:
    """An editor reads 1.10 as a number and NO as false, where FIEX reads text."""
    if isinstance(node, dict):
        if node.get("type") == "string" and "pattern" not in node:
            node["type"] = ["string", "number", "boolean"]
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            _allow_any_scalar(child)
