"""What a file or folder is, by its name or else by how it begins."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from fiex_pipeline.sources.compression import peek

Kind = Literal["html", "text", "json", "feed", "mhtml", "har", "warc", "zip"]

_KINDS: dict[str, Kind] = {
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".shtml": "html",
    ".txt": "text",
    ".mhtml": "mhtml",
    ".mht": "mhtml",
    ".har": "har",
    ".warc": "warc",
    ".json": "json",
    ".xml": "feed",
    ".rss": "feed",
    ".atom": "feed",
    ".csv": "feed",
    ".tsv": "feed",
    ".zip": "zip",
    ".wacz": "zip",
}
KNOWN_ENDINGS = ".html, .htm, .txt, .json, .xml, .csv, .tsv, .mhtml, .har, .warc, .zip or .wacz, plain or .gz"
HEAD_BYTES = 2**16

# Copies and unfinished downloads, which begin as pages do.
_LEFTOVERS = ("~", ".bak", ".orig", ".old", ".tmp", ".part", ".partial", ".crdownload", ".download")
_HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s++|<!--.*?-->|<\?xml[^>]*>)*+<(?:!doctype\s+html|html|head|body)", re.I | re.S
)
_PRICE_KEY = re.compile(rb'(?i)price\w*"\s*:')
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"')

OTHER_ENDINGS = (
    *(".css", ".mjs", ".map", ".jsonl", ".ndjson", ".md", ".pdf", ".yaml", ".ipynb"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".woff", ".woff2", ".ttf", ".mp4"),
    *(".duckdb", ".wal", ".lock", ".webmanifest"),
)

# How browsers end the name of a saved page's folder of images and scripts, in their several languages.
_ASSET_ENDINGS = (
    *("_files", ".files", "_arquivos", "_ficheiros", "_archivos", "_fichiers", "-dateien", "_file"),
    *("_bestanden", "-filer", "_pliki", "_soubory", "_elemei", "_dosyalar", "_tiedostot", "_fitxers"),
)


def kind_of(name: str) -> Kind | None:
    """The format that a file name promises.

    >>> kind_of("TV.HTML.GZ"), kind_of("gold.jsonl")
    ('html', None)
    """
    _, dot, ending = name.lower().removesuffix(".gz").rpartition(".")
    return _KINDS.get(dot + ending)


def readable_start(content: bytes, size: int = HEAD_BYTES) -> bytes:
    """The first bytes, unpacked, and in UTF-8 if they were in UTF-16."""
    start = peek(content, size)
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return start.decode("utf-16", "ignore").replace("\0", "").encode()
    return start.replace(b"\0", b"")


def kind_by_start(head: bytes) -> Literal["html", "json"] | None:
    """
    >>> kind_by_start(b"<!-- saved --> <!DOCTYPE html>"), kind_by_start(b'[{"a": 1}]'), kind_by_start(b"a")
    ('html', 'json', None)
    """
    return "html" if _HTML_START.match(head) else "json" if _JSON_START.match(head) else None


def may_be_page(name: str) -> bool:
    """Whether a file with no known ending is worth opening. wget names pages as their addresses end."""
    name = name.lower().removesuffix(".gz")
    if name.endswith(_LEFTOVERS):
        return False
    return "@" in name or "?" in name or "." not in name or not name.endswith(OTHER_ENDINGS)


def is_note(json_head: bytes) -> bool:
    """JSON too plain to list anything: a status, or a crawler's record of where a page came from."""
    is_small = len(json_head) < HEAD_BYTES // 8 and json_head.count(b"{") < 3
    return is_small and not _PRICE_KEY.search(json_head)


def page_stems(names: Iterable[str]) -> set[str]:
    return {name.lower().removesuffix(".gz").rpartition(".")[0] for name in names if kind_of(name) == "html"}


def is_asset_name(folder: str) -> bool:
    return folder.lower().endswith(_ASSET_ENDINGS)


def is_asset_folder(name: str, stems: set[str]) -> bool:
    """Whether a folder beside these pages is a browser's. People rename the page, but not its folder."""
    name = name.lower()
    if name.endswith("_files") and stems:
        return True
    return any(name.endswith(ending) and name.removesuffix(ending) in stems for ending in _ASSET_ENDINGS)


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "node_modules")


def printable(name: str | Path) -> str:
    """A file name that can be stored and printed: bytes that are not UTF-8 become escapes."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")


def unreadable(error: OSError) -> str:
    return f"unreadable: {(error.strerror or str(error)).lower()}"
