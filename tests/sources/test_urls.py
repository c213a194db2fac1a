import random
from pathlib import Path

import pytest
from ada_url import URL

from fiex_pipeline.sources import secrets, urls
from fiex_pipeline.sources.walk import absolute
from fiex_plugins.errors import FiexError

PIECES = [*":/?#@[]%.\\ &=", "//", "a", "É", "80", "www.", "::1", "%2F", "..", "\t"]


def test_the_parts_of_any_address_are_those_that_a_browser_finds():
    chance = random.Random(1)
    for _ in range(3000):
        text = chance.choice(["https://", "http://a.example", "http://u:p@"])
        text += "".join(chance.choices(PIECES, k=chance.randrange(8)))
        try:
            url = URL(text, "https://relative.invalid/")
        except ValueError:
            assert urls.parse(text) == urls.Url()
            continue
        expected = (
            url.username,
            url.password,
            url.hostname,
            url.port,
            url.pathname,
            url.search[1:],
            url.hash[1:],
        )
        assert urls.parse(text) == (url.protocol[:-1], *expected), text


def test_any_value_of_a_variable_is_hidden_and_can_be_sent_again(monkeypatch):
    chance = random.Random(2)
    for _ in range(300):
        value = "".join(chance.choices("abcXYZ0189/+=&# é", k=chance.randrange(1, 14))) + "7"
        monkeypatch.setenv("KEY", value)
        written = chance.choice(["https://a.example/x?k=${KEY}", "https://a.example/${KEY}/x?n=1"])
        own, sent = secrets.Secrets(written), secrets.expand_address(written) + "&page=2"
        assert own.hide(sent) == f"{written}&page=2"
        assert own.reveal(urls.normalise(own.hide(sent))) == sent


def test_a_short_secret_changes_no_price_and_no_other_parameter(monkeypatch):
    monkeypatch.setenv("BRANCH", "12")
    page = '<a href="/p?tab=12&b=12">£12.00</a> <a href="/p?b=120">'
    hidden = secrets.Secrets("https://a.example/?b=${BRANCH}").hide(page)
    assert hidden == page.replace("&b=12", "&b=${BRANCH}")


def test_a_page_that_repeats_its_requests_headers_is_masked():
    fields = [("Cookie", "land=Nederland; PHPSESSID=f00dfeed1234"), ("X-Session", "beefcafe5678")]
    own = secrets.Secrets("https://ann:pw@a.example/", fields, "http://bob:pw@proxy.example")
    page = "Basic YW5uOnB3, Basic Ym9iOnB3, Nederland, f00dfeed1234, beefcafe5678"
    assert own.hide(page) == "Basic ***, Basic ***, Nederland, ***, ***"


def test_an_address_that_is_given_as_a_path_is_masked():
    with pytest.raises(FiexError, match=r"^https:/a\.example/\?api_key=\*\*\*: no such file"):
        absolute(Path("https://ann:pw@a.example/?api_key=k"))
