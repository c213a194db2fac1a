"""The labeller's stages, put together."""

from collections.abc import Sequence

from fiex_pipeline.labelling import thesis
from fiex_pipeline.labelling.assembly import assemble, with_the_rest
from fiex_pipeline.labelling.blocking import Block, find_blocks
from fiex_pipeline.labelling.index import Index, index_of
from fiex_pipeline.labelling.matching import match
from fiex_pipeline.labelling.reinforcement import Reading, reinforce
from fiex_pipeline.labelling.terms import Terms
from fiex_pipeline.offer import Method, Value
from fiex_plugins.pack import MORE_INFO, Pack
from fiex_plugins.text import fold


def block_titles(titles: Sequence[str], pack: Pack, method: Method = "auto") -> list[tuple[Block, ...]]:
    """Each title's blocks."""
    if method == "thesis":
        return [thesis.ngram_blocks(title, pack) for title in titles]
    index = index_of(pack)
    return [tuple(find_blocks(Terms(title), index)) for title in titles]


def label_titles(
    titles: Sequence[str], blocks: Sequence[Sequence[Block]], pack: Pack, method: Method = "auto"
) -> list[tuple[Value, ...]]:
    """Each title's values, in order. What is learned of order comes from all the titles given."""
    if method == "thesis":
        return thesis.label_records(titles, blocks, pack)
    index = index_of(pack)
    values = _declared_values(titles, blocks, index)
    if MORE_INFO in index.attributes:
        return list(map(with_the_rest, titles, values))
    return list(map(tuple, values))


def known_values(text: str, pack: Pack) -> list[Value]:
    """The values that the pack lists or describes, in any text. Nothing is guessed."""
    index = index_of(pack)
    return _declared_values([text], [find_blocks(Terms(text), index)], index)[0]


def _declared_values(
    titles: Sequence[str], blocks: Sequence[Sequence[Block]], index: Index
) -> list[list[Value]]:
    folded = map(fold, titles)
    readings = [Reading(text, match(text, its, index)) for text, its in zip(folded, blocks, strict=True)]
    reinforce(readings, index)
    return [assemble(title, reading, index) for title, reading in zip(titles, readings, strict=True)]
