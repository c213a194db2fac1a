import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.model.page import HIDDEN, STRUCK
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from tests.listings import cards, expected, found, page


def flags(css, classes="a"):
    html = f'<style>{css}</style><div class="card"><span class="{classes}">x</span></div>'
    return parse(RawPage("", html.encode())).text_nodes[0].flags


@pytest.mark.parametrize(
    ("css", "wanted"),
    [
        (".a{display:none}", HIDDEN),
        ("/* x */ .b, .a {\n color: red; display : none !important }", HIDDEN),
        ("@media print{.b{display:none}}.a{text-decoration:line-through}", STRUCK),
        ("@media (max-width:600px){.b{color:red}.a{display:none}}", 0),
        (".b .a{display:none}", 0),
        (".card .a{display:none}", HIDDEN),
        (".a{display:none}.card:hover .a{display:block}", 0),
        (".a:empty{display:none}", 0),
        (".a{display:none}.open .a{display:block}", 0),
    ],
)
def test_a_rule_counts_where_it_surely_applies(css, wanted):
    assert flags(css) == wanted


def test_another_class_may_show_it_on_a_wide_screen():
    assert flags(r".a{display:none}@media (min-width:600px){.md\:flex{display:flex}}", "a md:flex") == 0


@pytest.mark.parametrize(
    "prices",
    ['<i class="a">${net}</i> <i class="b">${price}</i>', '<i class="a" style="display:inline">${price}</i>'],
)
def test_the_price_is_the_one_that_the_styles_show(prices):
    assert found(page("<style>.a{display:none}</style>" + cards(prices))) == expected()


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(st.sampled_from([".a", ".b", "{", "}", ",", " ", "/*", "*/", "\\", "display:none", "@media x"]))
)
def test_any_css_hides_only_a_class_that_it_names(pieces):
    assert flags("".join(pieces), "c") == 0
