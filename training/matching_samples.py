"""The files of offers that the matcher is trained on.

In real use most offers have no partner and many have a near twin, some are sold everywhere, files may be
short, and stores may be small or unnamed. So each labelled set is also learned in those forms. Real listings
add the near twins that stores really sell.
"""

import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle
from pathlib import Path

import numpy as np

from fiex_pipeline.matching.arrays import Array, Pairs
from fiex_pipeline.matching.entries import editions_of
from fiex_pipeline.matching.items import MatchItem
from fiex_pipeline.matching.matcher import Matching
from fiex_pipeline.matching.words import words_of
from fiex_plugins.pack import GENERIC
from training.core.corpus import DATA_LISTINGS, LISTINGS, collections
from training.matching_sets import BRAZIL, Row, items_of, load
from training.matching_twins import MODEL_CODE, lettered, reworded, twin_of, with_twins

# How many matches a whole set counts as. brazil is the real case. The labels of amazon-google leave many
# copies apart, and those of monitor-alaska often give one product several model codes.
MATCHES_A_SET = defaultdict(lambda: 500, {BRAZIL: 400, "monitor-alaska": 500, "amazon-google": 250})
LISTING_GROUPS = 5
_MATCHES_A_LISTING_GROUP = 150
WRITTEN = "written cases"
_MATCHES_WRITTEN = 160
_TITLES_A_LISTING = 50
_STORES = 40
_NAME_WORDS = 8  # what follows in a title is detail


class Sample:
    """Some rows, matched among themselves. Together their matches count as `matches`."""

    def __init__(self, source: str, rows: Sequence[Row], items: Sequence[MatchItem], matches: float) -> None:
        self.source, self.rows, self.items, self.matches = source, rows, items, matches
        self.matching = Matching(items)

    @cached_property
    def products(self) -> Array:
        """Each entry's commonest product, as a number."""
        counts = (
            Counter(self.rows[at]["product"] for at in entry.items) for entry in self.matching.corpus.entries
        )
        return np.array([zlib.crc32(count.most_common(1)[0][0].encode()) for count in counts])

    @cached_property
    def importance(self) -> float:
        return min(4, self.matches / max(1, self.are_matches(self.matching.candidates).sum()))

    def are_matches(self, pairs: Pairs) -> Array:
        return self.products[pairs.a] == self.products[pairs.b]

    def are_labelled(self, pairs: Pairs) -> Array:
        """A listing's titles are taken for different products, except where they name one model."""
        if not self.source.startswith("listings"):
            return np.ones(len(pairs.a), bool)
        entries = self.matching.corpus.entries
        is_real = [not self.rows[entry.items[0]]["product"].endswith("twin") for entry in entries]
        names = [
            {entry.name or None, *(code for code in entry.part_numbers if len(code) > 6)} - {None}
            for entry in entries
        ]
        unknown = [
            is_real[a] and is_real[b] and bool(names[a] & names[b]) for a, b in zip(*pairs, strict=True)
        ]
        return self.are_matches(pairs) | ~np.array(unknown, bool)


def of_labelled_set(name: str) -> Iterator[Sample]:
    whole, chance, matches = load(name), random.Random(name), MATCHES_A_SET[name]

    def sample(rows: Sequence[Row], weight: float) -> Sample:
        return Sample(name, rows, items_of(rows), matches * weight)

    def thinned(rows: Sequence[Row], most: int, share: float) -> list[Row]:
        """Whole products are left out first, so that a large set keeps its share of partners."""
        products = sorted({row["product"] for row in rows})
        kept = set(chance.sample(products, min(len(products), int(len(products) * most / share / len(rows)))))
        return [row for row in rows if row["product"] in kept and chance.random() < share]

    yield Sample(name, whole.rows, whole.items, matches)
    for has_stores in (True, False):
        # One store is often a short catalogue, set against large shops.
        stores = sorted({str(row["store"]) for row in whole.rows})
        shares = dict(zip(stores, cycle([0.2, 0.7] if has_stores else [0.5]), strict=False))
        kept = [at for at, row in enumerate(whole.rows) if chance.random() < shares[str(row["store"])]]
        items = [whole.items[at] if has_stores else replace(whole.items[at], store=None) for at in kept]
        yield Sample(name, [whole.rows[at] for at in kept], items, matches * (0.3 if has_stores else 0.15))
    yield sample(thinned(with_twins(whole.rows, 0.4, chance), 700, 0.6), 0.35)
    popular = _in_many_stores(with_twins(thinned(whole.rows, 300, 1), 0.4, chance), chance)
    yield sample(popular, 0.6)
    yield sample(_lone_pairs(whole.rows, 150, chance), 0.25)


def _in_many_stores(rows: Sequence[Row], chance: random.Random) -> list[Row]:
    """Spreads products over many stores, which write no punctuation and leave out some words."""
    by_product = defaultdict(list)
    for row in rows:
        by_product[row["product"]].append(row)
    spread, editions = [], editions_of(GENERIC)
    for offers in by_product.values():
        count = min(_STORES, len(offers) * chance.choice([1, 1, 1, 2, 3, 5]))
        for store, row in zip(chance.sample(range(_STORES), count), cycle(offers)):
            words = re.findall(r"\w+(?:\.\d+)?", row["title"].lower())
            kept = [
                word
                for at, word in enumerate(words)
                if at < 4 or not word.isalpha() or len(word) < 4 or word in editions or chance.random() < 0.75
            ]
            spread.append(row | {"store": str(store), "title": " ".join(kept), "price": None})
    return spread


def _lone_pairs(rows: Sequence[Row], count: int, chance: random.Random) -> list[Row]:
    """Pairs of offers from stores that list nothing else. In half of them, one is made a near twin."""
    by_product = defaultdict(list)
    for row in rows:
        by_product[row["product"]].append(row)
    words = [word for row in rows for word in row["title"].lower().split()[1:] if word.isalpha() and word[3:]]
    products = [offers for offers in by_product.values() if len(offers) > 1]
    found = []
    for offers in chance.sample(products, min(count, len(products))):
        one, other = chance.sample(offers, 2)
        if chance.random() < 0.5 and (change := twin_of([one, other], words, chance)):
            other = change(other) | {"product": f"{other['product']} twin"}
        elif chance.random() < 0.06:
            one, other = lettered(one, other, chance)
        is_priced = chance.random() < 0.5 or one["title"] == other["title"]
        for row in (one, other):
            found.append(row | {"store": str(len(found)), "price": row["price"] if is_priced else None})
    return found


def of_written_cases() -> Iterator[Sample]:
    """Pairs that a model wrote and labelled, of kinds that the sets lack, with and without prices."""
    lines = Path(__file__).with_name("matching_cases.tsv").read_text(encoding="utf-8").splitlines()
    for prices in ((None, None), (100, 108)):
        rows = [
            {"title": title, "store": f"{line} {at}", "price": prices[at], "currency": None}
            | {"product": line if line.startswith("same") else f"{line} {at}"}
            for line in lines
            for at, title in enumerate(line.split("\t")[1:])
        ]
        yield Sample(WRITTEN, rows, items_of(rows), _MATCHES_WRITTEN)


def of_listings(group: int) -> Iterator[Sample]:
    """Each real listing is dealt out to two stores, of which one words its titles differently."""
    chance, source = random.Random(group), f"listings {group}"
    labelled_stores = {row["store"] for row in load(BRAZIL).rows}
    rows, dealt = [], []
    for collection in collections(*LISTINGS, *DATA_LISTINGS):
        is_labelled = collection.name.partition("-")[0] in labelled_stores
        if is_labelled or zlib.crc32(collection.store.encode()) % LISTING_GROUPS != group:
            continue
        golds = [gold for page in collection.golds.values() for gold in page if gold.get("title")]
        titles = {words_of(gold["title"]): gold for gold in golds[:_TITLES_A_LISTING]}
        usual = Counter(word for gold in titles.values() for word in set(gold["title"].lower().split()))
        overlap, has_prices = chance.uniform(0.2, 0.8), chance.random() < 0.8
        for gold in titles.values():
            price = gold["prices"][0] if has_prices and gold.get("prices") else None
            row = {"title": gold["title"], "price": price, "currency": None, "store": f"{collection.store} A"}
            row["product"] = f"{collection.store} {gold['title']}"
            other = reworded(row, _spare_words(gold["title"], usual, titles), chance) | {
                "store": f"{collection.store} B"
            }
            if len(words_of(gold["title"])) < 3 and not re.search(r"\d", gold["title"]):
                other["product"] += " elsewhere"  # Another store's "Bikini Top" is another top.
            rows += [row, other]
            dealt += [row, other] if chance.random() < overlap else [chance.choice([row, other])]
    yield Sample(source, dealt, items_of(dealt), _MATCHES_A_LISTING_GROUP)
    vague = [
        row
        for pair in zip(rows[::2], rows[1::2], strict=True)
        if pair[0]["product"] != pair[1]["product"]
        for row in pair
    ]
    pairs = _lone_pairs(rows, 300, chance) + [
        row | {"store": f"vague {at}"} for at, row in enumerate(vague[:40])
    ]
    yield Sample(source, pairs, items_of(pairs), _MATCHES_A_LISTING_GROUP)


def _spare_words(title: str, usual: Counter[str], titles: dict[frozenset[str], Row]) -> set[str]:
    """Words that the store often writes, a part number and late details, if the rest fits no other title."""
    spare, kept = set(), words_of(title)
    for at, word in enumerate(title.lower().split()[1:]):
        rest = kept - words_of(word)
        is_usual = usual[word] > max(2, len(titles) / 6) and not words_of(word) & editions_of(GENERIC)
        is_detail = bool(MODEL_CODE.search(word)) or at > _NAME_WORDS
        if (
            ((is_usual and word.isalpha()) or (is_detail and len(rest) > 6))
            and len(rest) > 2
            and sum(rest <= other for other in titles) == 1
        ):
            spare.add(word)
            kept = rest
    return spare
