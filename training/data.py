"""The data extractor's choices of list, title, price and scale, and its figures.

Listings in markup and product pages often hold their offers as JSON too, so their gold teaches as well. The
lists read the scores of titles and prices, so those tables come first.
"""

import json
from collections.abc import Iterator, Sequence
from copy import copy
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from fiex_pipeline.extractors.data.keys import Path, path_hints, written
from fiex_pipeline.extractors.data.lists import LIST, PossibleList
from fiex_pipeline.extractors.data.own_product import named_objects
from fiex_pipeline.extractors.data.price_paths import NOT_THE_PRICE, PRICE, PricePath, unknown_key
from fiex_pipeline.extractors.data.proposal import PageData
from fiex_pipeline.extractors.data.scale import SCALE, scale_candidates
from fiex_pipeline.extractors.data.table import Shown
from fiex_pipeline.extractors.data.table import Table as ItemTable
from fiex_pipeline.extractors.data.titles import TITLE
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import PageText, Script
from training import data_cases
from training.core import Example, Table
from training.core.corpus import (
    DATA_LISTINGS,
    LISTINGS,
    NO_OFFERS,
    PRODUCTS,
    Row,
    collections,
    golds_titled,
)
from training.core.offers import score

SETS = (*DATA_LISTINGS, "feeds")

_MOST = 0.7  # the share of a path's values, or of a list's rows, that must be in the gold
_ROWS = 24
_EXPONENTS = (0, 2, 3, 5, 6)


class LabelledPage(NamedTuple):
    store: str
    note: str
    data: PageData
    golds: list[Row]
    is_product: bool = False
    made_up: bool = False
    currency: str | None = None


class LabelledTable(NamedTuple):
    page: LabelledPage
    table: ItemTable
    titles: list[Path]  # the right ones
    prices: dict[int, set[float]]  # the right ones of each row that has some

    def example(self, candidates: Sequence[Any], right: list[bool], note: str, importance: float) -> Example:
        page = self.page
        return Example(page.store, candidates, right, f"{page.note} {note}", importance, page.made_up)


def _response(document: Any) -> PageData:
    return PageData(PageView(PageText("", [], scripts=[Script(json.dumps(document), {}, 0)])))


def _real_pages() -> list[LabelledPage]:
    """The first page of each collection, if it has data."""
    found = []
    for collection in collections(*SETS, *LISTINGS, *PRODUCTS, *NO_OFFERS):
        for page in collection.pages()[:1]:
            data = PageData(PageView(page))
            if data.groups or page.products:
                golds = [] if collection.set in NO_OFFERS else collection.golds.get(page.name, [])
                is_product, currency = collection.set in PRODUCTS, collection.source.get("currency")
                found.append(
                    LabelledPage(collection.store, collection.name, data, golds, is_product, False, currency)
                )
    return found


@cache
def _pages() -> list[LabelledPage]:
    found = _real_pages()
    golds = [{"title": name, "prices": [price]} for name, price in data_cases.OFFERS]
    for cases, its_golds in ((data_cases.with_offers(), golds), (data_cases.without_offers(), [])):
        found += [LabelledPage(note, note, _response(case), its_golds, made_up=True) for note, case in cases]
    return found


def _named_rows(table: ItemTable, path: Path, golds: list[Row]) -> dict[int, list[Row]]:
    return {row: its for row, name in table.names(path).items() if (its := golds_titled(golds, name))}


def _share_in_gold(table: ItemTable, golds: list[Row]) -> float:
    """Of the priced rows, by the path that names them best."""
    priced = max(map(len, table.money.values()))
    return max(len(_named_rows(table, one.path, golds)) for one in table.title_candidates) / priced


def _is_the_list(one: PossibleList, page: LabelledPage) -> bool | None:
    """None for a part or a copy of the list, which is neither right nor wrong."""
    share = _share_in_gold(one.sample, page.golds)
    if not share:
        return False
    count = sum(len(each.group.objects) for each in (one, *one.siblings))
    if page.is_product and not page.data.shown.is_response:
        return False if count > 1 else None
    required = sum(not gold.get("optional") for gold in page.golds)
    if share >= _MOST and _MOST * required < count < 2 * len(page.golds):
        return True
    return False if one.is_within_a_product or one.holds_the_products else None


@cache
def _tables() -> list[LabelledTable]:
    """Each page's largest list of gold offers, or its own product."""
    found = []
    for page in (page for page in _pages() if page.golds):
        data = page.data
        lists = [one for one in data.candidates if _share_in_gold(one.sample, page.golds) >= _MOST]
        lists.sort(key=lambda one: (abs(len(one.group.objects) - len(page.golds)), len(one.group.path)))
        choices = [one.group.objects[:_ROWS] for one in lists if one.group.path[0] != "JSON-LD"]
        if page.is_product:
            choices = [[one] for one in named_objects(data.groups, data.shown.headings)] or choices
        if not choices:
            continue
        table = ItemTable(choices[0], data.shown)
        named = {one.path: _named_rows(table, one.path, page.golds) for one in table.title_candidates}
        if most := max(map(len, named.values()), default=0):
            titles = [path for path, rows in named.items() if len(rows) == most]
            prices = {
                row: {p for gold in its for p in gold["prices"]} for row, its in named[titles[0]].items()
            }
            found.append(LabelledTable(page, table, titles, {row: its for row, its in prices.items() if its}))
    return found


def _blank(table: ItemTable, currency: str | None) -> Shown:
    """A page that shows nothing."""
    shown = Shown(PageView(PageText("", [], saved_on=table.shown.view.page.saved_on)))
    shown.currency, shown.is_feed = currency, table.shown.is_feed
    return shown


def _copies(labelled: LabelledTable) -> Iterator[tuple[str, ItemTable, float]]:
    """The table, the same in a response that shows nothing, and its first row alone."""
    table, blank = labelled.table, _blank(labelled.table, None)
    yield "", table, 1.0
    if not table.shown.is_response:
        yield "unshown", ItemTable(table.objects, blank, table.rows), 1.0
    if len(table.rows) > 1 and 0 in labelled.prices:
        yield "one row", ItemTable(table.objects[:1], blank), 0.5


def _without(table: ItemTable, paths: set[Path]) -> ItemTable:
    rows = [{path: value for path, value in row.items() if path not in paths} for row in table.rows]
    return ItemTable(table.objects, table.shown, rows)


def title_examples() -> Iterator[Example]:
    for labelled in _tables():
        for note, table, importance in _copies(labelled):
            candidates, golds = table.title_candidates, labelled.page.golds
            counts = [len(_named_rows(table, one.path, golds)) for one in candidates]
            if any(counts):
                yield labelled.example(
                    candidates, [count == max(counts) for count in counts], note, importance
                )
            if not note and not labelled.page.made_up:
                words = {word for gold in golds for word in gold["title"].lower().split()}
                names = {one.path for one in candidates if len(words & {*one.texts[-1].lower().split()}) > 1}
                names |= set(labelled.titles)
                rest = _without(table, names).title_candidates
                yield labelled.example(rest, [False] * len(rest), "without its names", 0.3)


def _price_share(labelled: LabelledTable, table: ItemTable, path: Path) -> tuple[float, int]:
    """The share of the rows whose amount is right, at the best scale, and that scale."""
    amounts = table.money[path]
    rows = [row for row in labelled.prices if row < len(table.rows)]
    counts = [
        sum(round(float(amounts.get(row, 0)) / 10**exponent, 2) in labelled.prices[row] for row in rows)
        for exponent in _EXPONENTS
    ]
    return max(counts) / max(len(rows), 1), _EXPONENTS[counts.index(max(counts))]


def _may_be_paid(one: PricePath) -> bool:
    """Whether it would be the price of an item that had no other."""
    return not one.kinds & (NOT_THE_PRICE - {"each", "net", "highest"}) and not unknown_key(one)


def price_examples() -> Iterator[Example]:
    """Without the paths that could ever be the price, a table teaches that none is."""
    for labelled in _tables():
        for note, table, importance in _copies(labelled):
            candidates = table.price_candidates
            shares = [_price_share(labelled, table, one.path)[0] for one in candidates]
            if max(shares, default=0) < 0.6:
                continue
            right = [share == max(shares) for share in shares]
            best = written(candidates[right.index(True)].path)
            yield labelled.example(candidates, right, f"{note} {best}", importance)
            prices = {
                one.path for one, share in zip(candidates, shares, strict=True) if share or _may_be_paid(one)
            }
            rest = _without(table, prices).price_candidates
            yield labelled.example(rest, [False] * len(rest), f"{note} without its prices", 0.3 * importance)
    for page in _pages():
        for one in page.data.candidates if page.note.startswith("only ") else ():
            candidates = one.sample.price_candidates
            yield Example(page.store, candidates, [False] * len(candidates), page.note, made_up=True)


def _in_units(table: ItemTable, path: Path, exponent: int, shown: Shown) -> ItemTable:
    """A copy whose price is a whole number of minor units. On a blank page it has no other amount."""
    bare = shown is not table.shown
    rows = []
    for place, row in enumerate(table.rows):
        amount = table.money[path].get(place)
        kept = {at: value for at, value in row.items() if at != path and not (bare and at in table.money)}
        kept = {at: value for at, value in kept.items() if path_hints(at).isdisjoint(("exponent", "divisor"))}
        rows.append(kept | ({path: int(amount * Decimal(10) ** exponent)} if amount else {}))
    return ItemTable(table.objects, shown, rows)


def scale_examples() -> Iterator[Example]:
    """Few stores use minor units, so the others' prices are rewritten in them too."""
    for labelled in (one for one in _tables() if not one.page.made_up):
        table = labelled.table
        shares = {path: _price_share(labelled, table, path) for path in table.money}
        right = [(path, exponent) for path, (share, exponent) in shares.items() if share >= _MOST]
        copies = [
            ("", table, path, exponent, 3.0) for path, exponent in right if scale_candidates(table, path)
        ][:1]
        for path in [path for path, exponent in right if not exponent][:1]:
            is_whole = not any(amount % 1 for amount in table.money[path].values())
            units = {0: 1.0 * is_whole} | ({} if table.shown.is_feed else {2: 0.3, 3: 0.02, 5: 0.02})
            copies += [
                (f"times 10^{exponent}", _in_units(table, path, exponent, shown), path, exponent, importance)
                for exponent, importance in units.items()
                for shown in (table.shown, _blank(table, None), _blank(table, labelled.page.currency))
                if importance
            ]
        for note, scaled, path, exponent, importance in copies:
            candidates = scale_candidates(scaled, path) if path in scaled.money else []
            yield labelled.example(
                candidates, [one.exponent == exponent for one in candidates], note, importance
            )
    for note, document, exponent in data_cases.in_minor_units():
        table = _response(document).candidates[0].sample
        candidates = scale_candidates(table, table.prices[0].path)
        yield Example(note, candidates, [one.exponent == exponent for one in candidates], note, 3.0, True)


def _short_responses(labelled: LabelledTable) -> Iterator[LabelledPage]:
    """A list's first items as the whole of a response."""
    page, table = labelled.page, labelled.table
    if not page.data.shown.is_response or page.made_up or len(table.rows) < 3:
        return
    names = table.names(labelled.titles[0])
    first, second = table.objects[:2]
    for count, document in ((1, first), (1, {"products": [first]}), (2, [first, second])):
        golds = [gold for row in range(count) for gold in golds_titled(page.golds, names.get(row, ""))[:1]]
        if len(golds) == count:
            yield page._replace(note=f"{page.note} cut to {count}", data=_response(document), golds=golds)


def _in_a_script(page: LabelledPage) -> LabelledPage:
    """A response's data in a page that shows nothing."""
    data = copy(page.data)
    data.shown = copy(data.shown)
    data.shown.is_response = False
    return page._replace(note=f"{page.note} in a script", data=data)


def list_examples() -> Iterator[Example]:
    short = [page for labelled in _tables() for page in _short_responses(labelled)]
    embedded = [_in_a_script(page) for page in _pages() if page.made_up]
    for page in (*_pages(), *short, *embedded):
        # Nesting is judged by the titles and prices, which may just have been trained.
        vars(page.data).pop("candidates", None)
        candidates = page.data.candidates
        labels = [(one, _is_the_list(one, page)) for one in candidates]
        known = [(one, label) for one, label in labels if label is not None]
        for one, label in known:
            note = f"{page.note} {written(one.group.path)[-60:]} ({len(one.group.objects)}) is {label}"
            importance = 1.0 if label or page.made_up else min(0.2, 0.6 / len(known))
            yield Example(page.store, [one], [label], note, importance, page.made_up)


_DATA = "the JSON and feeds of every labelled set, altered copies of them, and the cases in data_cases.py"
_LINEAR = ("linear",)
TABLES = [
    Table("title", TITLE, title_examples, _DATA, _LINEAR, penalty=0.1),
    Table("price", PRICE, price_examples, _DATA, _LINEAR, penalty=0.1),
    Table("scale", SCALE, scale_examples, _DATA, _LINEAR, penalty=0.03),
    Table("list", LIST, list_examples, _DATA, _LINEAR, penalty=0.1),
]


def measure() -> dict[str, float]:
    scores = {name: score(name) for name in SETS}
    return {
        f"{name}: {figure}": getattr(found, figure)
        for name, found in scores.items()
        for figure in ("offer_f1", "worst")
    }
