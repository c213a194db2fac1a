"""What the guesser is fitted on: labelled titles, each collection with a KB that lacks many of its values."""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fiex_pipeline.labelling import block_titles, segment
from fiex_pipeline.labelling.conditions import CONDITION
from fiex_pipeline.labelling.guessing.guesser import Guesser
from fiex_pipeline.labelling.guessing.spans import Guesses
from fiex_pipeline.labelling.index import index_of
from fiex_plugins.pack import GENERIC, MORE_INFO, Attribute, Pack
from fiex_plugins.registry import load_packs
from training.core.corpus import BENCH
from training.labelling.title_sets import BARE_SETS, Category, categories, scorer

SHOPS = "shops"
_TITLES_A_SHOP = 40
# The share of the KB that is kept, and the titles in a collection: users' are often smaller than the sets'.
_VARIANTS = ((0.6, 1000), (0.3, 20), (0.1, 10), (0.8, 1))
_COLLECTIONS_A_VARIANT = 6
_SWAPPED_COPIES = 1
_SMALL_SET = 100  # rows
_SWAPPED, _GLUED, _LOWERED, _UNTIDY = 0.5, 0.1, 0.1, 0.4
EXAMPLE_SETTINGS = {
    "titles_a_shop": _TITLES_A_SHOP,
    "variants": repr(_VARIANTS),
    "collections_a_variant": _COLLECTIONS_A_VARIANT,
    "swapped_copies": _SWAPPED_COPIES,
    "swapped_glued_lowered_untidy": [_SWAPPED, _GLUED, _LOWERED, _UNTIDY],
}

Row = dict[str, Any]


class TrainingSet:
    """A collection of titles, and which guesses about it are right."""

    def __init__(self, source: str, category: Category, is_as_published: bool = False) -> None:
        self.source, self.rows, self.is_as_published = source, category.rows, is_as_published
        titles, pack = category.titles, category.pack
        self.guesser = Guesser(titles, block_titles(titles, pack), index_of(pack))
        self._names = self.guesser.examples.names
        self.row_hashes = np.array([zlib.crc32(row["id"].encode()) for row in self.rows])
        self._is_labelled = np.array(
            [[name in row["values"] or not category.is_partial for name in self._names] for row in self.rows]
        )
        right = np.array(list(self._right_guesses()), np.intp).reshape(-1, 3)
        self._right = self._keys(Guesses(*right.T))

    def is_right(self, guesses: Guesses) -> np.ndarray:
        return np.isin(self._keys(guesses), self._right)

    def row_of(self, guesses: Guesses) -> np.ndarray:
        return self.guesser.corpus.text[guesses.first]

    def is_labelled(self, guesses: Guesses) -> np.ndarray:
        return self._is_labelled[self.row_of(guesses), guesses.attribute]

    def _keys(self, guesses: Guesses) -> np.ndarray:
        return (guesses.first * self.guesser.corpus.size + guesses.last) * len(
            self._names
        ) + guesses.attribute

    def _right_guesses(self) -> Iterator[tuple[int, int, int]]:
        """Each place where a row's value stands. The scorer ignores punctuation, so the search does too."""
        corpus = self.guesser.corpus
        for row, before, after in zip(self.rows, corpus.edges[:-1], corpus.edges[1:], strict=True):
            terms = [corpus.terms[number] for number in corpus.term_id[before + 1 : after]]
            for number, name in enumerate(self._names):
                for value in row["values"].get(name, ()):
                    for first, last in _places(value, terms):
                        yield before + 1 + first, before + 1 + last, number


def training_sets() -> list[TrainingSet]:
    chance = random.Random(0)
    found = []
    for name in BARE_SETS:
        for category in categories(name):
            found.append(TrainingSet(name, category, is_as_published=True))
            found += [TrainingSet(name, variant) for variant in _variants(category, chance)]
            copies = _SWAPPED_COPIES * (
                3 if sum(len(each.rows) for each in categories(name)) < _SMALL_SET else 1
            )
            found += [TrainingSet(name, _with_swapped_values(category, chance)) for _ in range(copies)]
            found.append(TrainingSet(name, _with_untidy_kb(category, chance)))
    return found + [TrainingSet(SHOPS, category) for category in _shops(chance)]


def _places(value: str, terms: Sequence[str]) -> Iterator[tuple[int, int]]:
    words = [scorer()["terms"](term, ()) for term in terms]
    wanted = scorer()["terms"](value, ())
    for first in range(len(terms)):
        last, found = first, words[first]
        while found and len(found) < len(wanted) and found == wanted[: len(found)] and last + 1 < len(terms):
            last += 1
            found += words[last]
        if found and found == wanted:
            has_inch_mark = value[-1] in "\"”'" and last + 1 < len(terms) and not words[last + 1]
            yield first, last + has_inch_mark


def _variants(category: Category, chance: random.Random) -> Iterator[Category]:
    for share, size in _VARIANTS:
        rows = chance.sample(category.rows, len(category.rows))
        values = {each.name: each.values for each in category.pack.attributes}
        pack = _bare_pack(values, share, chance)
        for start in range(0, min(len(rows), size * _COLLECTIONS_A_VARIANT), size):
            yield replace(category, pack=pack, rows=rows[start : start + size])


def _with_swapped_values(category: Category, chance: random.Random) -> Category:
    """The same titles with other values of the KB put in, some of which the KB then forgets."""
    values = {each.name: each.values for each in category.pack.attributes}
    rows = []
    for row in category.rows:
        text, swapped = row["text"], {name: list(its) for name, its in row["values"].items()}
        everything = "\n".join(value for its in swapped.values() for value in its)
        for name, its in swapped.items():
            for at, value in enumerate(its):
                is_apart = text.count(value) == everything.count(value) == 1
                if is_apart and name in values and chance.random() < _SWAPPED:
                    its[at] = chance.choice(values[name])
                    text = text.replace(value, its[at])
                if is_apart and chance.random() < _GLUED:
                    text = re.sub(rf"(?<=[A-Za-z]) (?=\d)(?={re.escape(its[at])})", "", text)
        rows.append(row | {"text": text.lower() if chance.random() < _LOWERED else text, "values": swapped})
    return replace(category, pack=_bare_pack(values, 0.6, chance), rows=rows)


def _with_untidy_kb(category: Category, chance: random.Random) -> Category:
    """Some of the titles, with a KB whose cells at times run on into the next words, as real sheets' do."""
    rows = chance.sample(category.rows, len(category.rows))
    kept, spent = rows[: min(_TITLES_A_SHOP, len(rows) // 2 + 1)], rows[len(rows) // 2 + 1 :]
    values = {each.name: list(each.values) for each in category.pack.attributes}
    for name in values:
        if chance.random() < _UNTIDY:
            for row in spent:
                for value in row["values"].get(name, ()):
                    longer = re.search(
                        rf"{re.escape(value)}(?: \w\S*){{1,{chance.randint(1, 3)}}}", row["text"]
                    )
                    values[name] += [longer[0]] if longer else []
    return replace(category, pack=_bare_pack(values, 1.0, chance), rows=kept)


def _shops(chance: random.Random) -> Iterator[Category]:
    """Each shop's titles as the built-in packs label them, with a KB made of the other shops' values."""
    packs = load_packs()
    rows: dict[tuple[str, str], list[Row]] = {}
    for gold in sorted(BENCH.glob("pages/*/gold.jsonl")):
        titles = sorted({offer["title"] for offer in scorer()["read"](gold)})
        for title, result in zip(titles, segment(titles, packs), strict=True):
            values = {
                name: texts for name, texts in result.values.items() if name not in (MORE_INFO, CONDITION)
            }
            rows.setdefault((result.pack, gold.parent.name), []).append(
                {"id": title, "text": title, "values": values}
            )
    for (pack, shop), own in rows.items():
        others = [row for (p, s), its in rows.items() if p == pack and s != shop for row in its]
        known: dict[str, list[str]] = {}
        for row in others:
            for name, texts in row["values"].items():
                known.setdefault(name, []).extend(texts)
        if pack != GENERIC and len(own) > 5 and known:
            sample = chance.sample(own, min(len(own), _TITLES_A_SHOP))
            yield Category(
                _bare_pack(known, chance.choice((0.2, 0.5, 1.0)), chance), sample, is_partial=False
            )


def _bare_pack(values: dict[str, Any], share: float, chance: random.Random) -> Pack:
    attributes = []
    for name, its in values.items():
        distinct = list(dict.fromkeys(its))
        count = min(len(distinct), max(3, round(share * len(distinct))))
        attributes.append(Attribute(name, tuple(chance.sample(distinct, count))))
    return Pack("one", tuple(attributes), fingerprint=str(chance.random()))
