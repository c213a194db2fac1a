"""The review workbook: each of the user's products beside its candidates, and the answers read back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import pyarrow as pa

from fiex_pipeline.formats.files import replacing
from fiex_pipeline.formats.tables import read_tables
from fiex_pipeline.matching.columns import lexicon
from fiex_plugins.errors import FiexError
from fiex_plugins.text import fold

_ANSWER, _KEY = "Same product? (yes/no)", "Key (do not edit)"
_VERDICTS = {"same": "same", "possible": "unsure", None: "different"}
_KEY_FORM = tuple[str, list[tuple[str, str]]]


class ReviewAnswer(NamedTuple):
    line: int
    sku: str
    offers: list[tuple[str, str]]  # the collection and key of each of the candidate's offers
    is_same: bool


def write_review(candidates: Sequence[Mapping[str, Any]], path: Path) -> None:
    from fiex_pipeline.formats.workbook import MONEY, ColumnStyle, Sheet, rule_rows, write_workbook

    def column(name: str) -> list[Any]:
        return [each[name] for each in candidates]

    def amounts(name: str) -> list[float | None]:
        return [None if amount is None else float(amount) for amount in column(name)]

    columns = {
        "SKU": (column("sku"), ColumnStyle(12)),
        "My product": (column("my_title"), ColumnStyle(36, is_wrapped=True)),
        "My price": (amounts("my_price"), ColumnStyle(13, MONEY)),
        _ANSWER: ([None] * len(candidates), ColumnStyle(18)),
        "Their title": (list(map(_full_title, candidates)), ColumnStyle(48, is_wrapped=True)),
        "What differs": (column("differs"), ColumnStyle(36, is_wrapped=True)),
        "Their price": (amounts("price"), ColumnStyle(13, MONEY)),
        "Currency": (column("currency"), ColumnStyle(12)),
        "Store": (column("store"), ColumnStyle(22)),
        "FIEX thinks": ([_VERDICTS[level] for level in column("level")], ColumnStyle(13)),
        "Probability": (column("probability"), ColumnStyle(15, "0%")),
        "Link": (column("url"), ColumnStyle(40, is_link=True)),
        # The SKU is in the key too, where no spreadsheet drops its leading zeros.
        _KEY: (
            [msgspec.json.encode((each["sku"], each["offers"])).decode() for each in candidates],
            ColumnStyle(is_hidden=True),
        ),
    }

    def finish(book: Any, grid: Any) -> None:
        place, last = list(columns).index(_ANSWER), max(len(candidates), 1)
        grid.data_validation(1, place, last, place, {"validate": "list", "source": ["yes", "no"]})
        grid.conditional_format(
            1, place, last, place, {"type": "blanks", "format": book.add_format({"bg_color": "#FFF6D6"})}
        )
        rule_rows(book, grid, table, "$A2<>$A1")

    table = pa.table({header: values for header, (values, _) in columns.items()})
    styles = {header: style for header, (_, style) in columns.items()}
    with replacing(path) as draft:
        write_workbook([Sheet("review", table, styles, 2, "Is it the same product?", finish)], draft)


def read_review(path: Path) -> list[ReviewAnswer]:
    """The rows that have an answer. Raises FiexError for a file that is no review, or an unclear answer."""
    answers = []
    for source, table in read_tables(path, ["sku"]).items():
        headers = list(map(fold, table.header.cells))
        if not {fold(_ANSWER), fold(_KEY)} <= set(headers):
            raise FiexError(f'{source}: it is no review, as it lacks the column "{_ANSWER}" or "{_KEY}"')
        for line, cells in table.rows:
            if written := cells[headers.index(fold(_ANSWER))]:
                sku, offers = _key(cells[headers.index(fold(_KEY))], f"{source}:{line}")
                answers.append(ReviewAnswer(line, sku, offers, _is_yes(written, f"{source}:{line}")))
    return answers


def _full_title(candidate: Mapping[str, Any]) -> str:
    return " ".join(filter(None, (candidate["title"], candidate["variant"])))


def _key(text: str, where: str) -> tuple[str, list[tuple[str, str]]]:
    try:
        return msgspec.json.decode(text, type=_KEY_FORM)
    except msgspec.DecodeError:
        raise FiexError(
            f"{where}: its key has been changed. Clear its answer, or write the review again"
        ) from None


def _is_yes(written: str, where: str) -> bool:
    word, known = fold(written).strip(" .!"), lexicon()["answers"]
    if word not in (*known["yes"], *known["no"]):
        raise FiexError(f'{where}: the answer "{written}" is neither yes nor no')
    return word in known["yes"]
