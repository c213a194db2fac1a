"""What the matcher is fitted on.

In real use most offers have no partner and many have a near twin, some are sold everywhere, files may be
short, and stores may be small or unnamed. So each set is also learnt in those forms.
"""

import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import cycle
from string import ascii_lowercase, digits

import numpy as np

from benchmarks.match_sets import BRAZIL, MatchSet, load
from fiex_pipeline.matching.arrays import Array, Columns, Pairs
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.entries import entries_of
from fiex_pipeline.matching.facts import listed
from fiex_pipeline.matching.features import pair_features
from fiex_pipeline.matching.items import Grouping, Item
from fiex_pipeline.matching.labelled import labelled
from fiex_pipeline.matching.links import FIRST, Shortlist, candidates, score, shortlist
from fiex_pipeline.matching.matcher import grouped
from fiex_plugins.registry import load_packs

PAIRS_A_SET = 1000  # every set counts as if it had this many matches
# brazil is the real case. The labels of monitor-alaska often give one product several model codes.
IMPORTANCE = {BRAZIL: 2, "monitor-alaska": 0.5}
HANDFULS = 12
STORES = 40
MODEL_CODE = re.compile(r"\b(?!\d+[a-z]{1,5}\b|\d+x\d+|g?ddr)(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{5,}\b")


@dataclass
class Sample:
    """Some of a set's rows, matched among themselves."""

    of: MatchSet
    importance: float

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(entries_of(self.of.items))

    @cached_property
    def pairs(self) -> Pairs:
        return candidates(self.corpus)

    @cached_property
    def columns(self) -> Columns:
        return {
            name: values.astype(np.float32) for name, values in pair_features(self.corpus, self.pairs).items()
        }

    @cached_property
    def products(self) -> Array:
        """Each entry's commonest product, as a number."""
        rows = self.of.rows
        names = (
            Counter(rows[at]["product"] for at in entry.items).most_common(1) for entry in self.corpus.entries
        )
        return np.array([zlib.crc32(name.encode()) for ((name, _),) in names])

    def trust(self, pairs: Pairs) -> Array:
        """The sets' makers labelled pairs of two stores, and often left one store's copies apart."""
        stores = self.corpus.store
        return np.where((stores[pairs.a] == stores[pairs.b]) & (stores[pairs.a] > 0), 0.4, 1.0)

    def shortlist(self) -> Shortlist:
        return shortlist(self.corpus, self.pairs, score(FIRST, self.columns))

    def grouping(self) -> Grouping:
        return grouped(self.shortlist(), len(self.of.items))


def samples(name: str) -> Iterator[Sample]:
    whole, chance = Sample(load(name), 1.0), random.Random(name)
    places = range(len(whole.of.rows))
    importance = IMPORTANCE.get(name, 1) * PAIRS_A_SET / _matches(whole) ** 0.75 / 1000**0.25

    def part(
        kept: Sequence[int], weight: float, change: Callable[[Item], Item] = lambda item: item
    ) -> Sample:
        rows, items = [whole.of.rows[at] for at in kept], [change(whole.of.items[at]) for at in kept]
        return Sample(replace(whole.of, rows=rows, items=items), importance * weight)

    def thinned(share: float) -> list[int]:
        return [at for at in places if chance.random() < share]

    def in_small_store(item: Item) -> Item:
        return replace(item, store=f"{item.store} {int(60 ** chance.random())}")

    whole.importance = importance
    yield whole
    yield part(thinned(0.4), 1.0)
    yield part(thinned(0.4), 1.0)
    yield part(thinned(0.6), 0.3, without_store)
    for changes in ([], [without_punctuation, in_small_store]):
        crowded = with_siblings(whole.of, chance)
        kept = [at for at in range(len(crowded.rows)) if chance.random() < 0.6]
        items = [reduce(lambda item, change: change(item), changes, crowded.items[at]) for at in kept]
        rows = [crowded.rows[at] for at in kept]
        yield Sample(replace(crowded, rows=rows, items=labelled(items, load_packs())), importance * 0.7)
    popular = Sample(in_many_stores(with_siblings(whole.of, chance), chance), 0)
    popular.importance = importance * _matches(whole) / _matches(popular)
    yield popular
    for number in range(HANDFULS):
        seeds = chance.sample(range(whole.corpus.size), 3)
        near = np.isin(whole.pairs.a, seeds) | np.isin(whole.pairs.b, seeds)
        likest = whole.pairs.at(np.flatnonzero(near)[np.argsort(-whole.columns["alike_in_words"][near])[:8]])
        kept = [whole.corpus.entries[at].items[0] for at in np.unique(np.concatenate(likest))]
        yield part(kept, 1.0) if number % 3 else part(kept, 1.0, without_store)


def _matches(sample: Sample) -> int:
    return int((sample.products[sample.pairs.a] == sample.products[sample.pairs.b]).sum())


def in_many_stores(of: MatchSet, chance: random.Random) -> MatchSet:
    """Spreads some products over many stores, each of which words a title a little differently."""
    by_product = defaultdict(list)
    for row in of.rows:
        by_product[row["product"]].append(row)
    rows = []
    for offers in by_product.values():
        if chance.random() < 0.6:
            count = min(STORES, len(offers) * chance.choice([1, 1, 1, 2, 3, 5]))
            for store, row in zip(chance.sample(range(STORES), count), cycle(offers)):
                words = row["title"].split()
                kept = [
                    w for at, w in enumerate(words) if at < 3 or not w.isalpha() or chance.random() < 0.75
                ]
                rows.append(row | {"store": str(store), "title": " ".join(kept)})
    items = [Item(row["title"], row["store"]) for row in rows]
    return replace(of, rows=rows, items=labelled(items, load_packs()))


def with_siblings(of: MatchSet, chance: random.Random) -> MatchSet:
    """Adds to some products the next model of their line, which stores have and the sets seldom do."""
    by_product = defaultdict(list)
    for row in of.rows:
        by_product[row["product"]].append(row)
    rows = list(of.rows)
    for product, offers in by_product.items():
        codes = Counter(
            code for row in offers for code in dict.fromkeys(MODEL_CODE.findall(row["title"].lower()))
        )
        code = max(codes, key=lambda code: (codes[code], len(code)), default="")
        if code and codes[code] > len(offers) / 2 and chance.random() < 0.5:
            at = chance.randrange(len(code) // 2, len(code))
            other = chance.choice(sorted(set(digits if code[at].isdigit() else ascii_lowercase) - {code[at]}))
            edition = chance.choice(sorted(listed("editions")))
            sibling = chance.choice([code[:at] + other + code[at + 1 :]] * 3 + [f"{code} {edition}"])
            rows += [
                row
                | {
                    "title": re.sub(code, sibling, row["title"], flags=re.I),
                    "product": f"{product} {sibling}",
                }
                for row in offers
                if code in row["title"].lower()
            ]
    items = [Item(row["title"], row["store"], row["price"], row["currency"]) for row in rows]
    return replace(of, rows=rows, items=items)


def without_store(item: Item) -> Item:
    return replace(item, store=None)


def without_punctuation(item: Item) -> Item:
    return Item(" ".join(re.findall(r"\w+(?:\.\d+)?", item.title.lower())), item.store)
