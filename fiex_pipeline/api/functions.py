"""The commands as functions. `fiex_pipeline` exports them; warnings go to the logger "fiex"."""

import logging
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

from fiex_pipeline import labelling
from fiex_pipeline.api import batch
from fiex_pipeline.extraction import steps
from fiex_pipeline.extraction.parts import group_into_parts
from fiex_pipeline.extraction.titles import title_labeller
from fiex_pipeline.model.offer import Method, Offer
from fiex_pipeline.model.source import PageError, RawPage, Settings, Variants
from fiex_pipeline.regions import THRESHOLD
from fiex_pipeline.sources.load import with_saved_url
from fiex_pipeline.sources.notices import scan_for_pages
from fiex_pipeline.sources.settings import apply_values, check_choice
from fiex_pipeline.sources.snapshots import latest_only
from fiex_plugins.errors import FiexError
from fiex_plugins.kb import read_kb
from fiex_plugins.names import unknown
from fiex_plugins.pack import GENERIC
from fiex_plugins.registry import load_packs

StrPath = str | PathLike[str]

_log = logging.getLogger("fiex")


def extract(
    path: StrPath,
    *more_paths: StrPath,
    pack: StrPath | None = None,
    method: Method = "auto",
    variants: Variants | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> list[Offer]:
    """The offers in the latest snapshots under the paths, as `fiex extract` prints them.

    A bad page is logged and skipped. Raises FiexError if no page could be read.
    """
    check_method(method)
    check_variants(variants)
    paths = _paths(path, *more_paths)
    refs = latest_only(scan_for_pages(paths, log_warning), paths).pages
    outcomes = batch.extract_pages(
        refs,
        load_packs(log_warning),
        pack=_pack_argument(pack),
        method=method,
        variants=variants,
        workers=workers,
        scheduler=scheduler,
        warn=log_warning,
        next_urls=False,
    )
    return [offer for page in batch.good_pages(outcomes, log_warning) for offer in page.offers]


def extract_html(
    html: str | bytes | Iterable[str | bytes],
    *,
    url: str | None = None,
    pack: StrPath | None = None,
    method: Method = "auto",
    currency: str | None = None,
    price: Literal["cash", "card"] = "cash",
    variants: Variants = "shown",
    collection: str = "html",
) -> list[Offer]:
    """The offers on one page, or on several pages of one store, which then pool their evidence.

    `url` makes links absolute. `currency`, `price` and `variants` are as in `fiex.yaml`. The pages are
    named "1", "2" and so on. Raises FiexError for a page that cannot be read.
    """
    check_method(method)
    choice = batch.with_pack(load_packs(log_warning), _pack_argument(pack))
    settings = apply_values(Settings(), {"currency": currency, "price": price, "variants": variants}, Path())
    sources = [html] if isinstance(html, str | bytes) else html
    pages = [_raw_page(source, str(number), url) for number, source in enumerate(sources, 1)]
    offers: list[Offer] = []
    for part in group_into_parts(pages, lambda page: page.name):
        outcomes = batch.extract_part(part, choice, method, collection, settings, next_urls=False)
        for page, outcome in zip(part, outcomes, strict=True):
            if isinstance(outcome, PageError):
                raise FiexError(f"page {page.name}: {outcome}")
            offers += outcome.offers
    return offers


def segment(
    titles: str | Iterable[str],
    *,
    pack: StrPath | None = None,
    kb: StrPath | None = None,
    categories: Iterable[str | None] | None = None,
    method: Method = "auto",
) -> list[labelling.Segmented]:
    """Label the values in titles, which learn from one another. One result a title, in order.

    A title's category picks its part of the `kb` CSV or, with neither `pack` nor `kb`, the pack of that name.
    """
    check_method(method)
    if pack is not None and kb is not None:
        raise FiexError("give pack or kb, not both")
    texts = [titles] if isinstance(titles, str) else list(titles)
    kinds = None if categories is None else list(categories)
    if kinds is not None and len(kinds) != len(texts):
        raise FiexError(f"there are {len(texts)} titles but {len(kinds)} categories")
    if kb is None:
        packs = load_packs(log_warning)
    else:
        packs = {category or GENERIC: part for category, part in read_kb(Path(kb)).items()}
    choice = batch.with_pack(packs, _pack_argument(pack))
    return labelling.segment(texts, choice.packs, choice.chosen, kinds, title_labeller(method))


def find_regions(path: StrPath, *more_paths: StrPath, threshold: float = THRESHOLD) -> list[steps.RegionText]:
    """The regular regions of the pages under the paths, as `fiex regions` prints them."""
    refs = scan_for_pages(_paths(path, *more_paths), log_warning).pages
    outcomes = batch.find_regions(refs, threshold)
    return [region for page in batch.good_pages(outcomes, log_warning) for region in page]


def find_regions_html(html: str | bytes, *, threshold: float = THRESHOLD) -> list[steps.RegionText]:
    """The regular regions of one page."""
    return steps.describe_regions(_raw_page(html, "1", None), threshold)


def _paths(*paths: StrPath) -> list[Path]:
    if any(isinstance(path, str) and path.lstrip().startswith("<") for path in paths):
        raise FiexError("this is HTML, not a path: use extract_html or find_regions_html")
    return [Path(path) for path in paths]


def _raw_page(html: str | bytes, name: str, url: str | None) -> RawPage:
    content = html.encode(errors="replace") if isinstance(html, str) else html
    return with_saved_url(RawPage(name, content, url=url))


def _pack_argument(pack: StrPath | None) -> str | Path | None:
    return pack if pack is None or isinstance(pack, str) else Path(pack)


def check_variants(variants: str | None) -> None:
    if variants is not None:
        check_choice("variants", variants)


def check_method(method: str) -> None:
    if method not in get_args(Method):
        raise FiexError(unknown("method", method, get_args(Method)))


def log_warning(text: str) -> None:
    """A log often ends on a terminal, so control characters in names are escaped."""
    _log.warning("%s", "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text))
