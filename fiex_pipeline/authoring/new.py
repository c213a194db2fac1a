"""Writing a new pack's folder."""

import csv
import io
import json
import re
import shutil
import sys
from collections import Counter
from importlib.resources import files
from pathlib import Path

import jinja2
import yaml

from fiex_pipeline.authoring.catalogue import CatalogueSummary, read_catalogue
from fiex_pipeline.authoring.columns import AttributeDraft
from fiex_pipeline.authoring.kinds import add_kinds
from fiex_pipeline.authoring.vocabulary import vocabulary
from fiex_pipeline.formats import spreadsheet_text
from fiex_pipeline.labelling import segment
from fiex_plugins.errors import FiexError
from fiex_plugins.folder import PACK_FILE
from fiex_plugins.kb import KB_COLUMNS
from fiex_plugins.names import IDENTIFIER, identifier
from fiex_plugins.pack import SpecValue
from fiex_plugins.registry import select_pack
from fiex_plugins.schema import json_schema
from fiex_plugins.specs import value_key

SCHEMA_FILE = "pack.schema.json"
VALUES_FILE = "values.csv"
_NAME_LENGTH = 64

Example = tuple[str, dict[str, SpecValue]]


def new_pack(given_name: str, root: Path, source: Path | None) -> tuple[Path, CatalogueSummary]:
    """Writes the pack to a new folder under `root`. If that fails, no folder is left."""
    name = _checked_name(given_name)
    folder = root / name
    if folder.exists():
        raise FiexError(f"{folder} exists already. Edit it, remove it, or choose another name.")
    catalogue = read_catalogue(source, given_name) if source else _placeholder(given_name)
    description = f"Made from {source.name}" if source else f"Offers of the category {name}"
    folder.mkdir(parents=True)
    try:
        _write(folder, description, catalogue)
    except BaseException:
        shutil.rmtree(folder)
        raise
    (root / SCHEMA_FILE).write_text(schema_text(), encoding="utf-8")
    return folder, catalogue


def schema_text() -> str:
    return json.dumps(json_schema(), indent=2) + "\n"


def _checked_name(given: str) -> str:
    name = identifier(given)
    if not re.fullmatch(IDENTIFIER, name) or len(name) > _NAME_LENGTH or re.search(r"[/\\]", given):
        raise FiexError(
            f"'{given}' cannot name a pack: give a word or two, beginning with a letter from a to z"
        )
    if name in ("common", "device", "lexicon"):
        raise FiexError(f"'{name}' is taken by FIEX's own shared files; choose another name")
    return name


def _placeholder(name: str) -> CatalogueSummary:
    drafts = [AttributeDraft("brand", "", ["Acme"], column="brand"), AttributeDraft("model", "", [])]
    add_kinds(drafts, [], name)
    return CatalogueSummary(drafts, titles=[f"{drafts[0].values[0]} Acme AB12C-34 Black"])


def _write(folder: Path, description: str, catalogue: CatalogueSummary) -> None:
    """The examples record what the pack finds when new, so that a later edit that breaks them shows."""
    # With a BOM, Excel opens the accents right.
    (folder / VALUES_FILE).write_text(_values_csv(catalogue.attributes), encoding="utf-8-sig")
    _write_settings(folder, description, catalogue.attributes, [])
    pack = select_pack({}, folder)
    results = segment(catalogue.titles, {pack.name: pack}, pack=pack.name)
    examples = [(title, result.specs) for title, result in zip(catalogue.titles, results, strict=True)]
    _write_settings(folder, description, catalogue.attributes, examples)


def _values_csv(attributes: list[AttributeDraft]) -> str:
    """Each value once, in its commonest spelling."""
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(KB_COLUMNS)
    for draft in attributes:
        spellings: dict[str, str] = {}
        for value, _ in Counter(draft.values).most_common():
            spellings.setdefault(value_key(value), value)
        writer.writerows((draft.name, spreadsheet_text(value)) for value in spellings.values())
    return stream.getvalue()


def _write_settings(
    folder: Path, description: str, attributes: list[AttributeDraft], examples: list[Example]
) -> None:
    environment = jinja2.Environment(trim_blocks=True, keep_trailing_newline=True)
    environment.filters["yaml"] = _inline_yaml
    template = environment.from_string(files(__package__).joinpath("pack.yaml.jinja").read_text("utf-8"))
    text = template.render(
        name=folder.name,
        description=description,
        attributes=attributes,
        first_column=next((draft for draft in attributes if draft.column), None),
        net_content=any(draft.unit in vocabulary().package_units for draft in attributes),
        examples=examples,
    )
    (folder / PACK_FILE).write_text(text, encoding="utf-8")


def _inline_yaml(value: object) -> str:
    """
    >>> _inline_yaml("a: b"), _inline_yaml(40.0), _inline_yaml({"kg": 1})
    ("'a: b'", '40', '{kg: 1}')
    """
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    listed = yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=sys.maxsize
    )
    return listed.strip()[1:-1]
