"""What a page's styles hide, strike out or put on a line of its own."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple

from fiex_pipeline.model.page import HIDDEN, STRUCK, Element
from fiex_pipeline.pages.sheets import RuleText, rules_by_subject

# Besides HIDDEN and STRUCK, a style may say:
APART: Final = 1 << 16  # its text does not run on from its neighbours'
SHOWN: Final = 1 << 17  # its `display` is set, and is not "none"

_NOTABLE = re.compile(r"display|visibility|line-through", re.IGNORECASE)
_DECLARATION = re.compile(
    r"""(?:[^;"'(/\\]++|"[^"]*+"|'[^']*+'|\([^)]*+\)?|/\*.*?(?:\*/|\Z)|\\.|[^;])++""", re.DOTALL
)
_BLOCKS = ("block", "flex", "grid", "list-item", "table", "table-row", "table-cell", "flow-root")
_INLINE_SPECIFICITY = (1000,)


class Declaration(NamedTuple):
    name: str
    flags: int
    is_important: bool


class StyleRule(NamedTuple):
    selector: Any  # None for one that always applies
    specificity: tuple[int, ...]
    order: tuple[int, ...]
    declarations: tuple[Declaration, ...]


class Styles:
    def __init__(self, sheets: Iterable[bytes]) -> None:
        self._sheets = [rules for rules in map(rules_by_subject, sheets) if rules]
        self.subjects = set[str]().union(*self._sheets)
        self._classes = {subject[1:] for subject in self.subjects if subject[0] == "."}
        self._by_subject: dict[str, list[StyleRule]] = {}

    def rules_for(self, classes: str, element_id: str | None = None) -> list[StyleRule]:
        """The rules that may apply to an element with these classes and this id."""
        names = classes.split()
        if element_id is None and self._classes.isdisjoint(names):
            return []
        subjects = [*(f".{name}" for name in names), f"#{element_id or ''}"]
        return [rule for subject in subjects if subject in self.subjects for rule in self._rules(subject)]

    def _rules(self, subject: str) -> list[StyleRule]:
        if subject not in self._by_subject:
            self._by_subject[subject] = [
                StyleRule(selector, specificity, (place, text.order), declarations)
                for place, sheet in enumerate(self._sheets)
                for text in sheet.get(subject, ())
                if (declarations := read_declarations(text.declarations))
                for selector, specificity in _selectors(text, subject)
            ]
        return self._by_subject[subject]


def cascade(rules: Sequence[StyleRule], element: Element, elements: Sequence[Element]) -> int:
    """An element's flags by these rules and its own `style`. In doubt, it is shown and not struck."""
    own = StyleRule(None, _INLINE_SPECIFICITY, (), read_declarations(element.attributes.get("style", "")))
    winners: dict[str, tuple[tuple[object, ...], int]] = {}
    for rule in (*rules, own):
        if rule.selector is not None and not _matches(rule, element, elements):
            continue
        for name, flags, is_important in rule.declarations:
            rank = is_important, rule.specificity, rule.order
            if name not in winners or rank >= winners[name][0]:
                winners[name] = rank, flags
    total = 0
    for _, flags in winners.values():
        total |= flags
    return total


@lru_cache(maxsize=20_000)
def read_declarations(css: str) -> tuple[Declaration, ...]:
    """The parser is slow, and sheets repeat a few declarations, so it is given each on its own."""
    if not _NOTABLE.search(css):
        return ()
    return tuple(one for written in _DECLARATION.findall(css) for one in _declarations(written.strip()))


@lru_cache(maxsize=20_000)
def _declarations(css: str) -> tuple[Declaration, ...]:
    if not _NOTABLE.search(css) and "decoration" not in css.lower():
        return ()
    import tinycss2

    found = []
    for parsed in tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True):
        if parsed.type != "declaration":
            continue
        words = [token.lower_value for token in parsed.value if token.type == "ident"]
        name = parsed.lower_name.removesuffix("-line")
        if name == "display":
            flags = HIDDEN if words == ["none"] else SHOWN | (APART if words and words[0] in _BLOCKS else 0)
        elif name == "visibility":
            flags = HIDDEN if words in (["hidden"], ["collapse"]) else 0
        elif name == "text-decoration":
            flags = STRUCK if "line-through" in words else 0
        else:
            continue
        found.append(Declaration(name, flags, parsed.important))
    return tuple(found)


def _matches(rule: StyleRule, element: Element, elements: Sequence[Element]) -> bool:
    from fiex_pipeline.pages.selectors import matches

    shows = not any(declaration.flags & (HIDDEN | STRUCK) for declaration in rule.declarations)
    return matches(rule.selector, element, elements, unknown=shows)


def _selectors(rule: RuleText, subject: str) -> list[tuple[Any, tuple[int, ...]]]:
    """The rule's selectors that name this subject, each with its specificity."""
    written = [one.strip() for one in rule.selectors.split(",") if subject in one.replace("\\", "")]
    alone = (1, 0, 0) if subject[0] == "#" else (0, 1, 0)
    return [found for one in written if (found := (None, alone) if one == subject else _parsed(one))]


@lru_cache(maxsize=20_000)
def _parsed(selector: str) -> tuple[Any, tuple[int, ...]] | None:
    import cssselect

    try:
        [parsed] = cssselect.parse(selector)
        return None if parsed.pseudo_element else (parsed.parsed_tree, parsed.specificity())
    except (cssselect.SelectorError, RecursionError):
        return None  # as a browser drops it
