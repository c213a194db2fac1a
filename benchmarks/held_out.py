"""Every table of weights that an offer depends on, fitted without each fold's stores."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from benchmarks import fit_data, fit_offers, fit_page_types, fit_prices, fit_titles
from benchmarks.fitting import Table, folds, using
from benchmarks.listing_lessons import store_of
from benchmarks.page_sets import collections
from benchmarks.title_sets import BENCH
from fiex_pipeline.extractors.cards.listing import OFFER
from fiex_pipeline.extractors.titles.choice import TITLE
from fiex_pipeline.prices.choice import PRICE
from fiex_pipeline.scoring import Weights

SETS = ("web", "pages", "data", "detail")


class Fold(NamedTuple):
    stores: set[str]
    tables: list[tuple[Weights, Table]]

    @contextmanager
    def deciding(self) -> Iterator[None]:
        with ExitStack() as stack:
            for weights, table in self.tables:
                stack.enter_context(using(weights, table))
            yield


def fitted_folds() -> list[Fold]:
    stores = {folder.name: store_of(folder) for name in SETS for folder in collections(BENCH / name)}
    titles, offers, prices = fit_titles.lessons(), fit_offers.lessons(), list(fit_prices.lessons())
    with fit_data.deciding_by(fit_data.PRIORS):
        data = [(stores.get(one.folder.name), fit_data.lessons(one)) for one in fit_data.examples()]
    with Fold(set(), _paired(fit_page_types.MODELS, fit_page_types.PRIORS)).deciding():
        types = [
            (stores.get(one.name), lesson)
            for one in fit_page_types.examples()
            for lesson in fit_page_types.choices(one)
        ]
    return [
        Fold(
            held,
            [
                (TITLE, fit_titles.fitted(titles, without=held)),
                (OFFER, fit_offers.fitted(offers, without=held)),
                (PRICE, fit_prices.fitted([one for one in prices if one.store not in held])),
                *_paired(fit_data.MODELS, fit_data.fitted([one for its, one in data if its not in held])),
                *_paired(
                    fit_page_types.MODELS,
                    fit_page_types.fitted([one for its, one in types if its not in held]),
                ),
            ],
        )
        for held in folds(stores.values())
    ]


def _paired(models: dict[str, Weights], tables: dict[str, Table]) -> list[tuple[Weights, Table]]:
    return [(weights, tables[name]) for name, weights in models.items()]
