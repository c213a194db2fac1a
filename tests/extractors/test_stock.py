"""What a card says of its stock."""

import pytest

from fiex_pipeline import extract_html
from fiex_pipeline.extractors.wording import boilerplate_in
from tests.listings import TEAPOTS, page

BUY = "<button>Add to cart</button>"
BADGES = "<span class='a'>Sale</span> <span class='b'>Sold out</span>"


def stock(*ends, classes=("",) * 6, head=""):
    cards = (
        f'<li class="card {name}"><h3>{title}</h3><p>€{20 + n}.50</p>{end}</li>'
        for n, (title, end, name) in enumerate(zip(TEAPOTS, ends, classes, strict=False))
    )
    return [offer.in_stock for offer in extract_html(page(f"{head}<ul>{''.join(cards)}</ul>"))]


@pytest.mark.parametrize(
    "note",
    [
        "¡Pronto estarán en stock!",
        "Bientôt de retour en stock",
        "Nicht mehr auf Lager",
        "Bald wieder lieferbar",
        "Not yet in stock",
        "In stock soon",
        "Tell me when back in stock",
        "Em breve em estoque",
        "Скоро в наличии",
        "Binnenkort weer op voorraad",
        "ناموجود",
        "Stoc epuizat",
        "स्टॉक में नहीं",
        "【品切れ】",
    ],
)
def test_ways_to_say_that_it_cannot_be_bought_now(note):
    assert stock(BUY, f"<p>{note}</p>", BUY) == [True, False, True]


@pytest.mark.parametrize(
    "note",
    ["Only 1 left in stock - order soon.", "Back in stock", "In stock, ships soon", "Em estoque no Brasil"],
)
def test_other_words_leave_it_in_stock(note):
    assert boilerplate_in(note) == "in_stock"


@pytest.mark.parametrize("count", [2, 5])
def test_a_badge_in_every_card_yields_to_the_button(count):
    gone = BADGES + "<button disabled>Sold out</button>"
    assert stock(gone, *[BADGES + BUY] * count) == [False, *[True] * count]


def test_a_badge_in_every_card_yields_to_the_class_that_shows_it():
    assert stock(*[BADGES] * 4, classes=["", "card--sold-out", "", ""]) == [None, False, None, None]


@pytest.mark.parametrize(("head", "in_stock"), [("", False), ('<link rel="stylesheet" href="/a.css">', None)])
def test_a_whole_page_is_sold_out_unless_a_style_sheet_may_hide_the_notices(head, in_stock):
    assert stock(*["<p>Out of stock</p>"] * 5, head=head) == [in_stock] * 5


def test_both_notes_in_every_card_say_nothing():
    assert stock(*["<p>In stock</p><p>Out of stock</p>"] * 3) == [None] * 3


def test_a_disabled_button_does_not_offer_to_sell():
    assert stock(BUY, "<button disabled><span>Add to cart</span></button>", BUY) == [True, None, True]


def test_one_size_that_is_sold_out():
    sizes = "<select><option>Small</option><option>Large - sold out</option></select>"
    assert stock(BUY, sizes + BUY, BUY) == [True] * 3
