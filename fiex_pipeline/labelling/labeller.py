"""The labeller's stages, put together."""

from collections.abc import Sequence
from functools import lru_cache

from fiex_pipeline.labelling.assembly import join_blocks, to_values, with_the_rest
from fiex_pipeline.labelling.blocking import Blocker
from fiex_pipeline.labelling.index import Index, index_of
from fiex_pipeline.labelling.names import name_guesser_of
from fiex_pipeline.labelling.reading import Reading
from fiex_pipeline.labelling.reinforcement import reinforce
from fiex_pipeline.model.offer import Value
from fiex_pipeline.model.record import Block
from fiex_plugins.pack import MORE_INFO, Pack

_blocker_of = lru_cache(maxsize=64)(Blocker)


def block_titles(titles: Sequence[str], pack: Pack) -> list[tuple[Block, ...]]:
    """Each title's blocks."""
    return list(map(_blocker_of(index_of(pack)), titles))


def label_titles(
    titles: Sequence[str], blocks: Sequence[Sequence[Block]], pack: Pack
) -> list[tuple[Value, ...]]:
    """Each title's values, in order. What is learned of order comes from all the titles given."""
    index = index_of(pack)
    is_all_bare = len(index.bare) == len(index.attributes)
    values = [[] for _ in titles] if is_all_bare else _described_values(titles, blocks, index)
    if index.guessed:
        from fiex_pipeline.labelling.guessing import with_guesses  # numpy is slow to import

        values = with_guesses(titles, blocks, values, index)
    if MORE_INFO in index.attributes:
        return list(map(with_the_rest, titles, values))
    return list(map(tuple, values))


def block_and_label(titles: Sequence[str], pack: Pack) -> list[tuple[Value, ...]]:
    return label_titles(titles, block_titles(titles, pack), pack)


def known_values(text: str, pack: Pack) -> list[Value]:
    """The values that the pack lists or describes, in any text. Nothing is guessed."""
    index = index_of(pack)
    reading = Reading(text, _blocker_of(index)(text), index)
    reinforce([reading], index)
    return to_values(text, join_blocks(reading, index))


def _described_values(
    titles: Sequence[str], blocks: Sequence[Sequence[Block]], index: Index
) -> list[list[Value]]:
    guess_names = name_guesser_of(index)
    readings = [Reading(title, its, index) for title, its in zip(titles, blocks, strict=True)]
    reinforce(readings, index)
    return [
        to_values(title, guess_names(reading.text, join_blocks(reading, index)))
        for title, reading in zip(titles, readings, strict=True)
    ]
