"""Made-up pages of the kinds that the labelled sets lack: small plain shops, carts, notices and job boards.

Every real page in the sets has menus, scripts and metadata. A model that saw only those would take a plain
page for no shop. The parts of these pages are drawn at random, so that no single part tells the answer.
"""

import json
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from fiex_pipeline.model.offer import PageType
from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from fiex_plugins.lexicon import phrases

_PAGES_OF_A_KIND = 24
_MAKERS = ("Norvik", "Calder", "Ashby", "Tomaso", "Kestrel", "Lumio", "Oakhurst", "Vanta", "Perrin")
_THINGS = (
    *("Cordless Drill 18 V", "Garden Chair", "Wireless Mouse M310", "Espresso Machine 1.2 L", "Wool Blanket"),
    *(
        "Monitor 27 inch IPS 144 Hz",
        "Trail Shoes",
        "Olive Oil 750 ml",
        "Smartphone X5 128GB Black",
        "Desk Lamp",
    ),
)
_CATEGORIES = ("Offers", "Tools", "Home and Garden Furniture", "New Arrivals", "Coffee Machines and Grinders")
_RATES = ("Next day:", "Standard", "Each parcel costs", "Fee:")
_QUESTIONS = ("How much is a", "What does it cost to mend a", "Should you buy the")
_MONEY = ("${:,.2f}", "${:,.2f}", "£{:.2f}", "{:.2f} €", "R$ {:.2f}", "{:.0f} kr", "USD {:.2f}", "¥{:,.0f}")
_BUTTONS = ("<button>Add to cart</button>", "<form><input name=qty value=1><button>Buy now</button></form>")
_SENTENCES = (
    "It is made to last for many years, and it comes with everything that you need to get started today.",
    "People have asked about this for a long time, so we looked into it and wrote down what we found there.",
    "The work began in the spring, and those in charge now think that it will go on all through the year.",
)


class MadeUpPage(NamedTuple):
    kind: str
    page: PageText
    page_type: PageType
    reason: Reason | None


class _Writer(Random):
    def maybe(self, html: str, chance: float = 0.5) -> str:
        return html if self.random() < chance else ""

    def name(self) -> str:
        return f"{self.choice(_MAKERS)} {self.choice(_THINGS)}"

    def phrase(self, kind: str) -> str:
        return self.choice(phrases(kind)).capitalize()

    def amount(self, money: str) -> str:
        return money.format(self.uniform(20, 90) * self.choice((1, 1, 30)))

    def prose(self, paragraphs: int) -> str:
        return "".join(f"<p>{' '.join(self.sample(_SENTENCES, 2))}</p>" for _ in range(paragraphs))

    def document(self, title: str, body: str, head: str = "", framed: float = 0.6) -> str:
        menu = "".join(f"<li><a href='/c/{at}'>{name}</a></li>" for at, name in enumerate(_CATEGORIES))
        cart = "<a class=minicart href=/cart>Basket" + self.maybe(" <b class=price>$0.00</b>") + "</a>"
        header = (
            f"<header><a href=/>Corner Store</a>{self.maybe('<p>Free delivery over $40</p>')}{cart}</header>"
        )
        if self.random() > framed:
            return head + self.maybe(f"<nav><ul>{menu}</ul></nav>") + body
        frame = self.maybe(header, 0.7) + self.maybe(f"<nav><ul>{menu}</ul></nav>")
        footer = "<footer><a href=/contact>Contact</a></footer>"
        return (
            f"<title>{title}{self.maybe(' - Corner Store')}</title>{head}{frame}<main>{body}</main>{footer}"
        )

    def cards(self, count: int, price: str = "", extra: str = "") -> str:
        """`price` stands in place of the amount, if it is given."""
        money = self.choice(_MONEY)
        picture = self.choice(("", "<img src=/i/{n}.jpg>", "<a href=/p/{n}><img src=/i/{n}.jpg></a>"))
        name = self.choice(
            ("<h3><a href=/p/{n}>{name}</a></h3>", "<a href=/p/{n}>{name}</a>", "<h2>{name}</h2>")
        )
        name = self.maybe("<div>{name}</div>", 0.15) or name
        amount = self.choice(("<p>{price}</p>", "<p class=price>{price}</p>", "<b>{price}</b>"))
        tag, outer = self.choice((("li", "ul"), ("div", "div"), ("article", "section")))
        button = self.maybe(self.choice(_BUTTONS), 0.3)
        card = f"<{tag} class=item>{picture}{name}{amount}{extra}{button}</{tag}>"
        filled = (card.format(n=n, name=self.name(), price=price or self.amount(money)) for n in range(count))
        return f"<{outer}>{''.join(filled)}</{outer}>"

    def suggestions(self) -> str:
        """The heading is sometimes in a language that no lexicon has."""
        heading = self.maybe("Vorlin tamsko", 0.2) or self.phrase("related")
        return f"<section><h2>{heading}</h2>{self.cards(self.randint(3, 8))}</section>"

    def rows(self, row: str, money: str = "") -> str:
        money = money or self.choice(_MONEY)
        return "".join(
            row.format(n=n, name=self.name(), price=self.amount(money), big=self.randint(1000, 9000))
            for n in range(1, self.randint(3, 9))
        )

    def category(self, body: str, head: str = "", heading: float = 0.6) -> str:
        title = self.choice(_CATEGORIES)
        return self.document(title, self.maybe(f"<h1>{title}</h1>", heading) + body, head)

    def product(self, price: str, button: float = 0.8, framed: float = 0.85) -> str:
        name = self.name()
        box = f"<div><h1>{name}</h1>{self.maybe('<img src=/i/0.jpg>')}{price}"
        box += self.maybe(self.choice(_BUTTONS), button) + "</div>"
        after = self.maybe(f"<h2>Description</h2>{self.prose(self.choice((1, 1, 9)))}", 0.7)
        head = self.maybe(_json_ld(name, {}), 0.2)
        return self.document(name, box + after + self.maybe(self.suggestions()), head, framed)

    def headed(self, title: str, body: str = "") -> str:
        return self.document(title, f"<h1>{title}</h1>{body}")


def _json_ld(name: str, offers: dict[str, str]) -> str:
    product = {"@type": "Product", "name": name, "offers": offers}
    return f'<script type="application/ld+json">{json.dumps(product)}</script>'


def _listings(w: _Writer) -> dict[str, str]:
    line = w.choice(("<p>{name}</p><p>{price}</p>", "<p>{name} {price}</p>", "{name} - {price}<br>"))
    line = w.maybe("{name} {price} ", 0.2) or line
    featured = f"<div><h2>{w.name()}</h2><p class=price>$45.00</p>{w.choice(_BUTTONS)}</div>"
    title, query = w.choice(_CATEGORIES), w.name()
    as_a_product = _json_ld(title, {"@type": "AggregateOffer", "lowPrice": "20", "highPrice": "2700"})
    as_a_product += w.maybe("<meta property=og:type content=product>")
    listed = [{"name": w.name(), "price": w.randint(20, 900) + 0.99, "url": f"/p/{n}"} for n in range(6)]
    data = f"<script type=application/json>{json.dumps({'products': listed[: w.randint(2, 6)]})}</script>"
    tag = w.choice(("div", "h3", "h2"))
    lone = f"<div><{tag}>{w.name()}</{tag}><div class=price>$27.00</div>{w.maybe(_BUTTONS[1], 0.8)}</div>"
    bare_cards = "".join(f"<div><h3>{one['name']}</h3><p>${one['price']}</p></div>" for one in listed)
    linked_cards = "".join(
        f"<div><a href={x['url']}>{x['name']}</a><p>${x['price']}</p></div>" for x in listed
    )
    some_stated = "".join(_json_ld(x["name"], {"price": str(x["price"])}) for x in listed[: w.randint(1, 3)])
    category = w.choice(_CATEGORIES)
    return {
        "plain cards": w.category(w.cards(w.randint(3, 12))),
        "one or two cards": w.category(w.cards(w.randint(1, 2)), heading=0.8),
        "one card under a heading": w.headed(w.choice(_CATEGORIES), w.cards(1)),
        "one bare card": w.headed(w.choice(_CATEGORIES), lone),
        "one bare card, a long heading": w.headed(w.choice(_CATEGORIES[2::2]), lone),
        "cards and data": w.category(bare_cards + data, heading=0.3),
        "cards and metadata": w.category(linked_cards + some_stated, heading=0.3),
        "category stated as a product": w.document(
            category,
            f"<h1>{category}</h1>{w.cards(w.randint(6, 24))}",
            _json_ld(category, w.choice(({"price": "9"}, {"lowPrice": "9", "highPrice": "900"}))),
        ),
        "price list": w.category(f"<table>{w.rows('<tr><td>{name}<td>{price}')}</table>"),
        "lines": w.category(w.rows(line)),
        "no currency sign": w.category(
            w.rows("<div><a href=/p/{n}>{name}</a><p>{price}</p></div>", "{:.2f}")
        ),
        "sold out": w.category(w.cards(w.randint(3, 8), w.choice(("Sold out", "Price on request")))),
        "instalments": w.category(w.cards(w.randint(3, 8), extra="<p>or $9.00 a month</p>")),
        "featured product": w.category(featured + w.cards(w.randint(4, 9)), heading=1),
        "waiting notice": w.category(f"<p>{w.phrase('no_results')}</p>{w.cards(w.randint(4, 9))}"),
        "search": w.document(query, f"<h1>Results for {query}</h1>{w.cards(w.randint(2, 9))}"),
        "stated as a product": w.document(title, f"<h1>{title}</h1>{w.cards(w.randint(3, 9))}", as_a_product),
        "long introduction": w.category(w.prose(w.randint(6, 30)) + w.cards(w.randint(4, 12))),
        "in a script": w.category(f"<div id=app></div>{data}"),
    }


def _products(w: _Writer) -> dict[str, str]:
    money = w.choice(_MONEY)
    price = w.choice(("<p>{}</p>", "<p class=price>{}</p>", "<span>Price: {}</span>")).format(w.amount(money))
    options = "".join(f"<label><input type=radio name=v>Size {n} {w.amount(money)}</label>" for n in range(3))
    kinds = ("Hardcover", "Paperback", "Audio Download", "Large Print Edition")
    formats = "".join(
        f"<li><a href=/f/{n}>{kind} <b>{w.amount(money)}</b></a></li>" for n, kind in enumerate(kinds)
    )
    notice = w.choice(("Sold out", "Out of stock", "Currently unavailable", "Call for price"))
    name = w.name()
    stated = _json_ld(name, {"price": "64.00", "priceCurrency": "USD"})
    data = json.dumps(
        {"product": {"id": 81, "name": name, "price": w.randint(20, 900) + 0.99, "currency": "USD"}}
    )
    other = f"<div><a href=/p/2><img src=2.jpg>{w.name()}</a><b>{w.amount(money)}</b></div>"
    return {
        "plain product": w.product(price, framed=0.7),
        "product on sale": w.product(
            f"<del>{w.amount(money)}</del>{price}<p>Delivery: {w.amount(money)}</p>"
        ),
        "product with options": w.product(w.maybe(price) + options.replace("name=v", "name=v checked", 1), 1),
        "product with formats": w.product(w.maybe("<h2>Paperback</h2>") + price + f"<ul>{formats}</ul>", 1),
        "product with a notice": w.product(f"<p>{notice}</p>{w.maybe(other, 0.3)}", 0, framed=1),
        "product priced by a script": w.product("<p class=price></p>", 1, framed=1),
        "product in a script": w.document(
            name, f"<div id=app></div><script type=application/json>{data}</script>", framed=1
        ),
        "product priced in metadata": w.document(name, f"<h1>{name}</h1>{w.maybe(_BUTTONS[0])}", stated),
    }


def _other_pages(w: _Writer) -> dict[str, str]:
    thread = "<tr><td><a href=/t/{n}>Is the {name} any good?</a><td>{n}2 replies<td>{big:,}<td>{n} June"
    pay = w.choice(("a month</p><p>Part-time", "a month</p><p>Apply now", "a year", "per hour"))
    job = "<li><h3><a href=/j/{n}>Senior Store Assistant {n}</a></h3><p>{price} " + pay + "</p></li>"
    story = "<p>On day {n} the board said that the work would take {price} more than it had set aside.</p>"
    headline = (
        "<article><h2><a href=/n/{n}>Town puts up fee {n} to {price} from the autumn</a></h2></article>"
    )
    total = f"<p>{w.phrase('order_total')} $2,310.00</p>"
    in_cart = w.cards(w.randint(1, 6), extra="<a href=/remove>Remove</a>")
    rates = f"<table>{w.rows('<tr><td>Standard Parcel Area {n}<td>{price}')}</table>"
    headings = w.sample(("Description", "Features", "Specifications", "Availability"), w.randint(1, 3))
    sections = "".join(f"<h2>{heading}</h2>{w.prose(w.randint(1, 4))}" for heading in headings)
    return {
        "forum": w.headed("Workshop chat", f"<table>{w.rows(thread)}</table>"),
        "jobs": w.headed("Work near you", f"<ul>{w.rows(job, '${:,.0f}')}</ul>"),
        "story": w.headed("Harbour wall is behind time", w.rows(story) + w.prose(w.randint(0, 3))),
        "headlines": w.headed("The town this week", w.rows(headline, "${:.2f}")),
        "rates": w.headed(w.choice(("Delivery", "Shipping", "Returns")), rates),
        "one rate": w.headed(
            w.phrase("other_page"), f"<p>{w.choice(_RATES)} {w.amount(w.choice(_MONEY))}</p>"
        ),
        "cost guide": w.headed(
            f"{w.choice(_QUESTIONS)} {w.name()}?", f"<p>{w.amount('${:,.0f}')}</p>{sections}{w.maybe(rates)}"
        ),
        "cart": w.headed(w.choice(("Basket", "Shopping cart", "Checkout")), in_cart + total),
        "empty cart": w.headed("Your basket", "<p>There are no products in it</p>"),
        "information": w.headed(w.phrase("other_page"), w.prose(w.randint(0, 3))),
        "manual": w.headed(w.choice((w.name(), "Welcome to Fenland College")), sections),
        "a few words": w.maybe(f"<h1>{w.choice(_CATEGORIES)}</h1>")
        + w.choice(("<p>Welcome</p>", w.prose(1))),
    }


def _notices(w: _Writer) -> Iterator[tuple[str, Reason, str, int | None]]:
    """Each with its status."""
    script, blocked, nothing = "<script src=/main.js></script>", w.phrase("blocked"), w.phrase("no_results")
    check = w.choice(("<h1>{}</h1>", "<title>{}</title>", "<p>{}</p>")).format(blocked)
    check += w.maybe(f"<p>{nothing}</p>", 0.3 * ("<p>" not in check)) + w.maybe(script)
    yield "block", Reason.BLOCKED, check, w.choice((None, None, 200, 403, 404 if "<h1>" in check else None))
    yield "challenge", Reason.BLOCKED, "<script>window._cf_chl_opt={}</script>" + w.maybe("<p>Shop</p>"), None
    yield "sign in", Reason.BLOCKED, w.headed(w.phrase("sign_in"), "<input name=password>"), None
    shown = w.choice((w.category(w.cards(4)), f"<p>{nothing}</p>", "<p>Sorry</p>", w.prose(30)))
    yield "error status", Reason.BLOCKED, shown, w.choice((401, 403, 429, 500, 503))
    yield "gone status", Reason.NOT_FOUND, shown, w.choice((404, 410))
    yield "blank", Reason.BLOCKED, "<html><body></body></html>", None
    needs = w.maybe(f"<noscript>{w.phrase('needs_script')}</noscript>")
    yield "shell", Reason.NEEDS_JAVASCRIPT, f"{needs}<div id={w.choice(('root', 'app'))}></div>{script}", None
    waiting = w.choice(("<p>Loading</p>", "<p>Loading</p>", "<p>{{ item.name }}</p>"))
    waiting += w.maybe(f"<p>{nothing}</p>") + w.maybe("<p>Sort by</p>")
    yield "first state", Reason.NEEDS_JAVASCRIPT, w.category(waiting + script), None
    notice = w.choice(("<p>{}</p>", "<p>{}</p>", "<h1>{}</h1>")).format(nothing) + w.maybe(script, 0.3)
    yield "empty search", Reason.NO_RESULTS, w.category(notice + w.maybe("<p>Sort by</p>", 0.3)), None
    yield "suggestions", Reason.NO_RESULTS, w.category(notice + w.suggestions()), None
    gone = w.phrase("not_found")
    page = w.choice((w.headed(gone, w.suggestions()), w.headed(gone), w.category(f"<p>{gone}</p>")))
    yield "gone", Reason.NOT_FOUND, page, None


def _responses(w: _Writer) -> Iterator[tuple[str, Reason, object]]:
    key = w.choice(("products", "results", "hits"))
    yield "empty response", Reason.NO_RESULTS, {"count": 0, key: []}
    yield "refused response", Reason.BLOCKED, {"message": w.phrase("blocked"), w.choice((key, "errors")): []}
    yield "other response", Reason.NOT_A_SHOP, {"branches": [{"town": "Ely", key: []}]}


def made_up_pages() -> Iterator[MadeUpPage]:
    def page(text: str, **saved: object) -> PageText:
        return parse(RawPage("made up", f"{text} ".encode(), **saved))

    writer = _Writer(0)
    for _ in range(_PAGES_OF_A_KIND):
        for page_type, write in (("listing", _listings), ("product", _products), ("none", _other_pages)):
            reason = Reason.NOT_A_SHOP if page_type == "none" else None
            for kind, html in write(writer).items():
                yield MadeUpPage(kind, page(html), page_type, reason)
        for kind, reason, html, status in _notices(writer):
            yield MadeUpPage(kind, page(html, status=status), "none", reason)
        for kind, reason, response in _responses(writer):
            yield MadeUpPage(
                kind, page(json.dumps(response, ensure_ascii=False), kind="json"), "none", reason
            )
