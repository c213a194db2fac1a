from lxml import html

from fiex_pipeline import find_regions_html


def menu(count, bold=None):
    links = (f"<li><a>{f'<b>Item {n}</b>' if n == bold else f'Item {n}'}</a></li>" for n in range(count))
    return f"<html><body><div></div><div><ul>{''.join(links)}</ul></div></body></html>"


def test_equal_items_score_one_over_their_number():
    (region,) = find_regions_html(menu(5))
    assert (region.coefficient, list(region.items)) == (0.2, [f"Item {n}" for n in range(5)])


def test_the_xpath_finds_the_element_that_holds_the_items():
    (region,) = find_regions_html(menu(5))
    assert [element.tag for element in html.fromstring(menu(5)).xpath(region.xpath)] == ["ul"]


def test_a_long_menu_is_forgiven_one_bold_link_and_a_short_one_is_not():
    assert len(find_regions_html(menu(8, bold=2))) == 1
    assert find_regions_html(menu(4, bold=2)) == []


def test_the_threshold_is_a_setting():
    assert find_regions_html(menu(3)) == []
    assert len(find_regions_html(menu(3), threshold=0.34)) == 1


def test_an_item_may_span_several_siblings():
    terms = "".join(f"<dt>Name {n}</dt><dd>Value {n}</dd>" for n in range(4))
    regions = find_regions_html(f"<dl>{terms}</dl>")
    assert [f"Name {n} Value {n}" for n in range(4)] in [list(region.items) for region in regions]


def test_short_rows_are_judged_together():
    rows = "".join(f"<div class=row><p>{n}a</p><p>{n}b</p></div>" for n in range(3))
    (region,) = find_regions_html(f"<main>{rows}</main>")
    assert list(region.items) == ["0a", "0b", "1a", "1b", "2a", "2b"]
