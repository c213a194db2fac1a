"""`fiex explain --html`."""

from tests.examples import fiex
from tests.extractors.test_selectors import LISTING
from tests.sources.saving import save
from tests.web.conftest import CUT_OFF, texts


def test_it_marks_what_a_correction_chose_and_runs_nothing_of_the_page(tmp_path, tab):
    markup = "&lt;img src=x onerror=document.title=1&gt;\x1b[2J"
    page = save(tmp_path / "1.html", LISTING.replace("Tall", markup) + "<script>document.title=2</script>")
    (tmp_path / "fiex.yaml").write_text("select: {price: .trade}", encoding="utf-8")
    fiex("explain", page, "--html", tmp_path / "why.html")
    tab.set_viewport_size({"width": 390, "height": 844})
    tab.goto((tmp_path / "why.html").as_uri())
    assert tab.title().endswith("1.html")
    assert tab.locator("img").count() == 0
    assert texts(tab, "article .is-price") == ["Save £10.00", "Save £20.00", "Save £30.00", "Save £40.00"]
    assert "£199.00" in texts(tab, "article .is-rival")
    assert "select: {price: '.shown'}" in texts(tab, ".command code")
    assert tab.evaluate(CUT_OFF) == []
