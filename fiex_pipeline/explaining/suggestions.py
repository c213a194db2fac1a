"""The `select:` lines that would choose each rival. Each is tried on the page before it is offered."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from fiex_pipeline.explaining.account import PageAccount
from fiex_pipeline.extractors.selectors.overrule import first_in
from fiex_pipeline.extractors.selectors.tree import Tree
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import Element

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_NAMING_ATTRIBUTES = ("itemprop", "data-testid", "data-test", "data-qa", "id")
_LEVELS = 4
RIVALS_SHOWN = 4


class SelectorSuggestion(NamedTuple):
    field: str
    css: str
    examples: list[str]  # what it chooses in the offers where it finds a rival

    @property
    def line(self) -> str:
        return f"select: {{{self.field}: '{self.css}'}}"


def suggestions_for(account: PageAccount) -> list[SelectorSuggestion]:
    if not account.view.page.elements:
        return []
    finder = SelectorFinder(account)
    found: dict[tuple[str, str], SelectorSuggestion] = {}
    for field in ("price", "title"):
        for one in account.offers:
            for rival in one.rivals(field)[:RIVALS_SHOWN]:
                if rival.element <= 0 or rival is one.chosen(field):
                    continue
                known = [css for its, css in found if its == field]
                if css := finder.selector_of(rival.element, one.card, known):
                    found.setdefault((field, css), SelectorSuggestion(field, css, [])).examples.append(
                        rival.text
                    )
    return list(found.values())


class SelectorFinder:
    """Tries selectors on a page as `select:` would use them."""

    def __init__(self, account: PageAccount) -> None:
        self._page = account.view.page
        self._select = cache(Tree(self._page).select)
        self._is_whole_page = account.result.facts.page_type == "product"

    def found_by(self, css: str, card: Card | None) -> list[Element]:
        """Its first match in the card or, on a page where no cards were found, all its matches."""
        if card is None:
            return [element for _, element in self._select(css)]
        match = first_in(self._page, card, self._select(css), self._is_whole_page)
        return [match[1]] if match else []

    def selector_of(self, element: int, card: Card | None, preferred: Sequence[str] = ()) -> str | None:
        """The simplest selector that finds this element."""
        wanted = self._page.elements[element]
        for css in (*preferred, *_selectors(self._page.elements, element)):
            if any(found is wanted for found in self.found_by(css, card)):
                return css
        return None


def _selectors(elements: list[Element], index: int) -> Iterator[str]:
    """From the shortest and most lasting, to those that count elements."""
    element = elements[index]
    own = list(_marks(element))
    yield from own
    ancestors: list[Element] = []
    path = _counted(element)
    while element.parent > 0 and len(ancestors) < _LEVELS:
        element = elements[element.parent]
        ancestors.append(element)
    for ancestor in ancestors:
        yield from (f"{above} {mark}" for above in list(_marks(ancestor))[:2] for mark in own)
    for ancestor in ancestors:
        yield f"{next(_marks(ancestor))} > {path}"
        path = f"{_counted(ancestor)} > {path}"


def _marks(element: Element) -> Iterator[str]:
    """Names with digits are often generated, and change with the store's next release."""
    classes = [name for name in element.classes.split() if _NAME.fullmatch(name)]
    named = [
        f'[{name}="{value}"]'
        for name in _NAMING_ATTRIBUTES
        if _NAME.fullmatch(value := element.attributes.get(name, "")) and not re.search(r"\d", value)
    ]
    yield from sorted(
        [*(f".{name}" for name in classes), *named], key=lambda mark: bool(re.search(r"\d", mark))
    )
    if len(classes) > 1:
        yield "".join(f".{name}" for name in classes)
    yield _tag(element)


def _counted(element: Element) -> str:
    return f"{_tag(element)}:nth-of-type({element.nth})" if _tag(element) != "*" else "*"


def _tag(element: Element) -> str:
    return element.tag if _NAME.fullmatch(element.tag) else "*"
