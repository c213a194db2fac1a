from pathlib import Path

import dagster as dg
import pytest

import fiex_pipeline
from fiex_pipeline.defs.definitions import build_defs
from fiex_pipeline.runner.stages import STAGES, metrics
from tests.examples import fiex
from tests.shop import ACER, BINARY, FIRST, SECOND

ASSETS = {stage.name for stage in STAGES if not stage.on_request}
NEED_SETTINGS = {"catalogue", "exchange_rates", "my_products", "price_index", "alerts"}


def materialise(*selection, **config):
    job = build_defs().resolve_job_def("fiex_assets")
    return job.execute_in_process(
        {"resources": {"pipeline": {"config": config}}},
        asset_selection=[dg.AssetKey(name) for name in selection] or None,
        raise_on_error=False,
    )


def failed_checks(result):
    return {
        f"{check.asset_key.path[-1]}.{check.check_name}": check.metadata["found"].value
        for check in result.get_asset_check_evaluations()
        if not check.passed
    }


def materialisations(result):
    events = result.get_asset_materialization_events()
    return {event.asset_key.to_user_string(): event.materialization for event in events}


@pytest.fixture
def changed(shop):
    """A published database, and a page that it has not seen."""
    shop.save("a/1.html", FIRST)
    shop.run()
    shop.save("a/2.html", SECOND)
    return shop


def test_each_asset_is_a_table_with_a_description_a_count_a_schema_and_a_preview(shop):
    shop.save("a/1.html", [ACER._replace(title=f"{ACER.title} ![x](y) | <b>"), *FIRST[1:]])
    specs = build_defs(path="pages").resolve_all_asset_specs()
    assert {spec.key.to_user_string() for spec in specs if spec.description} >= ASSETS
    assert {"raw_pages", "regular_regions", "knowledge_bases", "offers", "price_history"} <= ASSETS
    shown = materialisations(materialise())
    assert shown.keys() == ASSETS
    for stage in (stage for stage in STAGES if stage.name in ASSETS):
        name, metadata = stage.table or stage.name, shown[stage.name].metadata
        assert metadata["dagster/row_count"].value == shop.count(name)
        assert shop.count(name) or stage.name in NEED_SETTINGS
        columns = metadata["dagster/column_schema"].value.columns
        assert [column.name for column in columns] == [row[0] for row in shop.rows(f"DESCRIBE {name}")]
        assert metadata["preview"].value.count("\n") >= 2 or stage.name in NEED_SETTINGS
    assert r"\!\[x\]\(y\) \| \<b\>" in shown["labelled_records"].metadata["preview"].value
    assert "| a | 1 | 5 |" in shown["metrics"].metadata["table"].value


def test_a_failed_stage_publishes_and_reports_nothing(changed, monkeypatch):
    before = changed.db.read_bytes()
    monkeypatch.setattr(metrics, "_checks", lambda _: 1 / 0)
    result = materialise()
    assert (result.success, materialisations(result)) == (False, {})
    assert changed.db.read_bytes() == before
    assert not (changed.folder / ".fiex/fiex.duckdb/draft").exists()


def test_a_failed_publish_fails_the_run(changed, monkeypatch):
    def refuse(*_):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(Path, "replace", refuse)
    result = materialise()
    assert not result.success
    assert not materialisations(result)
    assert "could not be written" in result.get_step_failure_events()[0].event_specific_data.error.message
    assert changed.count("offers") == 5


def test_part_of_the_graph_publishes_and_marks_what_is_downstream(changed):
    result = materialise("raw_pages", "cleaned_text")
    downstream = ASSETS - {"raw_pages", "cleaned_text", "regular_regions", "knowledge_bases"}
    assert (changed.count("cleaned_text"), changed.count("offers")) == (2, 5)
    assert set(changed.column("SELECT stage FROM stale_stages")) == downstream
    assert {event.asset_key.to_user_string() for event in result.get_asset_observation_events()} == downstream
    assert failed_checks(result) == {"offers.up_to_date": ["a"]}
    assert "out of date" in fiex("sql", "FROM offers").stderr
    assert materialise(*downstream).success
    assert (changed.count("stale_stages"), changed.count("offers")) == (0, 10)


def unreported_by_materialise_all():
    """What Dagster paints red after a failed run, and what it selects to execute again."""
    job = build_defs().resolve_implicit_global_asset_job_def()
    result = job.execute_in_process(raise_on_error=False)
    assert not result.success
    return {stage.name for stage in STAGES} - materialisations(result).keys()


def test_a_packs_typo_is_blamed_on_the_packs_and_what_they_held_back(changed):
    changed.save("b/1.html", FIRST)
    changed.save("b/fiex.yaml", b"pack: kettle")
    (changed.folder / "kb_packs/kettle").mkdir(parents=True)
    (changed.folder / "kb_packs/kettle/pack.yaml").write_text("atributes: {}")
    unreported = unreported_by_materialise_all()
    assert {"knowledge_bases", "blocks", "offers"} <= unreported
    assert not {"fetched_pages", "raw_pages", "cleaned_text"} & unreported
    (changed.pages / "b/fiex.yaml").unlink()
    assert "kettle" in failed_checks(materialise("knowledge_bases"))["metrics.packs_found"][0]


def test_a_bad_catalogue_is_blamed_on_the_catalogue_and_the_comparison(changed):
    changed.save("fiex.yaml", b"catalogue: nowhere.csv")
    assert {"catalogue"} <= unreported_by_materialise_all() <= NEED_SETTINGS


def test_the_data_version_changes_only_with_the_data(changed):
    def version():
        return materialisations(materialise("raw_pages"))["raw_pages"].tags["dagster/data_version"]

    first = version()
    assert version() == first
    changed.save("a/2.html", SECOND[:4])
    assert version() != first


def test_run_config_chooses_collections_pack_and_method(changed):
    changed.save("b/1.html", FIRST)
    assert materialise(collections=["b"], pack="generic", method="text").success
    assert changed.rows("SELECT collection, pack, count(*) FROM offers GROUP BY ALL ORDER BY 1") == [
        ("a", "notebook", 5),
        ("b", "generic", 5),
    ]
    assert changed.column("SELECT method FROM _fiex.collections ORDER BY collection") == ["auto", "text"]


def test_checks_flag_an_empty_collection_even_in_a_run_of_another(changed):
    changed.save("b/1.html", b"<p>Nothing to see.</p>")
    changed.save("b/2.html", BINARY)
    changed.run()
    result = materialise(collections=["a"])
    failed = failed_checks(result)
    assert result.success
    assert failed.keys() == {"metrics.has_offers", "metrics.pages_readable"}
    assert failed["metrics.has_offers"] == ["b: no offers on 1 page (not a shop: 1)"]


def test_a_folder_of_a_mirrored_site_may_sell_nothing(changed):
    changed.save("a/help/1.html", b"<p>Nothing to see.</p>")
    assert failed_checks(materialise()) == {}


def test_a_run_of_one_collection_shows_that_another_has_unread_pages(changed):
    changed.save("b/1.html", FIRST)
    result = materialise(collections=["b"])
    assert failed_checks(result) == {"raw_pages.up_to_date": ["a"], "offers.up_to_date": ["a"]}
    assert materialisations(result)["offers"].metadata["stale_collections"].value == ["a"]
    assert "out of date" in fiex("sql", "FROM offers").stderr
    for other_run in ({"steps": ["metrics"]}, {}):  # neither looks at the pages of a
        changed.run(changed.pages / "b", **other_run)
        assert changed.column("SELECT collection FROM stale_stages WHERE stage = 'offers'") == ["a"]
    assert failed_checks(materialise()) == {}
    assert changed.count("stale_stages") == 0


def test_run_and_sql_as_functions(changed):
    changed.save("a/bad.html", BINARY)
    with pytest.raises(fiex_pipeline.StrictError) as raised:
        fiex_pipeline.run(strict=True)
    summary = raised.value.summary
    assert [(each.name, each.offers) for each in summary.collections] == [("a", 10)]
    assert [page.page for page in summary.bad_pages] == ["bad.html"]
    assert fiex_pipeline.sql("SELECT price FROM offers WHERE title = ?", [ACER.title]) == [{"price": 499}]
    with pytest.raises(fiex_pipeline.FiexError, match="unknown method"):
        fiex_pipeline.run(method="best")
