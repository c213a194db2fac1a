"""The words of shops in each language, read from kb_packs/lexicon."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from fiex_plugins.text import fold

LEXICON_FOLDER = Path(__file__).resolve().parent.parent / "kb_packs" / "lexicon"

# The base loader keeps every scalar as text: "no" and "on" are words here.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CLASS_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


@cache
def read_lexicon(name: str) -> dict[str, Any]:
    content: dict[str, Any] = yaml.load((LEXICON_FOLDER / f"{name}.yaml").read_bytes(), _LOADER)
    return content


@cache
def _languages() -> list[dict[str, Any]]:
    paths = LEXICON_FOLDER.glob("*/??.yaml")  # a folder a topic, and a file a language
    return [read_lexicon(f"{path.parent.name}/{path.stem}") for path in paths]


@cache
def phrases(kind: str) -> tuple[str, ...]:
    """Every language's phrases of one kind, folded, the longest first."""
    found = {fold(phrase) for language in _languages() for phrase in language.get(kind, ())}
    return tuple(sorted(found, key=lambda phrase: (-len(phrase), phrase)))


@cache
def _hints_by_phrase(section: str) -> dict[str, str]:
    return {phrase: hint for hint, found in read_lexicon("markup")[section].items() for phrase in found}


@lru_cache(maxsize=20_000)
def class_hints(classes: str) -> frozenset[str]:
    """What an element's classes say of it, by common convention.

    >>> sorted(class_hints("card__oldPrice"))
    ['former', 'price']
    """
    names = classes.split()
    hints = frozenset().union(*map(_name_hints, names))
    # "hidden md:block" and "d-none d-md-block" are shown on wide screens.
    if "hidden" in hints and any(":" in name or name.endswith(("-block", "-flex")) for name in names):
        return hints - {"hidden"}
    return hints


@lru_cache(maxsize=20_000)
def _name_hints(name: str) -> frozenset[str]:
    if whole := _hints_by_phrase("whole").get(name.lower()):
        return frozenset({whole})
    words = [word.lower() for word in _CLASS_WORD.findall(name)]
    pairs = map(" ".join, pairwise(words))
    known = _hints_by_phrase("words")
    return frozenset(known[phrase] for phrase in (*words, *pairs) if phrase in known)
