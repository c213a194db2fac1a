"""Decides, from all of a collection's pages, which parts of each hold its offers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fiex_pipeline.pages.text import CHROME, HIDDEN, PageText, Run
from fiex_pipeline.records.card import Card, PageContent
from fiex_pipeline.records.cutting import cut_card, cut_stretch
from fiex_pipeline.records.grids import Grid, card_kind, find_grids, find_strays
from fiex_pipeline.records.view import PageView
from fiex_pipeline.regions.regular import Region
from fiex_pipeline.regions.somtree import Item
from fiex_plugins.lexicon import class_hints

_CHROME_LEVELS = 6  # how far above a card a menu's class still counts


def by_markup(pages: Sequence[tuple[PageText, Sequence[Region]]]) -> list[PageContent]:
    views = [PageView(page) for page, _ in pages]
    found = [find_grids(view, regions) for view, (_, regions) in zip(views, pages, strict=True)]
    pages_with = Counter(
        name for view, grids in zip(views, found, strict=True) for name in _names(view, *grids)
    )
    dropped: list[Counter[str]] = [Counter() for _ in views]
    kept = list(map(partial(_listing_grids, pages_with, len(views)), views, found, dropped))
    known = defaultdict(set)
    for view, grids in zip(views, kept, strict=True):
        for grid in grids:
            known[grid.slot].update(card_kind(view, item) for item in grid.items)
    contents = []
    for view, every, grids, counts in zip(views, found, kept, dropped, strict=True):
        strays = find_strays(view, every, known)
        in_listing = [stray for stray in strays if not grids or not _is_chrome(view, stray.items[0])]
        contents.append(_content(view, grids + in_listing, every, counts))
    return contents


def by_text(pages: Sequence[PageText]) -> list[PageContent]:
    """Each whole page as one stretch, with nothing of its markup but the breaks between runs."""
    bare = (PageText(page.name, [Run(run.text, 0, run.gap, 0) for run in page.runs]) for page in pages)
    return [_content(PageView(page), [], [], Counter()) for page in bare]


def _names(view: PageView, *grids: Grid) -> set[str]:
    titles = (view.best_field(item) for grid in grids for item in grid.items)
    return {view.fields[title].name for title in titles if title is not None}


def _listing_grids(
    pages_with: Counter[str], page_count: int, view: PageView, grids: list[Grid], dropped: Counter[str]
) -> list[Grid]:
    """The grids without those of menus, side bars and the template. Such evidence only counts against
    a grid when the page has a better one: overlapping pages repeat real offers too."""
    weights: Counter[str] = Counter()
    for grid in grids:
        weights[grid.slot] += round(
            100 * grid.quality * len(grid.items) * (0.3 if _is_chrome(view, grid.items[0]) else 1)
        )
    if not grids:
        return []
    main_slot = weights.most_common(1)[0][0]
    main = max((grid for grid in grids if grid.slot == main_slot), key=lambda grid: len(grid.items))

    def is_template(grid: Grid) -> bool:
        return page_count > 1 and all(pages_with[name] > 0.75 * page_count for name in _names(view, grid))

    def objection(grid: Grid) -> str | None:
        if _is_chrome(view, grid.items[0]) and not _is_chrome(view, main.items[0]):
            return "in a menu, side bar or hidden part"
        if grid.slot == main_slot:
            return None if main.quality > 0.2 else "no product's name"
        if grid.quality < 0.55 * main.quality:
            return "no product's name"
        return "on every page" if is_template(grid) and not is_template(main) else None

    kept = []
    for grid in grids:
        if reason := objection(grid):
            dropped[reason] += len(grid.items)
        else:
            kept.append(grid)
    return kept


def _is_chrome(view: PageView, item: Item) -> bool:
    nodes = view.page.nodes
    node = nodes[item.first]
    if node.flags & (CHROME | HIDDEN):
        return True
    for _ in range(_CHROME_LEVELS):
        # A wrapper of most of the page may be named after the menu that it also holds.
        if "chrome" in class_hints(node.classes) and node.end - node.start < len(view.page.runs) / 3:
            return True
        node = nodes[max(node.parent, 0)]
    return False


def _content(view: PageView, grids: list[Grid], every: list[Grid], dropped: Counter[str]) -> PageContent:
    page = view.page
    placed = sorted((item, grid.slot) for grid in grids for item in grid.items)
    cards: list[Card] = [cut_card(view, item, slot) for item, slot in placed]
    judged = sorted({item for grid in (*grids, *every) for item in grid.items})
    in_cards = sum(len(view.amounts[view.amounts_in(item)]) for item in judged)
    content = PageContent(page.name, cards, None, page.products, page.base_url, dict(dropped))
    # A few cards, such as a carousel's, may stand beside a listing that has no regular markup.
    if len(view.amounts) - in_cards > (max(8, 3 * in_cards) if cards else 0):
        return replace(content, stretch=cut_stretch(view, judged))
    return content
