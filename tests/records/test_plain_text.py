import textwrap

import pytest

from fiex_pipeline import extract
from fiex_plugins.pack import Pack, Token
from fiex_plugins.rules import label_cycle, type_or_brand
from tests.listings import LAPTOPS, TEAPOTS, expected, fill

RECORDS = [
    "{title} ${price} ",
    "{title} was: ${old} now: ${price} Add to cart ",
    "{title} ${price} or 10x ${tenth} Kosárba teszem ",
    "{title} | ${price} | In stock | ",
    "{title} 4.5 out of 5 stars (12) ${price} Free shipping ",
    "${price} {title} ",
]
PACK = Pack("any", (), "")


def from_text(tmp_path, text):
    (tmp_path / "page.txt").write_text(text, encoding="utf-8")
    return [(offer.title, offer.price) for offer in extract(tmp_path)]


@pytest.mark.parametrize("titles", [LAPTOPS, TEAPOTS], ids=["pack", "no pack"])
@pytest.mark.parametrize("record", RECORDS)
@pytest.mark.parametrize("ending", ["", "\n"], ids=["one run", "a line each"])
def test_text_with_no_markup(tmp_path, record, titles, ending):
    listing = ending.join(fill(record, titles=titles))
    assert from_text(tmp_path, f"Home\nOffers\n\n{listing}\n\nContact") == expected(titles)


@pytest.mark.parametrize("width", [60, 72, 80])
def test_a_run_of_text_wrapped_by_an_editor(tmp_path, width):
    assert from_text(tmp_path, textwrap.fill("".join(fill(RECORDS[1])), width)) == expected()


def test_sold_out_within_a_run(tmp_path):
    listing = "".join(fill(RECORDS[0])).replace("$1,079.50", "Sold out")
    assert from_text(tmp_path, listing) == [(t, None if t == LAPTOPS[2] else p) for t, p in expected()]


def test_a_heading_in_the_same_run_is_not_part_of_the_first_title(tmp_path):
    assert (
        from_text(tmp_path, "Welcome to our shop. Today's offers: " + "".join(fill(RECORDS[0]))) == expected()
    )


def tokens(text):
    labels = {"$": "price", "Acme": "brand", "kettle": "product_type"}
    return [Token(word, labels.get(word, ""), not place) for place, word in enumerate(text.split())]


def test_type_or_brand_starts_once_after_each_price():
    assert list(type_or_brand(tokens("kettle Acme red $ zzz Acme blue kettle $"), PACK)) == [0, 5]


def test_label_cycle_closes_after_the_words_that_end_every_record():
    text = "pot aa bb $ qq rr pot cc dd $ qq rr pot ee ff $ qq rr"
    assert list(label_cycle(tokens(text), PACK)) == [0, 6, 12]


def test_label_cycle_finds_that_the_price_leads():
    assert list(label_cycle(tokens("$ aa bb cc $ dd ee ff $ gg hh ii"), PACK)) == [0, 4, 8]
