"""The template diff of the published method (Porto 2015, section 3.4)."""

from collections.abc import Sequence
from difflib import SequenceMatcher


def new_lines(pages: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each page's lines that the first page lacks; for the first page, those that the second lacks.

    >>> new_lines([["Menu", "TV A", "Foot"], ["Menu", "TV B", "Foot"]])
    [['TV A'], ['TV B']]
    """
    if len(pages) == 1:
        return [list(pages[0])]
    return [_added(pages[0 if place else 1], page) for place, page in enumerate(pages)]


def _added(template: Sequence[str], page: Sequence[str]) -> list[str]:
    changes = SequenceMatcher(None, template, page).get_opcodes()
    return [line for change, _, _, start, end in changes if change != "equal" for line in page[start:end]]
