"""Offers that stand in a table's columns: a row of names, and under it a row of their prices."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fiex_pipeline.extractors.cutting import cut_card
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.region import Item
from fiex_pipeline.regions.siblings import children_of
from fiex_pipeline.regions.somtree import item_of

_A_NAME = 0.3  # the score from which a cell holds one

_Row = list[Item]


def column_cards(view: PageView) -> list[Card]:
    elements = view.page.elements
    cards = []
    for siblings in view.families.values():
        rows = [
            [item_of(elements, cell) for cell in children_of(elements, at)]
            for at in siblings
            if elements[at].tag == "tr"
        ]
        for band in _bands(view, rows):
            cards += [_joined(view, cells) for cells in zip(*band, strict=True)]
    return cards


def _bands(view: PageView, rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    """From each row of names to the row of prices that follows it."""
    band: list[_Row] = []
    for row in rows:
        if band and len(row) == len(band[0]) + 1:
            row = row[1:]  # its label, over which the names' row is empty
        elif band and len(row) != len(band[0]):
            band = []
        priced = sum(bool(view.prices_in(cell.start, cell.end)) for cell in row)
        named = sum(_has_name(view, cell) for cell in row)
        if priced:
            if band and priced > len(row) / 2 and named <= 1:
                yield [*band, row]
            band = []
        elif band or named > len(row) / 2 >= 1:
            band.append(row)


def _has_name(view: PageView, cell: Item) -> bool:
    best = view.best_field(cell)
    return best is not None and view.scores[best] >= _A_NAME


def _joined(view: PageView, cells: Sequence[Item]) -> Card:
    card, *parts = (cut_card(view, cell, "column") for cell in cells)
    for part in parts:
        card = replace(
            card,
            lines=card.lines + part.lines,
            amounts=card.amounts + [amount.shifted(len(card.lines)) for amount in part.amounts],
            link=card.link or part.link,
            image=card.image or part.image,
        )
    return card
