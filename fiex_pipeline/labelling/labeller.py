"""The labeller's stages, put together."""

from collections.abc import Sequence

from fiex_pipeline.labelling import thesis
from fiex_pipeline.labelling.assembly import assemble, with_the_rest
from fiex_pipeline.labelling.blocking import Block, find_blocks
from fiex_pipeline.labelling.index import Index, index_of
from fiex_pipeline.labelling.matching import match
from fiex_pipeline.labelling.names import add_names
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
    values: list[list[Value]] = [[] for _ in titles]
    if len(index.bare) < len(index.attributes):
        for title, its_values, reading in zip(titles, values, _read(titles, blocks, index), strict=True):
            add_names(reading, index)
            its_values += assemble(title, reading, index)
    if index.bare:
        from fiex_pipeline.labelling.guessing import with_guesses  # numpy is slow to import

        values = with_guesses(titles, blocks, values, index)
    if MORE_INFO in index.attributes:
        return list(map(with_the_rest, titles, values))
    return list(map(tuple, values))


def known_values(text: str, pack: Pack) -> list[Value]:
    """The values that the pack lists or describes, in any text. Nothing is guessed."""
    index = index_of(pack)
    return assemble(text, _read([text], [find_blocks(Terms(text), index)], index)[0], index)


def _read(titles: Sequence[str], blocks: Sequence[Sequence[Block]], index: Index) -> list[Reading]:
    folded = map(fold, titles)
    readings = [Reading(text, match(text, its, index)) for text, its in zip(folded, blocks, strict=True)]
    reinforce(readings, index)
    return readings
