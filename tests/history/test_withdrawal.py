import pytest

from fiex_pipeline.extraction import steps
from fiex_pipeline.model.source import RawPage

TITLE = "<h1>Ostrel Blender K114X Brushed Steel</h1>"
ON_SALE = f'{TITLE}<p class="price">£66.00</p><button>Add to basket</button>'


@pytest.mark.parametrize(
    ("body", "is_withdrawn"),
    [
        ("<h1>Product unavailable</h1><p>Sorry, this product is no longer available.</p>", True),
        (f"{TITLE}<p>This product has been discontinued.</p>", True),
        (f"<p>Dieser Artikel ist leider nicht mehr verfügbar.</p>{TITLE}", True),
        (f"{TITLE}<p>Ce produit n’est plus en vente.</p>", True),
        (f"{TITLE}<p>この商品は販売を終了しました</p>", True),
        (f"{TITLE}<p>Currently unavailable.</p>", False),
        (ON_SALE + "<p>A good blender.</p>" * 20 + "<p>My old one is no longer made.</p>", False),
    ],
)
def test_a_notice_near_the_heading_says_that_the_product_is_no_longer_sold(body, is_withdrawn):
    html = f'<html><head><meta charset="utf-8"></head><body><main>{body}</main></body></html>'
    [content] = steps.find_content([steps.parse_page(RawPage("1.html", html.encode()))], "auto")
    assert content.facts.says_withdrawn is is_withdrawn
