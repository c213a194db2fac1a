"""`fiex compare` and `fiex review` as functions."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from fiex_pipeline.api.functions import log_warning
from fiex_pipeline.comparing.review import ReviewAnswer, read_review, write_review
from fiex_pipeline.matching.answers import Answer, OfferId, Sku
from fiex_pipeline.matching.corrections import SKU, corrections_beside, read_corrections
from fiex_pipeline.model.run import DEFAULT_DB
from fiex_pipeline.store import comparison
from fiex_pipeline.store.catalogue import CatalogueSource, stored_source
from fiex_pipeline.store.database import open_read_only
from fiex_pipeline.store.rows import Connection, fetch_records
from fiex_plugins.errors import FiexError

StrPath = str | PathLike[str]


def compare(*, db: StrPath = DEFAULT_DB) -> list[dict[str, Any]]:
    """The rows of `my_products`, the largest undercut first. Raises FiexError if there is no catalogue."""
    with open_read_only(Path(db)) as connection:
        catalogue_source(connection, Path(db))
        return fetch_records(connection, comparison.COMPARISON)


def review(file: StrPath, *, apply: bool = False, db: StrPath = DEFAULT_DB) -> int:
    """Writes the review workbook and returns its number of rows.

    With `apply`, it turns the workbook's answers into corrections instead, and returns their number.
    """
    if apply:
        return apply_review(Path(file), Path(db), log_warning)
    return len(start_review(Path(file), Path(db)))


def catalogue_source(connection: Connection, db: Path) -> CatalogueSource:
    if source := stored_source(connection):
        return source
    raise FiexError(
        f"{db}: it has no catalogue. Put 'catalogue: mine.xlsx' in a fiex.yaml, and run FIEX again"
    )


def start_review(path: Path, db: Path) -> list[dict[str, Any]]:
    """Returns the candidates that it wrote. Only a review whose answers are all applied is written over."""
    if path.suffix.lower() != ".xlsx":
        raise FiexError(f"{path}: a review is a workbook, so its name must end in .xlsx")
    if path.exists() and path.stat().st_size:
        try:
            answers = read_review(path)
        except FiexError as error:
            raise FiexError(f"{error}. The file was left as it is; choose another name") from None
        if _has_unapplied(answers, db):
            raise FiexError(
                f"{path}: it has answers that are not applied. Use --apply, or choose another name"
            )
    with open_read_only(db) as connection:
        catalogue_source(connection, db)
        candidates = comparison.review_candidates(connection)
    write_review(candidates, path)
    return candidates


def apply_review(path: Path, db: Path, warn: Callable[[str], None]) -> int:
    from fiex_pipeline.runner.match import record_answers

    reviewed, current = read_review(path), _current_offers(db)
    for each in reviewed:
        if current.isdisjoint(each.offers):
            warn(f"{path}:{each.line}: the store no longer lists that offer, so the answer is left out")
    reviewed = [each for each in reviewed if not current.isdisjoint(each.offers)]
    answers = [
        Answer(Sku(each.sku), OfferId(*offer), each.is_same)
        for each in reviewed
        for offer in each.offers
        if offer in current
    ]
    record_answers(db, answers)
    return len(reviewed)


def _current_offers(db: Path) -> set[tuple[str, str]]:
    with open_read_only(db) as connection:
        return comparison.current_offer_keys(connection)


def _has_unapplied(answers: list[ReviewAnswer], db: Path) -> bool:
    path, current = corrections_beside(db), _current_offers(db)
    recorded = {
        (sku.text, (offer.source, offer.text), correction.is_same)
        for correction in (read_corrections(path) if path.exists() else [])
        for sku in correction.names
        if sku.source == SKU
        for offer in correction.names
    }
    return any(
        offer in current and (each.sku, offer, each.is_same) not in recorded
        for each in answers
        for offer in each.offers
    )
