"""The classes that a page's own style sheets hide or strike out."""

import re

from fiex_pipeline.model.page import HIDDEN, STRUCK

# A page can hold megabytes of CSS, too much for a parser in Python. So only these declarations are looked up.
_DECLARATIONS = {
    HIDDEN: re.compile(r"display\s*:\s*(none)?"),
    STRUCK: re.compile(r"text-decoration(?:-line)?\s*:\s*(line-through)?"),
}
_ONE_CLASS = re.compile(r"\s*(?:/\*.*\*/\s*)?\.([\w-]+)\s*", re.DOTALL)
_CLASS = re.compile(r"\.((?:[\w-]|\\.)+)")  # with its escapes: ".md\:block"
_LONGEST_RULE = 2000


class Styles:
    """A class counts only if a rule for it alone always applies, and no other rule could undo that."""

    def __init__(self) -> None:
        self._set: dict[int, set[str]] = {flag: set() for flag in _DECLARATIONS}
        self._undone: dict[int, set[str]] = {flag: set() for flag in _DECLARATIONS}

    def read(self, css: str) -> None:
        for flag, declaration in _DECLARATIONS.items():
            depth = counted = 0
            for found in declaration.finditer(css):
                earliest = max(0, found.start() - _LONGEST_RULE)
                brace = css.rfind("{", earliest, found.start())
                if brace < counted:
                    continue
                start = (
                    max(css.rfind("}", earliest, brace), css.rfind("{", earliest, brace), earliest - 1) + 1
                )
                if not found[1]:
                    self._undone[flag].update(
                        name.replace("\\", "") for name in _CLASS.findall(css, start, brace)
                    )
                    continue
                depth += css.count("{", counted, brace) - css.count("}", counted, brace)
                counted = brace
                if not depth:  # not inside @media
                    selectors = map(_ONE_CLASS.fullmatch, css[start:brace].split(","))
                    self._set[flag].update(selector[1] for selector in selectors if selector)

    def flags(self, classes: str) -> int:
        names = classes.split()
        return sum(
            flag
            for flag, known in self._set.items()
            if not known.isdisjoint(names) and self._undone[flag].isdisjoint(names)
        )
