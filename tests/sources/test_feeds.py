import gzip
import json
import os
from datetime import UTC, datetime
from decimal import Decimal
from unittest.mock import patch
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline import extract
from fiex_pipeline.api.batch import PackChoice, extract_part
from fiex_pipeline.formats.tables import read_tables
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.model.source import PageError, RawPage, Settings
from fiex_pipeline.runner import plan, tasks
from fiex_pipeline.sources.archives.base import kind_of_response
from fiex_pipeline.sources.feeds import read_feed
from fiex_pipeline.sources.feeds.xml import xml_objects
from fiex_pipeline.sources.scan import scan
from fiex_plugins.registry import load_packs

OFFERS = [("Steel Kettle 1.7 l", 24.99), ("Café Press & Filter", 1218.5), ("Cast Iron Pan 28 cm", 42.0)]
PAGE = "<html><body><h1>Kitchen</h1></body></html>"


def each(item, offers=OFFERS):
    return "".join(
        item.format(id=at, name=escape(name), price=price) for at, (name, price) in enumerate(offers)
    )


def google(more="", offers=OFFERS):
    item = (
        "<item><g:id>K{id}</g:id><title>{name}</title><link>https://shop.example/{id}?a=1&amp;copy=2</link>"
        "<g:price>{price:.2f} EUR</g:price><g:shipping><g:price>4.90 EUR</g:price></g:shipping>"
    )
    items = each(f"{item}{more}</item>", offers)
    return f'<?xml version="1.0"?><rss><channel><title>A Kitchen Shop</title>{items}</channel></rss>'


def table(separator=",", mark="."):
    rows = [
        (f"K{at}", name, f"https://shop.example/{at}", f"{price:.2f}")
        for at, (name, price) in enumerate(OFFERS)
    ]
    lines = [separator.join([*row[:3], row[3].replace(".", mark)]) for row in rows]
    return "\n".join([separator.join(["id", "title", "link", "price"]), *lines])


YANDEX = (
    '<!DOCTYPE yml_catalog SYSTEM "shops.dtd"><yml_catalog><shop><name>Kitchen</name><categories>'
    '<category id="1">Home</category><category id="2" parentId="1">Pots</category></categories><offers>'
    + each(
        '<offer id="{id}7" available="false"><url>https://shop.example/{id}</url><price>{price}</price>'
        "<oldprice>2000</oldprice><currencyId>RUR</currencyId><categoryId>2</categoryId><name>{name}</name></offer>"
    )
    + "</offers></shop></yml_catalog>"
)
HEUREKA = "<SHOPITEM><PRODUCTNAME>{name}</PRODUCTNAME><PRICE_VAT>{price}</PRICE_VAT><VAT>21</VAT></SHOPITEM>"
CENEO = '<o price="{price}"><name><![CDATA[{name}]]></name></o>'
FEEDS = {
    "google.xml": google().encode(),
    "yandex.xml": YANDEX.encode(),
    "heureka.xml": f"<SHOP>{each(HEUREKA)}</SHOP>".encode(),
    "attributes.xml": f"<offers>{each(CENEO)}</offers>".encode(),
    "careless.xml": f"\n {google().replace('&amp; ', '& ').replace('é', '&eacute;')}".encode(),
    "latin.xml": google().replace('"1.0"', '"1.0" encoding="ISO-8859-1"').encode("latin-1"),
    "packed.xml.gz": gzip.compress(google().encode()),
    "no ending": google().encode(),
    "plain.csv": table().encode(),
    "excel.csv": f"Our prices;;;\n\n{table(';', ',')}\n;;;\n".replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode.txt": table("\t").encode("utf-16"),
}


def offers_in(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(extract(folder))


@pytest.mark.parametrize("name", FEEDS)
def test_every_form_of_feed_gives_its_offers(tmp_path, name):
    found = offers_in(tmp_path, name, FEEDS[name])
    assert [(one.title, float(one.price)) for one in found] == OFFERS
    assert min(one.confidence for one in found) > 0.7


@pytest.mark.parametrize(
    ("name", "content"), [("feed.csv", table().partition("\n")[0]), ("feed.xml", google(offers=()))]
)
def test_a_feed_without_rows_has_no_results_and_is_not_blocked(name, content):
    page = RawPage(name, content.encode(), "feed")
    [read] = extract_part([page], PackChoice(load_packs(), None), "auto", "shop", Settings())
    assert read.facts.reason is Reason.NO_RESULTS


def test_a_large_feed_is_read_in_a_process_of_its_own_to_the_same_offers(shop, monkeypatch):
    monkeypatch.setattr(plan, "LARGE_PAGE_BYTES", 100)
    shop.save("kitchen/feed.xml", google().encode())
    with patch.object(tasks, "run_apart", wraps=tasks.run_apart) as run_apart:
        shop.run()
    assert run_apart.call_count == 4
    assert shop.rows("SELECT title, price::DOUBLE FROM offers ORDER BY position") == OFFERS


@pytest.mark.parametrize("count", [1, 2])
def test_a_feed_may_be_short(tmp_path, count):
    found = offers_in(tmp_path, "feed.xml", google(offers=OFFERS[:count]))
    assert [(one.title, float(one.price)) for one in found] == OFFERS[:count]


def test_an_item_gives_its_other_fields(tmp_path):
    more = (
        "<g:product_type>Home &gt; Pots</g:product_type><g:availability>out of stock</g:availability>"
        "<g:item_group_id>G{id}</g:item_group_id><g:color>Blue</g:color><g:size>XL</g:size>"
    )
    one = offers_in(tmp_path, "feed.xml", google(more))[0]
    assert (one.product_id, one.currency, one.url) == ("K0", "EUR", "https://shop.example/0?a=1&copy=2")
    assert (one.category, one.shipping) == (("Home", "Pots"), Decimal("4.90"))
    assert (one.variant, one.in_stock) == ("Blue / XL", False)


def test_categories_that_are_listed_apart_are_followed(tmp_path):
    one = offers_in(tmp_path, "feed.xml", YANDEX)[1]
    assert (one.category, one.currency, one.list_price, one.in_stock) == (
        ("Home", "Pots"),
        "RUB",
        2000,
        False,
    )


@pytest.mark.parametrize(("day", "price"), [(1, "24.99"), (15, "20"), (25, "24.99")])
def test_a_sale_price_counts_between_its_dates(tmp_path, day, price):
    dates = "<g:sale_price_effective_date>2025-03-10T00:00Z/2025-03-20T23:59Z</g:sale_price_effective_date>"
    (tmp_path / "feed.xml").write_text(google(f"<g:sale_price>20.00 EUR</g:sale_price>{dates}"))
    os.utime(tmp_path / "feed.xml", (0, datetime(2025, 3, day, tzinfo=UTC).timestamp()))
    assert next(iter(extract(tmp_path))).price == Decimal(price)


def test_no_entity_is_expanded(tmp_path):
    (tmp_path / "private").write_text("private words")
    entities = f'<!ENTITY file SYSTEM "{(tmp_path / "private").as_uri()}"><!ENTITY many "&file;&file;">'
    feed = read_feed(f"<!DOCTYPE a [{entities}]><a><b>&file;</b><c>&many;</c></a>".encode())
    assert feed == {"a": {"b": "&file;", "c": "&many;"}}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (google()[:-30].encode(), "truncated"),
        (gzip.compress(google().encode())[:-20], "truncated"),
        (google().replace("</link>", "</url>").encode(), "not valid XML: mismatched tag at line 1"),
        (b"<a>" * 200, "more than 100 levels"),
        (table().replace("Cast", '"Cast').encode(), "line 4: a quote is opened"),
    ],
)
def test_a_broken_feed_is_refused_whole(content, cause):
    with pytest.raises(PageError, match=cause):
        read_feed(content)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("ab <>&'é;", min_size=1).map(str.strip).filter(bool), min_size=1), st.integers(1, 9))
def test_texts_survive_however_the_file_is_cut_into_chunks(texts, size):
    document = "<a>" + "".join(f"<b{at}>{escape(text)}</b{at}>" for at, text in enumerate(texts)) + "</a>"
    chunks = [document[at : at + size] for at in range(0, len(document), size)]
    assert list(xml_objects(chunks, str)["a"].values()) == texts


def test_other_tables_and_xml_are_no_pages(tmp_path):
    own = {"collection": "shop", "page": "a.html", "title": "Kettle", "price": 5, "url": "/k", "image": "/i"}
    others = {
        "offers.csv": f"{','.join(own)}\n{','.join(map(str, own.values()))}",
        "offers.json": json.dumps([own] * 5),
        "offers.xml": '<record collection="a" page="b"><title>T</title><price>5</price></record>',
        "gold.json": json.dumps([{"page": "a.html", "title": "Kettle", "prices": [5]}] * 5),
        "sitemap.xml": "<urlset><url><loc>https://shop.example/price</loc><title>A</title></url></urlset>",
        "news.xml": "<rss><channel><item><title>Prices rise</title><link>/a</link></item></channel></rss>",
        "rates.csv": "Date,USD,GBP\n2025-01-02,1.03,0.83",
        "mine.csv": table(),
        "fiex.yaml": "catalogue: mine.csv",
    }
    for name, text in others.items():
        (tmp_path / name).write_text(text)
    assert scan([tmp_path]).pages == ()


def test_a_price_list_is_read_unless_it_lies_beside_or_above_pages(tmp_path):
    (tmp_path / "prices.csv").write_text("Name;Price\nSteel Kettle;24,99")
    assert [page.name for page in scan([tmp_path]).pages] == ["prices.csv"]
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "a.html").write_text(PAGE)
    (tmp_path / "shop" / "feed.csv").write_text(table())
    assert [page.name for page in scan([tmp_path]).pages] == ["a.html", "feed.csv"]


@pytest.mark.parametrize(
    ("content_type", "body", "kind"),
    [
        ("application/xml", google().encode(), "feed"),
        ("text/html", google().encode(), "feed"),
        ("application/gzip", gzip.compress(table().encode()), "feed"),
        ("application/javascript", b'{"title": "Kettle", "price": 2499}', "json"),
        ("text/xml", b"<urlset><url><loc>/a</loc></url></urlset>", None),
    ],
)
def test_a_response_is_a_feed_by_its_content(content_type, body, kind):
    assert kind_of_response(content_type, body) == kind


@pytest.mark.parametrize("count", [1, 3])
def test_a_feed_is_a_table_too(tmp_path, count):
    (tmp_path / "mine.xml").write_text(google(offers=OFFERS[:count]))
    [found] = read_tables(tmp_path / "mine.xml", ["title"]).values()
    assert found.header.cells == ["id", "title", "link", "price", "shipping_price"]
    assert [row.cells[1] for row in found.rows] == [name for name, _ in OFFERS[:count]]
