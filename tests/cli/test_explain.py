import re

from fiex_pipeline import extract
from tests.examples import fiex
from tests.extractors.test_selectors import LISTING, NAMES, PRODUCT
from tests.sources.saving import response, save, warc


def pasted(page, line):
    (page.parent / "fiex.yaml").write_text(line, encoding="utf-8")
    return extract(page)


def test_each_line_that_it_ends_with_chooses_that_rival(tmp_path):
    page = save(tmp_path / "1.html", LISTING)
    printed = fiex("explain", page).stdout
    assert "Type: listing" in printed and "Extractor: cards, 4 offers" in printed
    assert re.search(rf"\d+%  {NAMES[0]}\n +[+-]\d+\.\d \w", printed)
    price, title = (
        next(re.finditer(rf"^select: {{{name}.*", printed, re.M))[0] for name in ("price", "title")
    )
    assert [offer.price for offer in pasted(page, price)] == [10, 20, 30, 40]
    assert pasted(page, title)[0].title == "Item Oak-0"


def test_a_product_page_in_an_archive(tmp_path):
    pages = {"https://shop.example/table": response(PRODUCT), "https://shop.example/all": response(LISTING)}
    file = save(tmp_path / "a.warc", warc(pages))
    assert "a.warc#/table" in fiex("explain", file, status=1).stderr
    printed = fiex("explain", f"{file}#/table").stdout
    assert "Type: product" in printed
    offers = pasted(file, next(re.finditer(r"^select: {price.*", printed, re.M))[0])
    assert offers[-1].price == 150
