import textwrap

import pytest

from fiex_pipeline import extract
from fiex_plugins.pack import Pack, Token
from fiex_plugins.rules import label_cycle, type_or_brand
from tests.listings import LAPTOPS, PRICES, TEAPOTS, expected, fill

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


def test_a_title_shown_again_after_its_price(tmp_path):
    listing = "".join(fill("{title}\n${price}\nFree shipping\n{title}\nQuick view\n"))
    assert from_text(tmp_path, listing) == expected()


def test_a_title_shown_twice_round_a_badge(tmp_path):
    pieces = fill("{title}\n{title}\n${price}\n")
    pieces[2] = pieces[2].replace("\n", "\nSold out\n", 1)
    assert from_text(tmp_path, "".join(pieces)) == expected()


@pytest.mark.parametrize("titles", [LAPTOPS, TEAPOTS], ids=["pack", "no pack"])
def test_prices_on_the_line_before_their_titles(tmp_path, titles):
    listing = "".join(fill("${price}\n{title}\nAdd to basket\n", titles=titles))
    assert from_text(tmp_path, f"Everything for the home\n{listing}Page 1 of 2") == expected(titles)


def test_a_filter_before_and_a_sold_out_offer_last_do_not_make_prices_lead(tmp_path):
    listing = "".join(fill("{title}\n${price}\nAdd to basket\n")[:5])
    offers = from_text(tmp_path, f"$500 to $1,000\n$1,000 to $2,000\n{listing}{LAPTOPS[5]}\nSold out")
    assert offers == [*expected()[:5], (LAPTOPS[5], None)]


def test_an_amount_in_small_print_is_no_price(tmp_path):
    listing = "".join(fill("{title}\n${price}\n"))
    footer = "Page 1 of 2\nRepresentative example: borrow $600.00 over 24 months with Example Finance."
    assert from_text(tmp_path, listing + footer) == expected()


def test_a_code_after_the_cents_is_not_more_digits(tmp_path):
    tyres = [
        "195/65 R15 Roadline Eco Summer Tyre",
        "205/55 R16 Northgrip Winter Tyre",
        "225/45 R17 Apex Sport Tyre",
    ]
    offers = from_text(tmp_path, "".join(fill("{title} £{price} ", titles=tyres)))
    assert [price for _, price in offers] == [price for _, price in expected(tyres)]


def test_a_list_from_a_chat_loses_its_marks(tmp_path):
    assert from_text(tmp_path, "".join(fill("✅ *{title}*\n💰 ~${old}~ ${price}\n\n"))) == expected()


def test_a_button_glued_to_the_next_title(tmp_path):
    assert from_text(tmp_path, "".join(fill("{title}${price}Add to cart"))) == expected()


@pytest.mark.parametrize(
    "record",
    [
        "{title:60}{n}     {plain} €\n",
        "{title:.<70} ${price}\n",
        "[![](/i/{n}.jpg)](/p/{n})\n\n### [{title}](/p/{n})\n\n**${price}**\n\n",
    ],
    ids=["columns", "dots", "Markdown"],
)
def test_layout_is_no_part_of_a_title_or_a_price(tmp_path, record):
    prices = [round(price / 10) for price in PRICES]
    listing = "".join(fill(record, titles=TEAPOTS, prices=prices))
    assert from_text(tmp_path, listing) == expected(TEAPOTS, prices)


def test_a_title_cut_short_and_then_in_full(tmp_path):
    assert from_text(tmp_path, "".join(fill("{title:.30}...\n{title}\n${price}\n"))) == expected()


def test_a_sellers_rating_is_no_title(tmp_path):
    titles = ["Red canoe", "Garden grill", "Oak desk", "Road bike", "Floor lamp", "Record player"]
    listing = "".join(fill("{title}\n${price}\nTrader_{n} (2{n}) 99.{n}%\n", titles=titles))
    assert from_text(tmp_path, listing) == expected(titles)


def test_each_amount_twice_is_no_list_of_tiers(tmp_path):
    record = "{title}\nR$ {price}R${price} R$ {old}R${old}\nà vista no Pix\n"
    assert from_text(tmp_path, "".join(fill(record, "pt_BR"))) == expected()


def test_a_listing_that_the_text_has_twice(tmp_path):
    assert from_text(tmp_path, "".join(fill("{title}\n${price}\nAdd to basket\n") * 2)) == expected()
