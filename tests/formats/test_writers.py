import csv
import io
import json
from dataclasses import replace
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.formats import offer_row, spreadsheet_text, write_offers
from fiex_pipeline.model.offer import Offer, Value

OFFER = Offer(
    collection="loja",
    page="1.html",
    position=1,
    title='Notebook Acer 15,6" Edição <Prata>',
    price=Decimal("1299.9"),
    currency="BRL",
    in_stock=True,
    pack="notebook",
    confidence=0.9,
    spans=(Value("product_type", "Notebook", 0, 8, 1.0), Value("brand", "Acer", 9, 13, 1.0)),
    specs={"brand": "Acer", "screen_inches": 15.6},
    product_id="SKU-1",
)
ANY_TEXT = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from('<>&"\n\r\x1b\x85\u2028=,'))


def written(format, *offers):
    stream = io.StringIO(newline="")
    write_offers(offers, stream, format)
    return stream.getvalue()


def test_a_row_has_the_public_fields_and_no_others():
    row = offer_row(OFFER)
    assert {"title", "price", "values", "specs", "product_id", "variant", "shipping"} <= row.keys()
    assert not {"spans", "details"} & row.keys()


@pytest.mark.parametrize(
    ("amount", "text"),
    [("1299.9", "1299.90"), ("1E+3", "1000.00"), ("1.275", "1.275"), ("90071992547409.93",) * 2],
)
def test_money_is_a_plain_exact_number_in_json(amount, text):
    assert f'"price":{text},' in written("jsonl", replace(OFFER, price=Decimal(amount)))


def test_csv_holds_nulls_as_empty_cells_and_values_as_json():
    (row,) = csv.DictReader(io.StringIO(written("csv", OFFER)))
    assert (row["title"], row["price"], row["list_price"]) == (OFFER.title, "1299.90", "")
    assert row["in_stock"] == "true"
    assert json.loads(row["values"]) == {"product_type": ["Notebook"], "brand": ["Acer"]}


@pytest.mark.parametrize("text", ["=1+1", "+55 TV", "-20% TV", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_a_formula_stays_text_in_every_csv_column(text):
    (row,) = csv.DictReader(io.StringIO(written("csv", replace(OFFER, title=text, url=text))))
    assert row["title"] == row["url"] == f"'{text}"


def test_other_text_is_left_alone_but_for_terminal_codes():
    assert spreadsheet_text("TV 55 - 4K = top") == "TV 55 - 4K = top"
    assert spreadsheet_text("TV\x1b[2J") == "TV\ufffd[2J"


def test_xml_has_a_record_a_line_with_attributes_as_tags():
    text = written("xml", OFFER, replace(OFFER, position=2, category=("PCs", "Laptops")))
    record = ElementTree.fromstring(text.splitlines()[3])
    assert record.attrib == {"collection": "loja", "page": "1.html", "position": "2"}
    assert record.findtext("product_id") == "SKU-1"
    assert [crumb.text for crumb in record.findall("category")] == ["PCs", "Laptops"]
    assert [record.findtext(tag) for tag in ("title", "price", "brand")] == [OFFER.title, "1299.90", "Acer"]
    assert record.find("list_price") is None


@pytest.mark.parametrize("name", ["Screen Size", "4k", "a:b", "title", "xmlns", 'a"><b', ""])
def test_an_attribute_that_cannot_be_a_tag_keeps_its_name(name):
    offer = replace(OFFER, spans=(Value(name, "Acer", 9, 13, 1.0),))
    value = ElementTree.fromstring(written("xml", offer)).find("record/value")
    assert (value.get("attribute"), value.text) == (name, "Acer")


def test_no_offers_are_still_a_whole_file():
    assert written("jsonl") == ""
    assert written("csv").startswith("collection,page,")
    assert len(ElementTree.fromstring(written("xml"))) == 0


@settings(derandomize=True, max_examples=150, deadline=None)
@given(text=ANY_TEXT, name=ANY_TEXT)
def test_any_text_gives_one_well_formed_record(text, name):
    offer = replace(OFFER, title=text, page=text, spans=(Value(name, text, 0, len(text), 1.0),))
    (line,) = written("jsonl", offer).splitlines()
    assert json.loads(line)["values"] == {name: [text]}
    xml = written("xml", offer)
    assert len(xml.splitlines()) == 4
    assert len(ElementTree.fromstring(xml)) == 1
    assert len(list(csv.reader(io.StringIO(written("csv", offer), newline="")))) == 2
