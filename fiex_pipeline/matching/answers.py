"""Writes a user's yes or no about a pair into the corrections, and leaves the rest of the file as it is."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import yaml
from filelock import FileLock

from fiex_pipeline.formats.files import replacing
from fiex_pipeline.matching.corrections import SKU, Correction, Name, NameIndex, read_corrections
from fiex_pipeline.matching.items import CurrentOffer, Known
from fiex_plugins.errors import FiexError
from fiex_plugins.files import read_text


class Sku(NamedTuple):
    sku: str


class OfferId(NamedTuple):
    collection: str
    offer_key: str


class ProductId(NamedTuple):
    product: str


class Answer(NamedTuple):
    first: Sku | OfferId | ProductId
    second: Sku | OfferId | ProductId
    is_same: bool


def write_answers(path: Path, answers: Sequence[Answer], offers: Sequence[CurrentOffer]) -> None:
    """A product is written as its offers' keys, which outlast a new title, a merge and a rebuilt database."""
    skus = sorted({side.sku for answer in answers for side in answer[:2] if isinstance(side, Sku)})
    index = NameIndex([*(offer.known_as for offer in offers), *(Known([SKU], [sku]) for sku in skus)])
    names = [
        *(Name(0, offer.offer_key, offer.collection) for offer in offers),
        *(Name(0, sku, SKU) for sku in skus),
    ]
    verdicts = {
        frozenset(pair): answer.is_same
        for answer in answers
        for pair in product(_places(answer.first, index), _places(answer.second, index))
        if names[pair[0]] != names[pair[1]]
    }
    if not verdicts:
        return
    added = {
        Correction(0, is_same, tuple(names[place] for place in sorted(pair, reverse=True))): None
        for pair, is_same in verdicts.items()
    }
    titles = {name: offer.item.full_title for name, offer in zip(names, offers, strict=False)}
    lock = path.parent / ".fiex" / f"{path.name}.lock"
    lock.parent.mkdir(exist_ok=True)
    with FileLock(lock):
        lines, kept = _without_pairs(path, index, set(verdicts)) if path.exists() else ([], [])
        lines += [line for correction in (*kept, *added) for line in _entry_lines(correction, titles)]
        with replacing(path) as draft:
            draft.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _places(side: Sku | OfferId | ProductId, index: NameIndex) -> list[int]:
    if isinstance(side, OfferId):
        name = Name(0, side.offer_key, side.collection)
    else:
        name = Name(0, side[0], SKU if isinstance(side, Sku) else None)
    if places := index.sides(Correction(0, True, (name,)))[name]:
        return places
    raise FiexError(f'no current offer or product is "{": ".join(side)}"')


def _without_pairs(
    path: Path, index: NameIndex, pairs: set[frozenset[int]]
) -> tuple[list[str], list[Correction]]:
    """The file's lines without the entries about these pairs, and what else those entries said."""
    corrections, lines = read_corrections(path), read_text(path).rstrip("\n").split("\n")
    # An entry can be cut out or appended only in a list that starts each entry with a dash in column one.
    is_plain = bool(corrections) and all(lines[each.line - 1].startswith("- ") for each in corrections)
    if not is_plain or "..." in lines:
        is_plain, lines = False, [line for line in lines if line.lstrip().startswith("#")]
    ends = [*(each.line - 1 for each in corrections[1:]), len(lines)]
    dropped, kept = set[int](), list[Correction]()
    for correction, end in zip(corrections, ends, strict=False):
        sides = index.sides(correction)
        answered = {
            (one, other)
            for one, other in combinations(correction.names, 2)
            if any(frozenset(pair) in pairs for pair in product(sides[one], sides[other]))
        }
        if answered:
            kept += _remainder(correction, answered)
            dropped.update(range(correction.line - 1, end) if is_plain else ())
        elif not is_plain:
            kept.append(correction)
    return [line for at, line in enumerate(lines) if at not in dropped or line.startswith("#")], kept


def _remainder(correction: Correction, answered: set[tuple[Name, Name]]) -> Iterator[Correction]:
    if correction.is_same:  # Two names would stay joined through a third, so the later one leaves.
        leaving = {other for _, other in answered}
        if len(names := tuple(name for name in correction.names if name not in leaving)) > 1:
            yield correction._replace(names=names)
    else:
        pairs = combinations(correction.names, 2)
        yield from (correction._replace(names=pair) for pair in pairs if pair not in answered)


def _entry_lines(correction: Correction, titles: dict[Name, str]) -> Iterator[str]:
    yield "- same:" if correction.is_same else "- different:"
    for name in correction.names:
        written = ": ".join(_quoted(text) for text in (name.source, name.text) if text is not None)
        title = "".join(char if char.isprintable() else " " for char in titles.get(name, ""))
        yield f"    - {written}  # {title}" if title else f"    - {written}"


def _quoted(text: str) -> str:
    if text.isascii() and text.replace("-", "").isalpha() and text[0].isalpha():
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=1 << 30).strip()
