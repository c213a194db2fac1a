"""A hash of the code that results depend on, so that a new release redoes them."""

import hashlib
from functools import cache
from pathlib import Path

import fiex_plugins
from fiex_plugins.lexicon import LEXICON_FOLDER

# Folders and files of these names change no stored page. All others count, so a new one does too.
_NO_EFFECT_ON_RESULTS = frozenset(
    {"alerts", "authoring", "cli", "comparing", "defs", "explaining", "fetching", "web", "__pycache__"}
)


@cache
def code_fingerprint() -> str:
    return hash_folders(Path(__file__).parents[1], Path(fiex_plugins.__file__).parent, LEXICON_FOLDER)


def hash_folders(*folders: Path) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted(folder.rglob("*")):
            names = file.relative_to(folder).with_suffix("").parts
            if file.is_file() and _NO_EFFECT_ON_RESULTS.isdisjoint(names):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
