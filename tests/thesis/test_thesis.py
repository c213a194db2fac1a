"""The published method, checked against figures worked out by hand."""

import math

import pytest

from fiex_pipeline.thesis import labelling as thesis
from tests.labelling.helpers import bare_pack, spans_of, values_of

PACK = bare_pack(
    product_type="Notebook",
    brand="Acer|Dell",
    processor="Intel Core i5|Intel Core i7|Intel Atom",
    os="Windows Home|Atom OS",
    price="R$ 1.000,00|R$ 3.000,00",
    site="http://a.example|www.b.example",
)


def texts(text, blocks):
    return [text[block.start : block.end] for block in blocks]


def test_trigrams_come_before_bigrams_and_single_terms():
    text = "Acer Intel Core i7 Windows Home Core novo"
    assert texts(text, thesis.ngram_blocks(text, PACK)) == [
        "Acer", "Intel Core i7", "Windows Home", "Core", "novo",
    ]  # fmt: skip


def test_ondux_joins_neighbours_that_share_a_value_in_any_order():
    text = "Acer i5 Intel Windows"
    assert texts(text, thesis.ondux_blocks(text, PACK)) == ["Acer", "i5 Intel", "Windows"]
    assert texts(text, thesis.ngram_blocks(text, PACK)) == ["Acer", "i5", "Intel", "Windows"]


def test_matching_follows_the_formulas():
    scores = thesis.KnowledgeBase(PACK.attributes).scores
    # "intel": 3/3 * 3/3. "atom": 1/2 * 1/3 for processor, and 1/2 * 1/1 for os.
    assert scores("intel atom") == pytest.approx({"processor": (1 + 1 / 6) / 2, "os": 1 / 4})
    assert scores("2.500,00") == pytest.approx({"price": math.exp(-(500**2) / (2 * 1000**2))})
    assert scores("https://c.example/x") == {"site": 1.0}


def test_reinforcement_labels_an_unknown_block_by_sequence_and_position():
    titles = ["Notebook Acer Windows Home", "Notebook Dell Windows Home", "Notebook Torvik Windows Home"]
    assert values_of(titles, PACK, "thesis")[2]["brand"] == ["Torvik"]
    # It has no match. T(type -> brand) is 2/3, and P(brand second) is 1.
    assert spans_of(titles, PACK, "thesis")[2][1].confidence == 1.0


def test_records_start_at_a_type_or_brand_and_neighbouring_ones_are_one_start():
    text = "Ofertas\nNotebook Acer Intel Core i5\nR$ 1.500,00\nDell Intel Core i7\nR$ 2.500,00"
    first, second = thesis.label_page(text, thesis.ngram_blocks(text, PACK), PACK)
    assert [(value.attribute, value.text) for value in first] == [
        ("product_type", "Notebook"),
        ("brand", "Acer"),
        ("processor", "Intel Core i5"),
        ("price", "R$ 1.500,00"),
    ]
    assert text[second[0].start : second[-1].end] == "Dell Intel Core i7\nR$ 2.500,00"
