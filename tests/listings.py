"""Small made-up listings for the tests of records and regions."""

from decimal import Decimal

from babel.numbers import format_decimal

from fiex_pipeline import extract_html

LAPTOPS = [
    'Laptop Acer Swift Go 14" Core i5 16GB 512GB SSD Silver',
    'Laptop Dell Latitude 5440 Core i7 32GB 1TB SSD 14" Grey',
    "Laptop Lenovo ThinkPad E16 Ryzen 5 8GB 256GB SSD Black",
    'Laptop Asus Zenbook 13.3" OLED Ryzen 7 16GB 1TB Blue',
    "Laptop HP Pavilion 15 Core i3 8GB 512GB SSD Windows 11",
    'Laptop MSI Katana 17" Core i9 RTX 4070 32GB 2TB Black',
]
TEAPOTS = [
    "Teekanne Morgenrot aus Gusseisen",
    "Glaskanne Nordlicht mit Sieb",
    "Porzellankanne Alte Mühle",
    "Reisekanne Bergfreund Edelstahl",
    "Tonkanne Kleiner Drache",
    "Stövchen Abendruhe Messing",
]
PRICES = [Decimal(text) for text in ("1299.90", "2449.00", "1079.50", "3918.99", "1649.10", "5120.00")]
MENU = "".join(
    f'<li><a href="/c/{name}">{name}</a></li>' for name in ("Home", "Laptops", "Phones", "Deals", "Help")
)


def page(body):
    footer = "<footer><p>All rights reserved</p></footer>"
    return f"<html><body><nav><ul>{MENU}</ul></nav>{body}{footer}</body></html>"


def fill(template, locale="en_US", titles=LAPTOPS, prices=PRICES):
    """One piece of HTML an offer. The template's amounts are written as `locale` writes them."""

    def written(value, pattern="#,##0.00"):
        return format_decimal(value, pattern, locale=locale)

    return [
        template.format(
            n=n,
            title=title,
            price=written(price),
            whole=written(int(price), "#,##0"),
            cents=f"{price % 1:.2f}"[2:],
            plain=price,
            old=written(price + 200 + 10 * n),
            saving=written(200 + 10 * n),
            tenth=written(price / 10),
            by_card=written(price * Decimal("1.1")),
            card_tenth=written(price * Decimal("0.11")),
            net=written(price / Decimal("1.2")),
            small=written(5 + n),
        )
        for n, (title, price) in enumerate(zip(titles, prices, strict=False))
    ]


def cards(prices_html, locale="en_US", **options):
    card = '<li class="card"><a href="/p/{n}"><img src="/i/{n}.jpg"></a><h3><a href="/p/{n}">{title}</a></h3>'
    return f"<ul>{''.join(fill(card + prices_html + '</li>', locale, **options))}</ul>"


def found(html, method="auto", **options):
    return [(offer.title, offer.price) for offer in extract_html(html, method=method, **options)]


def expected(titles=LAPTOPS, prices=PRICES):
    return list(zip(titles, prices, strict=False))
