"""Tells a collection's listings from its other grids: menus, filters, side bars and the template."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from fiex_pipeline.extractors.cards.grids import Grid
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import CHROME, HIDDEN
from fiex_plugins.lexicon import class_hints

NO_NAME = "no product's name"
_CHROME_LEVELS = 6  # how far above a card a menu's class still counts
_NEARLY_ALL = 0.75


class GridJudge:
    """Evidence counts against a grid only where the collection's main grid is free of it.

    Overlapping pages repeat real offers, and a whole listing may be hidden or lie in an <aside>.
    """

    def __init__(self, views: Sequence[PageView], grids_by_page: Sequence[Sequence[Grid]]) -> None:
        placed = [(view, grid) for view, grids in zip(views, grids_by_page, strict=True) for grid in grids]
        self._page_count = len(views)
        self._pages_with = Counter(
            name
            for view, grids in zip(views, grids_by_page, strict=True)
            for name in {name for grid in grids for name in _names(view, grid)}
        )
        weights: dict[str, float] = defaultdict(float)
        for view, grid in placed:
            weights[grid.slot] += self._weight(view, grid)
        self._main = max(placed, key=lambda one: (weights[one[1].slot], self._weight(*one)), default=None)
        self._main_is_chrome = self._main is not None and _is_chrome(*self._main)
        self._main_is_template = self._main is not None and self._is_template(*self._main)

    def objection(self, view: PageView, grid: Grid) -> str | None:
        """Why the grid is no listing, if it is not."""
        assert self._main is not None
        main = self._main[1]
        if self.is_aside(view, grid) or (grid.quality < 0.6 and _is_chrome(view, grid)):
            return "in a menu, side bar or hidden part"
        if grid.slot == main.slot:
            return None if main.quality > 0.2 else NO_NAME
        if grid.quality < min(0.8, 0.55 * main.quality):
            return NO_NAME
        return "on every page" if not self._main_is_template and self._is_template(view, grid) else None

    def is_aside(self, view: PageView, grid: Grid) -> bool:
        return not self._main_is_chrome and _is_chrome(view, grid)

    def _weight(self, view: PageView, grid: Grid) -> float:
        doubt = 0.3 if _is_chrome(view, grid) or self._is_template(view, grid) else 1
        return grid.quality * len(grid.items) * doubt

    def _is_template(self, view: PageView, grid: Grid) -> bool:
        least = max(1, _NEARLY_ALL * self._page_count)
        return all(self._pages_with[name] > least for name in _names(view, grid))


def _names(view: PageView, grid: Grid) -> list[str]:
    return [view.fields[title].name for item in grid.items if (title := view.best_field(item)) is not None]


def _is_chrome(view: PageView, grid: Grid) -> bool:
    elements = view.page.elements
    if all(elements[item.first].flags & (CHROME | HIDDEN) for item in grid.items):
        return True
    element = elements[grid.items[0].first]
    for _ in range(_CHROME_LEVELS):
        # A wrapper of much of the page may be named after the menu that it also holds.
        if (
            "chrome" in class_hints(element.classes)
            and element.end - element.start < len(view.page.text_nodes) / 3
        ):
            return True
        element = elements[max(element.parent, 0)]
    return False
