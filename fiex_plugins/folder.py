"""Reading one pack's folder: pack.yaml, and the values in every other YAML and CSV file."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from fiex_plugins.errors import FiexError
from fiex_plugins.files import parse_yaml, read_text, yaml_line
from fiex_plugins.kb import KbEntry, parse_entries
from fiex_plugins.names import IDENTIFIER, identifier, unknown
from fiex_plugins.schema import AttributeFile, DerivedFile, ExampleFile, PackFile, Values, as_list

PACK_FILE = "pack.yaml"
_YAML = (".yaml", ".yml")
_CSV = (".csv", ".tsv")
_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_SHAPES = {
    "type": "text, integer or number",
    "guess_words": "a whole number from 0 to 50",
    "pick": "first or largest",
    "column": "a name of a-z, 0-9 and _ that begins with a letter",
    "units": "units with their factors, such as {kg: 1, g: 0.001}",
    "values": "a list such as [Acer, HP: [Hewlett-Packard]]",
    **dict.fromkeys(["minimum", "maximum"], "a number such as 1.5"),
    **dict.fromkeys(["many", "abstract", "spell_by_part", "net_content", "rare"], "true or false"),
    **dict.fromkeys(["title", "description", "extends", "normaliser", "unit", "of"], "one piece of text"),
    **dict.fromkeys(["attributes", "specs", "implied_by", "forms"], "lines of `name: ...`"),
    "examples": "a list of `- title: ...`",
}

Keys = tuple[str | int, ...]


class PackError(FiexError):
    """All the mistakes found in a pack, each as `file:line: cause`."""

    def __init__(self, mistakes: list[str]) -> None:
        super().__init__(mistakes)
        self.mistakes = mistakes

    def __str__(self) -> str:
        return "\n".join(self.mistakes)


@dataclass(frozen=True)
class PackFolder:
    """A pack as it is written, before it inherits anything. What is in `mistakes` was left out."""

    name: str
    path: Path
    file: PackFile
    entries: list[KbEntry]
    digest: str
    mistakes: list[str]

    def place(self, *keys: str | int) -> str:
        """`file:line` of a setting in pack.yaml."""
        return _place(self.path / PACK_FILE, keys)


def entry_place(entry: KbEntry) -> str:
    if entry.line:
        return f"{entry.path}:{entry.line}"
    keys = ("attributes", entry.attribute, "values") if entry.path.name == PACK_FILE else (entry.attribute,)
    return _place(entry.path, (*keys, entry.value))


def _place(path: Path, keys: Keys) -> str:
    return f"{path}:{yaml_line(path, *keys)}"


def pack_name(folder: Path) -> str:
    return identifier(folder.absolute().name if folder.name != ".." else folder.resolve().name)


def read_folder(path: Path) -> PackFolder:
    """Raises FiexError only if pack.yaml cannot be read at all."""
    name, mistakes = pack_name(path), []
    text = read_text(path / PACK_FILE)
    if not re.fullmatch(IDENTIFIER, name):
        mistakes.append(f"{path}: a pack's folder must have a name that begins with a letter from a to z")
    file = _Reader(path / PACK_FILE, mistakes).pack(parse_yaml(text, path / PACK_FILE))
    entries = [
        entry
        for attribute, settings in file.attributes.items()
        for entry in _entries(attribute, settings.values, path / PACK_FILE)
    ]
    for values_file in _values_files(path):
        try:
            entries += _read_values(values_file, mistakes)
        except FiexError as error:
            mistakes.append(str(error))
    settings = msgspec.structs.replace(file, examples=[])
    content = msgspec.json.encode([name, settings, [entry[:3] for entry in entries]])
    return PackFolder(name, path, file, entries, hashlib.sha256(content).hexdigest(), mistakes)


def _values_files(folder: Path) -> list[Path]:
    """Hidden files, and the lock files that spreadsheets leave, are not values."""
    files = [*folder.glob("*"), *folder.glob("values/*")]
    return sorted(
        file
        for file in files
        if file.suffix.lower() in _YAML + _CSV
        and file.name != PACK_FILE
        and not file.name.startswith((".", "~"))
    )


def _read_values(path: Path, mistakes: list[str]) -> list[KbEntry]:
    text = read_text(path)
    if path.suffix.lower() in _CSV:
        # The shell makes an empty file before `fiex pack suggest > pack/more.csv` reads the pack.
        return parse_entries(text, path) if text.strip() else []
    reader = _Reader(path, mistakes)
    return [
        entry
        for attribute, values in reader.mapping(parse_yaml(text, path), ()).items()
        for entry in _entries(attribute, reader.convert(values, Values, (attribute,), "values") or [], path)
    ]


def _entries(attribute: str, values: Values, path: Path) -> Iterator[KbEntry]:
    for item in values if isinstance(values, list) else [values]:
        if isinstance(item, dict):
            for value, synonyms in item.items():
                yield KbEntry(attribute, value, "", path)
                yield from (KbEntry(attribute, synonym, value, path) for synonym in as_list(synonyms))
        elif item:
            yield KbEntry(attribute, item, "", path)


@cache
def _field_types(section: type[msgspec.Struct]) -> dict[str, Any]:
    return dict(section.__annotations__)


@dataclass
class _Reader:
    """Converts a setting at a time, so that every mistake is reported and has its own line."""

    path: Path
    mistakes: list[str]

    def pack(self, data: object) -> PackFile:
        settings = dict(self.mapping(data, ()))
        attributes = self.mapping(settings.pop("attributes", None), ("attributes",))
        examples = self.convert(settings.pop("examples", None) or [], list, ("examples",), "examples") or []
        derived = self.mapping(settings.pop("derived", None), ("derived",))
        file = PackFile(**self.settings(settings, PackFile, ()))
        for name, column in derived.items():
            file.derived[name] = DerivedFile(**self.settings(column, DerivedFile, ("derived", name)))
        for name, attribute in attributes.items():
            keys = ("attributes", name)
            file.attributes[name] = AttributeFile(**self.settings(attribute, AttributeFile, keys))
        for index, example in enumerate(examples):
            given = self.settings(example, ExampleFile, ("examples", index))
            if "title" in given:
                file.examples.append(ExampleFile(**given))
            else:
                self.report(("examples", index), "an example needs a title")
        return file

    def settings(self, data: object, section: type[msgspec.Struct], keys: Keys) -> dict[str, Any]:
        types, settings = _field_types(section), {}
        for key, value in self.mapping(data, keys).items():
            if key not in types:
                self.report((*keys, key), unknown("key", key, types))
            elif value != "":
                shape = "specs" if section is ExampleFile and key == "values" else key
                settings[key] = self.convert(value, types[key], (*keys, key), shape)
        return {key: value for key, value in settings.items() if value is not None}

    def mapping(self, data: object, keys: Keys) -> dict[str, object]:
        if data and not isinstance(data, dict):
            self.report(keys, "expected lines of `name: ...` here")
        return data if isinstance(data, dict) else {}

    def convert(self, value: object, wanted: Any, keys: Keys, shape: str) -> Any:
        if _SHAPES.get(shape) == "true or false":
            value = _SWITCHES.get(str(value).lower(), value)
        try:
            return msgspec.convert(value, wanted, strict=False)
        except msgspec.ValidationError as error:
            index = re.search(r"`\$\[(\d+)\]", str(error))
            expected = _SHAPES.get(shape, "a list of texts; quote any that holds [ ] { } : or a comma")
            self.report((*keys, int(index[1])) if index else keys, f"'{keys[-1]}' must be {expected}")
            return None

    def report(self, keys: Keys, message: str) -> None:
        self.mistakes.append(f"{_place(self.path, keys)}: {message}")
