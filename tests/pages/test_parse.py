import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline import extract_html
from fiex_pipeline.model.page import HIDDEN
from fiex_pipeline.model.source import PageError, RawPage
from fiex_pipeline.pages.builder import MAX_DEPTH
from fiex_pipeline.pages.parse import parse

TAGS = [
    "div",
    "p",
    "a",
    "b",
    "li",
    "ul",
    "td",
    "table",
    "h2",
    "span",
    "noscript",
    "template",
    "body",
    "html",
    'div class="c"',
]
soup = st.lists(
    st.sampled_from(
        [f"<{tag}>" for tag in TAGS] + [f"</{tag.split()[0]}>" for tag in TAGS] + ["<br>", "<img src=a>"]
    )
    | st.sampled_from(["word ", "Big Red Kettle ", "$12.50 ", "Sold out ", "a & b < c "]).map(html.escape),
    max_size=60,
).map(lambda pieces: f"<p>start</p>{''.join(pieces)}</html>")


def parsed(markup):
    return parse(RawPage("page.html", markup.encode()))


@pytest.mark.parametrize(
    "markup",
    [
        "<html><body><p>a</p></body></html><p>last</p>",
        "<div>" * 3000 + "<p>last</p>",
        "<script>" + "x" * 11_000_000 + "</script><p>last</p>",
        "<noscript><div>a</noscript><p>last</p>",
        "<NoScript><div>a</NoScript><p>last</p>",
        "<head><noscript><img src=a></noscript></head><p>last</p>",
        "<template><div><table>a</template><p>last</p>",
        "<template><template>a</template><div></template><p>last</p>",
        "<noscript/><p>last</p>",
        "<svg><g><path></svg><p>last</p>",
        '<div title="' + "x" * 11_000_000 + '"></div><p>last</p>',
    ],
    ids=lambda markup: markup[:30],
)
def test_nothing_that_follows_is_lost(markup):
    last = parsed(markup).text_nodes[-1]
    assert (last.text, last.flags & HIDDEN) == ("last", 0)


def test_text_keeps_words_whole_and_blocks_apart():
    page = parsed(
        "<title>t</title><style>s</style>"
        "<p><b>Note</b>book <i>X</i>&nbsp;\u200b1<br>two</p><!-- c --><p>three</p>"
    )
    assert page.text == "Notebook X 1\ntwo\nthree"


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(PageError, match="nest more than"):
        parsed("<div>" * (MAX_DEPTH + 1) + "</html>")


def test_broken_json_ld_is_passed_over():
    script = '<script type="application/ld+json">{}</script>'
    good = '{"@graph": [{"@type": "Product", "name": "A &amp; B", "offers": [{"price": 1.10}]}]}'
    page = parsed(script.format("{oops") + script.format(good) + "<p>a</p>")
    assert [(product.name, product.price) for product in page.products] == [("A & B", "1.10")]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(soup)
def test_tag_soup_keeps_its_words_in_a_sound_tree(markup):
    page = parsed(markup)
    assert page.text.count("Kettle") == markup.count("Kettle")
    for index, element in enumerate(page.elements[1:], 1):
        parent = page.elements[element.parent]
        assert element.parent < index <= element.last <= parent.last
        assert parent.start <= element.start <= element.end <= parent.end


@settings(derandomize=True, max_examples=150, deadline=None)
@given(soup, st.sampled_from(["auto", "text", "thesis"]))
def test_tag_soup_yields_only_prices_that_it_shows(markup, method):
    assert {offer.price for offer in extract_html(markup, method=method)} <= {None, 12.5}


def test_an_accent_is_joined_to_its_letter():
    assert parsed("<p>Porta\u0301til</p>").text == "Portátil"
