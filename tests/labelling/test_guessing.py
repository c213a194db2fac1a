"""A bare KB: values and nothing else."""

from dataclasses import replace
from itertools import cycle, islice

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.labelling import guessing
from fiex_pipeline.labelling.guessing.corpus import TermCorpus
from fiex_pipeline.labelling.guessing.decoding import best_cover
from fiex_pipeline.labelling.guessing.spans import Guesses
from tests.labelling.helpers import bare_pack, make_pack, spans_of, values_of

DRILLS = bare_pack(
    brand="Makita|Bosch|DeWalt|Ryobi|Einhell|Metabo|Black Forge",
    kind="Hammer Drill|Impact Driver|Drill Driver|Angle Grinder|Circular Saw",
    code="DHP482Z|GSB185X|DCD776C|RPD218B|TEC418L|SBL318Q",
    voltage="12 V|18 V|20V|36 V",
    color="Blue|Green|Yellow|Dark Red",
)


def listing():
    columns = (cycle(each.values) for each in DRILLS.attributes)
    return ["{} {} {} {} - {}, with case".format(*row) for row in islice(zip(*columns, strict=True), 30)]


def test_known_values_are_found_in_a_title_alone():
    assert values_of(["MAKITA hammer drill DHP482Z 18V blue"], DRILLS) == [
        {
            "brand": ["MAKITA"],
            "kind": ["hammer drill"],
            "code": ["DHP482Z"],
            "voltage": ["18V"],
            "color": ["blue"],
        }
    ]


def test_unseen_values_are_told_by_shape_and_by_their_place_in_the_other_titles():
    *_, values = values_of([*listing(), "Torvik Impact Drill XKM905T 54 V - Dark Green, with case"], DRILLS)
    assert values == {
        "brand": ["Torvik"],
        "kind": ["Impact Drill"],
        "code": ["XKM905T"],
        "voltage": ["54 V"],
        "color": ["Dark Green"],
    }


def test_words_that_are_no_value_stay_unlabelled():
    found = {value.text for spans in spans_of(listing(), DRILLS) for value in spans}
    assert found <= {value for attribute in DRILLS.attributes for value in attribute.values}


def test_glued_and_misspelt_values():
    [values] = values_of(["Einhel Circular Saw 18V Blue"], DRILLS)
    assert values["brand"] == ["Einhel"]
    pack = bare_pack(brand="Acme|Borel", ram="4 GB|8 GB|12 GB", storage="128 GB|256 GB|512 GB")
    assert values_of(["Acme 8gb256gb"], pack) == [{"brand": ["Acme"], "ram": ["8gb"], "storage": ["256gb"]}]


def test_the_result_is_the_same_every_time():
    assert spans_of(listing(), DRILLS) == spans_of(listing(), DRILLS)


def test_many_titles_are_taken_in_batches(monkeypatch):
    whole = values_of(listing(), DRILLS)
    monkeypatch.setattr(guessing, "_BATCH_CELLS", 3000)
    assert values_of(listing(), DRILLS) == whole


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([0, 7]), st.integers(1, 4), st.integers(0, 2), st.integers(-2, 9)),
        max_size=8,
    )
)
def test_decoding_finds_the_best_guesses_that_do_not_overlap(rows):
    spans = [(title + first, title + first + length, gain) for title, first, length, gain in rows]
    first, last, gain = np.array(spans, np.intp).reshape(-1, 3).T

    def best_from(term):
        return max((g + best_from(end + 1) for start, end, g in spans if start >= term and g > 0), default=0)

    chosen = best_cover(
        TermCorpus(["a b c d e f"] * 2), Guesses(first, last, first * 0), gain.astype(np.float32)
    )
    assert all(last[chosen][:-1] < first[chosen][1:])
    assert gain[chosen].sum() == best_from(0)


def test_a_described_attribute_draws_on_the_guesser_and_keeps_its_rules():
    brand = replace(DRILLS.attributes[0], not_after=("for",))
    voltage = replace(DRILLS.attributes[3], units={"V": 1, "volts": 1})
    pack = make_pack(brand, *DRILLS.attributes[1:3], voltage, DRILLS.attributes[4])
    titles = [
        *listing(),
        "Torvik Hammer Drill XKM905T 54 volts - Blue, with case",
        "Angle Grinder for Makita",
    ]
    *_, unseen, accessory = values_of(titles, pack)
    assert (unseen["brand"], unseen["voltage"], unseen["code"]) == (["Torvik"], ["54 volts"], ["XKM905T"])
    assert "brand" not in accessory


def test_examples_in_one_unit_teach_its_relatives():
    pack = bare_pack(
        name="Old Harrow|Kestrel Ridge|Tidewater", size="750 ml|500 ml|1 L|50 ml", age="12 years|18 years"
    )
    assert values_of(["Kestrel Ridge 70 cl 15 yrs"], pack) == [
        {"name": ["Kestrel Ridge"], "size": ["70 cl"], "age": ["15 yrs"]}
    ]
