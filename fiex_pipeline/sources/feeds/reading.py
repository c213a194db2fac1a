"""Reads a feed a piece at a time, so that only what is kept of it fills the memory."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from sys import intern
from typing import Any

from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources.compression import open_unpacked
from fiex_pipeline.sources.feeds.recognition import is_xml, table_layout
from fiex_pipeline.sources.feeds.variant_rows import with_whole_variants
from fiex_pipeline.sources.feeds.xml import xml_objects
from fiex_plugins.errors import FiexError
from fiex_plugins.tables import rows_under

MAX_ROWS = 1_000_000

_CHUNK = 2**20
_HEAD = 2**16
_LONGEST_TEXT = 400  # no title is longer
_LONGEST_SHARED = 30  # a short text, such as "in stock", is often repeated
_DESCRIPTION = "." * (_LONGEST_TEXT + 1)  # stands for any longer text, since those fill most of a feed


def read_feed(content: bytes, charset: str | None = None, whole_texts: bool = False) -> dict[str, Any]:
    """A table is {"products": [a row, ...]}. `content` may be gzipped. Raises PageError."""
    keep = str if whole_texts else _shortened
    try:
        return _objects(partial(_opened, content, "utf-8", "strict"), keep)
    except UnicodeDecodeError as error:  # UTF-8 comes first because many feeds in it are labelled otherwise
        from w3lib.encoding import html_to_unicode

        sample = open_unpacked(content).read(_HEAD) + error.object[error.start :]
        encoding, _ = html_to_unicode(f"text/xml; charset={charset or ''}", sample)
    return _objects(partial(_opened, content, encoding, "replace"), keep)


def _opened(content: bytes, encoding: str, errors: str) -> io.TextIOWrapper:
    """The text from its start, without a byte order mark."""
    text = io.TextIOWrapper(open_unpacked(content), encoding, errors)
    if text.read(1) == "\ufeff":
        return text
    return io.TextIOWrapper(open_unpacked(content), encoding, errors)


def _objects(opened: Callable[[], io.TextIOWrapper], keep: Callable[[str], str]) -> dict[str, Any]:
    head = opened().read(_HEAD)
    if is_xml(head):
        return xml_objects(iter(partial(opened().read, _CHUNK), ""), keep)
    layout = table_layout(head)
    if layout is None:
        raise PageError("not a feed: it has no header with a name and a price")
    keys = [name.removeprefix("g:") for name in layout.header.cells]
    places = {key: keys.index(key) for key in keys if key}  # of two columns with one header, the first counts
    objects = []
    try:
        for row in rows_under(opened, Path("line"), layout):
            objects.append({key: keep(row.cells[at]) for key, at in places.items() if row.cells[at]})
            if len(objects) > MAX_ROWS:
                raise PageError(f"too large: it has more than {MAX_ROWS:,} rows")
    except FiexError as error:
        raise PageError(str(error).replace("line:", "line ", 1)) from None
    return {"products": with_whole_variants(objects, keys)}


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_TEXT:
        return intern(text) if len(text) < _LONGEST_SHARED else text
    return text.partition(",http")[0] if text.startswith("http") else _DESCRIPTION
