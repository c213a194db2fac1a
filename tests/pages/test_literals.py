import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.extractors.data.proposal import propose
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.source import PageError, RawPage
from fiex_pipeline.pages import embedded, literals
from fiex_pipeline.pages.literals import literals_in
from fiex_pipeline.pages.parse import parse

fuzzed = settings(derandomize=True, max_examples=200, deadline=None)

_KEYS = [
    "name",
    "price",
    "items",
    "id",
    "__ref",
    "__refs",
    "type",
    "currency",
    "divisor",
    "_1",
    "12",
    "ean",
    "url",
]
_SCALARS = st.sampled_from(
    ["Steel Kettle", "$1.299", "9" * 30, "items", "$1", "EUR", "²", "٣", "1e9", " ", "/a"]
)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-1, 5)
    | st.text(max_size=6)
    | _SCALARS
    | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(_KEYS), inner, max_size=5),
    max_leaves=20,
)
_PIECES = [
    *"{}[](),:;'\"`\\/*=!.-\n ",
    *(
        "price",
        "a",
        "1",
        "1e999",
        "//",
        "/*",
        "return",
        "JSON.parse(",
        "(function(a){",
        "\\u{110000}",
        "\\ud800",
    ),
    *("{a:", '{"a":', "[{", "a.b=", "self.__next_f.push([1,", "1:T2,", "%7B"),
]
soup = st.lists(st.sampled_from(_PIECES), max_size=40).map("".join)


def as_javascript(value):
    if isinstance(value, dict):
        return (
            "{ /* } */"
            + "".join(f"{key} : {as_javascript(entry)}, // ]\n" for key, entry in value.items())
            + "}"
        )
    if isinstance(value, list):
        return f"[{','.join(map(as_javascript, value))}]"
    if isinstance(value, str):
        return "'" + json.dumps(value)[1:-1].replace("'", "\\'") + "'"
    return f"!{int(not value)}" if isinstance(value, bool) else json.dumps(value)


@fuzzed
@given(values)
def test_a_literal_reads_as_its_json_does(value):
    assert list(literals_in(f"x = {as_javascript({'a': value})};")) == [("x", {"a": value})]


@fuzzed
@given(soup)
def test_any_script_reads_as_plain_data(script):
    for name, value in literals_in(script):
        assert name in script
        assert json.dumps(value)


@fuzzed
@given(values, values, soup)
def test_any_data_gives_sound_offers(value, price, junk):
    rows = [
        {"name": f"Steel Kettle No {n}", "price": price if n else 5, "url": "/", "x": value} for n in range(4)
    ]
    text = json.dumps({"products": rows, "items": value})
    for raw in (RawPage("a", text.encode(), "json"), RawPage("b", f"<script>{junk}{text}</script>".encode())):
        for card in propose([PageView(parse(raw))], [{}])[0].cards:
            assert card.lines[0].text.encode()
            assert card.prices.price is None or card.prices.price > 0
            assert 0 <= card.certainty * card.prices.certainty <= 1


def test_a_number_that_breaks_off_is_dropped():
    assert list(literals_in('[{"price": 1299}, {"a": 1, "price": 12')) == [
        ("", [{"price": 1299}, {"a": 1, "price": None}])
    ]


def test_an_expression_is_not_its_first_literal():
    assert list(literals_in("x = {price: 1299 / 100, name: 'a' + b}")) == [
        ("x", {"price": None, "name": None})
    ]


@pytest.mark.parametrize("opening", ["{a:", '{"a":', "[{a:", "{a:JSON.parse("])
def test_depth_is_limited(opening):
    [(_, value), *_] = literals_in(opening * 5_000)
    assert json.dumps(value).count("{") <= literals.MAX_DEPTH


def test_a_script_over_the_limit_is_not_read(monkeypatch):
    page = parse(RawPage("page", b"<script>x = {name: 'Steel Kettle', price: 5}</script>"))
    assert embedded.read_documents(page, bool)
    monkeypatch.setattr(embedded, "MAX_CODE_CHARACTERS", 30)
    assert not embedded.read_documents(page, bool)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[{"price": 1}, {"price": 2}', "truncated"), ("[" * 100_000, "nests too deeply")],
    ids=["cut", "deep"],
)
def test_a_response_that_cannot_be_read_whole_is_refused(text, cause):
    with pytest.raises(PageError, match=cause):
        embedded.check_response(text)
