"""Lists of words as regular expressions over folded text."""

import re
from collections.abc import Iterable

from fiex_plugins.text import SPACED_LETTERS, fold

_LETTER = f"[{SPACED_LETTERS}]"
WORD_START = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
WORD_END = rf"(?:(?!{_LETTER})|(?<!{_LETTER}))"


def any_of(words: Iterable[str]) -> str:
    """Matches the longest of the words. A space in one stands for a hyphen too.

    >>> re.match(any_of(["Open", "Open Box"]), "open-box")[0]
    'open-box'
    """
    by_initial: dict[str, list[str]] = {}
    for word in sorted(set(map(fold, words)), key=lambda word: (-len(word), word)):
        by_initial.setdefault(word[0], []).append(re.escape(word[1:]).replace(r"\ ", "[ -]"))
    # Grouped by initial, a long list is tried as quickly as a short one.
    branches = (f"{re.escape(initial)}(?:{'|'.join(rests)})" for initial, rests in by_initial.items())
    return f"(?:{'|'.join(branches) or '(?!)'})"


def whole_words(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(f"{WORD_START}{any_of(words)}{WORD_END}")
