"""What most of a store's pages repeat: the template that the thesis's diff takes away (Porto, 2015)."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from fiex_pipeline.extractors.landmarks import ancestors
from fiex_pipeline.model.page import PageText

_MOST = 0.75
_LEVELS = 6
_ENOUGH_PAGES = 8


class Template:
    def __init__(self, pages: Sequence[PageText]) -> None:
        # Pages with one title may be one product's variants, and prove nothing about each other.
        distinct = list({page.title or page.name: page for page in pages}.values())
        self._pages = distinct[:: len(distinct) // _ENOUGH_PAGES + 1]

    def holds(self, page: PageText, place: int) -> bool:
        """Whether a text node recurs in the same markup. A listing's copy of a price is in a card."""
        if len(self._pages) < 2:
            return False
        node = page.text_nodes[place]
        path = _path(page, node.element)
        having = sum(
            any(_path(other, element) == path for element in elements.get(node.text, ()))
            for other, elements in zip(self._pages, self._elements_by_text, strict=True)
        )
        return having > max(1, _MOST * len(self._pages))

    @cached_property
    def _elements_by_text(self) -> list[dict[str, list[int]]]:
        tables: list[dict[str, list[int]]] = [{} for _ in self._pages]
        for page, table in zip(self._pages, tables, strict=True):
            for node in page.text_nodes:
                table.setdefault(node.text, []).append(node.element)
        return tables


def _path(page: PageText, index: int) -> list[tuple[str, str]]:
    return [(one.tag, one.classes) for _, one in islice(ancestors(page, index), _LEVELS)]
