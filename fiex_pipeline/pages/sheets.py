"""The rules of a style sheet that bear on what is shown, as on a wide screen.

A page can hold megabytes of CSS, too much for a parser in Python. So a sheet is only cut into rules
here, and a rule is parsed when an element with its class turns up.
"""

import re
from functools import lru_cache
from typing import NamedTuple

SCREEN_WIDTH = 1280

_COMMENT_OR_STRING = re.compile(r"""/\*.*?(?:\*/|\Z)|("[^"\n]*+"|'[^'\n]*+')""", re.DOTALL)
_SUBJECT = re.compile(r"([.#](?:[\w-]|\\.)++)(?:\[[^\]]*+\]|:[\w-]++(?:\([^()]*+\))?)*+\s*+(?:,|\Z)")
_WIDTH = re.compile(r"(min-|max-)?width\s*(:|<=?|>=?)\s*(\d+(?:\.\d+)?)(px|r?em)")
_NOT_A_PLAIN_SCREEN = re.compile(r"print|speech|portrait|coarse|hover\s*:\s*none|prefers-|forced-|max-device")
_GROUPS = ("@media", "@layer", "@supports")


class RuleText(NamedTuple):
    order: int
    selectors: str
    declarations: str


@lru_cache(maxsize=64)
def rules_by_subject(sheet: bytes) -> dict[str, list[RuleText]]:
    """The rules, by the last class or id of each of their selectors: ".price" or "#total"."""
    css = sheet.decode(errors="replace")
    if "/*" in css or "content" in css:
        css = _COMMENT_OR_STRING.sub(_without_braces, css)
    rules: dict[str, list[RuleText]] = {}
    groups: list[bool] = []  # whether each open group applies
    for order, piece in enumerate(css.split("}")):
        head, brace, declarations = piece.rpartition("{")
        if not brace:
            del groups[-1:]
            continue
        selectors = head
        if "{" in head:
            *openings, selectors = head.split("{")
            groups += map(_applies, openings)
        lowered = declarations.lower()
        if ("display" in lowered or "visibility" in lowered or "line-through" in lowered) and all(groups):
            rule = RuleText(order, selectors.rpartition(";")[2].strip(), declarations)
            for subject in set(_SUBJECT.findall(rule.selectors)):
                rules.setdefault(subject.replace("\\", ""), []).append(rule)
    return rules


def _without_braces(found: re.Match[str]) -> str:
    return (found[1] or "").replace("{", "").replace("}", "")


@lru_cache(maxsize=1024)
def _applies(opening: str) -> bool:
    """
    >>> [_applies(f"@media {query}") for query in ("(min-width: 48em)", "(max-width:600px)", "print, screen")]
    [True, False, True]
    """
    opening = opening.rpartition(";")[2].strip().lower()
    if not opening.startswith("@media"):
        return opening.startswith(_GROUPS) and " not" not in opening
    return any(map(_fits_the_screen, opening.removeprefix("@media").split(",")))


def _fits_the_screen(query: str) -> bool:
    fits = not _NOT_A_PLAIN_SCREEN.search(query)
    for bound, sign, number, unit in _WIDTH.findall(query):
        width = float(number) * (1 if unit == "px" else 16)
        fits &= width >= SCREEN_WIDTH if bound == "max-" or "<" in sign else width <= SCREEN_WIDTH
    return fits != query.strip().startswith("not ")
