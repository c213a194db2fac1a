import pytest

from fiex_pipeline import extract_html
from tests.listings import LAPTOPS, PRICES, TEAPOTS, cards, expected, fill, found, page

BOTH = pytest.mark.parametrize("method", ["auto", "text"])
CARD = (
    '<div class="card"><h3><a href="/p/{n}">{title}</a></h3><p>${price}</p><button>Add to cart</button></div>'
)
FILTER = "".join(
    f'<li><a href="?max={n}000">Laptops from ${n},000 to ${n},999</a> ({n})</li>' for n in range(1, 7)
)
REVIEWS = "".join(
    f'<div class="item"><h4>{heading}</h4>'
    f"<p>I paid ${n}99 for mine last spring, and {opinion} since the day it came.</p></div>"
    for n, (heading, opinion) in enumerate(
        [
            ("Great value for students", "the battery has lasted through every lecture"),
            ("Not what I hoped for", "the fan has been louder than my old desktop"),
            ("Solid little machine", "it has gone everywhere with me without a scratch"),
            ("Would buy again", "my whole family has been borrowing it for films"),
        ],
        4,
    )
)

LAYOUTS = {
    "table rows": (
        "<table>",
        '<tr><td><a href="/p/{n}">{title}</a></td><td>SKU-{n}0{n}</td><td>${price}</td></tr>',
        "</table>",
    ),
    "two rows an offer": (
        "<table>",
        "<tr><td><b>{title}</b></td></tr><tr><td>Price:</td><td>${price}</td></tr>",
        "</table>",
    ),
    "terms and definitions": ("<dl>", "<dt>{title}</dt><dd>${price}</dd>", "</dl>"),
    "flat siblings": (
        "<div>",
        '<img src="{n}.png"><h3>{title}</h3><p>In stock</p><p>${price}</p><hr>',
        "</div>",
    ),
    "loose text": ("<div>", '<a href="/p/{n}">{title}</a><br>${price}<br><br>', "</div>"),
    "one line an offer": ("<ul>", "<li>{title} - ${price}</li>", "</ul>"),
    "price first": ("<div>", '<div class="t"><p>${price}</p><a href="/p/{n}">{title}</a></div>', "</div>"),
    "price first, flat": ("<div>", '<p class="p">${price}</p><h3>{title}</h3>', "</div>"),
    "a link around the card": (
        "<div>",
        '<a href="/p/{n}"><span class="n">{title}</span><span class="v">${price}</span></a>',
        "</div>",
    ),
    "title twice": (
        "<div>",
        '<div><a href="/p/{n}">{title}</a><h3>{title}</h3><p>${price}</p></div>',
        "</div>",
    ),
    "unclosed cards": (
        "<div>",
        '<div class="card"><div class="in"><h3>{title}</h3><p>${price}</p>',
        "</div>",
    ),
    "a blurb in each card": (
        "<div>",
        "<div><h3>{title}</h3><p>A fine choice for work and play, number {n} in our range, "
        "with a screen that you will love.</p><p>${price}</p></div>",
        "</div>",
    ),
    "a seller in each card": (
        "<div>",
        '<div><a href="/s/{n}">Sold by Shop{n} Trading Company Ltd</a><p>{title}</p><p>${price}</p></div>',
        "</div>",
    ),
    "a badge in the heading": (
        "<div>",
        '<div><h3><span class="tag">New</span> {title}</h3><p>${price}</p></div>',
        "</div>",
    ),
    "an application's form": ("<form><aside>", CARD, "</aside></form>"),
    "a hidden tab": ("<div hidden>", CARD, "</div>"),
    "only without scripts": ("<noscript>", CARD, "</noscript>"),
}


@BOTH
@pytest.mark.parametrize("titles", [LAPTOPS, TEAPOTS], ids=["pack", "no pack"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, titles, method):
    opening, card, closing = LAYOUTS[layout]
    assert found(page(opening + "".join(fill(card, titles=titles)) + closing), method) == expected(titles)


@BOTH
@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("titles", [LAPTOPS, TEAPOTS], ids=["pack", "no pack"])
def test_a_lone_short_page(count, titles, method):
    listing = "<h1>Search results</h1><main>" + "".join(fill(CARD, titles=titles)[:count]) + "</main>"
    assert found(page(listing), method) == expected(titles[:count])


@BOTH
@pytest.mark.parametrize("per_row", [2, 3, 5])
def test_rows_and_shelves(per_row, method):
    pieces = fill(CARD)
    rows = (pieces[at : at + per_row] for at in range(0, len(pieces), per_row))
    shelves = "".join(
        f"<section><h2>Shelf {n}</h2><div>{''.join(row)}</div></section>" for n, row in enumerate(rows)
    )
    assert found(page(shelves), method) == expected()


@BOTH
def test_a_last_page_with_one_offer(method):
    pieces = fill(CARD)
    pages = [page(f"<ul>{FILTER}</ul><main>{''.join(some)}</main>") for some in (pieces[:5], pieces[5:])]
    assert found(pages, method) == expected()


@BOTH
def test_overlapping_pages_keep_their_offers(method):
    pieces = fill(CARD)
    pages = [page(f"<main>{''.join(some)}</main>") for some in (pieces[:5], pieces[1:], pieces[:5])]
    assert found(pages, method) == expected()[:5] + expected()[1:] + expected()[:5]


@BOTH
def test_filters_and_reviews_are_not_offers(method):
    html = page(f"<ul>{FILTER}</ul><main>{''.join(fill(CARD))}</main><div>{REVIEWS}</div>")
    assert found(html, method) == expected()


@BOTH
@pytest.mark.parametrize(
    "body",
    [
        "<h1>About us</h1><p>We opened our first shop in 1998.</p>",
        f"<h1>No results for your search</h1><ul>{FILTER}</ul>",
        f"<h1>What customers say</h1><div>{REVIEWS}</div>",
        "<h1>Delivery and Returns Policy</h1><p>Free shipping on orders over $50.</p><p>Your cart: $0.00</p>",
    ],
    ids=["about", "filters", "reviews", "policy"],
)
def test_a_page_with_no_listing(body, method):
    assert found(page(body), method) == []


@BOTH
def test_an_advert_with_other_markup(method):
    pieces = fill(CARD)
    pieces[2] = fill(
        '<article><i>Sponsored</i><div><a href="/ad"><b>{title}</b></a></div><em>${price}</em></article>'
    )[2]
    offers = extract_html(page(f"<main>{''.join(pieces)}</main>"), method=method)
    assert [(offer.title, offer.price) for offer in offers] == expected()
    assert [offer.sponsored for offer in offers] == [None, None, True, None, None, None]


@BOTH
@pytest.mark.parametrize("gone", [{0}, {5}, {1, 2, 3, 4, 5}, set(range(6))], ids=str)
def test_sold_out_offers(gone, method):
    pieces = fill(CARD)
    for n in gone:
        pieces[n] = fill(CARD.replace("${price}", "Sold out"))[n]
    offers = extract_html(page(f"<main>{''.join(pieces)}</main>"), method=method)
    assert [(offer.title, offer.price, offer.in_stock) for offer in offers] == [
        (title, None, False) if n in gone else (title, price, True)
        for n, (title, price) in enumerate(expected())
    ]


@BOTH
def test_cards_with_one_title_are_separate_offers(method):
    titles = [LAPTOPS[0]] * 4
    assert found(page(cards("<p>${price}</p>", titles=titles)), method) == expected(titles)


def test_a_card_shown_twice_is_one_offer():
    assert found(page(cards("<p>${price}</p>") * 2)) == expected()


def test_variants_inside_a_card_are_not_offers():
    variants = (
        "<ul>"
        + "".join(
            f"<li><span>{size} warranty</span> <b>${{old}}</b></li>"
            for size in ("Basic", "Plus", "Premium", "Total")
        )
        + "</ul>"
    )
    assert found(page(cards("<p>${price}</p>" + variants))) == expected()


def test_a_menu_of_products_on_every_page_is_not_a_listing():
    teaser = (
        "<div>"
        + "".join(fill('<p><a href="/t/{n}">{title}</a> <b>${price}</b></p>', titles=TEAPOTS))
        + "</div>"
    )
    pieces = fill(CARD)
    pages = [page(f"{teaser}<main>{''.join(some)}</main>") for some in (pieces[:3], pieces[3:])]
    assert found(pages) == expected()


def test_links_and_images_are_absolute_where_the_page_gives_a_base():
    listing = cards("<p>${price}</p>").replace('src="/i/0.jpg"', 'src="data:," data-src="i/0.jpg"')
    offer = extract_html(page('<link rel="canonical" href="https://shop.example/c/all">' + listing))[0]
    assert (offer.url, offer.image) == ("https://shop.example/p/0", "https://shop.example/c/i/0.jpg")
    assert extract_html(page(listing))[0].url == "/p/0"


def test_a_spec_list_fills_the_gaps_of_a_title():
    titles = [title.split(" Core")[0].split(" Ryzen")[0] for title in LAPTOPS]
    listing = cards("<ul><li><b>RAM:</b> 24 GB</li><li>Colour: Red</li></ul><p>${price}</p>", titles=titles)
    offer = extract_html(page(listing))[0]
    assert (offer.title, offer.specs["ram_gb"]) == (titles[0], 24)


def test_an_unexplained_amount_lowers_confidence():
    clear, murky = (
        extract_html(page(cards(html)))[0]
        for html in ("<p>${price}</p>", "<p>${price} ${old} ${by_card}</p>")
    )
    assert murky.confidence < clear.confidence <= 1


def test_the_thesis_method_on_the_text_it_was_made_for():
    titles = [title.replace("Laptop", "Notebook") for title in LAPTOPS]
    pieces = fill("<p>{title} por: R$ {price}</p>", "pt_BR", titles=titles)
    pages = [page("".join(some)) for some in (pieces[:3], pieces[3:])]
    offers = extract_html(pages, method="thesis", pack="notebook")
    assert [offer.price for offer in offers] == PRICES
    assert offers[0].title == titles[0]


@pytest.mark.parametrize("header", ["Price", "Preis (EUR)"])
def test_a_columns_header_marks_prices_that_have_no_sign(header):
    rows = "".join(fill("<tr><td>410{n}<td>{title}<td>{n}.25<td>{price}</tr>", "en_US"))
    table = f"<table><thead><tr><th>Code<th>Product<th>Weight<th>{header}</thead><tbody>{rows}</table>"
    assert found(page(f"<p>Free shipping over $50</p><p>Cart: $0.00</p>{table}")) == expected()
