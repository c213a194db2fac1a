"""From a pack's folder, and those of the packs that it extends, to a Pack."""

import hashlib
from collections.abc import Sequence
from typing import Any

import msgspec

from fiex_plugins.folder import PackError, PackFolder
from fiex_plugins.kb import KbEntry
from fiex_plugins.names import identifier
from fiex_plugins.pack import NET_CONTENT, Attribute, DerivedColumn, Pack
from fiex_plugins.plugins import Extensions
from fiex_plugins.schema import AttributeFile, as_list
from fiex_plugins.units import factors_to
from fiex_plugins.validate import find_mistakes

DEFAULT_RULES = ["type_or_brand", "label_cycle"]
_LISTS = ("patterns", "cues", "not_after", "not_before", "matchers")


def build_pack(lineage: Sequence[PackFolder], extensions: Extensions, origin: str, version: str = "") -> Pack:
    """`lineage` runs from the remotest ancestor to the pack. Lists add up, and other settings replace."""
    folder = lineage[-1]
    settings = _inherit_attributes(lineage)
    mistakes = folder.mistakes + list(find_mistakes(folder, settings, extensions))
    if mistakes:
        raise PackError(mistakes)
    entries = entries_by_attribute(lineage)
    rules = as_list(_latest(lineage, "record_start", DEFAULT_RULES))
    functions = [extensions.rules[name] for name in rules]
    code = [function.version for function in functions] + _versions(settings, extensions)
    return Pack(
        name=folder.name,
        attributes=tuple(
            _attribute(name, settings[name], entries.get(name, []), extensions) for name in settings
        ),
        fingerprint=hashlib.sha256(
            repr([[each.digest for each in lineage], version, code]).encode()
        ).hexdigest(),
        description=folder.file.description or "",
        origin=origin,
        record_start=tuple(rule.function for rule in functions),
        start_attributes=tuple(as_list(_latest(lineage, "start_attributes", list(Pack.start_attributes)))),
        accessories=tuple(word for each in lineage for word in as_list(each.file.accessories)),
        derived=_derived_columns(lineage, settings),
        rare=_is_set(lineage, "rare"),
    )


def entries_by_attribute(lineage: Sequence[PackFolder]) -> dict[str, list[KbEntry]]:
    entries: dict[str, list[KbEntry]] = {}
    for folder in lineage:
        for entry in folder.entries:
            entries.setdefault(identifier(entry.attribute), []).append(entry)
    return entries


def _latest(lineage: Sequence[PackFolder], key: str, default: list[str]) -> list[str]:
    given = [getattr(folder.file, key) for folder in lineage]
    return next((as_list(value) for value in reversed(given) if value is not None), default)


def _is_set(lineage: Sequence[PackFolder], key: str) -> bool:
    given = (getattr(folder.file, key) for folder in reversed(lineage))
    return next((bool(value) for value in given if value is not None), False)


def _derived_columns(
    lineage: Sequence[PackFolder], settings: dict[str, AttributeFile]
) -> tuple[DerivedColumn, ...]:
    """An attribute or a column of the pack's own keeps its name, and the inherited column is left out."""
    columns: dict[str, DerivedColumn] = {}
    for folder in lineage:
        for name, own in folder.file.derived.items():
            parent = columns.get(name, DerivedColumn(name, ""))
            inherited = {pattern: form for pattern, form in parent.forms.items() if pattern not in own.forms}
            columns[name] = DerivedColumn(
                name,
                own.of or parent.attribute,
                own.description or parent.description,
                forms=own.forms | inherited,
            )
    usable = [column for column in columns.values() if column.attribute in settings]
    if _is_set(lineage, "net_content"):
        usable += [
            each for each in NET_CONTENT if each.attribute not in settings and each.name not in columns
        ]
    taken = settings.keys() | {each.column_for(name) for name, each in settings.items()}
    return tuple(column for column in usable if column.name not in taken)


def _inherit_attributes(lineage: Sequence[PackFolder]) -> dict[str, AttributeFile]:
    settings: dict[str, AttributeFile] = {}
    for folder in lineage:
        for name, own in folder.file.attributes.items():
            settings[name] = _inherit(settings.get(name, AttributeFile()), own)
    return settings


def _inherit(parent: AttributeFile, own: AttributeFile) -> AttributeFile:
    changes: dict[str, Any] = {
        key: value for key, value in msgspec.structs.asdict(own).items() if value is not None
    }
    changes["units"] = _inherit_units(parent, own)
    changes["implied_by"] = {
        value: as_list(parent.implied_by.get(value)) + as_list(own.implied_by.get(value))
        for value in parent.implied_by | own.implied_by
    }
    for key in _LISTS:
        changes[key] = list(dict.fromkeys(as_list(getattr(parent, key)) + as_list(getattr(own, key))))
    return msgspec.structs.replace(parent, **changes)


def _inherit_units(parent: AttributeFile, own: AttributeFile) -> dict[str, float]:
    """A unit that is written out overrules the shared table's."""
    return parent.units | (factors_to(own.unit) if own.unit else {}) | own.units


def _versions(settings: dict[str, AttributeFile], extensions: Extensions) -> list[str]:
    used = [extensions.matchers[name] for each in settings.values() for name in as_list(each.matchers)]
    used += [extensions.normalisers[each.normaliser] for each in settings.values() if each.normaliser]
    return [function.version for function in used]


def _attribute(
    name: str, settings: AttributeFile, entries: list[KbEntry], extensions: Extensions
) -> Attribute:
    return Attribute(
        name=name,
        values=tuple(entry.value for entry in entries),
        spellings=_spellings(entries),
        patterns=tuple(settings.patterns),
        cues=tuple(settings.cues),
        not_after=tuple(settings.not_after),
        units=settings.units,
        minimum=settings.minimum,
        maximum=settings.maximum,
        many=bool(settings.many),
        matchers=tuple(extensions.matchers[matcher].function for matcher in settings.matchers),
        column=settings.column_for(name),
        type=settings.value_type(),
        normaliser=extensions.normalisers[settings.normaliser].function if settings.normaliser else None,
        description=settings.description or "",
        guess_words=settings.guess_words or 0,
        pick=settings.pick or "first",
        spell_by_part=bool(settings.spell_by_part),
        not_before=tuple(settings.not_before),
        implied_by={line: value for value, lines in settings.implied_by.items() for line in as_list(lines)},
    )


def _spellings(entries: list[KbEntry]) -> dict[str, str]:
    """Only values that have synonyms are here. One that becomes a synonym takes its own synonyms along."""
    spellings: dict[str, str] = {}
    for entry in entries:
        if entry.spelling:
            spellings[entry.value] = spellings[entry.spelling] = entry.spelling
    return {value: spellings[spelling] for value, spelling in spellings.items()}
