"""The user's catalogue, the exchange rates, and the comparison with the stores."""

from pathlib import Path

from fiex_pipeline.comparing.settings import ComparisonSettings, find_settings
from fiex_pipeline.comparing.undercuts import advance
from fiex_pipeline.matching.corrections import corrections_beside
from fiex_pipeline.model.catalogue import Catalogue
from fiex_pipeline.runner.code import all_code
from fiex_pipeline.runner.context import RunContext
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


def _settings(context: RunContext) -> ComparisonSettings:
    folders = [Path(options.folder) for options in context.plan.options.values()]
    source = stored.stored_source(context.draft.reader)
    folders += [Path(source.settings_folder)] if source else []
    return find_settings([*folders, *(path.resolve() for path in context.request.paths)])


class _Rates(Stage):
    def update(self, context: RunContext) -> int:
        from fiex_pipeline.comparing.rates import worths_on

        settings = _settings(context)
        if settings.rates is None or settings.compare_in is None:
            return stored.store_rates(context.draft, None, {})
        days, cache = stored.days_with_prices(context.draft.reader), state_folder(context.draft.path)
        worths = worths_on(days, settings.rates, settings.compare_in, cache, context.listener.warn)
        if days and max(days) not in worths:
            context.listener.warn(
                f"the rates have none for {max(days)}, so that day's prices are not converted"
            )
        return stored.store_rates(context.draft, settings.compare_in, worths)

    def version(self, context: RunContext) -> str:
        return fingerprint(stored.rates_digest(context.draft.reader))


class _Catalogue(Stage):
    def update(self, context: RunContext) -> int:
        settings = _settings(context)
        if settings.catalogue is None:
            stored.clear_catalogue(context.draft)
            return 0
        catalogue = _read(context, settings.catalogue, settings.compare_in)
        currencies = " and ".join(sorted({row.currency or "no known currency" for row in catalogue.rows}))
        context.listener.tell(
            f"Catalogue {catalogue.source}: {len(catalogue.rows):,} products in {currencies}; "
            f"{catalogue.columns_used}"
        )
        for warning in catalogue.warnings:
            context.listener.warn(warning)
        return stored.store_catalogue(context.draft, catalogue, settings.catalogue.folder)

    def version(self, context: RunContext) -> str:
        return fingerprint(stored.catalogue_digest(context.draft.reader))


def _read(context: RunContext, setting: CatalogueSetting, compare_in: str | None) -> Catalogue:
    from fiex_pipeline.comparing.catalogue import read_catalogue_file, with_currencies

    reader = context.draft.reader
    if setting.file:
        catalogue = read_catalogue_file(setting.file, setting)
    else:
        catalogue = stored.catalogue_of_collection(reader, str(setting.collection))
    defaults = [setting.currency, settings_of(setting.folder).currency, compare_in]
    return with_currencies(catalogue, defaults, stored.stores_currencies(reader))


def _compare(context: RunContext) -> int:
    """Returns how many undercuts are new."""
    if (source := stored.stored_source(context.draft.reader)) is None:
        return 0
    if causes := context.failures[CATALOGUE.name]:  # its stored prices may be out of date
        raise FiexError(causes[0])
    is_first = comparison.matched_fingerprint(context.draft.reader) is None
    _match(context, source.own_collection)
    reader = context.draft.reader
    states, undercuts = advance(comparison.undercut_states(reader), comparison.rival_prices(reader))
    comparison.store_undercuts(context.draft, states, undercuts, muted=is_first)
    return len(undercuts)


def _match(context: RunContext, own_collection: str | None) -> None:
    """Matching is the costly part, and a day on which only prices moved does not need it."""
    from fiex_pipeline.comparing.catalogue import as_listed_row
    from fiex_pipeline.runner.match import match_catalogue

    reader, packs = context.draft.reader, context.plan.packs
    catalogue = stored.stored_rows(reader)
    made_from = fingerprint(
        all_code(),
        [row._replace(my_price=None, cost=None, cells={}) for row in catalogue],
        own_collection,
        products.offers_digest(reader),
        _corrections(context),
        sorted(pack.fingerprint for pack in packs.values()),
    )
    if made_from != comparison.matched_fingerprint(reader):
        rows = list(map(as_listed_row, catalogue))
        matched = match_catalogue(rows, reader, context.draft.path, without=own_collection, packs=packs)
        comparison.store_matches(context.draft, matched, made_from)


def _corrections(context: RunContext) -> bytes:
    path = corrections_beside(context.draft.path)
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
    depends_on=lambda context: (_corrections(context), comparison.visits_digest(context.draft.reader)),
    fails_alone=True,
)
PRICE_INDEX = Byproduct(
    name="price_index",
    description="Each store's prices against yours, day by day.",
    inputs=(MY_PRODUCTS,),
    table="_fiex.price_index",
    made_by=MY_PRODUCTS,
)
