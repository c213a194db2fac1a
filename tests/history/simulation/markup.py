"""The simulated store's pages as HTML, and as the HTTP responses that carry them."""

from html import escape

_NOTICES = {
    "blocked": ("Access denied", "<p>Please confirm that you are not a robot.</p>"),
    "not_found": ("Page not found", ""),
    "withdrawn": ("Product unavailable", "<p>Sorry, this product is no longer available.</p>"),
    "empty": ("Kitchen", "<p>No products found.</p>"),
    "home": ("Welcome", '<p>Everything for your home.</p><ul><li><a href="/kitchen">Kitchen</a></li></ul>'),
}
_STATUSES = {"blocked": 403, "not_found": 404, "redirect": 301}
_STOCK = {True: "<button>Add to basket</button>", False: "<p>Out of stock</p>", None: ""}


def response(page, session=""):
    """The status, the headers and the body."""
    headers = {"Content-Type": "text/html; charset=utf-8"} | (
        {"Location": page.link} if page.kind == "redirect" else {}
    )
    return _STATUSES.get(page.kind, 200), headers, b"" if page.kind == "redirect" else html(page, session)


def html(page, session=""):
    if page.kind == "product":
        heading, body = page.items[0].title, _product(page.items[0])
    elif page.kind == "listing":
        heading, body = "Kitchen", _listing(page, session)
    elif page.kind == "apology":
        heading, body = (
            "Oh crumbs",
            f"<p>The cupboard is bare. How about these?</p>{_grid(page.carousel, session)}",
        )
    else:
        heading, body = _NOTICES[page.kind]
    return (
        f'<!doctype html><html lang="en-GB"><head><meta charset="utf-8">'
        f"<title>{escape(heading)} | Hearth</title></head>"
        f"<body><main><h1>{escape(heading)}</h1>{body}</main><footer>Hearth Ltd</footer></body></html>"
    ).encode()


def _listing(page, session):
    grid = _grid(page.items, session)
    if page.picks:
        picks = f"<div><h2>Fresh from the oven</h2>{_grid(page.picks, session)}</div>"
        grid = f"{picks}<div><h2>The range</h2>{grid}</div>"
    pager = f'<a rel="next" href="{page.link}">Next</a>' if page.link else ""
    others = "".join(_card(each, session) for each in page.carousel)
    carousel = f'<section><h2>Recommended for you</h2><ul class="carousel">{others}</ul></section>'
    return grid + pager + (carousel if others else "")


def _grid(items, session):
    return f'<ul class="grid">{"".join(_card(each, session) for each in items)}</ul>'


def _card(item, session):
    link = item.path + (f"?visitor={session}" if session else "")
    name = f'<a href="{link}"><img src="/i/{item.number}.jpg" alt=""><h3>{escape(item.title)}</h3></a>'
    return f'<li class="card">{name}{_buy_box(item)}</li>'


def _product(item):
    options = "".join(
        f"<option{' selected' * (size == item.size)}>{size}</option>" for size in ("1 L", "2 L")
    )
    choice = f'<label>Size</label><select name="size">{options}</select>' if item.size else ""
    condition = "<p>Condition: Used - Good</p>" if item.is_used else ""
    about = "<h2>Description</h2><p>A dependable appliance for every kitchen, with a long guarantee.</p>"
    picture = f'<link rel="canonical" href="{item.path}"><img src="/i/{item.number}.jpg" alt="">'
    return f"{picture}<div>{_buy_box(item)}{choice}{condition}</div>{about}"


def _buy_box(item):
    price = f"{item.sign}{item.shown_price}" if item.price else "See price in basket"
    return f'<span class="price">{price}</span> {_STOCK[item.in_stock]}'
