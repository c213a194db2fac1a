"""Groups that look like offers and are none, and why each is dropped."""

import pytest

from fiex_pipeline.extractors.choice import find_content
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from tests.listings import TEAPOTS, cards, expected, fill, found, page

DEPARTMENTS = ("Women", "Men", "Girls", "Boys", "Garden")
LISTING = cards("<p>${price}</p>")


def menu(entries):
    """With no <nav> or class to give it away."""
    sections = (
        f"<section><h4>{name}</h4>"
        + "".join(f'<a href="/{name}/{n}">{entry.format(name)}</a> ' for n, entry in enumerate(entries))
        + "</section>"
        for name in DEPARTMENTS
    )
    return f"<div>{''.join(sections)}</div>"


def dropped(html):
    return find_content([(parse(RawPage("a.html", html.encode())), None)])[0].dropped


@pytest.mark.parametrize("priced", ["Gifts at $20", "$5 Bargain Corner", "Coming soon"])
def test_a_menu_with_amounts_in_it(priced):
    entries = ["All {} New Season Arrivals", "Spring Nightwear", "Smart Shoes", priced, "Holiday Shop"]
    assert found(page(menu(entries) + LISTING)) == expected()


def test_links_to_price_bands():
    bands = "".join(
        f'<li><a href="/g/{n}">{name} Gift Ideas ${n}0</a></li>' for n, name in enumerate(DEPARTMENTS, 1)
    )
    assert found(page(f"<ol>{bands}</ol>{LISTING}")) == expected()


def test_a_dropped_group_is_counted_under_its_reason():
    teasers = "".join(fill('<p><a href="/t/{n}">{title}</a> <b>${price}</b></p>', titles=TEAPOTS))
    assert dropped(page(f"<aside>{teasers}</aside>{LISTING}")) == {"in a menu, side bar or hidden part": 6}


def test_adverts_in_the_grid_neither_are_offers_nor_split_it():
    tile = (
        '<li class="card"><a href="/t"><img src="/t.jpg"></a><h3><a href="/t">{}</a></h3><p>Shop now</p></li>'
    )
    first, *others = LISTING.split("</li>")
    adverts = tile.format("Gifts Under $50"), tile.format("Get $20 off your first order")
    others[1], others[3] = adverts[0] + others[1], adverts[1] + others[3]
    assert found(page("<h1>Laptops</h1>" + "</li>".join([first, *others]))) == expected()


@pytest.mark.parametrize(
    "section", ["<section><h2>Customers also bought</h2>{}</section>", "<aside>{}</aside>"]
)
def test_as_many_recommendations_between_the_heading_and_the_listing(section):
    others = cards("<p>${price}</p>", titles=TEAPOTS).replace("/p/", "/r/")
    assert found(page(f"<h1>Laptops</h1>{section.format(others)}{LISTING}")) == expected()


def test_a_menus_products_above_the_heading():
    others = cards("<p>${price}</p>", titles=TEAPOTS[:4]).replace("/p/", "/r/")
    assert found(page(f"<header>{others}</header><main><h1>Laptops</h1>{LISTING}</main>")) == expected()


def test_a_shelf_of_best_sellers_is_a_part_of_the_listing():
    others = cards("<p>${price}</p>", titles=TEAPOTS).replace("/p/", "/r/")
    shelves = f"<section><h2>Best sellers</h2>{others}</section><section><h2>The rest</h2>{LISTING}</section>"
    assert found(page(f"<h1>Shop</h1>{shelves}")) == expected(TEAPOTS) + expected()


@pytest.mark.parametrize("mark", ["hidden", 'aria-hidden="true"'])
def test_a_cards_hidden_colours_are_no_further_offers(mark):
    panel = (
        '<div class="panel" MARK><a href="/p/{n}/COLOUR"><img src="/{n}.jpg">{title}</a><p>${price}</p></div>'
    )
    colours = [("", "navy"), (mark, "sand"), (mark, "rust")]
    panels = "".join(panel.replace("MARK", its).replace("COLOUR", colour) for its, colour in colours)
    assert found(page("".join(fill(f"<div>{panels}</div>")))) == expected()


def test_a_second_grid_of_products_is_kept():
    shelf = (
        '<div class="tile"><a href="/t/{n}"><img src="/t/{n}.jpg"><h4>{title}</h4></a><b>${price}</b></div>'
    )
    html = page(f"{LISTING}<div>{''.join(fill(shelf, titles=TEAPOTS))}</div>")
    assert found(html) == expected() + expected(TEAPOTS)


@pytest.mark.parametrize(
    ("heading", "name"),
    [("Recommended for you", "carousel"), ("Others chose these", "picks"), ("Sinulle valittua", "")],
)
@pytest.mark.parametrize("is_first", [False, True])
def test_recommendations_beside_the_listing(heading, name, is_first):
    others = cards("<p>${price}</p>", titles=TEAPOTS[:4]).replace("<ul>", f'<ul class="{name}">')
    parts = [
        f"<h1>Laptops</h1>{LISTING}",
        f"<section><h2>{heading}</h2>{others.replace('/p/', '/r/')}</section>",
    ]
    html = page("".join(reversed(parts) if is_first else parts))
    assert found(html) == expected()
    assert dropped(html) == {"a recommendation beside the listing": 4}
