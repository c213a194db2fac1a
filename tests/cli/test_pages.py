import json

from typer.testing import CliRunner

from fiex_pipeline.cli import app
from tests.extractors.shop_pages import listing_page, product_page


def test_a_line_a_page(tmp_path):
    shop = tmp_path / "shop"
    shop.mkdir()
    head = '<link rel="canonical" href="https://shop.example/laptops"><link rel="next" href="?page=2">'
    saved = [listing_page(head=head), product_page(), '<div id="app"></div><script src="a.js"></script>', ""]
    for number, html in enumerate(saved):
        (shop / f"{number}.html").write_text(html, encoding="utf-8")
    result = CliRunner().invoke(app, ["pages", str(shop)])
    listing, product, shell = map(json.loads, result.stdout.splitlines())
    assert listing == {
        "collection": "shop",
        "page": "0.html",
        "page_url": "https://shop.example/laptops",
        "page_type": "listing",
        "offers": 6,
        "next_url": "https://shop.example/laptops?page=2",
        "reason": None,
    }
    assert (product["page_type"], product["offers"], shell["page_type"]) == ("product", 1, "none")
    assert shell["reason"].startswith("needs JavaScript")
    assert "fiex fetch --render" in shell["reason"]
    assert "3.html: empty" in result.stderr
    assert result.exit_code == 0
