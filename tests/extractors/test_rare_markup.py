"""Listings whose names or prices are not where, or not as, most shops have them."""

from decimal import Decimal

import pytest

from fiex_pipeline import extract_html
from tests.listings import LAPTOPS, PRICES, TEAPOTS, cards, expected, fill, found, page


def listing(prices, titles=TEAPOTS):
    items = (
        f'<li><h3><a href="/p/{at}">{titles[at]}</a></h3><p>{price}</p></li>'
        for at, price in enumerate(prices)
    )
    return page(f"<ul>{''.join(items)}</ul>")


@pytest.mark.parametrize(
    ("written", "prices"),
    [
        (["2 730,-", "890,-", "12 490,-"], ["2730", "890", "12490"]),
        (["١٦٥ ر.س", "٣٤٦٫٥٠ ر.س", "٩٩ ر.س"], ["165", "346.5", "99"]),
        (["৳১,২০০", "৳৮৫০", "৳৯৯"], ["1200", "850", "99"]),
        (["35p", "£2.15", "now 5p"], ["0.35", "2.15", "0.05"]),
        (["KD 8.250", "KD 12.750", "KD 4.500"], ["8.25", "12.75", "4.5"]),
        (["<b>30 500 ₽</b><s>45 745 ₽</s>", "6 720 ₽", "990 ₽"], ["30500", "6720", "990"]),
        (["Any 3 for £15<br>£5.99", "£2.49", "Any 2 for £3<br>£1.80"], ["5.99", "2.49", "1.80"]),
        (["<del>Price reduced from $90.00 to</del> $70.00", "$12.00", "$30.00"], ["70", "12", "30"]),
        ([f'<input type="submit" value="Buy for ${n}.90">' for n in (9, 19, 5)], ["9.90", "19.90", "5.90"]),
    ],
    ids=["dashes", "arabic", "bengali", "pence", "dinars", "glued", "multibuy", "from to", "button"],
)
def test_ways_to_write_a_price(written, prices):
    assert found(listing(written)) == expected(TEAPOTS, map(Decimal, prices))


@pytest.mark.parametrize(
    "titles",
    [
        ["1984", "Catch-22", "2666"],
        ["$50 Gift Card for Gamers", "The $5 Dinner Cookbook", "1928 $2 Red Seal Note"],
    ],
)
def test_numbers_and_amounts_as_names(titles):
    assert found(listing(["$8.00", "$9.00", "$7.50"], titles)) == expected(titles, [8, 9, 7.5])


@pytest.mark.parametrize("name", ['<img src="/{n}.jpg" alt="{title}">', '<span title="{title}"></span>'])
def test_names_that_only_attributes_give(name):
    pieces = fill(f'<div class="cell"><a href="/p/{{n}}">{name}</a><b>${{price}}</b></div>', titles=TEAPOTS)
    assert found(page("<h1>New arrivals</h1>" + "".join(pieces))) == expected(TEAPOTS)


def test_offers_in_the_columns_of_a_table():
    names, prices = fill('<td><a href="/p/{n}">{title}</a></td>'), fill("<td>${price}</td>")
    rows = [names[:3], prices[:3], names[3:], prices[3:]]
    offers = extract_html(page(f"<table>{''.join('<tr>' + ''.join(row) + '</tr>' for row in rows)}</table>"))
    assert [(offer.title, offer.price) for offer in offers] == list(zip(LAPTOPS, PRICES, strict=True))
    assert offers[4].url == "/p/4"


def test_a_hidden_card_for_a_script_to_fill_is_no_offer():
    blank = (
        '<li class="card" hidden><a href="#"></a><h3><a href="#">Product name here</a></h3><b>$0.00</b></li>'
    )
    assert found(page(cards("<b>${price}</b>").replace("<ul>", "<ul>" + blank))) == expected()


def test_a_class_that_all_the_amounts_share_marks_none_as_former():
    offers = extract_html(page(cards('<div class="old-price"><p>Was ${old}</p><p>${price}</p></div>')))
    assert [(offer.title, offer.price) for offer in offers] == expected()
    assert min(offer.confidence for offer in offers) > 0.85


def test_columns_with_a_label_at_the_start_of_each_row():
    names, prices = (
        "".join(fill(cell)) for cell in ("<th><a href='/p/{n}'>{title}</a></th>", "<td>${price}</td>")
    )
    table = f"<table><tr><th></th>{names}</tr><tr><th>Price</th>{prices}</tr></table>"
    assert found(page(table)) == expected()


def test_cards_in_shadow_roots():
    card = '<x-card><template shadowrootmode="open"><h3>{title}</h3><p>${price}</p></template></x-card>'
    assert found(page("".join(fill(card)))) == expected()


def test_placeholders_for_cards_to_come_are_no_offers():
    card = '<li class="card"><h3><a href="/p/{}">{}</a></h3><p>{}</p></li>'
    waiting = [card.format(n, "Loading product", "$0.00") for n in (8, 9)]
    waiting.append(card.format(10, "{{ product.name }}", "${{ product.price }}"))
    listing = cards("<p>${price}</p>").replace("</ul>", "".join(waiting) + "</ul>")
    assert found(page(listing)) == expected()


def test_a_number_that_a_class_calls_a_title():
    titles = [*TEAPOTS[:3], "1984", *TEAPOTS[4:]]
    card = '<div class="card"><a class="title" href="/p/{n}">{title}</a><p>${price}</p></div>'
    assert found(page("".join(fill(card, titles=titles)))) == expected(titles)


def test_links_with_a_saving_on_them_are_not_the_cards():
    card = '<li><i><a href="/c">Laptops {n}</a></i><a href="/p/{n}"><h2>{title}</h2><b>-${saving}</b></a>'
    card += '<span class="price">${price}</span><a href="/add">Add to cart</a></li>'
    assert found(page(f"<ul>{''.join(fill(card))}</ul>")) == expected()


def test_a_hidden_copy_of_the_price_beside_the_title():
    card = '<li class="c"><div class="head"><h3>{title}</h3><p hidden>${price}</p></div>'
    card += '<div class="foot"><p>${price}</p></div></li>'
    assert found(page(f"<ul>{''.join(fill(card))}</ul>")) == expected()


def test_a_hidden_list_view_beside_the_shown_grid():
    card = '<div class="item"><h3 hidden><a href="/p/{n}">Lot {n}: {title}</a> <b>${price}</b></h3></div>'
    card += '<div class="item"><h3><a href="/p/{n}">{title}</a> <b>${price}</b></h3></div>'
    assert found(page("".join(fill(card)))) == expected()


def test_titles_that_are_marked_in_two_ways():
    short = '<div class="item"><h4><a class="t" href="/p/{n}">{title}</a></h4><p>${price}</p></div>'
    long = short.replace("{title}", '<b class="long">{title}</b>')
    titles, prices = LAPTOPS + TEAPOTS, PRICES * 2
    pieces = [fill(long if n % 2 else short, titles=titles, prices=prices)[n] for n in range(12)]
    assert found(page("".join(pieces))) == expected(titles, prices)


def test_shelves_of_one_card_under_a_heading_that_reads_like_a_name():
    rows = fill('<p class="row"><a class="m" href="/p/{n}">{title}</a> <b>${price}</b></p>', titles=TEAPOTS)
    shelves = {"Gusseisen": rows[:4], "Ton": rows[4:5], "Messing": rows[5:]}
    html = "".join(
        f'<div class="shelf"><h2>Alle Unsere Schönsten Kannen Aus {name}</h2><div>{"".join(its)}</div></div>'
        for name, its in shelves.items()
    )
    assert found(page(html)) == expected(TEAPOTS)


def test_drop_down_lists_that_are_price_lists():
    rows = "".join(
        f"<tr><td>{label}</td><td><select><option>Please choose</option><optgroup label='All'>"
        f"{''.join(fill('<option>{title}, ${price}</option>', titles=titles))}</select></td></tr>"
        for label, titles in (
            ("Portable Computers For Work", LAPTOPS),
            ("Kannen Für Tee Und Kaffee", TEAPOTS),
        )
    )
    assert found(page(f"<h1>Price list</h1><table>{rows}</table>")) == expected() + expected(TEAPOTS)
