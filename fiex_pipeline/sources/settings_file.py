"""Changes a folder's fiex.yaml, and keeps the user's comments and layout."""

import io
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark, YAMLError
from ruamel.yaml.tokens import CommentToken

from fiex_pipeline.model.source import Settings
from fiex_pipeline.sources.settings import FILE_NAMES, apply_text, own_files
from fiex_plugins.errors import FiexError
from fiex_plugins.files import read_text

_NESTED_LINE = re.compile(r"^\w.*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*( *)(-[ ]+|\w)", re.MULTILINE)


@contextmanager
def editing(folder: Path) -> Iterator[CommentedMap]:
    """Yields the folder's settings to change. The file is replaced at once, and only if they are sound."""
    path = next(iter(own_files(folder)), folder / FILE_NAMES[0])
    text = read_text(path) if path.exists() else ""
    apply_text(Settings(), text, path)
    yaml = _laid_out_as(text)
    try:
        document = yaml.load(text)
    except YAMLError:
        raise FiexError(f"{path}: FIEX cannot change this file without harm. Edit it by hand") from None
    only_comments = f"{text.rstrip()}\n".lstrip() if document is None else ""
    document = CommentedMap() if document is None else document
    yield document
    stream = io.StringIO()
    yaml.dump(document, stream)
    changed = only_comments + stream.getvalue()
    apply_text(Settings(), changed, path)
    _replace(path.resolve(), changed)


def put(container: Any, key: Any, value: object) -> None:
    """Set a key of a mapping, or an index of a list; its length adds an item.

    The comments on the lines after what was last describe what follows, so they stay before that.
    """
    is_new = key not in container if isinstance(container, dict) else key == len(container)
    last = key if not is_new else _last_key(container)
    comments = "" if last is None else _take_comments(container, last, whole=not is_new)
    if isinstance(container, list) and is_new:
        container.append(_round_trip(value))
    else:
        container[key] = _round_trip(value)
    _add_comments(container, key, comments)


def delete_key(mapping: dict[str, Any], key: str) -> None:
    """Remove one of a mapping's several keys."""
    comments = _take_comments(mapping, key, whole=False)
    del mapping[key]
    _add_comments(mapping, _last_key(mapping), comments)


def delete_item(document: CommentedMap, key: str, index: int) -> None:
    """Remove an item of one of the file's lists. The comments on lines of their own stay."""
    items = document[key]
    comments = _take_comments(items, index, whole=False)
    del items[index]
    if index:
        _add_comments(items, index - 1, comments)
    elif not items.fa.flow_style():
        # What stands between the key and the first item is kept in two places, and written from either.
        _, _, beside, above = document.ca.items.pop(key, [None] * 4)
        lines = "".join(" " * token.column + token.value for token in above or ())
        comments = (beside.value if beside else "\n") + lines + comments.removeprefix("\n")
        items.ca.comment = None
        if not items:
            items.fa.set_flow_style()
        if comments.strip():
            column = beside.column if beside else 0
            document.ca.items[key] = [None, None, CommentToken(comments, CommentMark(column)), None]


def _round_trip(value: object) -> object:
    if type(value) is dict:
        return CommentedMap({key: _round_trip(inner) for key, inner in value.items()})
    return CommentedSeq(map(_round_trip, value)) if type(value) is list else value


def _last_key(container: Any) -> Any:
    return (
        next(reversed(container), None)
        if isinstance(container, dict)
        else len(container) - 1
        if container
        else None
    )


def _comment_place(container: Any, key: Any) -> tuple[list[Any], int]:
    """ruamel.yaml keeps all the comments that follow a value with the last scalar inside it."""
    while (
        isinstance(inner := container[key], CommentedMap | CommentedSeq)
        and inner
        and not inner.fa.flow_style()
    ):
        container, key = inner, _last_key(inner)
    return container.ca.items.setdefault(key, [None] * 4), 2 if isinstance(container, dict) else 0


def _take_comments(container: Any, key: Any, whole: bool) -> str:
    """The lines after a value, from the line break on. `whole` takes the comment on its own line too."""
    slots, index = _comment_place(container, key)
    if container.fa.flow_style() or not (token := slots[index]):
        return ""
    own, _, following = ("", "", "") if whole else token.value.partition("\n")
    taken: str = token.value if whole else f"\n{following}" if following else ""
    token.value = f"{own}\n"
    slots[index] = token if own else None
    return taken


def _add_comments(container: Any, key: Any, comments: str) -> None:
    if comments:
        slots, index = _comment_place(container, key)
        if slots[index]:
            slots[index].value += comments.removeprefix("\n")
        else:
            slots[index] = CommentToken(comments, CommentMark(0))


def _laid_out_as(text: str) -> YAML:
    """ruamel.yaml indents a whole file one way, so it is told the way of the file's first nested lines."""
    nested = _NESTED_LINE.findall(text)
    offset, dash = next(((len(spaces), len(start)) for spaces, start in nested if "-" in start), (2, 2))
    mapping = next((len(spaces) for spaces, start in nested if spaces and "-" not in start), 2)
    yaml = YAML()
    yaml.indent(mapping=mapping, sequence=offset + dash, offset=offset)
    yaml.preserve_quotes, yaml.width = True, 100_000
    yaml.explicit_start = text.startswith("---")
    return yaml


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)  # before any secret is in it
        has_crlf = path.exists() and b"\r" in path.read_bytes()
        draft.write_text(text, encoding="utf-8", newline="\r\n" if has_crlf else "\n")
        draft.replace(path)
    except OSError as error:
        raise FiexError(f"{path}: {error.strerror}") from None
