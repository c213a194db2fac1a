"""Only a run that is asked to fetch connects to a store."""

import dagster as dg

from fiex_pipeline import build_defs
from tests.examples import fiex
from tests.fetching.stores import listing, serving
from tests.shop import FIRST


def watch(shop, name, url):
    shop.save(f"{name}/fiex.yaml", f"urls: [{url}]\ndelay: 0".encode())


def test_run_fetch_publishes_the_stores_that_answer_and_fails_for_the_others(shop):
    with serving({"/laptops": listing(), "/closed": (403, {}, "No robots")}.get) as store:
        watch(shop, "open", f"{store.url}/laptops")
        watch(shop, "closed", f"{store.url}/closed")
        shop.save("closed/typo/fiex.yaml", b"urls: [laptops]")
        said = fiex("run", "pages/open", "pages/closed", "--fetch", status=1).stderr
    assert f"{store.url}/laptops: pages: 1, offers: 5" in said
    assert f"{store.url}/closed could not be fetched" in said
    assert "typo/fiex.yaml" in said
    assert shop.rows("SELECT collection, count(*) FROM offers GROUP BY 1") == [("open", 5)]


def test_the_schedule_and_the_asset_fetch_but_the_job_and_materialise_all_do_not(shop):
    defs = build_defs(path="pages")
    everything = defs.resolve_implicit_global_asset_job_def()
    shop.save("a/1.html", FIRST)
    shop.save("b/1.html", FIRST)
    with serving(lambda _: listing()) as store:
        watch(shop, "a", f"{store.url}/a")
        watch(shop, "b", f"{store.url}/b")
        defs.resolve_job_def("fiex_assets").execute_in_process()
        events = everything.execute_in_process().get_asset_materialization_events()
        assert dg.AssetKey("fetched_pages") not in [event.asset_key for event in events]
        assert store.visits == []
        only_b = {"resources": {"pipeline": {"config": {"collections": ["b"]}}}}
        everything.execute_in_process(only_b, asset_selection=[dg.AssetKey("fetched_pages")])
        assert store.paths() == ["/b"]
        daily = defs.resolve_schedule_def("fiex_daily")
        with dg.build_schedule_context() as context:
            [request] = daily.evaluate_tick(context).run_requests
        defs.resolve_job_def(daily.job_name).execute_in_process(request.run_config)
        assert sorted(store.paths()) == ["/a", "/b", "/b"]
    assert shop.column("SELECT DISTINCT collection FROM offers WHERE title LIKE '%Series%' ORDER BY 1") == [
        "a",
        "b",
    ]


def test_a_fetch_that_gets_no_page_fails_its_asset_and_an_unfetched_folder_names_the_job(shop):
    defs = build_defs(path="pages")
    with serving(lambda _: (403, {}, "No robots")) as store:
        watch(shop, "closed", f"{store.url}/laptops")
        [failure] = (
            defs.resolve_job_def("fiex_assets")
            .execute_in_process(raise_on_error=False)
            .get_step_failure_events()
        )
        assert "fetch_and_run" in failure.event_specific_data.error.message
        shop.save("saved/1.html", FIRST)
        result = defs.resolve_job_def("fiex_fetch_and_run").execute_in_process(raise_on_error=False)
    reported = {event.asset_key.to_user_string() for event in result.get_asset_materialization_events()}
    assert (result.success, "fetched_pages" in reported, "offers" in reported) == (False, False, True)
