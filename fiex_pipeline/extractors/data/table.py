"""A list's objects as a table, with its title and price paths scored."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from fiex_pipeline.extractors.data.conditions import conditional_rows
from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.extractors.data.keys import Path, conventions, hints, last_key, path_hints
from fiex_pipeline.extractors.data.money import Amounts, amounts_in, formatted, may_be_money
from fiex_pipeline.extractors.data.price_paths import PRICE, PricePath, price_candidates
from fiex_pipeline.extractors.data.rows import Row, columns_of, flattened, flattened_all
from fiex_pipeline.extractors.data.titles import MARKS, TITLE, TitlePath, is_name, title_candidates
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.pages.stated_values import clean_text, groups_by_points
from fiex_pipeline.prices.currencies import currencies_by_sign, is_code
from fiex_pipeline.prices.market import address_clues, agreed, page_currency
from fiex_pipeline.prices.money import currency_code, to_decimal
from fiex_pipeline.scoring import Decision

_Candidate = TypeVar("_Candidate", TitlePath, PricePath)
_MANY = 500


class Shown:
    """What a page shows, to compare its data with."""

    def __init__(self, view: PageView) -> None:
        self.view = view
        self.is_response, self.is_feed = not view.page.elements, view.page.feed is not None

    @cached_property
    def texts(self) -> dict[str, int]:
        """Each with its element."""
        return {field.name: field.element for field in self.view.fields}

    @cached_property
    def amounts(self) -> frozenset[Decimal]:
        return frozenset([to_decimal(amount.number) for amount in self.view.amounts])

    @cached_property
    def currency(self) -> str | None:
        """A likely one, which is enough to judge the size of amounts by."""
        page = self.view.page
        address = address_clues(page.url, page.language)
        return page_currency(page, self.view.amounts) or agreed(None, address, address)

    @cached_property
    def headings(self) -> frozenset[str]:
        """What the page calls itself, each as a `name_key`."""
        page = self.view.page
        keys = map(name_key, [*self.view.outline.headlines, page.meta("og:title") or ""])
        return frozenset(key for key in keys if len(key) > 3)

    @cached_property
    def is_about_a_product(self) -> bool:
        subjects = (one for one in self.view.page.products if one.relation == "subject" and one.price)
        return any(name_key(one.group or one.name) in self.headings for one in subjects)


class ScoredPath(NamedTuple):
    path: Path
    score: float  # above 0 where it is likelier than none
    probability: float


class Table:
    def __init__(
        self, objects: Sequence[dict[str, Any]], shown: Shown, rows: list[Row] | None = None
    ) -> None:
        self.objects, self.shown = objects, shown
        self.rows = rows or (
            flattened_all(objects) if len(objects) > _MANY else list(map(flattened, objects))
        )
        self.columns = columns_of(self.rows)

    @cached_property
    def currencies(self) -> dict[int, str]:
        """Each row's ISO 4217 code, where it has one. The code nearest to the price is the price's."""
        price = self.prices[0].path if self.prices else ()
        paths = sorted(self._currency_paths, key=lambda path: shared_steps(path, price))
        return {row: code for path in paths for row, code in self._currency_paths[path].items()}

    @cached_property
    def currency(self) -> str | None:
        """The likeliest for the whole table."""
        codes = Counter(self.currencies.values())
        return codes.most_common(1)[0][0] if codes else currency_code(self.sign(0)) or self.shown.currency

    @cached_property
    def money(self) -> dict[Path, Amounts]:
        """The paths that may hold amounts, without the amounts that hold only on some condition."""
        found = {}
        for path, cells in self.columns.items():
            if may_be_money(path, next(iter(cells.values()))):
                amounts = amounts_in(cells, self._groups_by_points)
                for row in (
                    conditional_rows(path, self.columns, self.shown.view.page.saved_on) if amounts else ()
                ):
                    amounts.pop(row, None)
                if amounts:
                    found[path] = amounts
        return found

    @cached_property
    def title_candidates(self) -> list[TitlePath]:
        return title_candidates(self.columns, len(self.rows), self.shown.texts)

    @cached_property
    def price_candidates(self) -> list[PricePath]:
        return price_candidates(self.money, self.columns, len(self.rows), self.shown.amounts)

    @cached_property
    def titles(self) -> list[ScoredPath]:
        """The best first."""
        return _ranked(self.title_candidates, TITLE)

    @cached_property
    def prices(self) -> list[ScoredPath]:
        """The best first."""
        return _ranked(self.price_candidates, PRICE)

    def names(self, path: Path) -> dict[int, str]:
        cells = self.columns[path].items()
        return {row: name for row, value in cells if is_name(value) and (name := title_text(value))}

    def sign(self, row: int) -> str | None:
        """The currency sign that the row writes beside an amount, or under a key of its own."""
        for path in self._signed_paths:
            value = self.columns[path].get(row)
            if type(value) is str and (found := formatted(value)) and found.sign:
                return found.sign
        return next(
            (sign for path in self._sign_paths if type(sign := self.rows[row].get(path)) is str), None
        )

    def _groups_by_points(self, numbers: list[str]) -> bool:
        """Whether the currency or the page says that numbers such as "12.990" are thousands."""
        codes = {code for cells in self._currency_paths.values() for code in cells.values()}
        is_shown = any(to_decimal(number) in self.shown.amounts for number in numbers)
        return is_shown or any(map(groups_by_points, codes or [self.shown.currency]))

    @cached_property
    def _signed_paths(self) -> list[Path]:
        """Those that are the price or the same as it, or whose own key names one."""
        return [
            one.path
            for one in self.prices
            if one.score > 0
            or "price" in hints(last_key(one.path))
            or self.money[one.path] == self.money[self.prices[0].path]
        ]

    @cached_property
    def _sign_paths(self) -> list[Path]:
        return [
            path
            for path, cells in self.columns.items()
            if not path_hints(path).isdisjoint(("currency", "price"))
            and next(iter(cells.values())) in currencies_by_sign()
        ]

    @cached_property
    def _currency_paths(self) -> dict[Path, dict[int, str]]:
        return {
            path: {row: code for row, value in cells.items() if (code := iso_code(value))}
            for path, cells in self.columns.items()
            if "currency" in path_hints(path[-2:]) and "charge" not in path_hints(path)
        }


def iso_code(value: Any) -> str | None:
    if type(value) is not str or len(value) != 3:
        return None
    code: str = conventions("former_currency_codes").get(value.upper(), value.upper())
    return code if is_code(code) else None


def title_text(value: str) -> str:
    """A search engine marks the query's words in a title.

    >>> title_text("Steel <em>kettle</em> &amp; lid <2 l>")
    'Steel kettle & lid <2 l>'
    """
    return clean_text(MARKS.sub("", value) if "<" in value else value)


def shared_steps(path: Path, other: Path) -> int:
    return next(
        (at for at, (a, b) in enumerate(zip(path, other, strict=False)) if a != b), min(len(path), len(other))
    )


def _ranked(candidates: Sequence[_Candidate], decision: Decision[_Candidate]) -> list[ScoredPath]:
    scores = decision.scores(candidates)
    paths = [one.path for one in candidates]
    scored = map(ScoredPath, paths, scores.tolist(), decision.probabilities_of(scores).tolist())
    return sorted(scored, key=lambda one: -one.score)
