"""Made-up product pages, for what too few real pages show: options, rentals, used copies and notices."""

import json
import random
from collections.abc import Iterator

from training.core.corpus import Row
from training.listings.promotions import MadeUpStore, invented_title, invented_words

_NAMES = (
    "Alder Garden Bench",
    "Norvik TX-40 Wireless Speaker 20W",
    "Pello Trail Shoe",
    "Field Guide to Mosses",
    "Lumo",
)
_BUTTON = '<form action="/cart"><input name="qty" value="1"><button>Add to cart</button></form>'
_OTHER = (
    '<a href="/p/{0}"><img src="{0}.jpg">Orla Stoneware Planter No {0}</a> <span class="price">{1}</span>'
)
_IN_A_SCRIPT = (
    '<script type="application/json">'
    '{{"product": {{"id": 7, "name": "{name}", "price": {plain_p}, "currency": "USD"}}}}</script>'
)
_STORES = 300
_DRAWS = 4  # of each box, with other prices and markup

# {p} is the right price. {low}, {high} and {fee} are other amounts, and {name} is the product's.
_PRICED = {
    "struck": "<p><del>{high}</del> <ins>{p}</ins></p>",
    "unmarked sale": "<p>{high} {p}</p><span>20% OFF</span>",
    "cued": "<p>List price: {high}</p><p>You save: {saving}</p><p>Our price: {p}</p>",
    "instalments": "<p>or 4 payments of {fee}</p><p>{p}</p>",
    "postage": "<p>{p}</p><p>Shipping: {fee}</p><p>Free delivery over {high}</p>",
    "a threshold in a sentence": "<p>{p}</p><p>Add <b>{high}</b> more to your order and it ships free</p>",
    "a link to used copies": "<p>{p}</p><p>Made with care.</p><a href='#used'>2 vorlin tamsko {low}</a>",
    "hidden copy": '<div style="display:none">{low}</div><div>{p}</div>',
    "warranty": '<p>{p}</p><label><input type="checkbox"> Extended warranty {fee}</label>',
    "add-on first": "<p>Add gift wrap</p><p>{fee}</p><div>{p}</div>",
    "tiers": "<p>{p}</p><ul><li>Buy 3 for {low} each</li><li>Buy 6 for {lower} each</li></ul>",
    "member": "<p>{p}</p><p>Member price: {low}</p>",
    "member first": "<p>Members: {low}</p><p>Regular price {p}</p>",
    "rewards after a regular price": "<p>Regular Price</p><p>{p}</p><p>Brook Rewards offer</p><p>{low}</p>",
    "two labelled prices": "<p>Online Price {high}</p><p>Less {saving}</p><p>Your Price {p}</p>",
    "by the piece, with a former price": "<p>{p} / piece</p><p>{high}</p>",
    "rewards": "<p>{p}</p><p>Brook Rewards offer</p><p>{low}</p>",
    "tax on a line": "<p>Excl. VAT (20%):</p><p>{net}</p><p>Incl. VAT (20%):</p><p>{p}</p>",
    "sale by its class": '<span class="standard">{high}</span> <span class="sale">{p}</span>',
    "was": "<p>Was {high}</p><p>{p}</p>",
    "cart first": '<div class="cart-summary">{low}</div><p>{p}</p>',
    "pop-up first": '<div class="modal">{fee}</div><p>{p}</p>',
    "by measure": "<p>{low} / kg</p><p>{p}</p>",
    "before tax": "<p>{low} excl. VAT</p><p>{p} incl. VAT</p>",
    "other sellers": "<p>{p}</p><p><a href='/offers'>Other offers from {low}</a></p>",
    "menu": "<select><option>S - {low}<option selected>M - {p}<option>L - {high}</select>",
    "menu after a range": "<p>{low} – {high}</p><select><option>S - {low}<option selected>M - {p}"
    "<option>L - {high}</select>",
    "menu after a lowest price": "<p>From {low}</p><select><option>S - {low}"
    "<option selected>M - {p}</select>",
    "radio": '<label><input type="radio" name="v">Small {low}</label>'
    '<label><input type="radio" name="v" checked>Large {p}</label>',
    "tiles": '<ul><li>Oak {low}</li><li class="selected">Ash {p}</li><li>Elm {high}</li></ul>',
    "surcharge": "<p>{p}</p><select><option>Plain<option>Engraved (+{fee})</select>",
    "subscription chosen": '<label><input type="radio">One-time purchase {p}</label>'
    '<label><input type="radio" checked>Subscribe and save {low}</label>',
    "subscription first": "<div><b>Subscription</b> {low}</div><div><b>Buy once</b> {p}</div>",
    "rental": "<div><b>Rent</b> {low}</div><div><b>Buy</b> {p}</div>",
    "rental in a range": '<ul><li>Digital {lower}</li><li class="active">Print {low} – {p}</li></ul>'
    "<div>Rental {low}</div><div>Purchase {p}</div>",
    "subscription in the heading": "<p>{low}</p><label>Subscribe {low}</label><label>One-time {p}</label>",
    "rental last": "<div><b>Buy</b> {p}</div><div><b>Rent</b> {low}</div>",
    "used beside new": "<div><b>New:</b> {p}</div><div><b>Used:</b> {low}</div>",
    "used first": "<div><b>Refurbished:</b> {low}</div><div><b>New:</b> {p}</div>",
    "only used": "<div><b>Used:</b> {p}</div>",
    "an extra first": "<div><h2>{name} Spare Parts Bundle Deluxe</h2>{fee}<button>Add to cart</button></div>"
    "<div><h2>{name}</h2>{p}</div>",
    "a sibling first": "<p>{name} Mini Starter Edition</p><p>{low}</p><p>{name} Set</p><p>{p}</p>",
    "sold out": "<p>{p}</p><p>Sold out</p>",
    "unmarked sale, price first": "<div>{p}</div><div>{high}</div>",
    "labels after": "<p><b>{high}</b><i>Regular Price</i></p><p><b>{p}</b><i>Sale Price</i></p>",
    "monthly chosen": '<label><input type="radio" checked><b>Pay monthly</b>{fee}/mo for 12 months</label>'
    '<label><input type="radio"><b>Pay in full</b>{p}</label>',
    "table of tiers": "<table><tr><th>Qty<th>Each<tr><td>1<td>{p}<tr><td>10<td>{low}"
    "<tr><td>50<td>{lower}</table>",
    "ladder": "<div><p>1 - 9 pieces</p>{p}</div><div><p>10 - 99 pieces</p>{low}</div>"
    "<div><p>100+</p>{lower}</div>",
    "table of sizes": "<table><tr><th>Size<th>Price<tr><td>Small<td>{p}<tr><td>Medium<td>{high}"
    "<tr><td>Large<td>{higher}<tr><td>Giant<td>{highest}</table>",
    "table of tiers with totals": "<table><tr><th>Qty<th>Each<th>Total<tr><td>1<td>{p}<td>{p}"
    "<tr><td>10<td>{low}<td>{higher}<tr><td>50<td>{lower}<td>{highest}</table>",
    "a bid": "<p>Current bid:</p><p>{p}</p><p>Enter {high} or more</p><p>Shipping: {fee}</p>",
    "earlier sales": "<p>{p}</p><p>Made with care.</p><h2>Sale history</h2>"
    "<table><tr><td>2016<td>{low}<tr><td>2009<td>{lower}</table>",
    "converted": "<p>{p}</p><p>Approximately €{plain_low}</p>",
    "other sellers' rows": "<p>{p}</p><h3>Other sellers</h3><div><a href='/s/1'>Homeworld</a>{low}</div>"
    "<div><a href='/s/2'>Teknova</a>{high}</div>",
    "a code in the heading": "<h1>{name} <small class='sku'>Item #TRV-2210-BLK</small></h1><p>{p}</p>",
    "the store's name first": "<h1 class='site-title'>Brook Lane</h1><h1>{name}</h1><p>{p}</p>",
    "a longer name in a trail": "<ol><li>Home<li>{name} by Brook Lane</ol><h1>{name}</h1><p>{p}</p>",
    "a brand as the heading": "<h1><a href='/b/orla'>Orla</a></h1><h2>{name}</h2><p>{p}</p>",
    "a heading to buy": "<p class='app-name'>{name}</p><p>Made with care.</p>"
    "<div><h1>Buy {name}</h1>{p}</div>",
    "a bundle to buy": "<p class='app-name'>{name}</p><div><h1>Buy {name}</h1>{p}<button>Add to cart</button>"
    "</div><div><h1>Buy {name} + Extras</h1>{high}</div>",
    "a logo as the heading": "<h1><a href='/'>Brook Lane</a></h1>"
    "<div class='page-heading'>{name}</div><b>{p}</b>",
}
# These have no buy button.
_SOLD_OUT = {
    "notice last": "<img src='1.jpg'>{p}<p>Out of stock</p>",
    "notice first": "<p>Sold out</p><p>{p}</p>",
    "with a menu": "<p>{p}</p><select><option>S<option>M</select><p>Out of stock</p>",
}
_UNPRICED = {
    "sold out": "<p>Out of stock</p>",
    "sold out, with one other": f"<p>Out of stock</p><div>{_OTHER.format(9, '{low}')}{_BUTTON}</div>",
    "successor": '<p>Discontinued. Try instead:</p><div><a href="/p/2">Orla Planter Pro Max</a> {low}</div>',
    "only a former price": "<p><s>{high}</s></p><p>Sold out</p>",
    "in the basket": f"<p><s>{{high}}</s></p><p>See price in basket</p>{_BUTTON}",
    "a cart": '<div class="cart-summary">{low}</div><p>Out of stock</p>',
    "a filter": '<div class="filter">{low}</div><p>Out of stock</p>',
    "was": "<p>Was {high}</p><p>Sold out</p>",
    "on request": "<p>Price on request</p><p>Shipping: {fee}</p>",
    "ended": "<p>This listing has ended</p><p>{low}</p>",
}


def made_up_stores() -> Iterator[tuple[str, list[tuple[str, Row]]]]:
    """Each store's name, and its pages with their gold offers."""
    draws = random.Random(0)
    for number in range(_DRAWS):
        for name, box in _PRICED.items():
            yield f"{name} {number}", [_page(box + _BUTTON, number, draws, is_priced=True)]
        for name, box in _SOLD_OUT.items():
            yield f"sold out, {name} {number}", [_page(box, number, draws, is_priced=True)]
        for name, box in _UNPRICED.items():
            yield f"{name}, no price {number}", [_page(box, number, draws, is_priced=False)]
        # Pages of one store, whose template has a heading and an amount of its own.
        frame = "<h1>Brook Lane Home Store</h1><h2>{name}</h2><p>$4.95</p><p>{p}</p>" + _BUTTON
        yield f"template {number}", [_page(frame, 0, draws, True, name) for name in _NAMES[:3]]
        yield f"stated {number}", [_page("<div id='app'></div>", -1, draws, is_priced=True)]
        yield f"in a script {number}", [_page(_IN_A_SCRIPT, 0, draws, is_priced=True)]
        yield f"stated, with postage {number}", [_page("<p>Vorlin {fee}</p>" + _BUTTON, 2, draws, True)]
    for number in range(_STORES):
        yield f"made-up store {number}", [_page_of_a_store(draws)]


def _page(box: str, style: int, draws: random.Random, is_priced: bool, name: str = "") -> tuple[str, Row]:
    """Style 0 has no classes, and 1 has some. 2 states the right price, 3 another, and -1 only states it."""
    name, price = name or draws.choice(_NAMES), draws.randrange(20, 400) + 0.5
    values = {"p": price, "low": round(price * draws.uniform(0.5, 0.9)), "lower": round(price * 0.45)}
    values |= {
        "high": round(price * draws.uniform(1.2, 1.6)),
        "fee": round(price * draws.uniform(0.05, 0.25), 2),
    }
    values |= {"higher": 2 * values["high"], "highest": 5 * values["high"]}
    values |= {"saving": values["high"] - price, "net": round(price / 1.2, 2)}
    marked = '<span class="price">${:.2f}</span>' if style > 0 and "<select" not in box else "${:.2f}"
    body = box.format(
        name=name,
        plain_low=values["low"],
        plain_p=price,
        **{key: marked.format(value) for key, value in values.items()},
    )
    offer = {
        "price": values[next((key for key in ("low", "net") if style == 3 and f"{{{key}}}" in box), "p")],
        "priceCurrency": "USD",
    }
    is_stated = is_priced and style not in (0, 1)
    html = _framed(name, f"{'' if '<h1' in box else f'<h1>{name}</h1>'}{body}", offer if is_stated else None)
    return html, {"title": name, "prices": [price] if is_priced else []}


def _page_of_a_store(draws: random.Random) -> tuple[str, Row]:
    """The amounts of a made-up listing's card, in a language that no lexicon has."""
    name, (before, after, price) = invented_title(draws), MadeUpStore(draws).around_the_title()
    notes = [f"<p>{invented_words(draws, 2)}</p>" * draws.choice((0, 0, 2, 9)) for _ in range(2)]
    box = f"{before}<h1>{name}</h1>{notes[0]}{after}{notes[1]}{_BUTTON}"
    return _framed(name, box, {"price": price} if draws.random() < 0.3 else None), {
        "title": name,
        "prices": [price],
    }


def _framed(name: str, box: str, stated_offer: Row | None) -> str:
    stated = json.dumps({"@type": "Product", "name": name, "offers": stated_offer})
    others = "".join(f"<li>{_OTHER.format(number, f'${10 + 7 * number}.00')}</li>" for number in range(4))
    return (
        f"<title>{name} | Brook Lane</title>"
        + (f'<script type="application/ld+json">{stated}</script>' if stated_offer else "")
        + '<header><a href="/">Brook Lane</a><a class="minicart" href="/cart">Cart $12.00</a></header>'
        + f"<main><div>{box}</div>"
        + f"<h2>Description</h2><p>Made with care.</p><h2>Related products</h2><ul>{others}</ul></main>"
    )
