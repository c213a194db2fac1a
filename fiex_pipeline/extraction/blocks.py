"""Brings the packs to a collection's cards and stretches: their titles, each title's pack, and its blocks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice

from fiex_pipeline.extraction.packs import packs_of_records
from fiex_pipeline.extractors.text.stretches import cut_into_records, likely_titles
from fiex_pipeline.extractors.titles import choose_titles, with_whole_title
from fiex_pipeline.labelling import block_titles, choose_packs
from fiex_pipeline.model.card import PageContent
from fiex_pipeline.model.record import Block, PageBlocks, Record, TitleChoice
from fiex_plugins.pack import GENERIC, Pack


def make_blocks(
    contents: Sequence[PageContent], packs: Mapping[str, Pack], name: str | None
) -> list[PageBlocks]:
    found, untitled = _titled(contents, packs, name)
    titles = [titled.title for page in found for titled in page]
    chosen = [name] * len(titles) if name else packs_of_records(contents, found, packs)
    records = iter(zip(chosen, _blocks(titles, chosen, packs), strict=True))
    return [
        PageBlocks(
            content.name,
            [Record(titled, *next(records)) for titled in page],
            content.products,
            content.base_url,
            dict(Counter(content.dropped) + Counter({"no product's name": count})),
            content.facts,
        )
        for content, page, count in zip(contents, found, untitled, strict=True)
    ]


def _titled(
    contents: Sequence[PageContent], packs: Mapping[str, Pack], name: str | None
) -> tuple[list[list[TitleChoice]], list[int]]:
    """Each page's records, and how many of its cards had no title."""

    def usual_pack(texts: Sequence[str]) -> Pack:
        votes = Counter([name] if name else choose_packs(texts, packs))
        return packs[votes.most_common(1)[0][0] if votes else GENERIC]

    from_cards = iter(choose_titles([card for content in contents for card in content.cards]))
    found = [[titled for titled in islice(from_cards, len(content.cards)) if titled] for content in contents]
    untitled = [len(content.cards) - len(page) for content, page in zip(contents, found, strict=True)]
    stretches = {place: content.stretch for place, content in enumerate(contents) if content.stretch}
    if stretches:
        pack = usual_pack([title for stretch in stretches.values() for title in likely_titles(stretch)])
        for place, records in zip(stretches, cut_into_records(list(stretches.values()), pack), strict=True):
            found[place] += records
    whole = [
        [with_whole_title(titled, content.products) for titled in page]
        for content, page in zip(contents, found, strict=True)
    ]
    return whole, untitled


def _blocks(
    titles: Sequence[str], chosen: Sequence[str], packs: Mapping[str, Pack]
) -> list[tuple[Block, ...]]:
    by_pack = defaultdict(list)
    for title, name in zip(titles, chosen, strict=True):
        by_pack[name].append(title)
    blocked = {name: iter(block_titles(alike, packs[name])) for name, alike in by_pack.items()}
    return [next(blocked[name]) for name in chosen]
