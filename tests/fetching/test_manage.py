"""Changing the watches of a fiex.yaml. Nothing here is fetched."""

import random
from pathlib import Path

import pytest

from fiex_pipeline import (
    FiexError,
    add_watch,
    find_watches,
    list_watches,
    pause_watch,
    remove_watch,
    resume_watch,
)
from fiex_pipeline.model.run import default_path
from tests.examples import fiex
from tests.fetching.stores import listing, serving

A, B, C = (f"https://shop.example/{name}" for name in "abc")
BLOCK = f"""\
# Kettles
currency: GBP   # as on the till

urls:
    # the first
    - {A}   # cheap

    # the second
    - url: '{B}'
      every: 6h

# Whom to tell
alerts:
    - when: price < 010
      notify: ${{MAIL}}
"""
FLUSH = f"urls:\n- {A}\n- {B}\n# slowly\ndelay: 1.10\nselect:\n    price: '#p'\n"
FLOW = f"urls: [{A}, {B}]   # two\n\n# slowly\ndelay: 5\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "fiex.yaml"


@pytest.mark.parametrize("text", [BLOCK, FLUSH, BLOCK.replace("\n", "\r\n")])
def test_undoing_a_change_gives_the_same_file(file, text):
    file.write_bytes(text.encode())
    add_watch(C, into=file.parent, every="7d")
    remove_watch(C, file.parent)
    for url in (A, B):
        pause_watch(url, file.parent)
        assert [watch.url for watch in find_watches(file.parent) if watch.paused] == [url]
        resume_watch(url, file.parent)
    assert [line.split() for line in file.read_bytes().split(b"\n")] == [
        line.split() for line in text.encode().split(b"\n")
    ]
    assert file.read_bytes().count(b"\r") == text.count("\r")


def test_a_new_watch_goes_before_the_comments_on_what_follows(file):
    file.write_text(BLOCK)
    add_watch(C, into=file.parent)
    assert file.read_text() == BLOCK.replace("6h\n", f"6h\n    - {C}\n")


@pytest.mark.parametrize(
    "text",
    [BLOCK, FLUSH, FLOW, "# nothing yet\n", "urls:\n# slowly\ndelay: 5\n", f"urls: {A}\n# slowly\ndelay: 5"],
)
def test_any_changes_keep_the_watches_right_and_the_comment_lines(file, text):
    for seed in range(12):
        chance = random.Random(seed)
        file.write_text(text)
        expected = {watch.url: False for watch in find_watches(file.parent)}
        for _ in range(7):
            url = chance.choice([A, B, C, "https://shop.example/d?key=${KEY}"])
            change = chance.choice([pause_watch, resume_watch, remove_watch])
            if url not in expected:
                add_watch(url, into=file.parent, every=chance.choice([None, "1d"]))
                expected[url] = False
                continue
            change(url, file.parent)
            expected[url] = change is pause_watch
            if change is remove_watch:
                del expected[url]
        assert {watch.url: watch.paused for watch in find_watches(file.parent)} == expected
        lines = [line.strip() for line in file.read_text().splitlines()]
        assert [line for line in text.splitlines() if line.startswith("#") and line not in lines] == []


def test_the_first_watch_makes_its_folder_and_its_rule(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        add_watch("shop.example/a?api_key=s3cret", every="6h", variants="all", notify="ntfy://topic")
    assert (tmp_path / "saved/shop.example/fiex.yaml").read_text() == (
        f"urls:\n  - url: {A}?api_key=s3cret\n    every: 6h\nvariants: all\n"
        "alerts:\n  - when: event IN ('fell', 'back_in_stock')\n    notify: ntfy://topic\n"
    )
    [row] = list_watches()
    assert (row["url"], row["status"], row["every"]) == (f"{A}?api_key=***", "new", "6h")
    assert "s3cret" not in repr(pause_watch(row["url"]))
    assert list_watches()[0]["status"] == "paused"


def test_only_the_proxy_is_inherited(file):
    file.write_text("proxy: ${PROXY}\ndelay: 9")
    watch = add_watch(A, into=file.parent / "shop")
    assert (watch.proxy, watch.delay) == ("${PROXY}", 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("urls: [shop.example]", "whole addresses"),
        ("urls: file:///a", "whole addresses"),
        ("urls: ['https://ann:s3cret/x@shop.example/']", "percent-encoded"),
        ("urls: ['https://${HOST}/tv']", "host of an address must be written out"),
        ("delay: soon", "seconds"),
        (f"urls: [{{url: {A}, evry: 6h}}]", "did you mean 'every'"),
        (f"urls: [{{url: {A}, every: 6}}]", "such as 30m"),
        (f"urls: [{{url: {A}, only: '('}}]", "regular expression"),
        ("headers: {user-agent: Mozilla}", "always names itself"),
        ("cookies: session=s3cret", "such as"),
        ("proxy: socks5://ann:s3cret@proxy.example", "HTTP proxy"),
    ],
)
def test_a_mistake_names_its_file_and_no_secret_and_changes_nothing(file, text, cause):
    file.write_text(text)
    with pytest.raises(FiexError, match=f"fiex.yaml: .*{cause}") as error:
        add_watch(B, into=file.parent)
    assert "s3cret" not in str(error.value) and file.read_text() == text


def test_an_address_that_is_not_watched(file):
    file.write_text(FLOW)
    with pytest.raises(FiexError, match="fiex watch list"):
        pause_watch(C, file.parent)


def test_a_wrong_notify_address_is_refused_before_anything_is_fetched_or_saved(shop):
    with serving(lambda _: listing()) as store:
        done = fiex("watch", "add", store.url, "--notify", "me@example", status=1)
    assert "such as ntfy://" in done.stderr and not store.visits and not (shop.folder / "saved").exists()


def test_with_no_path_a_run_takes_the_watches_before_a_checkouts_examples(shop):
    (shop.folder / "examples/pages").mkdir(parents=True)
    assert default_path() == Path("examples/pages")
    add_watch(A)
    assert default_path() == Path("saved")
