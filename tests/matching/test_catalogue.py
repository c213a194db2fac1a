"""A user's rows against a database's offers, and the answers that overrule their scores."""

import pytest

from fiex_pipeline.matching.answers import Answer, OfferId, ProductId, Sku, write_answers
from fiex_pipeline.matching.catalogue import CatalogueMatching, match_against
from fiex_pipeline.matching.corrections import read_corrections
from fiex_pipeline.matching.explanation import explain_row
from fiex_pipeline.matching.items import CurrentOffer, MatchItem
from fiex_pipeline.matching.labelled import labelled
from fiex_pipeline.matching.matcher import group_items
from fiex_pipeline.matching.rows import ListedRow
from fiex_plugins.errors import FiexError
from fiex_plugins.registry import load_packs

ROWS = [
    ListedRow("007", MatchItem("Jura 12 Yr. Scotch", price=40)),
    ListedRow("A: 1", MatchItem("Apple iPhone 13 256GB")),
    ListedRow("T-M", MatchItem("Fellside Trail Running Tee", variant="Medium")),
]
STOCK = {
    "jura": MatchItem("Jura 12 Year Single Malt", "north", 42),
    "jura again": MatchItem("Jura 12 Year Single Malt", "north", 37),
    "jura south": MatchItem("Jura 12 Year Old Single Malt Whisky", "south", 41),
    "old jura": MatchItem("Jura 18 Year Single Malt", "north", 80),
    "phone": MatchItem("Apple iPhone 13 128GB Blue", "north", 500),
    "m": MatchItem("Fellside Trail Running Tee", "south", 20, variant="M"),
    "l": MatchItem("Fellside Trail Running Tee", "south", 20, variant="L"),
}


@pytest.fixture(scope="module")
def packs():
    return load_packs()


@pytest.fixture(scope="module")
def offers(packs):
    items = labelled(list(STOCK.values()), packs)
    return [
        CurrentOffer(item.store, "", 0, key, None, f"p{group}", "same", item)
        for key, item, group in zip(STOCK, items, group_items(items).same, strict=True)
    ]


def sure(found):
    return {offer.offer_key for offer in found.offers if offer.level == "same"}


def test_a_code_that_only_one_title_has_is_named_whole(packs):
    [item] = labelled([MatchItem("Norvale Steel Kettle K107XB", "north", 40)], packs)
    offer = CurrentOffer("north", "", 0, "kettle", None, "p0", "same", item)
    [found] = match_against([ListedRow("K", MatchItem("Norvale Steel Kettle"))], [offer], [], packs)
    assert [one.differs for one in found.candidates] == ["only theirs says K107XB"]


def test_a_row_matches_every_duplicate_and_only_its_own_size(offers, packs):
    jura, phone, tee = match_against(ROWS, offers, [], packs)
    assert (sure(jura), sure(phone), sure(tee)) == ({"jura", "jura again", "jura south"}, set(), {"m"})
    assert [(one.offer_key, one.level, one.differs) for one in phone.candidates] == [
        ("phone", None, "storage gb: 256 against 128")
    ]
    assert [one.differs for one in tee.candidates[1:]] == ["size: M against L"]


def test_an_explanation_gives_the_catalogues_probability(offers, packs):
    matching = CatalogueMatching(ROWS, offers, [], packs)
    best = matching.matches_of(0).candidates[0]
    text = explain_row(matching, 0, list(STOCK).index(best.offer_key))
    assert "One product." in text and f"Probability {best.probability:.3f}" in text


def test_an_answer_outlasts_a_new_title_and_is_replaced_by_a_later_one(offers, packs, tmp_path):
    (path := tmp_path / "fiex.matches.yaml").write_text("# Mine\n- different: [old jura, phone, m]\n")
    phone, jura = OfferId("north", "phone"), ProductId(offers[0].product)
    write_answers(path, [Answer(Sku("A: 1"), phone, True), Answer(Sku("007"), jura, False)], offers)
    renamed = [
        offer._replace(item=MatchItem(f"{offer.item.title} on sale", offer.collection, 9)) for offer in offers
    ]
    whisky, iphone, _ = match_against(ROWS, renamed, read_corrections(path), packs)
    assert not whisky.offers and [one.offer_key for one in whisky.candidates] == ["old jura"]
    assert [(one.offer_key, one.probability, one.is_answered) for one in iphone.offers] == [
        ("phone", 1, True)
    ]

    write_answers(path, [Answer(Sku("007"), jura, True), Answer(phone, OfferId("south", "m"), True)], offers)
    assert len(sure(match_against(ROWS, offers, read_corrections(path), packs)[0])) == 3
    apart = [{name.text for name in each.names} for each in read_corrections(path) if not each.is_same]
    assert apart == [{"old jura", "phone"}, {"old jura", "m"}]
    assert path.read_text().startswith("# Mine\n")


@pytest.mark.parametrize(
    "text", ["", "[]", "[{same: [m, l]}]", "  - same: [m, l]", "---\n- same: [m, l]\n..."]
)
def test_an_answer_is_added_to_a_file_in_any_style(offers, tmp_path, text):
    (path := tmp_path / "fiex.matches.yaml").write_text(text, encoding="utf-16")
    before = len(read_corrections(path))
    write_answers(path, [Answer(Sku('no "1" #2\n'), OfferId("north", "phone"), False)], offers)
    *kept, added = read_corrections(path)
    assert len(kept) == before and [name.text for name in added.names] == ['no "1" #2\n', "phone"]


def test_nothing_is_written_if_an_answer_names_no_offer(offers, tmp_path):
    answers = [Answer(Sku("007"), OfferId("north", key), True) for key in ("jura", "gone")]
    with pytest.raises(FiexError, match="north: gone"):
        write_answers(tmp_path / "fiex.matches.yaml", answers, offers)
    assert not (tmp_path / "fiex.matches.yaml").exists()


def test_corrections_take_a_plain_sku_and_a_products_id(offers, packs, tmp_path):
    (path := tmp_path / "fixes.yaml").write_text(f"- same: [007, {offers[3].product}]")
    assert "old jura" in sure(match_against(ROWS, offers, read_corrections(path), packs)[0])
