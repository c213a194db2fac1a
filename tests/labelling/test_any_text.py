"""What holds for every text, every kind of pack and every method."""

from itertools import pairwise

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fiex_pipeline.labelling import block_titles, choose_packs, fill_from_details, known_values
from fiex_pipeline.model.record import Block
from fiex_pipeline.thesis.labelling import ngram_blocks
from tests.labelling.helpers import bare_pack, built_in, spans_of

PIECES = [
    "Dell",
    "i5",
    "8",
    "GB",
    "256",
    "ssd",
    "15,6",
    "”",
    "''",
    "Pro",
    "for",
    "RAM",
    "Azul",
    "İ",
    "²",
    "٣",
]
PIECES += [*" \n-/+,(.:", "  ", "®", "A54", "Galaxy", "9" * 400, "Model"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)
BARE = bare_pack(brand="Dell|Acer", ram="8 GB|4GB", odd="-|?")


def check(title, values):
    for value in values:
        assert value.text and title[value.start : value.end] == value.text
        assert 0 <= value.confidence <= 1
    assert all(one.end <= other.start for one, other in pairwise(values))


@pytest.mark.parametrize("method", ["auto", "thesis"])
@pytest.mark.parametrize("pack", ["notebook", "smartphone", "bare"])
@settings(derandomize=True, max_examples=60, deadline=None)
@given(titles=st.lists(texts, max_size=3))
@example(titles=[""])
def test_values_are_stretches_of_their_title_in_order(pack, method, titles):
    for title, values in zip(titles, spans_of(titles, built_in().get(pack, BARE), method), strict=True):
        check(title, values)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts)
def test_any_text_can_be_searched_and_given_a_pack(text):
    pack = built_in()["notebook"]
    check(text, known_values(text, pack))
    check(text, fill_from_details((), text, pack))
    assert choose_packs([text], built_in())[0] in built_in()


@pytest.mark.parametrize("block", [lambda title, pack: block_titles([title], pack)[0], ngram_blocks])
def test_blocks_can_be_stored(block):
    blocks = block("Notebook Acer i5 8GB", built_in()["notebook"])
    assert blocks and msgspec.msgpack.decode(msgspec.msgpack.encode(blocks), type=tuple[Block, ...]) == blocks


@pytest.mark.parametrize("pack", ["notebook", "bare"])
def test_a_very_long_title_is_read_to_its_end(pack):
    title = "lorem 8gb ipsum, " * 6000 + "Acer"
    [values] = spans_of([title], built_in().get(pack, BARE))
    assert values[-1].text == "Acer"
