"""The user's catalogue, the exchange rates, and the comparison with the stores."""

from pathlib import Path

from fiex_pipeline.comparing.settings import ComparisonSettings, find_settings
from fiex_pipeline.comparing.undercuts import advance
from fiex_pipeline.matching.corrections import corrections_beside
from fiex_pipeline.model.catalogue import Catalogue
from fiex_pipeline.runner.build import Build
from fiex_pipeline.runner.code import all_code
from fiex_pipeline.runner.stage import Byproduct, DatabaseStage, Stage
from fiex_pipeline.runner.stages.labelled_records import OFFERS, PRICE_HISTORY
from fiex_pipeline.runner.stages.products import PRODUCTS
from fiex_pipeline.sources.comparison_settings import CatalogueSetting
from fiex_pipeline.sources.settings import settings_of
from fiex_pipeline.store import catalogue as stored
from fiex_pipeline.store import comparison, products
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.database import state_folder
from fiex_plugins.errors import FiexError


def _settings(build: Build) -> ComparisonSettings:
    folders = [Path(options.folder) for options in build.plan.options.values()]
    source = stored.stored_source(build.draft.reader)
    folders += [Path(source.settings_folder)] if source else []
    return find_settings([*folders, *(path.resolve() for path in build.request.paths)])


class _Rates(Stage):
    def update(self, build: Build) -> int:
        from fiex_pipeline.comparing.rates import worths_on

        settings = _settings(build)
        if settings.rates is None or settings.compare_in is None:
            return stored.store_rates(build.draft, None, {})
        days, cache = stored.days_with_prices(build.draft.reader), state_folder(build.draft.path)
        worths = worths_on(days, settings.rates, settings.compare_in, cache, build.listener.warn)
        if days and max(days) not in worths:
            build.listener.warn(
                f"the rates have none for {max(days)}, so that day's prices are not converted"
            )
        return stored.store_rates(build.draft, settings.compare_in, worths)

    def version(self, build: Build) -> str:
        return fingerprint(stored.rates_digest(build.draft.reader))


class _Catalogue(Stage):
    def update(self, build: Build) -> int:
        settings = _settings(build)
        if settings.catalogue is None:
            stored.clear_catalogue(build.draft)
            return 0
        catalogue = _read(build, settings.catalogue, settings.compare_in)
        currencies = " and ".join(sorted({row.currency or "no known currency" for row in catalogue.rows}))
        build.listener.tell(
            f"Catalogue {catalogue.source}: {len(catalogue.rows):,} products in {currencies}; "
            f"{catalogue.columns_used}"
        )
        for warning in catalogue.warnings:
            build.listener.warn(warning)
        return stored.store_catalogue(build.draft, catalogue, settings.catalogue.folder)

    def version(self, build: Build) -> str:
        return fingerprint(stored.catalogue_digest(build.draft.reader))


def _read(build: Build, setting: CatalogueSetting, compare_in: str | None) -> Catalogue:
    from fiex_pipeline.comparing.catalogue import read_catalogue_file, with_currencies

    reader = build.draft.reader
    if setting.file:
        catalogue = read_catalogue_file(setting.file, setting)
    else:
        catalogue = stored.catalogue_of_collection(reader, str(setting.collection))
    defaults = [setting.currency, settings_of(setting.folder).currency, compare_in]
    return with_currencies(catalogue, defaults, stored.stores_currencies(reader))


def _compare(build: Build) -> int:
    """Returns how many undercuts are new."""
    if (source := stored.stored_source(build.draft.reader)) is None:
        return 0
    if causes := build.failures[CATALOGUE.name]:  # its stored prices may be out of date
        raise FiexError(causes[0])
    is_first = comparison.matched_fingerprint(build.draft.reader) is None
    _match(build, source.own_collection)
    reader = build.draft.reader
    states, undercuts = advance(comparison.undercut_states(reader), comparison.rival_prices(reader))
    comparison.store_undercuts(build.draft, states, undercuts, muted=is_first)
    return len(undercuts)


def _match(build: Build, own_collection: str | None) -> None:
    """Matching is the costly part, and a day on which only prices moved does not need it."""
    from fiex_pipeline.comparing.catalogue import as_listed_row
    from fiex_pipeline.runner.match import match_catalogue

    reader, packs = build.draft.reader, build.plan.packs
    catalogue = stored.stored_rows(reader)
    made_from = fingerprint(
        all_code(),
        [row._replace(my_price=None, cost=None, cells={}) for row in catalogue],
        own_collection,
        products.offers_digest(reader),
        _corrections(build),
        sorted(pack.fingerprint for pack in packs.values()),
    )
    if made_from != comparison.matched_fingerprint(reader):
        rows = list(map(as_listed_row, catalogue))
        matched = match_catalogue(rows, reader, build.draft.path, without=own_collection, packs=packs)
        comparison.store_matches(build.draft, matched, made_from)


def _corrections(build: Build) -> bytes:
    path = corrections_beside(build.draft.path)
    return path.read_bytes() if path.is_file() else b""


EXCHANGE_RATES = _Rates(
    name="exchange_rates",
    description="The worth of each currency on each day, from the `rates` of fiex.yaml.",
    inputs=(OFFERS,),
    table="_fiex.rates",
    fails_alone=True,
)
CATALOGUE = _Catalogue(
    name="catalogue",
    description="Your own products and their prices, from the `catalogue` of fiex.yaml.",
    inputs=(OFFERS,),
    table="_fiex.catalogue",
    preview=("sku", "title", "my_price", "currency"),
    fails_alone=True,
)
MY_PRODUCTS = DatabaseStage(
    name="my_products",
    description="Each of your products with its rank, its cheapest rival and its undercuts.",
    inputs=(CATALOGUE, PRODUCTS, PRICE_HISTORY, EXCHANGE_RATES),
    table="_fiex.my_products",
    preview=("sku", "title", "my_price", "rank", "best_price", "best_store"),
    work=_compare,
    depends_on=lambda build: (_corrections(build), comparison.visits_digest(build.draft.reader)),
    fails_alone=True,
)
PRICE_INDEX = Byproduct(
    name="price_index",
    description="Each store's prices against yours, day by day.",
    inputs=(MY_PRODUCTS,),
    table="_fiex.price_index",
    made_by=MY_PRODUCTS,
)
