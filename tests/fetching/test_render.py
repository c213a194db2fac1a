import json
import shutil
from types import SimpleNamespace

import pytest

from fiex_pipeline import extract, fetch
from fiex_pipeline.model.visit import Ending
from tests.fetching.stores import cards, serving

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="no chromium on PATH")

SHELL = """<!doctype html><html><body><div id="root"></div><script src="OTHER/track.js"></script>
    <script src="/app.js"></script><noscript>You need to enable JavaScript.</noscript></body></html>"""
APP = """root.innerHTML = "<h1>Laptops</h1><ul id=list></ul><button id=more>Load more</button>";
    let n = 0;
    more.onclick = async () => { list.innerHTML += await (await fetch("/cards/" + n++)).text() };
    more.onclick();
    new WebSocket("OTHER".replace("http", "ws"));"""
COOKIES = f"""<!doctype html><h1>Laptops</h1><ul id=list></ul><script>
    fetch("/private/offers");
    if (document.cookie.includes("branch=7") && document.cookie.includes("country=GB"))
        list.innerHTML = `{cards(0)}`
    </script>"""
MORE = f"""<!doctype html><h1>Laptops</h1><ul id=list>{cards(0)}</ul><button id=more>Load more</button>
    <script>more.onclick = async () => {{
        const reply = await fetch("/more");
        if (reply.ok) {{ list.innerHTML += await reply.text(); more.remove() }}
    }}</script>"""


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    """One fetch, whose pages come through a proxy."""
    root = tmp_path_factory.mktemp("saved")

    def answer(address):
        path = address.removeprefix("http://shop.invalid")
        if path.startswith("/cards/"):
            return cards(5 * int(path[7:])) if int(path[7:]) < 3 else " "
        return {
            "/robots.txt": "User-agent: *\nDisallow: /private",
            "/tv": SHELL.replace("OTHER", other.url),
            "/app.js": (200, {"Content-Type": "text/javascript"}, APP.replace("OTHER", other.url)),
            "/hifi": MORE,
            "/more": (503, {}, "Busy"),
            "/cookies": (200, {"Set-Cookie": "branch=7"}, COOKIES),
        }.get(path)

    with serving(answer) as proxy, serving(lambda _: "") as other:
        watches = {
            "plain": {"url": "http://shop.invalid/tv"},
            "built": {"url": "http://shop.invalid/tv", "render": True},
            "more": {"url": "http://shop.invalid/hifi", "render": True},
            "cookies": {"url": "http://shop.invalid/cookies", "render": True, "cookies": {"country": "GB"}},
        }
        (root / "fiex.yaml").write_text(f"proxy: {proxy.url}")
        for name, watch in watches.items():
            (root / name).mkdir()
            (root / name / "fiex.yaml").write_text(json.dumps({"urls": [watch], "delay": 0}))
        results = dict(zip(sorted(watches), fetch(root), strict=True))
    return SimpleNamespace(root=root, paths=proxy.paths(), other=other, **results)


def test_a_listing_built_by_a_script(rendered):
    assert "--render" in rendered.plain.ending
    assert rendered.built.offers == len(extract(rendered.root / "built")) == 15
    assert rendered.built.code is Ending.LAST_PAGE
    assert rendered.other.visits == []


def test_the_browser_has_the_cookies_and_obeys_robots_txt(rendered):
    assert rendered.cookies.offers == 5
    assert not [path for path in rendered.paths if "private" in path]


def test_a_page_whose_offers_failed_to_load_is_not_whole(rendered):
    assert (rendered.more.offers, rendered.more.code) == (5, Ending.STILL_LOADING)


def test_a_busy_script_fails_its_page(tmp_path, monkeypatch):
    # The crawler is a process of its own, so its limit is shortened as it starts.
    patch = "import fiex_pipeline.fetching.render as render; render.BUSY_SECONDS = 3"
    (tmp_path / "sitecustomize.py").write_text(patch)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with serving({"/tv": "<!doctype html><h1>Laptops</h1><script>for (;;);</script>"}.get) as store:
        [result] = fetch(f"{store.url}/tv", into=tmp_path / "store", delay=0, render=True)
    assert result.failed and "kept the browser busy" in result.ending
