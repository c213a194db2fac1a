"""The list of stages, and what a run does about several paths, broken collections and faults."""

import pytest

import fiex_pipeline
from fiex_pipeline.extraction import steps
from fiex_pipeline.runner import run
from fiex_pipeline.runner.stage import DatabaseStage
from fiex_pipeline.runner.stages import STAGES
from fiex_pipeline.runner.stages.labelled_records import OFFERS
from fiex_plugins.errors import FiexError
from tests.packs import write_pack
from tests.plugins.test_plugins import install  # noqa: F401
from tests.shop import FIRST, SECOND


def offers_by_collection(shop):
    return dict(shop.rows("SELECT collection, count(*) FROM offers GROUP BY 1"))


def test_each_stage_has_a_name_of_its_own_and_comes_after_its_inputs():
    assert len({stage.name for stage in STAGES}) == len(STAGES)
    for place, stage in enumerate(STAGES):
        assert set(stage.inputs) <= set(STAGES[:place]), stage.name


def test_a_stage_across_collections_runs_only_when_the_offers_have_changed(shop, monkeypatch):
    def count(build):
        build.draft.writer.execute("CREATE OR REPLACE TABLE tally AS SELECT count(*) FROM offers")
        return 1

    tally = DatabaseStage(name="tally", description="", inputs=(OFFERS,), work=count)
    extra = DatabaseStage(name="extra", description="", work=lambda _: 7, on_request=True)
    monkeypatch.setattr(run, "STAGES", [*STAGES, tally, extra])
    shop.save("a/1.html", FIRST)
    assert "extra" not in shop.run()
    assert set(shop.run().values()) == {0}
    shop.save("b/1.html", SECOND)
    shop.run(steps=[stage.name for stage in STAGES if not stage.on_request])
    assert set(shop.column("SELECT stage FROM stale_stages")) == {"tally"}
    assert shop.run(steps=["tally", "extra"]) == {"tally": 1, "extra": 7}
    assert (shop.column("FROM tally"), shop.count("stale_stages")) == ([10], 0)


def test_several_paths_are_one_run_and_an_emptied_one_wipes_nothing(shop):
    pages = [shop.save(f"{name}/1.html", FIRST) for name in "abc"]
    summary = fiex_pipeline.run("pages/a", shop.pages / "b")
    assert [(each.name, each.offers) for each in summary.collections] == [("a", 5), ("b", 5)]
    pages[0].unlink()
    shop.run(*(page.parent for page in pages))
    assert offers_by_collection(shop) == {"a": 5, "b": 5, "c": 5}
    assert "pages/a: no saved pages there" in shop.warnings[0]
    with pytest.raises(FiexError, match="nowhere: no such file"):
        fiex_pipeline.run("pages/b", "nowhere")


def test_a_bad_settings_file_keeps_its_offers_and_fails_the_run_once_the_rest_is_published(shop):
    shop.save("a/laptops/1.html", FIRST)
    shop.run()
    shop.save("a/fiex.yaml", b"curency: GBP")
    shop.save("b/1.html", FIRST)
    with pytest.raises(FiexError, match=r"a/fiex\.yaml: .*curency"):
        shop.run()
    assert offers_by_collection(shop) == {"a/laptops": 5, "b": 5}
    (shop.pages / "a/fiex.yaml").unlink()
    shop.run()
    assert (shop.count("page_errors"), shop.count("stale_stages")) == (0, 0)


def test_a_bug_that_needs_pooled_pages_is_told_fails_a_strict_run_and_is_tried_again(shop, monkeypatch):
    real = steps.find_content
    shop.save("a/1.html", FIRST)
    shop.save("a/2.html", SECOND)
    with monkeypatch.context() as patch:
        patch.setattr(
            steps, "find_content", lambda pages, *rest: real(pages, *rest) if len(pages) < 2 else 1 / 0
        )
        with pytest.raises(
            fiex_pipeline.StrictError, match="bad pages: 0; failed checks: 0; faults"
        ) as raised:
            fiex_pipeline.run(strict=True)
    assert "may be worse\nTraceback" in raised.value.summary.faults[-1]
    assert shop.count("offers") == 10
    redone = shop.run()
    assert (redone["cleaned_text"], redone["content_regions"], redone["metrics"]) == (0, 2, 1)
    assert (shop.summary.faults, shop.count("stale_stages"), shop.count("price_history")) == ((), 0, 10)


def test_what_a_failing_plugin_left_out_is_made_good_by_the_next_run(shop, install):  # noqa: F811
    install(
        """
        from pathlib import Path
        from fiex_plugins import hookimpl

        def look_up(value): return Path("makers.txt").read_text()

        @hookimpl
        def register_normalisers(): return {"look_up": look_up}
        """
    )
    write_pack("mine", "attributes: {brand: {values: [Acer], normaliser: look_up, column: maker}}")
    shop.save("a/1.html", FIRST)
    shop.run(pack="mine")
    [told] = shop.summary.faults
    assert "in look_up" in told
    assert "FileNotFoundError" in told
    (shop.folder / "makers.txt").write_text("Acer Inc.")
    shop.run()
    assert shop.column("SELECT maker FROM mine_offers WHERE position = 1") == ["Acer Inc."]
    assert shop.summary.faults == ()
