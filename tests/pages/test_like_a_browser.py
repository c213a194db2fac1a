"""Our visible and struck text against Chromium's."""

import pytest

from fiex_pipeline.model.page import HIDDEN, STRUCK, join_text
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.sources.urls import resolve

PAGES = [
    "<style>.a{/* display:none */ color:red}</style><p class=a>one</p>",
    "<style>.a{--badge-display:none}</style><p class=a>one</p>",
    "<style>.a{-webkit-backface-visibility:hidden}</style><p class=a>one</p>",
    '<p style="/* display:none */">one</p><p style="--x-display:none;backface-visibility:hidden">two</p>',
    '<p style="DISPLAY : NONE !important; display:block">one</p><p style="visibility:hidden">two</p>three',
    "<p class=a>one</p><p class=b>two</p>three"
    "<style>.a{display:none}.b{text-decoration:line-through red}</style>",
    "<s><p>one</p></s><p>two</p><strike class=a>three <p>four</p></strike><del><div>five</div></del>",
    "<s>one</s><p>two</p>",
    "<style>.a{display:block}</style><h3><span class=a>one</span><span>two</span><b>three</b></h3>",
    "<style>.p .a{display:none}.sale .a{display:inline}</style><p class=p><i class=a>one</i> two"
    "<p class='p sale'><i class=a>three</i>",
    "<style>#x{display:none}.a{display:block}</style><p id=x class=a>one</p>two",
    "<style>.a{display:none!important}</style><p class=a style=display:block>one</p>two",
    "<style>.p>.a{display:none}.b:not(.on){display:none}</style><p class=p><b><i class=a>one</i></b>"
    "<i class=a>two</i><p class=b>three<p class='b on'>four",
    "<style>@media (max-width:600px){.a{display:none}}@media screen and (min-width:48em){.b{display:none}}"
    "@media print{.c{display:none}}</style><p class=a>one<p class=b>two<p class=c>three",
    "<style media=print>.a{display:none}</style><noscript><style>.b{display:none}</style></noscript>"
    "<p class=a>one<p class=b>two",
    '<style>.a::before{content:"}";display:none}.b{display:none}</style><p class=a>one<p class=b>two',
    "<!-- <style>.a{display:none}</style><template> --><p class=a>one</p>",
    "<script>var t = '<template><style>.a{display:none}</style>'</script><p class=a>one</p>",
    "<template><div><template><i>one</i></template><b>two</b></div></template><p>three</p>",
    "<div><svg><path d='M0 0'/><h3>one</h3><span>two</span></div><div><svg><title>x</title></svg>three</div>",
    "<p hidden>one</p><dialog>two</dialog><dialog open>three</dialog>",
]
STRUCK_WORDS = """() => {
    const isStruck = (node) => node && (
        getComputedStyle(node).textDecorationLine.includes("line-through") || isStruck(node.parentElement));
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), words = [];
    while (texts.nextNode())
        if (isStruck(texts.currentNode.parentElement)) words.push(texts.currentNode.data);
    return words.join(" ");
}"""


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(viewport={"width": 1280, "height": 800})


@pytest.mark.parametrize("markup", PAGES, ids=range(len(PAGES)))
def test_the_same_words_are_shown_and_struck(tab, markup):
    html = f"<!doctype html><html><body>{markup}</body></html>"
    tab.set_content(html)
    shown = [node for node in parse(RawPage("", html.encode())).text_nodes if not node.flags & HIDDEN]
    assert join_text(shown).split() == tab.inner_text("body").split()
    assert [node.text for node in shown if node.flags & STRUCK] == tab.evaluate(STRUCK_WORDS).split()


@pytest.mark.parametrize("link", ["p/0", "../p 0", "//cdn.example/a", "?page=2", "\\p\\0", " p/é\n"])
def test_links_lead_to_the_same_place(tab, link):
    base = "https://archive.example/web/2020/https://shop.example/c/list?page=1"
    assert resolve(base, link) == tab.evaluate("([link, base]) => new URL(link, base).href", [link, base])
