"""FIEX among a user's own definitions."""

import re

import dagster as dg
import pytest

from fiex_pipeline import FiexError, build_defs
from tests.defs import project
from tests.examples import ROOT, query
from tests.shop import FIRST, HP, SECOND


def metadata(events, *key):
    [found] = [
        event.materialization.metadata
        for event in events
        if event.is_step_materialization and event.asset_key == dg.AssetKey(key)
    ]
    return {name: each.value for name, each in found.items()}


def test_a_users_asset_and_check_in_the_same_run_read_the_new_rows(shop):
    shop.db = shop.folder / "shops.duckdb"
    shop.save("a/1.html", FIRST)
    shop.run()
    shop.save("a/2.html", SECOND)
    result = project.definitions(project.has_ten).resolve_job_def("all_assets").execute_in_process()
    assert metadata(result.all_events, "counted") == {"offers": 10}
    assert {check.check_name: check.passed for check in result.get_asset_check_evaluations()}["has_ten"]


def test_the_default_executor_publishes_and_so_does_a_re_execution_from_failure(shop):
    shop.db = shop.folder / "shops.duckdb"
    shop.save("a/1.html", FIRST)
    job = dg.reconstructable(project.job)
    assert job.get_definition().executor_def.name == "multi_or_in_process_executor"
    project.FAULT.touch()
    with dg.instance_for_test() as instance:
        with dg.execute_job(job, instance) as failed:
            assert "ZeroDivisionError" in str(failed.get_step_failure_events()[0].event_specific_data.error)
            reported = [event.asset_key.path[-1] for event in failed.get_asset_materialization_events()]
            assert (reported, shop.db.exists()) == (["fetched_pages"], False)  # which had nothing to do
        project.FAULT.unlink()
        again = dg.ReexecutionOptions.from_failure(failed.run_id, instance)
        with dg.execute_job(job, instance, reexecution_options=again) as result:
            assert metadata(result.all_events, "counted") == {"offers": 5}
    assert shop.count("offers") == 5


def test_the_documented_project_runs(shop):
    shop.save("a/1.html", FIRST)
    [source] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/dagster.md").read_text("utf-8"), re.DOTALL)
    names = {}
    exec(source, names)
    result = names["defs"].resolve_implicit_global_asset_job_def().execute_in_process()
    assert metadata(result.all_events, "cheapest") == {"title": HP.title}
    assert metadata(result.all_events, "shops", "offers")["dagster/row_count"] == 5


def test_it_merges_with_other_prefixes_and_a_users_executor_jobs_and_resources(shop):
    class Refusing(dg.IOManager):
        def handle_output(self, context, obj):
            raise AssertionError("FIEX has nothing for an I/O manager")

        def load_input(self, context):
            raise AssertionError("nor does it ask one")

    shop.save("a/1.html", FIRST)
    shop.save("b/1.html", SECOND[:4])
    own = dg.Definitions(
        schedules=[dg.ScheduleDefinition(name="daily", job_name="all_assets", cron_schedule="0 0 * * *")],
        resources={"io_manager": Refusing()},
        executor=dg.multiprocess_executor,
    )
    merged = dg.Definitions.merge(
        project.definitions(project.has_ten),
        build_defs(path=shop.pages, db=shop.folder / "eu.duckdb", key_prefix=["eu", "price-watch"]),
        build_defs(path="pages/b", db="us.duckdb", key_prefix="us"),
        own,
    )
    dg.Definitions.validate_loadable(merged)
    for prefix, key in ("", []), ("eu_price_watch_", ["eu", "price-watch"]), ("us_", ["us"]):
        job = merged.resolve_job_def(f"{prefix}fiex_assets")
        assert [node.name for node in job.graph.nodes] == [f"{prefix}fiex_stages"]
        assert {tuple(each.path[:-1]) for each in job.asset_layer.executable_asset_keys} == {tuple(key)}
        assert merged.resolve_sensor_def(f"{prefix}changed_pages").job_name == job.name
    # A run's config replaces the resource's fields, and must not lose the path and the database.
    config = {"resources": {"eu_price_watch_pipeline": {"config": {"collections": ["b"]}}}}
    merged.resolve_job_def("eu_price_watch_fiex_assets").execute_in_process(config)
    assert query(shop.folder / "eu.duckdb", "SELECT collection, count(*) FROM offers GROUP BY 1") == [
        ("b", 4)
    ]
    assert [file.name for file in shop.folder.glob("*.duckdb")] == ["eu.duckdb"]


def test_a_prefix_that_dagster_cannot_use_is_a_clear_error():
    with pytest.raises(FiexError, match="key_prefix may hold only"):
        build_defs(key_prefix="my shops")
