import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.history.keys import offer_keys
from fiex_pipeline.model.offer import Offer
from fiex_pipeline.sources.links import bare_url

SHOP = "https://www.shop.example"
TOKEN = "aB3xK9%2FqLm0Zt7%2B" * 9


@pytest.mark.parametrize(
    ("url", "bare"),
    [
        (f"{SHOP}/tv/?utm_source=mail&gclid=1&fbclid=2", "shop.example/tv"),
        ("http://SHOP.example/tv#reviews", "shop.example/tv"),
        (f"{SHOP}/smart-tv-55?never_seen_before=17", "shop.example/smart-tv-55"),
        (f"{SHOP}/smart-tv-55?size=55&pos=3&colour=red", "shop.example/smart-tv-55?colour=red&size=55"),
        (f"{SHOP}/view.php?PROD_ID=7&back=list", "shop.example/view.php?PROD_ID=7"),
        (f"{SHOP}/view.php?artikel=7&PHPSESSID=abc", "shop.example/view.php?artikel=7"),
        (f"{SHOP}/d/X0A1B2C3D4/ref=grid_4/131-1234567-7654321?k=tv", "shop.example/d/X0A1B2C3D4"),
        (f"{SHOP}/d/X0A1B2C3D4/131-1234567-7654321", "shop.example/d/X0A1B2C3D4"),
        (f"{SHOP}/item/1234567890123456", "shop.example/item/1234567890123456"),
        (f"{SHOP}/tv.jsp;jsessionid=A1B2?id=7", "shop.example/tv.jsp?id=7"),
        (f"{SHOP}/(S(k3j4h5))/tv.aspx?id=7", "shop.example/tv.aspx?id=7"),
        (f"{SHOP}/click?n={TOKEN}&url=%2Fsmart-tv-55%3Futm_term%3Dx", "shop.example/smart-tv-55"),
        ("https://ads.example/c/88213?dest=https%3A%2F%2Fshop.example%2Fp%2F1001", "shop.example/p/1001"),
        (f"https://ads.example/c/{TOKEN}/{SHOP}/p/1001?sku=2&t=9", "shop.example/p/1001?sku=2"),
        (f"{SHOP}/smart-tv-55?return_url=%2Ftv", "shop.example/smart-tv-55"),
        (f"{SHOP}/#/product/7?from=grid", "shop.example#/product/7"),
        ("/televis%C3%A3o", "/televisão"),
        (f"https://ads.example/count?a={TOKEN}", None),
        (f"{SHOP}/#", None),
        ("javascript:void(0)", None),
        ("http://[broken", None),
    ],
)
def test_bare_url(url, bare):
    assert bare_url(url) == bare


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(st.sampled_from([*"/?&=#;%:[]a1-", "http://", "url=", "%2F", "ref=", "\x00", "é"])).map("".join)
)
def test_any_link_gives_a_key(url):
    [key] = offer_keys([Offer("shop", "1.html", 1, "TV", url=url)])
    assert key.startswith("url:") or key == "title:tv"


def test_the_id_comes_before_the_link_and_the_link_before_the_title():
    offers = [
        Offer("shop", "1.html", 1, "TV", url="/p/1", product_id="7"),
        Offer("shop", "1.html", 2, "TV", url="/p/2"),
        Offer("shop", "1.html", 3, "Televisão  4K"),
    ]
    assert offer_keys(offers) == ["id:7", "url:/p/2", "title:televisao 4k"]


def test_a_link_or_id_that_many_titles_share_names_none_of_them():
    offers = [Offer("shop", "1.html", n, f"TV {n}", url="/cart", product_id="0") for n in range(4)]
    assert offer_keys(offers) == [f"title:tv {n}" for n in range(4)]
