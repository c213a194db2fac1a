"""Checking a pack: its mistakes, what looks like one, and its example titles."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fiex_pipeline.authoring.measures import shared_unit
from fiex_pipeline.labelling import Segmented, segment
from fiex_plugins.build import entries_by_attribute
from fiex_plugins.folder import PackError, PackFolder, entry_place
from fiex_plugins.kb import KbEntry
from fiex_plugins.names import unknown
from fiex_plugins.pack import Attribute, Pack, SpecValue
from fiex_plugins.plugins import Warn
from fiex_plugins.quantities import NUMBER, readings
from fiex_plugins.registry import Registry
from fiex_plugins.schema import ExampleFile, as_list
from fiex_plugins.specs import typed_specs, value_key
from fiex_plugins.text import fold
from fiex_plugins.validate import pattern_faults

_REGEX_SYNTAX = re.compile(r"\\[uUx][0-9A-Fa-f]+|\\N\{[^}]*\}|\\.|\(\?P[<=]\w+")
_REPEATED_REPEAT = re.compile(
    r"\((?:\?:)?(?:\\.|\[[^\]]*\]|[^\\()])[+*](?:(?:\\.|\[[^\]]*\]|[^\\()])[?*])?\)[+*]"
)


@dataclass
class PackFindings:
    """Errors and warnings are `file:line: cause`."""

    name: str
    pack: Pack | None = None  # None if it cannot be built
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    examples: list[tuple[str, Segmented, bool]] = field(default_factory=list)  # with whether it passed


def check_pack(name_or_folder: str, warn: Warn) -> PackFindings:
    registry = Registry(warn)
    source = registry.find(name_or_folder)
    folder = registry.read(source)
    try:
        pack = registry.build(source)
    except PackError as error:
        return PackFindings(folder.name, errors=error.mistakes)
    entries = entries_by_attribute(registry.lineage(source))
    own = set(folder.entries)
    findings = PackFindings(folder.name, pack, errors=list(_pattern_errors(folder)))
    findings.warnings += _shared_values(entries, own)
    for attribute in pack.attributes:
        findings.warnings += _value_warnings(pack, attribute, entries.get(attribute.name, []), own)
    findings.warnings += _pattern_warnings(folder)
    findings.warnings += _unit_warnings(folder, pack)
    if not findings.errors:
        _run_examples(folder, pack, findings)
    return findings


def _pattern_errors(folder: PackFolder) -> Iterator[str]:
    for name, attribute in folder.file.attributes.items():
        for keys, message in pattern_faults(attribute):
            yield f"{folder.place('attributes', name, *keys)}: {message}"


def _pattern_warnings(folder: PackFolder) -> Iterator[str]:
    for name, attribute in folder.file.attributes.items():
        for pattern in as_list(attribute.patterns):
            place = folder.place("attributes", name, "patterns", pattern)
            letters = _REGEX_SYNTAX.sub("", pattern)
            if fold(letters) != letters and "(?i" not in pattern:
                yield f"{place}: '{pattern}' has capitals or accents, but is tried on text that has neither"
            if _REPEATED_REPEAT.search(pattern):
                yield f"{place}: '{pattern}' repeats a repetition, which can take for ever on a long title"


def _unit_warnings(folder: PackFolder, pack: Pack) -> Iterator[str]:
    for attribute in (each for each in pack.attributes if each.name in folder.file.attributes):
        is_plain_text = attribute.type == "text" and not (attribute.patterns or attribute.normaliser)
        if attribute.column and is_plain_text and (unit := shared_unit(attribute.values)):
            yield (
                f"{folder.place('attributes', attribute.name)}: {attribute.name} lists quantities "
                f"but is text, so no other amount is read. Give it `type: number` and `unit: {unit.name}`."
            )


def _shared_values(entries: dict[str, list[KbEntry]], own: set[KbEntry]) -> Iterator[str]:
    holders: dict[str, dict[str, KbEntry]] = {}
    for name, listed in entries.items():
        for entry in listed:
            holders.setdefault(value_key(entry.value), {})[name] = entry
    for by_attribute in holders.values():
        mine = [entry for entry in by_attribute.values() if entry in own]
        # A kind of product may bear a colour's name, as Champagne does, and its author can change neither.
        if len(by_attribute) > 1 and mine and by_attribute.keys() != {"color", "product_type"}:
            names = " and ".join(by_attribute)
            yield f"{entry_place(mine[-1])}: '{mine[-1].value}' is a value of both {names}"


def _value_warnings(
    pack: Pack, attribute: Attribute, entries: list[KbEntry], own: set[KbEntry]
) -> Iterator[str]:
    spellings: dict[str, str] = {}
    for entry in (entry for entry in entries if entry in own):
        first = spellings.setdefault(value_key(entry.value), entry.spelling) if entry.spelling else ""
        if first != entry.spelling:
            yield f"{entry_place(entry)}: '{entry.value}' stands for both '{first}' and '{entry.spelling}'"
        is_amount = attribute.type != "text" and entry.value[:1].isdigit()
        if is_amount and not typed_specs(pack, {attribute.name: [entry.value]}):
            yield f"{entry_place(entry)}: '{entry.value}' gives no number in the range of {attribute.name}"


def _run_examples(folder: PackFolder, pack: Pack, findings: PackFindings) -> None:
    """Each title is labelled alone, so that adding an example changes no other's result."""
    for index, example in enumerate(folder.file.examples):
        [result] = segment([example.title], {pack.name: pack}, pack=pack.name)
        faults = [*_value_faults(example, result, pack), *_spec_faults(example, result, pack)]
        findings.errors += [
            f"{folder.place('examples', index, *keys)}: {message}" for keys, message in faults
        ]
        findings.examples.append((example.title, result, not faults))


def _value_faults(
    example: ExampleFile, result: Segmented, pack: Pack
) -> Iterator[tuple[tuple[str, str], str]]:
    names = [attribute.name for attribute in pack.attributes]
    for name, texts in example.values.items():
        wanted, found = as_list(texts), result.values.get(name, [])
        if name not in names:
            yield ("values", name), unknown("attribute", name, names)
        elif set(map(value_key, wanted)) != set(map(value_key, found)):
            yield ("values", name), f"{name} should be {_listed(wanted)}, but is {_listed(found)}"


def _spec_faults(
    example: ExampleFile, result: Segmented, pack: Pack
) -> Iterator[tuple[tuple[str, str], str]]:
    columns = [attribute.column for attribute in pack.attributes if attribute.column]
    columns += [column.name for column in pack.derived]
    for column, wanted in example.specs.items():
        found = result.specs.get(column)
        if column not in columns:
            yield ("specs", column), unknown("column", column, columns)
        elif not _same_spec(wanted, found):
            yield (
                ("specs", column),
                f"{column} should be {wanted or 'empty'}, but is {'empty' if found is None else found}",
            )


def _same_spec(wanted: str, found: SpecValue | None) -> bool:
    if isinstance(found, int | float) and re.fullmatch(NUMBER, wanted):
        return any(math.isclose(reading, found) for reading in readings(wanted))
    return wanted == ("" if found is None else str(found))


def _listed(texts: list[str]) -> str:
    return ", ".join(f"'{text}'" for text in texts) or "empty"
