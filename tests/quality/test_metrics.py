from decimal import Decimal

from fiex_pipeline.model.offer import Offer, PageOffers, Value
from fiex_pipeline.quality.metrics import measure
from fiex_plugins.pack import Attribute, Pack

PACKS = {
    "notebook": Pack("notebook", (Attribute("brand"), Attribute("ram"), Attribute("gpu")), "1"),
    "tv": Pack("tv", (Attribute("brand"), Attribute("more_info")), "1"),
}
NOTEBOOK = Offer(
    "shop",
    "1.html",
    1,
    "Acer 15,6 - 8GB novo",
    price=Decimal(10),
    pack="notebook",
    confidence=1.0,
    spans=(
        Value("brand", "Acer", 0, 4, 1.0),
        Value("ram", "8GB", 12, 15, 1.0),
        Value("more_info", "novo", 16, 20, 1.0),
    ),
)
TV = Offer(
    "shop",
    "2.html",
    1,
    "Nice TV",
    pack="tv",
    confidence=0.5,
    spans=(Value("brand", "LG", 0, 2, 1, "details"),),
)


def figures(*pages):
    return {(name, subject): value for name, subject, value in measure(iter(pages), PACKS)}


def test_a_snapshot_is_measured():
    assert figures(
        PageOffers("1.html", (NOTEBOOK,), {"duplicate": 2}),
        PageOffers("2.html", (TV,), {"duplicate": 1, "no title": 4}),
        PageOffers("3.html"),
    ) == {
        ("pages", ""): 3,
        ("pages_without_offers", ""): 1,
        ("offers", ""): 2,
        ("price_share", ""): 0.5,
        ("labelled_share", ""): 2 / 6,  # neither more_info nor a spec list labels a title's term
        ("median_price", ""): NOTEBOOK.price,
        ("mean_confidence", ""): 0.75,
        ("pack_offers", "notebook"): 1,
        ("pack_offers", "tv"): 1,
        ("fill_rate", "brand"): 1,
        ("fill_rate", "gpu"): 0,
        ("fill_rate", "ram"): 1,  # the TV has no such attribute
        ("dropped", "duplicate"): 3,
        ("dropped", "no title"): 4,
        ("doubtful_price_share", "counts"): 1,  # a small whole number with no sign
    }


def test_no_offers_have_counts_but_no_shares():
    assert figures(PageOffers("1.html")) == {
        ("pages", ""): 1,
        ("pages_without_offers", ""): 1,
        ("offers", ""): 0,
    }
