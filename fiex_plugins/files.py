"""Users' text and YAML files, read as people save them."""

import codecs
import io
import re
from functools import lru_cache
from pathlib import Path

import yaml

from fiex_plugins.errors import FiexError
from fiex_plugins.text import compose

# The base loader resolves no types, so NO, on, 1.10 and 010 stay the text that was typed.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MAX_YAML_DEPTH = 50
# YAML that is copied from a web page has no-break spaces where its syntax needs plain ones.
_PASTED_SPACES = re.compile("^[ \xa0]+|[:,-]\xa0", re.MULTILINE)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path | str) -> str:
    """A file's text, from UTF-8, UTF-16 or Windows-1252, with no BOM and with plain line ends."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise FiexError(f"{path}: {error.strerror}") from error
    return decode_text(data, str(path))


def decode_text(data: bytes, name: str) -> str:
    """What `read_text` does, for bytes that come from elsewhere. `name` is for the error message."""
    text = compose(_decode(data))
    if "\0" in text:
        raise FiexError(f"{name}: not a text file. If it is a spreadsheet, save it as CSV.")
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        mostly_utf8 = data.decode("utf-8", errors="replace")
    broken = mostly_utf8.count("\ufffd")
    if sum(char > "\x7f" for char in mostly_utf8) > 2 * broken:
        return mostly_utf8
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def read_yaml(path: Path | str) -> object:
    """A YAML file as dicts, lists and strings, or None if it is empty. Every scalar stays text."""
    return parse_yaml(read_text(path), Path(path))


def parse_yaml(text: str, path: Path) -> object:
    try:
        root = _compose(text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        raise FiexError(
            f"{path}:{mark.line + 1 if mark else 1}: not valid YAML: {_explain(error, text)}"
        ) from error
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise FiexError(f"{path}:{line}: not valid YAML: {error.reason}") from error
    return None if root is None else _plain(root, path, {}, 0)


def _compose(text: str) -> yaml.Node | None:
    text = _PASTED_SPACES.sub(lambda match: match[0].replace("\xa0", " "), text) if "\xa0" in text else text
    root: yaml.Node | None = yaml.compose(io.StringIO(text), Loader=_LOADER)
    return root


def _explain(error: yaml.MarkedYAMLError, text: str) -> str:
    lines = text.split("\n")
    line = lines[min(error.problem_mark.line, len(lines) - 1)] if error.problem_mark else ""
    if line.lstrip(" ").startswith("\t"):
        return "indent with spaces, not tabs"
    if "escape" in str(error.problem):
        return "write a backslash inside 'single quotes', not double ones"
    if error.context and error.context_mark:
        return f"{error.problem} ({error.context}, from line {error.context_mark.line + 1})"
    return str(error.problem)


def _plain(node: yaml.Node, path: Path, done: dict[int, object], depth: int) -> object:
    """`done` makes an alias cost nothing, however often it is used."""
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if depth > _MAX_YAML_DEPTH:
        raise FiexError(f"{path}:{node.start_mark.line + 1}: nested too deeply")
    if id(node) not in done:
        if isinstance(node, yaml.SequenceNode):
            done[id(node)] = [_plain(item, path, done, depth + 1) for item in node.value]
        else:
            _check_keys(node, path)
            done[id(node)] = {key.value: _plain(value, path, done, depth + 1) for key, value in node.value}
    return done[id(node)]


def _check_keys(mapping: yaml.Node, path: Path) -> None:
    seen = set()
    for key, _ in mapping.value:
        if not isinstance(key, yaml.ScalarNode):
            raise FiexError(f"{path}:{key.start_mark.line + 1}: a key must be plain text")
        if key.value in seen:
            raise FiexError(f"{path}:{key.start_mark.line + 1}: '{key.value}' is given twice")
        seen.add(key.value)


_compose_once = lru_cache(maxsize=16)(_compose)


def yaml_line(path: Path, *keys: str | int) -> int:
    """The line that `keys` lead to, or the nearest above it. A key may also be a list's index or item."""
    node, line = _compose_once(read_text(path)), 0
    for key in keys:
        found = node and _find(node, key)
        if not found:
            break
        line, node = found
    return line + 1


def _find(node: yaml.Node, key: str | int) -> tuple[int, yaml.Node] | None:
    if isinstance(node, yaml.ScalarNode):
        return (node.start_mark.line, node) if node.value == key else None
    if isinstance(node, yaml.MappingNode):
        for name, value in node.value:
            if name.value == key:
                return name.start_mark.line, value
        children = [value for _, value in node.value]
    elif isinstance(key, int):
        return (node.value[key].start_mark.line, node.value[key]) if key < len(node.value) else None
    else:
        children = node.value
    return next(filter(None, (_find(child, key) for child in children)), None)
