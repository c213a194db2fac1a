"""Small made-up pages of each type."""

import json

from tests.listings import LAPTOPS, PRICES, cards

NAME = "Bramble Electric Kettle 1.7 L"
BUTTON = '<form action="/cart"><input name="quantity" value="1"><button>Add to cart</button></form>'
HEADER = (
    '<header><a href="/">Harbour Goods</a><p>Free shipping over $50</p>'
    '<a class="minicart" href="/cart">Cart <span class="price">$14.00</span></a></header>'
)
CAROUSEL = f"<section><h2>You may also like</h2>{cards('<p class=price>${price}</p>')}</section>"


def document(title, body, head=""):
    return (
        f"<html><head><title>{title} | Harbour Goods</title>{head}</head>"
        f"<body>{HEADER}<main>{body}</main><footer><a href='/about'>About us</a></footer></body></html>"
    )


def product_page(box='<p class="price">$39.90</p>', name=NAME, button=BUTTON, after=CAROUSEL, head=""):
    description = "<h2>Description</h2><p>It boils a full jug in four minutes, and switches itself off.</p>"
    return document(name, f"<div><h1>{name}</h1>{box}{button}</div>{description}{after}", head)


def listing_page(count=6, before="", card='<p class="price">${price}</p>', head=""):
    grid = cards(card, titles=LAPTOPS[:count], prices=PRICES[:count])
    return document("Laptops", f"<h1>Laptops</h1>{before}{grid}", head)


def json_ld(offers, name=NAME, **fields):
    product = {"@type": "Product", "name": name, "offers": offers, **fields}
    return f'<script type="application/ld+json">{json.dumps(product)}</script>'
