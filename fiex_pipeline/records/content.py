"""Decides, from all of a collection's pages, which parts of each hold its offers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.pages.captions import with_captions
from fiex_pipeline.pages.text import HIDDEN, PageText, Run, join_runs
from fiex_pipeline.records.card import PageContent
from fiex_pipeline.records.columns import column_cards
from fiex_pipeline.records.cutting import cut_card, cut_stretch
from fiex_pipeline.records.grids import Grid, card_kind, find_grids, find_strays
from fiex_pipeline.records.listing import GridJudge
from fiex_pipeline.records.money import to_decimal
from fiex_pipeline.records.view import PageView
from fiex_pipeline.regions.regular import Region
from fiex_pipeline.regions.somtree import Item

# A page and its regular regions. Where they are None, only those that hold prices are looked for.
Parsed = tuple[PageText, tuple[Region, ...] | None]


def by_markup(pages: Sequence[Parsed]) -> list[PageContent]:
    contents = _by_grids(pages)
    # Prices, but no cards: the names may be in captions alone.
    unnamed = [at for at, content in enumerate(contents) if content.stretch and not content.cards]
    captioned = {at: with_captions(pages[at][0]) for at in unnamed if pages[at][0].attributes}
    retried = _by_grids([(page, None) for page in captioned.values()])
    for at, content in zip(captioned, retried, strict=True):
        if len(content.cards) > 1 and not content.stretch:
            contents[at] = content
    return contents


def _by_grids(pages: Sequence[Parsed]) -> list[PageContent]:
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
    blank = _blank_forms(view, [item for item, _ in placed])
    cards = [cut_card(view, item, slot) for item, slot in placed if item not in blank]
    content = PageContent(page.name, cards, None, page.products, page.base_url, dict(dropped))
    if len(view.amounts) > 2 * len(cards) and len(in_columns := column_cards(view)) > len(cards):
        return replace(content, cards=in_columns)
    judged = sorted({item for grid in (*grids, *every) for item in grid.items})
    in_cards = sum(view.prices_in(item.start, item.end) for item in judged)
    elsewhere = max(
        len(view.amounts) - sum(len(view.amounts[view.amounts_in(item)]) for item in judged),
        view.prices_in(0, len(page.runs)) - in_cards,
    )
    # A few cards, such as a carousel's, may stand beside a listing that has no regular markup.
    if elsewhere > (max(8, 3 * in_cards) if cards else 0):
        return replace(content, stretch=cut_stretch(view, judged))
    return content


def _blank_forms(view: PageView, items: Sequence[Item]) -> set[Item]:
    """Cards with no amount but zero are there for a script to fill in, if they are hidden or alike."""
    texts = {
        item: join_runs(view.page.runs[item.start : item.end])
        for item in items
        if (amounts := view.amounts[view.amounts_in(item)])
        and not any(to_decimal(one.number) for one in amounts)
    }
    counts = Counter(texts.values())
    return {
        item for item, text in texts.items() if counts[text] > 1 or view.page.nodes[item.first].flags & HIDDEN
    }
