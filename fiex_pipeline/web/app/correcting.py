"""Turns a click on a page's text into a `select:` setting, shows its effect, and saves it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from fiex_pipeline.api.functions import log_warning
from fiex_pipeline.explaining.account import PageAccount, account_of, parse_part, read_part
from fiex_pipeline.explaining.suggestions import SelectorFinder
from fiex_pipeline.extraction.parts import group_into_parts
from fiex_pipeline.extraction.steps import Parsed
from fiex_pipeline.model.offer import Offer, PageOffers
from fiex_pipeline.model.source import PageRef, Settings
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.sources.settings import apply_values
from fiex_pipeline.sources.settings_file import editing, put
from fiex_pipeline.web.app.jobs import Jobs
from fiex_pipeline.web.app.workspace import Workspace
from fiex_pipeline.web.data import offer_fields
from fiex_pipeline.web.explanation import explanation
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack
from fiex_plugins.registry import load_packs

Field = Literal["title", "price"]

# A large collection is sampled, so that an effect shows within seconds.
_PARTS_SAMPLED, _PAGES_SAMPLED = 6, 3


class PageName(Struct, kw_only=True):
    """The browser names a page as the database does, and never by a path."""

    collection: str
    page: str


class SelectorCorrection(PageName):
    select: dict[Field, str] = {}


class Click(SelectorCorrection, kw_only=True):
    field: Field
    node: int  # among the page's text nodes
    offer: int | None = None  # the position of the offer whose text it is


@dataclass(frozen=True)
class _PooledPages:
    """Pages that pool their evidence, and their offers as they are read now."""

    ref: PageRef
    parsed: list[Parsed]
    results: list[PageOffers]


@dataclass(frozen=True)
class _OpenPage:
    account: PageAccount
    parts: list[_PooledPages]  # its own, and then samples of the collection's others
    packs: Mapping[str, Pack]


class Correcting:
    def __init__(self, workspace: Workspace, jobs: Jobs) -> None:
        self._workspace, self._jobs = workspace, jobs

    def explain(self, page: PageName) -> dict[str, object]:
        return explanation(self._read(page).account)

    def pick(self, click: Click) -> dict[Field, str]:
        """The correction with a selector for the text that was clicked."""
        account = self._read(click).account
        if not account.view.page.elements or not 0 <= click.node < len(account.view.page.text_nodes):
            raise FiexError("a selector needs markup, and this text has none")
        cards = [one.card for one in account.offers if one.offer.position == (click.offer or 1)]
        if cards and click.offer is None and account.result.facts.page_type == "listing":
            raise FiexError("that text is in no offer. Click inside one of the offers")
        card = cards[0] if cards else None
        finder = SelectorFinder(account)
        if not (css := finder.selector_of(_element_at(account, click), card)):
            raise FiexError("no selector finds that text. Click another copy of it, or type a selector")
        # A selector that finds nothing here serves other cards or pages, so it stays.
        before = click.select.get(click.field) or getattr(account.settings.select, click.field, None)
        keeps_before = before and not finder.found_by(before, card)
        return click.select | {click.field: f"{before}, {css}" if keeps_before else css}

    def effect(self, correction: SelectorCorrection) -> dict[str, object]:
        """A folder's selectors hold for all its pages, so they are tried on more than this one."""
        page, compared = self._read(correction), list[tuple[PageOffers, PageOffers]]()
        for part in page.parts:
            corrected = replace(part.ref, settings=_with_selectors(part.ref.settings, correction))
            compared += zip(part.results, read_part(corrected, part.parsed, page.packs)[1], strict=True)
        changes = [
            {
                "page": old.page,
                "before": before and offer_fields(before),
                "after": after and offer_fields(after),
            }
            for old, new in compared
            for before, after in _paired(old.offers, new.offers)
            if not (before and after and (before.title, before.price) == (after.title, after.price))
        ]
        return {
            "changes": sorted(changes, key=lambda change: change["page"] != correction.page),
            "offers": sum(len(old.offers) for old, _ in compared),
            "pages": len(compared),
            "all_pages": len(self._workspace.published.files[correction.collection]),
        }

    def save(self, correction: SelectorCorrection) -> None:
        account = self._read(correction).account
        _with_selectors(account.settings, correction)
        folder = account.settings_file.parent.resolve()
        with self._workspace.editing, editing(folder) as settings:
            if settings.get("select"):
                for field, css in correction.select.items():
                    put(settings["select"], field, css)
            else:
                put(settings, "select", dict(correction.select))
        self._jobs.request(folders=[folder])

    def _read(self, page: PageName) -> _OpenPage:
        files = self._workspace.published.files.get(page.collection, {})
        paths = [path for path in set(files.values()) if path.exists()]
        found = scan(paths).pages if files.get(page.page) in paths else ()
        refs = {ref.name: ref for ref in found if files.get(ref.name) == ref.path}
        if not (ref := refs.get(page.page)):
            raise FiexError(f"{page.page} of {page.collection} is not on disk")
        parts = sorted(
            group_into_parts(list(refs.values()), lambda one: one.name), key=lambda part: ref not in part
        )
        others = parts[1 :: 1 + len(parts) // _PARTS_SAMPLED]
        return _open(ref, tuple(parts[0]), *(tuple(part[:_PAGES_SAMPLED]) for part in others))


@lru_cache(maxsize=1)  # a reference changes with its file and its settings
def _open(ref: PageRef, own: Sequence[PageRef], *others: Sequence[PageRef]) -> _OpenPage:
    packs = load_packs(log_warning)
    parsed, at = parse_part(ref, own)
    read = [(ref, parsed), *((part[0], parse_part(part[0], part)[0]) for part in others)]
    parts = [_PooledPages(first, pages, read_part(first, pages, packs)[1]) for first, pages in read]
    return _OpenPage(account_of(ref, parsed, at, packs), parts, packs)


def _with_selectors(settings: Settings, correction: SelectorCorrection) -> Settings:
    if not correction.select:
        raise FiexError("click a price or a title first")
    return apply_values(settings, {"select": correction.select}, Path())


def _element_at(account: PageAccount, click: Click) -> int:
    """The smallest element that holds all of the amount or the line that was clicked."""
    view = account.view
    index, first, last = view.page.text_nodes[click.node].element, click.node, click.node
    if click.field == "title":
        return view.fields[max(0, view.field_at(click.node))].element
    for amount in view.amounts:
        if amount.first_text <= click.node <= amount.last_text:
            first, last = amount.first_text, amount.last_text
    while not view.page.elements[index].start <= first <= last < view.page.elements[index].end:
        index = view.page.elements[index].parent
    return index


def _paired(before: Sequence[Offer], after: Sequence[Offer]) -> Iterator[tuple[Offer | None, Offer | None]]:
    """By their places where the page keeps as many offers, and otherwise by their links or titles."""
    if len(before) == len(after):
        yield from zip(before, after, strict=True)
        return
    unpaired = list(after)
    for old in before:
        new = next((one for one in unpaired if (one.url or one.title) == (old.url or old.title)), None)
        if new:
            unpaired.remove(new)
        yield old, new
    yield from ((None, new) for new in unpaired)
