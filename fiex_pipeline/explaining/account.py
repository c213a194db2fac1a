"""Takes a page through the stages again, and keeps the rivals in each decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from fiex_pipeline.api.batch import with_pack
from fiex_pipeline.extraction import steps
from fiex_pipeline.extraction.notes import read_stock
from fiex_pipeline.extraction.stated import with_stated_offers
from fiex_pipeline.extractors.choice import ask_extractors
from fiex_pipeline.extractors.data.explanation import explain as explain_data
from fiex_pipeline.extractors.explanation import Scored, explain_pages
from fiex_pipeline.extractors.selectors.ignoring import without
from fiex_pipeline.extractors.selectors.overrule import first_in
from fiex_pipeline.extractors.selectors.tree import Tree
from fiex_pipeline.extractors.titles import title_candidates
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.offer import Offer, PageOffers
from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.record import PageBlocks
from fiex_pipeline.model.source import PageError, PageRef, Selectors, Settings
from fiex_pipeline.prices.pricing import explain_prices
from fiex_pipeline.sources.dates import split_folder_dates
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.notices import where
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack


@dataclass(frozen=True)
class OfferAccount:
    offer: Offer
    card: Card
    titles: list[Scored]  # what the user's selector found, if anything, and then the likeliest first
    prices: list[Scored]

    def rivals(self, field: str) -> list[Scored]:
        return self.prices if field == "price" else self.titles

    def chosen(self, field: str) -> Scored | None:
        """The candidate that became the offer's title or price."""
        return next(iter(self.rivals(field)), None) if getattr(self.offer, field) is not None else None


@dataclass(frozen=True)
class PageAccount:
    name: str  # as the user would type it
    settings_file: Path  # where `select:` would go
    settings: Settings
    view: PageView
    result: PageOffers
    offers: list[OfferAccount]
    decisions: dict[str, list[Scored]] = field(default_factory=dict)  # about the page as a whole


def account_for(ref: PageRef, part: Sequence[PageRef], packs: Mapping[str, Pack]) -> PageAccount:
    return account_of(ref, *parse_part(ref, part), packs)


def read_part(
    ref: PageRef, parsed: Sequence[steps.Parsed], packs: Mapping[str, Pack]
) -> tuple[list[PageBlocks], list[PageOffers]]:
    """The blocks and the offers of each page, with the settings of `ref`."""
    choice = with_pack(packs, ref.settings.pack)
    options = steps.StepOptions(ref.collection, "auto", ref.settings, choice.packs, choice.chosen)
    blocks = steps.blocks_of(parsed, options)
    return blocks, steps.LABEL.run(blocks, options)


def account_of(
    ref: PageRef, parsed: Sequence[steps.Parsed], at: int, packs: Mapping[str, Pack]
) -> PageAccount:
    settings = ref.settings
    blocks, results = read_part(ref, parsed, packs)
    result = results[at]
    ignored = settings.select and settings.select.ignore
    views = [PageView((ignored and without(page, ignored)) or page) for page, _ in parsed]
    about_page = explain_pages(views, ask_extractors(views))[at]

    offers = _card_accounts(views[at], at, blocks, result.offers, settings)
    if result.facts.page_type == "product":
        offers = [
            OfferAccount(one.offer, one.card, _distinct(about_page.titles), _distinct(about_page.prices))
            for one in offers
        ]
    if settings.select and views[at].page.elements:
        offers = _with_selected(offers, views[at].page, settings.select, result.facts.page_type == "product")
    decisions = {"Page type": about_page.types}
    if not offers:
        decisions["Reason"] = about_page.reasons[:3]
    if any(one.card.extractor == "data" for one in offers):
        for name, rivals in explain_data(views[at]).items():
            decisions[f"The data's {name}"] = [Scored(*rival) for rival in rivals]
    folder = Path(where(ref).partition("#")[0]).parent
    return PageAccount(where(ref), _settings_file(folder), settings, views[at], result, offers, decisions)


def _with_selected(
    offers: Sequence[OfferAccount], page: PageText, select: Selectors, is_whole_page: bool
) -> list[OfferAccount]:
    """What a selector found goes first, since it overrules FIEX's own choice."""
    find = cache(Tree(page).select)

    def ranked(one: OfferAccount, name: str) -> list[Scored]:
        css, value = getattr(select, name), getattr(one.offer, name)
        match = css and value is not None and first_in(page, one.card, find(css), is_whole_page)
        if not match:
            return one.rivals(name)
        element = match[0] if match[1] is page.elements[match[0]] else -1  # an empty element has no text
        others = [rival for rival in one.rivals(name) if rival.element != element]
        return [Scored(f"{value} (selected by {css})", 1.0, [], element), *others]

    return [replace(one, titles=ranked(one, "title"), prices=ranked(one, "price")) for one in offers]


def _distinct(rivals: Sequence[Scored]) -> list[Scored]:
    """A page about one product shows its title and price many times."""
    first: dict[str, Scored] = {}
    for rival in rivals:
        first.setdefault(rival.text, rival)
    return list(first.values())


def parse_part(ref: PageRef, part: Sequence[PageRef]) -> tuple[list[steps.Parsed], int]:
    """The part's readable pages, and the place among them of the one asked about."""
    parsed, at = list[steps.Parsed](), 0
    for one, raw in zip(part, load_all(part), strict=True):
        at = len(parsed) if one == ref else at
        try:
            if isinstance(raw, PageError):
                raise raw
            parsed.append(steps.parse_page(raw, all_regions=False))
        except PageError as error:
            if one == ref:
                raise FiexError(f"{where(ref)}: {error}") from None
    return parsed, at


def _settings_file(folder: Path) -> Path:
    """Above any dated folder, so that it holds for the later days too."""
    while folder.name and split_folder_dates(folder.parts)[-1].rest == "":
        folder = folder.parent
    return folder / "fiex.yaml"


def _card_accounts(
    view: PageView, at: int, blocks: Sequence[PageBlocks], offers: Sequence[Offer], settings: Settings
) -> list[OfferAccount]:
    pages = list(map(with_stated_offers, blocks))
    records = [record.titled for page in pages for record in page.records]
    titles = title_candidates([record.card for record in records])
    prices = explain_prices(pages, read_stock(records), settings)
    first = sum(len(page.records) for page in pages[:at])
    places = iter(range(first, first + len(pages[at].records)))
    accounts = []
    for offer in offers:  # the records, less those that repeat an offer
        place = next(place for place in places if records[place].title == offer.title)
        card = records[place].card
        lines = [
            (card.lines[one.line], one) for one in titles[place] if card.extractor not in ("text", "data")
        ]
        accounts.append(
            OfferAccount(
                offer,
                card,
                [Scored(line.text, one.probability, one.terms, line.element) for line, one in lines],
                [
                    Scored(
                        f"{one.value} ({one.role})",
                        one.probability,
                        one.terms,
                        _holder(view, card, one.amount),
                    )
                    for one in sorted(prices[place], key=lambda one: -one.probability)
                ],
            )
        )
    return accounts


def _holder(view: PageView, card: Card, amount: Amount) -> int:
    """The smallest element that holds all of a card's amount."""
    elements, nodes = view.page.elements, view.page.text_nodes
    line = card.lines[amount.first_text].element
    for own in view.amounts if line >= 0 and elements else ():
        is_same = (own.number, own.start, own.slot) == (amount.number, amount.start, amount.slot)
        if is_same and view.fields[view.field_at(own.first_text)].element == line:
            index = nodes[own.first_text].element
            while elements[index].end <= own.last_text:
                index = elements[index].parent
            return index
    return -1
