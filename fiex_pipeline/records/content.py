"""Decides, from all of a collection's pages, which parts of each hold its offers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.pages.text import PageText, Run
from fiex_pipeline.records.card import Card, PageContent
from fiex_pipeline.records.cutting import cut_card, cut_stretch
from fiex_pipeline.records.grids import Grid, card_kind, find_grids, find_strays
from fiex_pipeline.records.listing import GridJudge
from fiex_pipeline.records.view import PageView
from fiex_pipeline.regions.regular import Region


def by_markup(pages: Sequence[tuple[PageText, Sequence[Region]]]) -> list[PageContent]:
    views = [PageView(page) for page, _ in pages]
    found = [find_grids(view, regions) for view, (_, regions) in zip(views, pages, strict=True)]
    judge = GridJudge(views, found)
    kept, dropped = [], []
    known: dict[str, set[str]] = defaultdict(set)
    for view, grids in zip(views, found, strict=True):
        kept.append(list[Grid]())
        dropped.append(Counter[str]())
        for grid in grids:
            if reason := judge.objection(view, grid):
                dropped[-1][reason] += len(grid.items)
            else:
                kept[-1].append(grid)
                known[grid.slot].update(card_kind(view, item) for item in grid.items)
    contents = []
    for view, every, grids, counts in zip(views, found, kept, dropped, strict=True):
        strays = [stray for stray in find_strays(view, every, known) if not judge.is_aside(view, stray)]
        contents.append(_content(view, grids + strays, every, counts))
    return contents


def by_text(pages: Sequence[PageText]) -> list[PageContent]:
    """Each whole page as one stretch, with nothing of its markup but the breaks between runs."""
    bare = (PageText(page.name, [Run(run.text, 0, run.gap, 0) for run in page.runs]) for page in pages)
    return [_content(PageView(page), [], [], Counter()) for page in bare]


def _content(view: PageView, grids: list[Grid], every: list[Grid], dropped: Counter[str]) -> PageContent:
    page = view.page
    placed = sorted((item, grid.slot) for grid in grids for item in grid.items)
    cards: list[Card] = [cut_card(view, item, slot) for item, slot in placed]
    judged = sorted({item for grid in (*grids, *every) for item in grid.items})
    in_cards = sum(view.prices_in(item.start, item.end) for item in judged)
    elsewhere = max(
        len(view.amounts) - sum(len(view.amounts[view.amounts_in(item)]) for item in judged),
        view.prices_in(0, len(page.runs)) - in_cards,
    )
    content = PageContent(page.name, cards, None, page.products, page.base_url, dict(dropped))
    # A few cards, such as a carousel's, may stand beside a listing that has no regular markup.
    if elsewhere > (max(8, 3 * in_cards) if cards else 0):
        return replace(content, stretch=cut_stretch(view, judged))
    return content
