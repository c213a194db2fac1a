"""Mistakes in a pack that its files' shape does not show."""

import re
from collections.abc import Iterator, Mapping

from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.folder import PackFolder, entry_place
from fiex_plugins.names import column_fault, identifier, unknown
from fiex_plugins.pack import PRICE
from fiex_plugins.plugins import Extensions
from fiex_plugins.schema import AttributeFile, DerivedFile, as_list
from fiex_plugins.units import unit_names

Fault = tuple[tuple[str, ...], str]  # the keys that lead to a setting, and what is wrong with it


def find_mistakes(
    folder: PackFolder, settings: Mapping[str, AttributeFile], extensions: Extensions
) -> Iterator[str]:
    """`settings` are the pack's attributes with what they inherit."""
    for keys, message in _pack_faults(folder, settings, extensions):
        yield f"{folder.place(*keys)}: {message}"
    for name, own in folder.file.attributes.items():
        faults = [
            *_name_faults(name, settings),
            *_number_faults(settings[name]),
            *_plugin_faults(own, extensions),
        ]
        # Compiling is most of the cost of loading, and the tests check the built-in patterns.
        if folder.path.parent != BUILT_IN_FOLDER:
            faults += pattern_faults(own)
        for keys, message in faults:
            yield f"{folder.place('attributes', name, *keys)}: {message}"
    for name, column in folder.file.derived.items():
        if folder.path.parent != BUILT_IN_FOLDER:
            for keys, message in _derived_faults(name, column, settings):
                yield f"{folder.place('derived', name, *keys)}: {message}"
    for name, entry in {entry.attribute: entry for entry in reversed(folder.entries)}.items():
        if name not in settings and identifier(name) not in settings:
            message = unknown("attribute", name, settings)
            yield f"{entry_place(entry)}: {message} (a new one goes under `attributes:` in pack.yaml)"


def _pack_faults(
    folder: PackFolder, settings: Mapping[str, AttributeFile], extensions: Extensions
) -> Iterator[Fault]:
    for rule in as_list(folder.file.record_start):
        if rule not in extensions.rules:
            yield ("record_start", rule), unknown("record-start rule", rule, extensions.rules)
    for name in as_list(folder.file.start_attributes):
        if name not in settings:
            yield ("start_attributes", name), unknown("attribute", name, settings)
    if not settings and not folder.entries and not folder.mistakes:
        yield (), "the pack has no attributes"


def _name_faults(name: str, settings: Mapping[str, AttributeFile]) -> Iterator[Fault]:
    column = settings[name].column_for(name)
    if name != PRICE and (fault := column_fault(name)):
        yield (), fault
    elif column and (fault := column_fault(column)):
        yield ("column",), fault
    else:
        for other in sorted(settings.keys() - {name}):
            theirs = settings[other].column_for(other)
            if (column and column in (other, theirs)) or name == theirs:
                yield ("column",), f"the column '{column or name}' clashes with the attribute '{other}'"


def _derived_faults(name: str, column: DerivedFile, settings: Mapping[str, AttributeFile]) -> Iterator[Fault]:
    if fault := column_fault(name):
        yield (), fault
    if any(name in (other, its.column_for(other)) for other, its in settings.items()):
        yield (), f"the column '{name}' clashes with an attribute"
    if column.of is None:
        yield (), "a derived column needs `of:`, the attribute that it is made from"
    elif column.of not in settings:
        yield ("of",), unknown("attribute", column.of, settings)
    for pattern, form in column.forms.items():
        try:
            groups = re.compile(pattern, re.ASCII).groups
        except (re.error, OverflowError, ValueError) as error:
            yield ("forms", pattern), f"the pattern '{pattern}' is not valid: {error}"
            continue
        rest = re.sub(rf"\{{[0-{min(groups, 9)}]\}}", "", form)
        if "{" in rest or "}" in rest:
            yield (
                ("forms", pattern),
                f"'{form}' may name only the pattern's groups, as {{1}}, {{2}} and so on",
            )


def _number_faults(attribute: AttributeFile) -> Iterator[Fault]:
    if attribute.unit and attribute.unit not in unit_names():
        yield ("unit",), unknown("unit", attribute.unit, unit_names())
    if (
        attribute.minimum is not None
        and attribute.maximum is not None
        and attribute.minimum > attribute.maximum
    ):
        yield ("minimum",), "the minimum is above the maximum"
    if attribute.units and attribute.type == "text":
        yield ("units",), "units need `type: number` or `type: integer`"
    if any(not unit.strip() for unit in attribute.units):
        yield ("units",), "a unit cannot be empty"


def _plugin_faults(attribute: AttributeFile, extensions: Extensions) -> Iterator[Fault]:
    for matcher in as_list(attribute.matchers):
        if matcher not in extensions.matchers:
            yield ("matchers", matcher), unknown("matcher", matcher, extensions.matchers)
    if attribute.normaliser and attribute.normaliser not in extensions.normalisers:
        yield ("normaliser",), unknown("normaliser", attribute.normaliser, extensions.normalisers)


def pattern_faults(attribute: AttributeFile) -> Iterator[Fault]:
    for pattern in as_list(attribute.patterns):
        try:
            re.compile(pattern)
            compiled = re.compile(f"(?:{pattern})")  # as the labeller embeds it
        except (re.error, OverflowError) as error:
            yield ("patterns", pattern), f"the pattern '{pattern}' is not valid: {error}"
            continue
        if compiled.fullmatch(""):
            yield ("patterns", pattern), f"the pattern '{pattern}' matches empty text"
