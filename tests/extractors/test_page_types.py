from decimal import Decimal

import pytest

from fiex_pipeline.extraction import steps
from fiex_pipeline.extractors.choice import ask_extractors
from fiex_pipeline.extractors.explanation import explain_pages
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.source import RawPage, Selectors, Settings
from fiex_pipeline.pages.parse import parse
from fiex_plugins.registry import load_packs
from tests.extractors.shop_pages import BUTTON, CAROUSEL, NAME, document, json_ld, listing_page, product_page
from tests.listings import LAPTOPS, cards, expected, found


def read(html, method="auto", **saved):
    packs = load_packs(print)
    contents = steps.find_content([steps.parse_page(RawPage("page", html.encode(), **saved))], method)
    blocks = steps.make_blocks(contents, packs, method, None)
    return steps.label_records(blocks, packs, method, "shop", Settings())[0]


def rows(template, count=6):
    return "".join(template.format(n=n, big=1000 + 317 * n) for n in range(1, count + 1))


@pytest.mark.parametrize("method", ["auto", "text"])
@pytest.mark.parametrize("count", [1, 2, 6])
@pytest.mark.parametrize("button", ["", BUTTON])
def test_a_listing_of_any_length_is_a_listing(count, button, method):
    page = read(listing_page(count, card='<p class="price">${price}</p>' + button), method)
    assert (page.facts.page_type, page.facts.reason) == ("listing", None)
    assert set(expected()[:count]) <= {(offer.title, offer.price) for offer in page.offers}


@pytest.mark.parametrize("name", ["<div>{}</div>", "<a href='/p/1'>{}</a>", "<h3>{}</h3>"])
def test_a_long_heading_does_not_take_a_lone_offers_price(name):
    heading = "Electric Kettles and Toasters"
    body = f"<h1>{heading}</h1><div>{name.format(NAME)}<div class='price'>$39.90</div>{BUTTON}</div>"
    assert read(document(heading, body)).facts.page_type == "listing"


def test_an_unknown_sign_beside_years_and_counts_is_a_listing():
    card = "<li><a href='/p/{n}'>Kombi Mark {n}</a><p>201{n}</p><p>{n}4 reviews</p><p>{big:,} zorp</p></li>"
    assert read(f"<ul>{rows(card)}</ul>").facts.page_type == "listing"


def test_a_search_for_one_products_name_is_a_listing():
    body = f'<h1>Results for "{LAPTOPS[0]}"</h1>{cards("<p>${price}</p>" + BUTTON)}'
    assert found(document(LAPTOPS[0], body)) == expected()


def test_a_featured_product_leaves_a_listing_a_listing():
    featured = f"<div><h2>{NAME}</h2><p class='price'>$39.90</p>{BUTTON}</div>"
    page = read(listing_page(before=featured, head=json_ld({"price": "39.90"})))
    assert page.facts.page_type == "listing"
    assert set(expected()) <= {(offer.title, offer.price) for offer in page.offers}


def test_metadata_that_calls_a_category_a_product_is_overruled():
    head = '<meta property="og:type" content="product">' + json_ld(
        {"@type": "AggregateOffer", "lowPrice": "1079.50", "highPrice": "5120"}, name="Laptops"
    )
    assert found(listing_page(head=head)) == expected()


@pytest.mark.parametrize(
    "notice", ["<p>No products found</p>", "<noscript>Please enable JavaScript</noscript>"]
)
def test_a_notice_that_waits_for_a_script_leaves_a_listing_whole(notice):
    assert found(listing_page(before=notice)) == expected()


def test_a_product_page_counts_its_carousel_as_dropped():
    page = read(product_page())
    assert (page.facts.page_type, page.facts.reason, len(page.offers)) == ("product", None, 1)
    assert page.dropped == {"beside the page's own product": 6}


THREAD = "<tr><td><a href='/t/{n}'>Best kettle, part {n}</a><td>{n}1 replies<td>{big:,}<td>{n} May"
JOB = "<li><h3><a href='/j/{n}'>Warehouse Team Leader {n}</a></h3><p>${big:,} a month<p>Full-time</li>"
STORY = (
    "<p>The council said on day {n} that the new bridge would cost ${big:,} more than it had planned for.</p>"
)
HEADLINE = "<article><h2><a href='/n/{n}'>City raises fare {n} to ${n}.75 from next week</a></h2></article>"
RATE = "<tr><td>Express Courier Zone {n}</td><td>${n}.95</td></tr>"
IN_CART = cards("<p>${price}</p><a href='/remove'>Remove</a>")

EMPTY_PAGES = {
    "challenge": ("blocked", "<title>Just a moment...</title><p>Checking your browser</p><script>1</script>"),
    "captcha's script": (
        "blocked",
        "<title>shop.example</title><script src='//x.captcha-delivery.example/c.js'></script>",
    ),
    "denied": ("blocked", "<h1>Zugriff verweigert</h1>"),
    "sign in": ("blocked", document("Sign in", "<h1>Sign in</h1><form><input name='email'></form>")),
    "block that says no results": ("blocked", "<h1>Too many requests</h1><p>No results</p>"),
    "mount point": ("needs JavaScript", "<div id='root'></div><script src='/app.js'></script>"),
    "first state": (
        "needs JavaScript",
        document("Laptops", "<p>Loading…</p><p>0 results</p><script>1</script>"),
    ),
    "empty search": ("no results", document("Search", "<h1>Search</h1><p>Nenhum produto encontrado</p>")),
    "empty search with suggestions": (
        "no results",
        document("Search", f"<p>No results for zzz</p>{CAROUSEL}"),
    ),
    "empty category": (
        "no results",
        document("Steel Kettles", "<h1>Steel Kettles</h1><b>Out of stock (0)</b><p>No products found</p>"),
    ),
    "gone": ("not found", document("Page not found", f"<h1>Page not found</h1>{CAROUSEL}")),
    "forum": ("not a shop", document("Kitchen talk", f"<h1>Kitchen talk</h1><table>{rows(THREAD)}</table>")),
    "jobs": ("not a shop", f"<h1>Work in Leeds</h1><ul>{rows(JOB)}</ul>"),
    "story": ("not a shop", f"<title>Bridge runs late</title><h1>Bridge runs late</h1>{rows(STORY)}"),
    "headlines": ("not a shop", f"<h1>Leeds today</h1>{rows(HEADLINE)}"),
    "rates": (
        "not a shop",
        document("Shipping rates", f"<h1>Shipping rates</h1><table>{rows(RATE)}</table>"),
    ),
    "cart": ("not a shop", document("Your cart", f"<h1>Your cart</h1>{IN_CART}<p>Subtotal $15,516.49</p>")),
    "empty cart": ("not a shop", document("Cart", "<h1>Cart</h1><p>There are no products in your cart</p>")),
}


@pytest.mark.parametrize(("reason", "html"), EMPTY_PAGES.values(), ids=EMPTY_PAGES)
def test_a_page_with_no_offers_says_why(reason, html):
    page = read(html)
    assert (page.offers, page.facts.page_type, page.facts.reason) == ((), "none", reason)


ESSAY = rows(
    "<p>Reason {n}: a kettle that is looked after will outlast most of the things in a kitchen.</p>", 80
)
AS_A_POST = (
    '<meta property="og:type" content="article"><meta property="article:published_time" content="2026">'
)
ROUND_UP = (
    f"<title>How to choose the best kettle</title>{AS_A_POST}<h1>How to choose the best kettle</h1>"
    f"<time>3 May</time>{ESSAY}<div class=pick><h2>{NAME}</h2><b>$39.90</b></div>"
)


def test_an_article_is_set_aside_before_any_amount_is_looked_for(monkeypatch):
    monkeypatch.delattr("fiex_pipeline.extractors.choice.PageView")
    page = read(ROUND_UP)
    assert (page.offers, page.facts.reason) == ((), "not a shop")


def test_selectors_read_an_article_with_its_currency():
    parsed = steps.parse_page(
        RawPage("page", ROUND_UP.encode(), url="https://reviews.example.com.au/kettles")
    )
    (content,) = steps.find_content([parsed], "auto", Selectors(card=".pick"))
    assert (len(content.cards), content.facts.currency) == (1, "AUD")


def test_a_shop_with_the_marks_of_an_article_keeps_its_offers():
    assert found(listing_page(before=f"<time>3 May</time>{ESSAY}", head=AS_A_POST)) == expected()
    assert found(product_page(after=ESSAY, head=AS_A_POST)) == [(NAME, Decimal("39.90"))]


@pytest.mark.parametrize("offer", [{"price": "299"}, {"lowPrice": "299", "highPrice": "1999"}])
def test_a_category_that_is_marked_up_as_a_product_is_a_listing(offer):
    assert found(listing_page(head=json_ld(offer, "Laptops"))) == expected()


@pytest.mark.parametrize("sign", ["TL", "DT", "zł", "лв."])
def test_a_long_description_does_not_hide_a_price_in_a_rarer_currency(sign):
    page = document(NAME, f"<h1>{NAME}</h1><p>39,90 {sign}</p>{BUTTON}{ESSAY}")
    assert found(page) == [(NAME, Decimal("39.90"))]


@pytest.mark.parametrize("method", ["auto", "text"])
@pytest.mark.parametrize(
    ("status", "reason"), [(404, "not found (HTTP 404): "), (403, "blocked (HTTP 403): "), (503, "blocked (")]
)
def test_an_error_gives_no_offers_whatever_it_shows(status, reason, method):
    page = read(listing_page(), method, status=status)
    assert not page.offers
    assert page.facts.explanation.startswith(reason)


def test_a_block_that_poses_as_a_404_is_a_block():
    assert read("<h1>Access denied</h1>", status=404).facts.reason.startswith("blocked")


@pytest.mark.parametrize(
    ("reason", "response"),
    [
        ("no results", '{"total": 0, "products": []}'),
        ("blocked", '{"error": "Too many requests", "products": []}'),
        ("not a shop", '{"stores": [{"name": "Leeds", "products": []}]}'),
    ],
)
def test_a_response_with_no_offers_says_why(reason, response):
    assert read(response, kind="json").facts.reason.startswith(reason)


def test_an_explanation_holds_the_sums_that_decided():
    views = [PageView(parse(RawPage("page", product_page().encode())))]
    (why,) = explain_pages(views, ask_extractors(views))
    assert (why.types[0].text, why.titles[0].text, why.prices[0].text) == ("product", NAME, "$39.90")
    assert why.types[0].probability > 0.9
    assert "h1" in [term.feature for term in why.titles[0].terms]
