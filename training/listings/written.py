"""Small listings that were written for training, for what few real listings show. Most are also tests."""

from collections.abc import Iterator, Sequence

from tests.extractors.test_layouts import CARD, FILTER, LAYOUTS, REVIEWS
from tests.listings import LAPTOPS, PRICES, TEAPOTS, cards, expected, fill, page
from tests.prices.cards import IN_MARKUP, IN_WORDS, WITH_ROLES, listing
from training.listings.pages import Listing, made_up

_CARS = ["Dacia Duster", "Honda Jazz", "Opel Corsa", "Audi A3", "Ford Puma", "Toyota Yaris"]
_PLACES = [
    f"West End, {street} Road by the New Town Bridge"
    for street in ("Elm", "Dock", "Kiln", "Fair", "Well", "Park")
]
_MAKERS = ["Glen Arvie", "Old Tamsin", "Brecken", "Kilder & Moss", "Harrow Gate", "Ansley"]
_AGES = [
    "12 Year Malt",
    "Small Batch Rye",
    "18 Year Reserve",
    "Single Barrel",
    "10 Year Bourbon",
    "Cask Strength",
]
_RANGES = ["Linen Shirt"] * 3 + ["Canvas Tote"] * 2 + ["Wool Scarf"]
_COLOURS = ["Sage Green", "Navy", "Off White", "Navy", "Rust", "Charcoal"]
_SHADES = ["Sand", "Navy Blue", "Rust", "Ivory", "Olive", "Teal"]
_MODELS = ["Aldra", "Borvik", "Cesta", "Dovre", "Elsin", "Fyrum"]
_KINDS = [f"Bookcase, {colour.lower()}, {60 + 10 * at} cm" for at, colour in enumerate(_SHADES)]
_BADGES = ["Staff pick", "Back again", "Staff pick", "Eco choice", "Staff pick", "Eco choice"]


def price_listings(as_text: bool = False) -> Iterator[Listing]:
    for locale, template, *_ in (*IN_WORDS, *WITH_ROLES, *(() if as_text else IN_MARKUP)):
        yield made_up(template, listing(template, locale), expected(), 1.5)


def _two_lines(card: str, titles: Sequence[str], others: Sequence[str]) -> str:
    pieces = fill(f'<div class="c">{card}<p>${{price}}</p></div>', titles=titles)
    return page("".join(piece.replace("OTHER", other) for piece, other in zip(pieces, others, strict=True)))


def title_listings() -> Iterator[Listing]:
    """A short name beside a longer line, with one clue to tell them apart."""
    for card in (
        '<p class="a">{title}</p><p class="b">202{n} / 6{n}410 km / Petrol Manual</p>',
        '<p class="location">OTHER</p><p class="b">{title}</p>',
        '<p class="a">OTHER</p><p class="b" itemprop="name">{title}</p>',
        '<p class="a">OTHER</p><p class="product-name">{title}</p>',
        '<img src="/{n}.jpg" alt="{title}"><p class="a">OTHER</p><p class="b">{title}</p>',
        '<a href="/p/{title}"><p class="a">OTHER</p><p class="b">{title}</p></a>',
        '<img src="/{n}.jpg" alt="{title} by OTHER"><p class="a">OTHER</p><p class="b">{title}</p>',
        '<h4><a href="/p/{n}">{title}</a> by <a href="/a/{n}">OTHER</a></h4>',
        '<h3 class="dealer-name">OTHER</h3><h4 class="b">{title}</h4>',
        '<a href="/p/{n}"><img src="/{n}.jpg"></a><a class="a" href="/s/{n}">OTHER</a>'
        '<a class="b" href="/p/{n}">{title}</a>',
    ):
        yield made_up(card, _two_lines(card, _CARS, _PLACES), expected(_CARS), 2)
    card = '<img src="/{n}.jpg" alt="{title}"><p class="brand">OTHER</p>'
    yield made_up(card, _two_lines(card, TEAPOTS, _MAKERS), expected(TEAPOTS), 1)
    card = '<a href="/p/{title}"><img src="/{n}.jpg" alt="{title}"></a><p>OTHER</p>'
    yield made_up(card, _two_lines(card, TEAPOTS, _MAKERS), expected(TEAPOTS), 2)
    for words in ("Go to the page of", "Add to my favourite things:", "Tamsko vorlin"):
        card = f'<a href="/p/{{n}}"><span class="sr-only">{words} {{title}}</span></a><p>{{title}}</p>'
        yield made_up(card, _two_lines(card, _MODELS, _MAKERS), expected(_MODELS), 3)
    card = '<a href="/s/{n}">Sold by Store{n} Import Company Ltd</a><p>{title}</p>'
    yield made_up(card, _two_lines(card, TEAPOTS, _MAKERS), expected(TEAPOTS), 3)
    for ranges in (_RANGES, _RANGES[2:4] * 3):
        card = "<h3>{title}</h3><p>OTHER</p>"
        yield made_up(f"colours of {ranges[1]}", _two_lines(card, ranges, _SHADES), expected(ranges), 2)
    boxes = "".join(f"<label>{maker} (3)</label>" for maker in _MAKERS)
    html = _two_lines('<h3>OTHER</h3><p class="b">{title}</p>', TEAPOTS, _MAKERS)
    yield made_up("a brand as the heading", html.replace("</nav>", f"</nav>{boxes}"), expected(TEAPOTS), 3)


def split_title_listings() -> Iterator[Listing]:
    brand, title, other = (
        '<p class="brand">OTHER</p>',
        '<h3><a href="/p/{n}">{title}</a></h3>',
        "<p>OTHER</p>",
    )
    for card, titles, others, whole in (
        ('<img src="/{n}.jpg" alt="OTHER {title}">' + brand + title, _AGES, _MAKERS, "OTHER {title}"),
        ('<img src="/{n}.jpg" alt="OTHER - {title}">' + other + title, _AGES, _MAKERS, "OTHER {title}"),
        ('<img src="/{n}.jpg" alt="{title} OTHER">' + title + other, _RANGES, _COLOURS, "{title} OTHER"),
        ('<img src="/{n}.jpg" alt="{title} - OTHER">' + title + other, _CARS, _COLOURS, "{title} OTHER"),
        (title + other, _RANGES, _COLOURS, "{title} OTHER"),
        (
            title + '<p class="colour">OTHER</p>',
            ["Linen Shirt"] * 6,
            [*_COLOURS[:3], "Sand", *_COLOURS[4:]],
            "{title} OTHER",
        ),
        (brand + title, [*_AGES[:2]] * 3, _MAKERS, "OTHER {title}"),
        ("<h3><b class=name>{title}</b><i class=kind>OTHER</i></h3>", _MODELS, _KINDS, "{title} OTHER"),
        ("<h3><b class=name>{title}</b> <i class=name>OTHER</i></h3>", _MODELS, _RANGES, "{title} OTHER"),
        ('<a href="/c/{n}">OTHER</a>' + title, _MODELS, _RANGES, "{title}"),
        ('<a href="/c/{n}">OTHER</a><a href="/p/{n}" class="b">{title}</a>', _MODELS, _PLACES, "{title}"),
        ('<img src="/{n}.jpg" alt="{title} by OTHER">' + other + title, _CARS, _MAKERS, "{title}"),
        (title + other, _MODELS, _PLACES, "{title}"),
        (title + other, _MODELS, _MAKERS, "{title}"),
        (other + title, _MODELS, _BADGES, "{title}"),
        (other + title, _CARS, _BADGES, "{title}"),
        (other + title, _RANGES, _BADGES[::2] * 2, "{title}"),
        (title + other, _CARS, _PLACES, "{title}"),
        (brand + title, TEAPOTS, _MAKERS, "{title}"),
    ):
        wholes = [
            whole.format(title=one).replace("OTHER", its) for one, its in zip(titles, others, strict=True)
        ]
        yield made_up(f"{card} {titles[0]}", _two_lines(card, titles, others), expected(wholes), 2)


def offer_listings() -> Iterator[Listing]:
    """A listing beside one thing that looks like it, or with cards that lack something."""
    main = cards("<p>${price}</p>")
    teasers = "".join(fill('<p><a href="/t/{n}">{title}</a> <b>${price}</b></p>', titles=TEAPOTS))
    bands = "".join(
        f'<li><a href="/g/{n}">{name} Present Finder ${n}5</a></li>' for n, name in enumerate(_MAKERS, 1)
    )
    blank = '<li class="card"{}><h3><a href="#">Name of the product</a></h3><p>$0.00</p></li>'
    hidden = main.replace('class="card"', 'class="card" hidden').removeprefix("<ul>")
    spoken = '<li class="card sr-only"><img src="/s.jpg"><h3>Browse our whole shop</h3><p>$20.00</p></li>'
    tile = (
        '<li class="card"><a href="/t"><img src="/t.jpg"></a><h3><a href="/t">{}</a></h3><p>Shop now</p></li>'
    )
    tiles = tile.format("Presents Under $50") + tile.format("Get $20 off your first order")
    for name, html in {
        "tiles of promotions": main.replace("</ul>", f"{tiles}</ul>"),
        "teasers in a side bar": f"<aside>{teasers}</aside>{main}",
        "price bands": f"<ol>{bands}</ol>{main}",
        "a hidden blank card": main.replace("<ul>", "<ul>" + blank.format(" hidden")),
        "blank cards": main.replace("</ul>", blank.format("") * 2 + "</ul>"),
        "a hidden copy": main.replace("</ul>", hidden),
        "a card for screen readers": main.replace("<ul>", "<ul>" + spoken),
        "a listing in a side bar": f"<aside>{main}</aside>",
        "a hidden listing": f"<div hidden>{main}</div>",
        "prices in the basket": cards("<p>See price in basket</p>"),
    }.items():
        yield made_up(name, page(html), expected(), 2)
    halves = [
        cards("<p>${price}</p>", titles=LAPTOPS[at : at + 3], prices=PRICES[at : at + 3]) for at in (0, 3)
    ]
    yield made_up(
        "teasers on every page", [page(f"<div>{teasers}</div>{half}") for half in halves], expected(), 2
    )


def text_listings() -> Iterator[Listing]:
    """Every layout of the tests, and short pages."""
    for titles in (LAPTOPS, TEAPOTS):
        offers = expected(titles)
        for name, (opening, card, closing) in LAYOUTS.items():
            yield made_up(
                f"{name}: {titles[0]}",
                page(opening + "".join(fill(card, titles=titles)) + closing),
                offers,
                1,
            )
        pieces = fill(CARD, titles=titles)
        for count in (1, 2, 3):
            yield made_up(
                f"{count} of {titles[0]}", page("<h1>Results</h1>" + "".join(pieces[:count])), offers, 2
            )
        shelves = "".join(f"<h2>Shelf {at}</h2>{''.join(pieces[at : at + 2])}" for at in (0, 2, 4))
        yield made_up(f"shelves of {titles[0]}", page(f"<ul>{FILTER}</ul>{shelves}{REVIEWS}"), offers, 1)
    for _, template, *_ in (*IN_WORDS, *WITH_ROLES):
        yield made_up(template, listing(template, "en_US"), expected(), 0.3)
