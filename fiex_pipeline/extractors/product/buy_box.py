"""The part of a product's page in which it is chosen and bought."""

from collections.abc import Iterator
from functools import cached_property

from fiex_pipeline.extractors.fields import Field
from fiex_pipeline.extractors.product.reading import ProductReading
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.page import Element
from fiex_pipeline.model.region import Item

_LEAD = 8  # text nodes before the title and the price
_REACH = 80  # text nodes after them, menus' options aside
_BUTTON_REACH = 250


class BuyBox:
    """The text nodes from `start` to `end`. It ends early where other products begin."""

    def __init__(self, reading: ProductReading) -> None:
        self.reading, self.layout = reading, reading.layout
        self.view, self.page = reading.layout.view, reading.layout.page
        self.title, self.price = reading.titles[0], reading.prices[0]
        self.price_place = self.price.place
        places = (self.title.start, self.price_place) if self.title.element >= 0 else (self.price_place,)
        self.start, self.end = max(0, min(places) - _LEAD), self._end_after(max(places))

    @cached_property
    def lines(self) -> list[Field]:
        return self.lines_between(self.start, self.end)

    def lines_between(self, start: int, end: int) -> list[Field]:
        """Without other products' teasers."""
        fields = (self.view.fields[place] for place in self.view.fields_in(Item(0, 0, start, end)))
        return [field for field in fields if not self.layout.in_teaser[field.first_text]]

    @cached_property
    def elements(self) -> list[tuple[int, Element]]:
        """Those that start in it, with their indices."""
        return [(index, one) for index, one in enumerate(self.page.elements) if self.holds(one.start)]

    @cached_property
    def inputs(self) -> list[Element]:
        return [one for one in self.page.empty_elements if one.tag == "input" and self.holds(one.start)]

    def holds(self, place: int) -> bool:
        return self.start <= place <= self.end and not self.layout.in_teaser[place]

    def said(self, kind: str) -> list[int]:
        return self.layout.said_between(kind, self.start, self.end)

    def amounts_between(self, start: int, end: int) -> list[Amount]:
        return self.view.amounts[self.view.amounts_in(Item(0, 0, start, end))]

    def _end_after(self, place: int) -> int:
        button = self.layout.said_between("buy_button", place, place + _BUTTON_REACH)[:1]
        end = max([self._past(place, _REACH), *(self._past(at, _LEAD) for at in button)])
        return min([end, *self._other_products(place, end)])

    def _past(self, place: int, count: int) -> int:
        nodes, elements = self.page.text_nodes, self.page.elements
        while count and place < len(nodes):
            count -= elements[nodes[place].element].tag != "option"
            place += 1
        return place

    def _other_products(self, start: int, end: int) -> Iterator[int]:
        for place in self.layout.said_between("related", start, end):
            if not self.page.text_nodes[place].text.endswith("."):  # a notice may point to them too
                yield place
        yield from (
            one.place for one in self.reading.prices if one.placement.is_in_a_teaser and one.place > start
        )
