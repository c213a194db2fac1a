"""`select:` in fiex.yaml."""

from decimal import Decimal

import pytest

from fiex_pipeline import FiexError, extract

NAMES = ["Oak Dining Table 160 cm", "Walnut Bookcase Tall", "Pine Bedside Cabinet", "Ash Writing Desk Small"]


def card(number, name):
    return (
        f'<li class="product" data-cost="{number + 1}50.5"><br><h2><a href="/p/{number}">{name}</a></h2>'
        f'<i class="code">Item {name[:3]}-{number}</i><p class="shown">£{number + 1}99.00</p>'
        f'<p class="trade">Save £{number + 1}0.00</p><meta itemprop="x" content="{number + 7}"></li>'
    )


LISTING = f"<html><body><h1>Furniture</h1><ul>{''.join(map(card, range(4), NAMES))}</ul></body></html>"
PRODUCT = """<html><head><title>Oak Dining Table | Shop</title></head><body><h1>Oak Dining Table</h1>
<p class="price">£199.00</p><p class="trade">Trade £150.00</p><button>Add to basket</button></body></html>"""


@pytest.fixture
def selected(tmp_path):
    def offers(select, html=LISTING):
        (tmp_path / "1.html").write_text(html, encoding="utf-8")
        (tmp_path / "fiex.yaml").write_text(f"select: {select}", encoding="utf-8")
        return extract(tmp_path)

    return offers


def test_only_the_named_field_is_overruled(selected):
    offers = selected("{price: .trade}")
    assert [(offer.title, offer.price) for offer in offers] == [
        (name, 10 + 10 * at) for at, name in enumerate(NAMES)
    ]
    assert {(offer.currency, offer.extractor) for offer in offers} == {("GBP", "selectors")}
    offer = selected("{title: .code}")[0]
    assert (offer.title, offer.price, offer.url) == ("Item Oak-0", 199, "/p/0")


@pytest.mark.parametrize(
    ("css", "price"),
    [("[data-cost]", "150.5"), ("meta[itemprop=x]", "7"), ("ul > li > p:nth-child(5)", "10")],
)
def test_a_price_in_an_attribute_or_by_its_place(selected, css, price):
    offer = selected(f"{{price: '{css}'}}")[0]
    assert (offer.price, offer.currency) == (Decimal(price), "GBP")


def test_cards_list_prices_and_what_to_ignore(selected):
    offers = selected("{card: 'li:nth-child(odd)', price: .trade, list_price: .shown}")
    assert [(offer.title, offer.price, offer.list_price) for offer in offers] == [
        (NAMES[0], 10, 199),
        (NAMES[2], 30, 399),
    ]
    assert [offer.title for offer in selected("{ignore: 'li:first-child'}")] == NAMES[1:]


def test_a_product_page(selected):
    [offer] = selected("{card: li.product, price: .trade}", PRODUCT)
    assert (offer.title, offer.price) == ("Oak Dining Table", 150)


def test_a_selector_that_matches_nothing_is_told_and_gives_no_guess(selected, caplog):
    assert [offer.price for offer in selected("{price: .gone}")] == [None] * 4
    assert "nothing matches the selector of fiex.yaml for: price" in caplog.text


@pytest.mark.parametrize(
    ("select", "cause"),
    [
        ("{price: 'p >'}", "not a CSS selector"),
        ("{price: 'p::text'}", "not a CSS selector"),
        ("{prise: p}", "Did you mean 'price'"),
        ("\n  price: #now", "in quotes"),
        ("\n  price: [data-price]", "in quotes"),
        (".price", "must name fields"),
    ],
)
def test_a_mistake_is_an_error_with_its_file(selected, select, cause):
    with pytest.raises(FiexError, match=f"fiex.yaml: .*{cause}"):
        selected(select)
