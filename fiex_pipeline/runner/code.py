"""Hashes of the code that results depend on, so that a new release redoes them."""

import hashlib
from collections.abc import Collection
from functools import cache
from pathlib import Path

import fiex_plugins
from fiex_plugins.lexicon import LEXICON_FOLDER

# Folders and files are left out by name. All others count, so a new one does too.
_NO_EFFECT_ON_TABLES = frozenset(
    {"alerts", "authoring", "cli", "defs", "explaining", "fetching", "parallel", "web"}
)
_AFTER_EXTRACTION = frozenset({"comparing", "history", "matching", "runner", "store"})
# These lie in the packages above, but shape what is stored of each page.
STORING_PAGES = ("runner/rows.py", "runner/tasks.py", "store/codec.py", "history/keys.py")

_PACKAGE = Path(__file__).parents[1]


@cache
def extraction_code(package: Path = _PACKAGE) -> str:
    """Of all that the stored results of a page depend on."""
    parts = [
        *_parts(package, _NO_EFFECT_ON_TABLES | _AFTER_EXTRACTION),
        *(package / name for name in STORING_PAGES),
    ]
    return _hash([*parts, Path(fiex_plugins.__file__).parent, LEXICON_FOLDER])


@cache
def all_code(package: Path = _PACKAGE) -> str:
    """Also of the work across collections, such as matching."""
    return extraction_code(package) + _hash([package / name for name in sorted(_AFTER_EXTRACTION)])


def _parts(package: Path, left_out: Collection[str]) -> list[Path]:
    return [part for part in sorted(package.iterdir()) if part.name not in left_out]


def _hash(paths: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if "__pycache__" not in file.parts[-2:] and file.is_file():
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
