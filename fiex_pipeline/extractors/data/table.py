"""A list's objects as a table, with its title and price paths scored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

from fiex_pipeline.extractors.data import price_paths, titles
from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.extractors.data.keys import Path, path_hints
from fiex_pipeline.extractors.data.money import formatted
from fiex_pipeline.extractors.data.rows import columns_of, flattened
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.pages.stated_values import clean_text
from fiex_pipeline.prices.currencies import currencies_by_sign, is_code
from fiex_pipeline.prices.market import address_clues, agreed, page_currency
from fiex_pipeline.prices.money import to_decimal
from fiex_pipeline.scoring import Features, Weights, softmax


class Shown:
    """What a page shows, to compare its data with."""

    def __init__(self, view: PageView) -> None:
        self.view = view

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


class ScoredPath(NamedTuple):
    path: Path
    features: Features
    score: float
    probability: float
    weights: Weights

    def score_without(self, feature: str) -> float:
        return self.score - self.weights.table[feature] * self.features[feature]


class Table:
    def __init__(self, objects: Sequence[dict[str, Any]], shown: Shown) -> None:
        self.objects, self.shown = objects, shown
        self.rows = list(map(flattened, objects))
        self.columns = columns_of(self.rows)

    @cached_property
    def currencies(self) -> dict[int, str]:
        """Each row's ISO 4217 code, where it has one. The code nearest to the price is the price's."""
        price = self.prices[0].path if self.prices else ()
        paths = sorted(self._currency_paths, key=lambda path: shared_steps(path, price))
        return {row: code for path in paths for row, code in self._currency_paths[path].items()}

    @cached_property
    def money(self) -> dict[Path, price_paths.Amounts]:
        codes = Counter(code for cells in self._currency_paths.values() for code in cells.values())
        return price_paths.money_columns(self.columns, codes.most_common(1)[0][0] if codes else None)

    @cached_property
    def titles(self) -> list[ScoredPath]:
        """The best first."""
        return _ranked(
            titles.title_candidates(self.columns, len(self.rows), self.shown.texts), titles.WEIGHTS
        )

    @cached_property
    def prices(self) -> list[ScoredPath]:
        """The best first."""
        found = price_paths.price_candidates(self.money, self.columns, len(self.rows), self.shown.amounts)
        return _ranked(found, price_paths.WEIGHTS)

    def names(self, path: Path) -> dict[int, str]:
        cells = self.columns[path].items()
        return {row: name for row, value in cells if titles.is_name(value) and (name := title_text(value))}

    def sign(self, row: int) -> str | None:
        """The currency sign that the row writes beside an amount, or under a key of its own."""
        for scored in self.prices:
            value = self.columns[scored.path].get(row)
            if type(value) is str and (found := formatted(value)) and found.sign:
                return found.sign
        return next(
            (sign for path in self._sign_paths if type(sign := self.rows[row].get(path)) is str), None
        )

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
    return value.upper() if type(value) is str and len(value) == 3 and is_code(value.upper()) else None


def title_text(value: str) -> str:
    """A search engine marks the query's words in a title.

    >>> title_text("Steel <em>kettle</em> &amp; lid <2 l>")
    'Steel kettle & lid <2 l>'
    """
    return clean_text(titles.MARKS.sub("", value) if "<" in value else value)


def shared_steps(path: Path, other: Path) -> int:
    return next(
        (at for at, (a, b) in enumerate(zip(path, other, strict=False)) if a != b), min(len(path), len(other))
    )


def _ranked(candidates: Mapping[Path, Features], weights: Weights) -> list[ScoredPath]:
    scores = [weights.score(features) for features in candidates.values()]
    scored = map(ScoredPath, candidates, candidates.values(), scores, softmax(scores), repeat(weights))
    return sorted(scored, key=lambda one: -one.score)
