"""Which line of a card is its title, and that title in full."""

import json

import pytest

from fiex_pipeline import extract_html
from fiex_pipeline.extractors.choice import find_content
from fiex_pipeline.extractors.titles import title_candidates, uncut
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from tests.listings import LAPTOPS, TEAPOTS, expected, fill, found, page

CARS = ["Skoda Octavia", "Fiat Panda", "Volvo V60", "Kia Niro", "Seat Ibiza", "Mazda CX-5"]
STREETS = [
    f"North Quarter, {street} Street near the Old Market Hall"
    for street in ("Mill", "Quay", "Abbey", "Tanner", "Bridge", "Castle")
]


def listing(card, titles, others=("",) * 6):
    pieces = fill(f'<div class="c">{card}<p>${{price}}</p></div>', titles=titles)
    return page("".join(piece.replace("OTHER", other) for piece, other in zip(pieces, others, strict=True)))


@pytest.mark.parametrize(
    "card",
    [
        '<p class="a">{title}</p><p class="b">201{n} / 4{n}730 km / Diesel Automatic</p>',
        '<p class="address">OTHER</p><p class="b">{title}</p>',
        '<p class="a">OTHER</p><p class="b" itemprop="name">{title}</p>',
        '<p class="a">OTHER</p><p class="b" data-testid="product-title">{title}</p>',
        '<img src="/{n}.jpg" alt="{title}"><p class="a">OTHER</p><p class="b">{title}</p>',
        '<a href="/p/{title}"><p class="a">OTHER</p><p class="b">{title}</p></a>',
        '<h3 class="seller-name">OTHER</h3><h4 class="b">{title}</h4>',
        '<a href="/p/{n}"><img src="/{n}.jpg"></a><a class="a" href="/s/{n}">OTHER</a>'
        '<a class="b" href="/p/{n}">{title}</a>',
    ],
    ids=["facts", "class", "itemprop", "test id", "caption", "address", "seller", "the picture's link"],
)
def test_a_short_name_beats_a_longer_line(card):
    assert found(listing(card, CARS, STREETS)) == expected(CARS)


BRANDS = ["Norvale", "Brindle Home", "Ostrel", "Kestwick & Sons", "Halden", "Marlow"]


def test_a_heading_that_the_pages_filter_lists_is_a_brand():
    html = listing('<h3>OTHER</h3><p class="b">{title}</p>', TEAPOTS, BRANDS)
    boxes = "".join(f"<label>{brand} (12)</label>" for brand in BRANDS)
    assert found(html.replace("</nav>", f"</nav><form>{boxes}</form>")) == expected(TEAPOTS)


def test_an_author_is_not_the_title():
    authors = [
        "Imogen Hartley-Vane",
        "Tobias Quill",
        "Marisol Okonkwo",
        "R. L. Fenwick",
        "Anouk Devries",
        "Jun Sato",
    ]
    card = '<div><a href="/book/{n}">{title}</a></div><div>by <a href="/writer/{n}">OTHER</a></div>'
    assert found(listing(card, CARS, authors)) == expected(CARS)


def test_an_offers_link_is_not_the_category_that_every_card_links_to():
    card = (
        '<a href="/c/teapots"><img src="/{n}.jpg">Teapots and Kettles</a><p><a href="/p/{n}">{title}</a></p>'
    )
    links = [offer.url for offer in extract_html(listing(card, TEAPOTS))]
    assert links == [f"/p/{n}" for n in range(6)]


def test_a_name_that_only_the_picture_gives_beats_a_brand():
    card = '<img src="/{n}.jpg" alt="{title}"><p class="brand">OTHER</p>'
    assert found(listing(card, TEAPOTS, BRANDS)) == expected(TEAPOTS)


@pytest.mark.parametrize(
    "titles",
    [
        ["Apples", "Pears", "Kiwi", "Mango", "Figs", "Plums"],
        ["LM317T", "NE555P", "1N4148", "BC547B", "2N2222", "X3"],
        ["501", "505", "511", "512 Slim Taper", "541", "550 Relaxed"],
        ["Plain Tee"] * 6,
    ],
    ids=["one word", "codes", "numbers", "all alike"],
)
def test_names_that_say_little(titles):
    assert found(listing('<h3><a href="/p/{n}">{title}</a></h3>', titles)) == expected(titles)


def test_a_number_in_the_place_of_the_other_cards_titles():
    titles = [*TEAPOTS[:2], "50417733", *TEAPOTS[3:]]
    assert found(listing('<a href="/p/{n}"><p class="x">{title}</p></a>', titles)) == expected(titles)


@pytest.mark.parametrize(
    "card",
    [
        '<a href="/p/{n}" title="{title}">OTHER</a>',
        '<img src="/{n}.jpg" alt="Photo of {title}"><h3>OTHER</h3>',
        '<h3 data-product-name="{title}">OTHER</h3><button aria-label="Add {title} to your list">+</button>',
        '<h3>OTHER</h3><span class="sr-only">{title}</span>',
    ],
    ids=["title", "alt", "data", "spoken"],
)
@pytest.mark.parametrize("ellipsis", ["…", "...", " [...]"])
def test_a_cut_title_is_restored_from_its_card(card, ellipsis):
    assert found(listing(card, TEAPOTS, [title[:19] + ellipsis for title in TEAPOTS])) == expected(TEAPOTS)


def with_data(html, products):
    items = [{"@type": "Product", **product} for product in products]
    return html + f'<script type="application/ld+json">{json.dumps(items)}</script>'


def test_a_cut_title_is_restored_from_the_pages_data():
    html = listing("<h3>OTHER</h3>", LAPTOPS, [title[:30] + "…" for title in LAPTOPS])
    assert found(with_data(html, [{"name": title} for title in LAPTOPS])) == expected()


def test_titles_that_differ_only_in_what_was_cut_are_told_apart_by_their_links():
    titles = [f"Teekanne Morgenrot aus Gusseisen {size} ml" for size in range(300, 900, 100)]
    cut = ["Teekanne Morgenrot aus…"] * 6
    products = [{"name": title, "url": f"/p/{n}"} for n, title in enumerate(titles)]
    assert found(with_data(listing('<a href="/p/{n}">OTHER</a>', titles, cut), products)) == expected(titles)
    assert found(with_data(listing("<h3>OTHER</h3>", titles, cut), products)) == expected(cut)


def test_dots_that_cut_nothing_stay():
    assert uncut("And Then... Silence", ["And Then... Silence", "Buy it"]) == "And Then... Silence"
    assert uncut("Wait For It...", ["Wait For It", "Wait For It..."]) == "Wait For It..."


def test_each_candidate_has_its_terms_and_probability():
    html = listing('<h3>{title}</h3><p class="address">OTHER</p>', CARS, STREETS)
    cards = find_content([(parse(RawPage("a.html", html.encode())), None)])[0].cards
    chosen, rival = title_candidates(cards)[0]
    assert [cards[0].lines[one.line].text for one in (chosen, rival)] == [CARS[0], STREETS[0]]
    assert chosen.probability + rival.probability == pytest.approx(1)
    assert "heading" in [term.feature for term in chosen.terms]
    assert "marked_as_byline" in [term.feature for term in rival.terms]


@pytest.mark.parametrize(
    ("card", "titles", "others", "whole"),
    [
        (
            '<img src="/{n}.jpg" alt="OTHER {title}"><p class="brand">OTHER</p><h3>{title}</h3>',
            ["Aged Rum", "Dry Gin", "Rye Whiskey", "Spiced Rum", "Sloe Gin", "Blended Malt"],
            BRANDS,
            "{other} {title}",
        ),
        (
            "<h3>{title}</h3><p>OTHER</p>",
            ["Trail Jacket"] * 3 + ["Merino Base Layer"] * 3,
            ["Moss", "Slate Blue", "Ember", "Black", "Oat", "Plum"],
            "{title} {other}",
        ),
        ("<p>OTHER</p><h3>{title}</h3>", TEAPOTS, ["Editor's choice", "Handmade"] * 3, "{title}"),
    ],
    ids=["brand", "colour", "badge"],
)
def test_lines_are_joined_where_one_alone_names_nothing(card, titles, others, whole):
    wholes = [whole.format(title=title, other=other) for title, other in zip(titles, others, strict=True)]
    assert found(listing(card, titles, others)) == expected(wholes)


def test_a_name_that_starts_with_a_figure_keeps_its_brand():
    titles = [f"1.{n}L Glass Kettle with Filter" for n in range(6)]
    card = '<h3><span class="brand">Brindle</span> <span class="model">{title}</span></h3>'
    assert found(listing(card, titles)) == expected([f"Brindle {title}" for title in titles])


def test_a_heading_in_two_parts_is_one_title():
    colours = ("red", "tan", "blue", "grey", "pink", "sage")
    kinds = [f"Armchair, {colour}, 7{at} cm" for at, colour in enumerate(colours)]
    names = ["Norvo", "Selde", "Tarn", "Ulmo", "Vinka", "Wendt"]
    html = listing('<h3><b class="name">{title}</b><i class="description">OTHER</i></h3>', names, kinds)
    assert found(html) == expected([f"{name} {kind}" for name, kind in zip(names, kinds, strict=True)])


@pytest.mark.parametrize(
    "card",
    [
        '<h3><span class="label">Limited Edition</span> {title}<span class="tag">Ships in March</span></h3>',
        '<h3><b class="name">{title}</b><i class="description">OTHER</i></h3>',
        '<h3><em>NEW!</em> {title} <span class="rating">4.{n} (1{n})</span></h3>',
        '<a href="/p/{n}"><span>{title}</span> <span>2{n} reviews</span></a>',
        '<a href="/p/{n}"><span class="sr-only">Open the page about {title}</span></a><p>{title}</p>',
    ],
)
def test_badges_taglines_and_spoken_words_are_no_part_of_a_title(card):
    assert found(listing(card, CARS, STREETS)) == expected(CARS)
