"""Reads a file of titles: a title a line, or JSON lines."""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fiex_plugins.errors import FiexError

_LINE = re.compile(r"^.*$", re.MULTILINE)
# A heading, a comment or a Markdown fence may stand above the first object.
_JSON_START = re.compile(r'\s*+(?:.++\s++){0,3}?\{\s*["}]')
_JSON_ARRAY_START = re.compile(r'\s*\[\s*\{\s*"')
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class TitleRow(NamedTuple):
    id: object  # any JSON value; the line's number where the file gives none
    text: str
    category: str | None = None


def parse_rows(text: str, name: str, warn: Callable[[str], None]) -> Iterator[TitleRow]:
    """The titles in a file's text. A line that cannot be read is named through `warn`, and skipped."""
    if _JSON_ARRAY_START.match(text):
        raise FiexError(f"{name}: this is one JSON array. Write an object a line: jq -c '.[]' does that.")
    is_json = _JSON_START.match(text)
    for number, found in enumerate(_LINE.finditer(text), 1):
        if line := found[0].lstrip("\ufeff").strip():
            try:
                yield _json_row(line, number) if is_json else TitleRow(number, line)
            except FiexError as error:
                warn(f"{name}:{number}: {error}; line skipped")


def _json_row(line: str, number: int) -> TitleRow:
    try:
        fields = json.loads(line, strict=False, parse_constant=str)
        if "\\u" in line:  # half of a surrogate pair could not be printed
            fields = json.loads(_LONE_SURROGATE.sub("\ufffd", json.dumps(fields, ensure_ascii=False)))
    except (ValueError, RecursionError) as error:
        raise FiexError(f"not valid JSON ({getattr(error, 'msg', error)})") from error
    if not isinstance(fields, dict):
        raise FiexError("not a JSON object")
    fields = {key.strip().lower(): value for key, value in fields.items()}
    text, category = fields.get("text"), fields.get("category")
    if not isinstance(text, str):
        raise FiexError('no "text" that is a string')
    return TitleRow(fields.get("id", number), text, None if category is None else str(category))
