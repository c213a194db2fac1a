"""Which observations are of one offer."""

import pytest

from tests.history.days import BLOCKED, A, B, C, fetched, history, offer, product

TITLE = "Glass Kettle K2 1.7 L"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"url": "/p/7"}, {"url": "https://www.shop.example/p/7", "id": "K7"}),
        ({"id": "K7", "url": "/p/7"}, {}),
        ({"url": "p/7"}, {"url": "https://shop.example/kettles/p/7"}),
        ({"url": "/café bleu"}, {"url": "/caf%C3%A9%20bleu"}),
        ({"id": "K7", "url": "/p/7"}, {"id": "90210", "url": "/p/7"}),
        ({"id": "K7", "url": "/glass-kettle"}, {"id": "K7", "url": "/sale/kettle", "title": f"{TITLE}, new"}),
        ({"gtin": "4006381333931"}, {"gtin": "04006381333931", "title": "Kettle K2 of glass, 1.7 L"}),
        ({"url": "/i.php?products_id=7&osCsid=" + "a1" * 16}, {"url": "/i.php?products_id=7&osCsid=b2"}),
        ({"url": "/p/7"}, {"url": "/p/7", "title": f"{TITLE} - 60% off"}),
        ({"url": "/p/7", "title": f"{TITLE} -20%"}, {"url": "/p/7", "title": f"{TITLE} -60%"}),
        ({"url": "/p/7", "title": f"{TITLE} (2024)"}, {"url": "/p/7", "title": f"{TITLE} (2025)"}),
        ({"url": "/p/7"}, {"url": "/p/7", "title": f"{TITLE}, 3000 W, with 2 year guarantee"}),
        ({}, {"title": f"ANGEBOT! {TITLE} (2025) - spare 60 €"}),
        (
            {"url": "/glass-kettle-k2-1-7-l"},
            {"url": "/glass-kettle-k2-1-7-l-2025", "title": f"{TITLE} (2025)"},
        ),
        (
            {"url": "/p/7", "title": f"{TITLE} - Only 5 left"},
            {"url": "/p/7", "title": f"{TITLE} - Only 2 left"},
        ),
        ({"url": "/p/7", "title": f"{TITLE} [Sale]"}, {"url": "/p/7", "title": f"{TITLE} [Bestseller]"}),
        (
            {"url": "/p/7", "title": f"{TITLE} - ships in 2 days"},
            {"url": "/p/7", "title": f"{TITLE} - ships in 5 days"},
        ),
        ({"title": f"{TITLE} - 20% off"}, {"title": f"{TITLE} - 60% off"}),
        ({}, {"title": f"{TITLE} | spara 300 kr"}),
        ({"url": "/glass-kettle"}, {"url": "/glass-kettle-3-for-2", "title": f"{TITLE} - 3 for 2"}),
        ({"url": "/glass-kettle"}, {"url": "/cordless-glass-kettle", "title": f"Cordless {TITLE}"}),
        ({"url": "/4711/glass-kettle"}, {"url": "/4711/clear-kettle", "title": "Clear Kettle K2 1.7 L"}),
        ({"url": "/p/4711-glass-kettle"}, {"url": "/p/4711-clear-kettle", "title": "Clear Kettle K2 1.7 L"}),
    ],
)
def test_one_offer_whose_evidence_changes(before, after):
    first, second = (offer(**{"title": TITLE, **each}) for each in (before, after | {"price": 40}))
    assert history([first, A, B, C], [second, A, B, C]) == [(1, 100, 40)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"url": "/ad/7001"}, {"url": "/ad/8002"}),
        ({"url": "/kettle/dp/B0AAAJ1W9D"}, {"url": "/kettle/dp/B0AAAH1GDQ"}),
        ({"id": "K7"}, {"id": "K8"}),
        ({"id": "K7", "url": "/k"}, {"id": "K7", "url": "/k", "title": "Glass Kettle K2 3 L"}),
        ({"id": "0", "url": "/kettle"}, {"id": "0", "url": "/toaster", "title": "Steel Toaster"}),
        ({"id": "K7"}, {"id": "K7", "title": f"{TITLE}, pack of 6"}),
        ({"url": "/glass-kettle"}, {"url": "/glass-kettle-pro", "title": f"{TITLE} Pro"}),
        ({}, {"title": f"{TITLE} II"}),
        (
            {"title": "New Line 574 - Running Shoes for Men"},
            {"title": "New Line 990 - Running Shoes for Men"},
        ),
        ({"id": "K7", "title": "Tee - Small"}, {"id": "K7", "title": "Tee - Large"}),
        ({}, {"title": f"Lid for {TITLE}"}),
        ({"url": "/glass-kettle"}, {"url": "/glass-kettle-cover", "title": f"{TITLE} Cover"}),
        ({}, {"title": f"{TITLE} - 6 pack deal"}),
        ({"id": "K7", "title": f"{TITLE}, Red"}, {"id": "K7", "title": f"{TITLE}, Dark Blue"}),
        (
            {"id": "K7", "title": "Silicone cover - for Phone 15"},
            {"id": "K7", "title": "Silicone cover - for Phone 16"},
        ),
        ({"title": "Chocolate 70%"}, {"title": "Chocolate 85%"}),
        ({"gtin": "4006381333931"}, {"gtin": "4006381333948"}),
    ],
)
def test_another_offer_with_some_of_the_same_evidence(before, after):
    first, second = (offer(**{"title": TITLE, **each}) for each in (before, after | {"price": 90}))
    assert [event for _, event, _ in history([first, A, B, C], [second, A, B, C])] == ["new", "gone"]


@pytest.mark.parametrize("show", [product, lambda seen: [seen, A, B]])
@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ({"variant": "900 ml"}, {"variant": "400 ml"}),
        ({"variant": "900 ml"}, {}),
        ({"condition": "new"}, {"condition": "used"}),
        ({}, {"condition": "used"}),
        ({"id": "501"}, {"id": "502"}),
    ],
)
def test_another_variant_or_condition_in_an_offers_place_is_no_news(show, usual, other):
    days = [offer(TITLE, price, "/p/7", **kind) for price, kind in [(100, usual), (60, other), (90, usual)]]
    assert history(*map(show, days)) == [(2, 100, 90)]


def test_each_of_all_the_variants_has_its_own_history():
    small, large = (offer(TITLE, 100, "/p/7", variant=size) for size in "SL")
    cheaper = offer(TITLE, 80, "/p/7", variant="L")
    assert history(product(small, large), product(small, cheaper), product(cheaper)) == [
        (1, 100, 80),
        (2, "gone", TITLE),
    ]


def test_offers_that_share_an_id_and_a_title_are_told_apart_by_their_links():
    def day(price):
        return [offer("Phone", 100, "/phone-4g", "Phone"), offer("Phone", price, "/phone-5g", "Phone")]

    assert history(day(150), day(140)) == [(1, 150, 140)]


def test_a_number_that_several_links_have_is_no_products():
    def day(colour, price):
        return [
            offer(f"{colour} Kettle", price, f"/4711/{colour}-kettle"),
            offer("Toaster", 50, "/4711/toaster"),
        ]

    assert [event for _, event, _ in history(day("red", 100), day("blue", 90))] == ["new", "gone"]


def test_a_title_that_two_products_had_is_followed_again_once_it_is_alone():
    def day(*prices):
        return [*(offer(TITLE, price) for price in prices), A]

    assert history(day(100), day(100, 120), day(110), day(120), day(90)) == [(4, 120, 90)]


def test_pack_sizes_that_share_an_id_and_a_link_stay_apart():
    one, three, six = (offer(f"Milk {size}", 9 + len(size), "/milk", "M") for size in ("", "x3", "x6"))
    assert history([one, three], [six, one]) == [(1, "new", "Milk x6"), (1, "gone", "Milk x3")]


def test_a_card_and_its_own_page_are_one_offer():
    def day(price):
        own = product(offer("Glass Kettle by Brewa", price, "/p/7", "K7"))
        return {"1": [offer("Glass Kettle", price, "/p/7"), A], "2": own}

    assert history(day(100), day(90)) == [(1, 100, 90)]


def test_stores_that_differ_only_in_their_port_have_their_own_offers():
    def day(*prices):
        return tuple(
            fetched(
                product(offer(TITLE, price, f"http://shop:{port}/k", "K7")), watch=f"http://shop:{port}/k"
            )
            for port, price in enumerate(prices, 81)
        )

    assert history(day(100), day(100, 120), day(100, 110), day(90, 110)) == [(2, 120, 110), (3, 100, 90)]


def kettles(link, day, count=3, price=100):
    return [offer(f"Kettle {n}", price, url=link.format(n=n, day=day)) for n in range(1, count + 1)]


def test_a_session_of_any_name_is_known_from_one_page():
    link = "/view?art={n}&guest=77{day}"
    first, second = kettles(link, 0), kettles(link, 1, count=1, price=90)
    assert history({"1": first, "2": []}, {"1": BLOCKED, "2": second}) == [(1, 100, 90)]


def test_a_size_that_a_whole_page_shares_still_tells_offers_apart():
    first = kettles("/view?item={n}&size=40", 0)
    events = history(first, [offer("Kettle 1", 90, url="/view?item=1&size=42"), *first[1:]])
    assert [event for _, event, _ in events] == ["new", "gone"]


def test_links_that_all_change_daily_are_no_evidence_even_on_a_day_with_one_offer():
    link = "/{day}{n}/view"
    days = [{"1": kettles(link, day), "2": []} for day in (1, 2)]
    assert history(*days, {"1": BLOCKED, "2": kettles(link, 3, count=1, price=90)}) == [(2, 100, 90)]


@pytest.mark.parametrize(
    ("name", "codes", "is_same"),
    [
        ("1 Litre, Navy", (None, None), True),
        ("Navy / 1 L - 20% off", (None, None), True),
        ("Midnight", ("71", "71"), True),
        ("Midnight", ("71", "72"), False),
        ("Dark Navy / 1 L", (None, None), False),
    ],
)
def test_a_variant_that_is_renamed_as_it_falls(name, codes, is_same):
    days = zip((100, 80), ("Navy / 1 L", name), codes, strict=True)
    shown = [product(offer(TITLE, price, "/p/7", "K7", variant=it, code=code)) for price, it, code in days]
    assert history(*shown) == [(1, 100, 80)] * is_same
