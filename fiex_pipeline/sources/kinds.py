"""What a file or folder is, by its name."""

import os
from pathlib import Path
from typing import Literal

Kind = Literal["html", "text", "mhtml", "har", "warc"]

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
}
KNOWN_ENDINGS = ".html, .htm, .txt, .mhtml, .har or .warc, plain or .gz"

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


def stem_of(name: str) -> str:
    return name.lower().removesuffix(".gz").rpartition(".")[0]


def is_asset_folder(name: str, page_stems: set[str]) -> bool:
    """Whether a folder beside these pages is a browser's. People rename the page, but not its folder."""
    name = name.lower()
    if name.endswith("_files") and page_stems:
        return True
    return any(name.endswith(ending) and name.removesuffix(ending) in page_stems for ending in _ASSET_ENDINGS)


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "node_modules")


def printable(name: str | Path) -> str:
    """A file name that can be stored and printed: bytes that are not UTF-8 become escapes."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")


def unreadable(error: OSError) -> str:
    return f"unreadable: {(error.strerror or str(error)).lower()}"
