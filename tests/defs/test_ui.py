"""The Dagster UI, in a real browser."""

import shutil
import signal
import socket
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import urlopen

import dagster as dg

from fiex_pipeline.defs.home import prepare_home
from fiex_pipeline.store.draft import Draft
from tests.cli.test_faults import has_ended
from tests.examples import PAGES, ROOT, fiex
from tests.fetching import stores
from tests.processes import FIEX, PATIENCE_SECONDS, children, free_port, started, wait_until
from tests.shop import FIRST, SECOND


@contextmanager
def serving(command, on_ctrl_c=signal.SIG_DFL, **options):
    """Yields the UI's address, once it answers. Afterwards SIGTERM must end it, with all its processes."""
    port = free_port()

    def answers():
        assert server.poll() is None
        try:
            return urlopen(f"http://127.0.0.1:{port}/server_info", timeout=5).status == 200
        except OSError:
            return False

    with started(
        [*command, "--port", port], preexec_fn=lambda: signal.signal(signal.SIGINT, on_ctrl_c), **options
    ) as server:
        wait_until(answers, pause=0.5)
        yield f"http://127.0.0.1:{port}"
        processes = children(server)
        server.terminate()
        server.wait(PATIENCE_SECONDS)
        wait_until(lambda: all(map(has_ended, processes)))


def click_materialise(page):
    with page.expect_response(lambda reply: "LaunchPipelineExecution" in reply.url) as launched:
        page.get_by_role("button", name="Materialize all").click()
    return launched.value.json()["data"]["launchPipelineExecution"]["run"]["id"]


def ask(page, address, query):
    return page.request.post(f"{address}/graphql", data={"query": query}).json()["data"]


def stop_the_sensor(page, address):
    """On a slow machine it would start runs of its own. test_sensor.py tests it."""

    def sensors():
        query = "{ repositoriesOrError { ... on RepositoryConnection { nodes { sensors { id } } } } }"
        found = ask(page, address, query)["repositoriesOrError"]
        return [sensor for node in found.get("nodes", ()) for sensor in node["sensors"]]

    [sensor] = wait_until(sensors, pause=0.5)
    stopped = ask(page, address, f'mutation {{ stopSensor(id: "{sensor["id"]}") {{ __typename }} }}')
    assert stopped["stopSensor"]["__typename"] == "StopSensorMutationResult"


def final_status(page, address, run_id):
    def status():
        run = ask(page, address, f'{{ runOrError(runId: "{run_id}") {{ ... on Run {{ status }} }} }}')
        return run["runOrError"]["status"] in ("SUCCESS", "FAILURE") and run["runOrError"]["status"]

    return wait_until(status, pause=1)


@contextmanager
def materialised(browser, address, status="SUCCESS"):
    """Yields the tab in which Materialize was clicked and the run's id, once it has this status."""
    with browser.new_context(viewport={"width": 1700, "height": 1200}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        page = context.new_page()
        page.goto(f"{address}/asset-groups")
        stop_the_sensor(page, address)
        run_id = click_materialise(page)
        assert final_status(page, address, run_id) == status
        yield page, run_id


def assert_only_the_packs_are_red(page, address, run_id):
    nodes = ask(page, address, "{ assetNodes { assetKey { path } assetMaterializations { runId } } }")
    made = {
        node["assetKey"]["path"][0]
        for node in nodes["assetNodes"]
        if {"runId": run_id} in node["assetMaterializations"]
    }
    assert {"fetched_pages", "raw_pages", "knowledge_bases"} - made == {"knowledge_bases"}


def launch_the_schedules_tick(page, address):
    page.goto(f"{address}/locations/fiex/schedules/daily")
    page.get_by_role("button", name="Preview tick result").click()
    page.get_by_role("button", name="Continue").click()
    with page.expect_response(lambda reply: "LaunchMultipleRuns" in reply.url) as launched:
        page.get_by_role("button", name="Launch all").click()
    [result] = launched.value.json()["data"]["launchMultipleRuns"]["launchMultipleRunsResult"]
    return result["run"]["id"]


def test_a_session_of_fiex_ui(browser, shop):
    """One test, because starting the UI takes far longer than all that is done in it."""
    shop.save("laptops/1.html", FIRST)
    fiex("run")
    with dg.DagsterInstance.from_config(str(prepare_home(shop.db))) as instance:
        [cli_run] = instance.get_runs()
        assert instance.all_logs(cli_run.run_id)[-1].dagster_event.is_job_success
    fiex("pack", "new", "kettle")
    shop.save("laptops/2.html", SECOND)
    shop.save("kettles/1.html", SECOND)
    typo = shop.save("kettles/fiex.yaml", b"pack: ketle")
    with (
        ExitStack() as held,
        stores.serving(lambda _: stores.listing()) as store,
        Path("ui.log").open("w") as log,
    ):
        shop.save("laptops/fiex.yaml", f"urls: [{store.url}/laptops]\ndelay: 0".encode())
        # A script's `fiex ui &` starts it with SIGINT ignored.
        ui = serving([*FIEX, "ui"], signal.SIG_IGN, stdout=log, stderr=log)
        with ui as address, materialised(browser, address, "FAILURE") as (page, run_id):
            assert_only_the_packs_are_red(page, address, run_id)
            assert (shop.count("offers"), store.visits) == (10, [])

            # Only the schedule's tick fetches. The run finds the pack in the working folder.
            typo.unlink()
            assert final_status(page, address, launch_the_schedules_tick(page, address)) == "SUCCESS"
            assert (store.paths(), shop.count("kettle_offers")) == (["/laptops"], 0)

            page.goto(f"{address}/runs")
            page.get_by_text(cli_run.run_id[:8]).first.wait_for()
            page.goto(f"{address}/assets/metrics")
            chart = page.get_by_alt_text("Offers by collection").element_handle()
            page.wait_for_function("image => image.naturalWidth > 500", arg=chart)

            # SIGTERM must also end a run under way: here, one that waits for the database for ever.
            held.enter_context(Draft(shop.db, print))
            page.goto(f"{address}/asset-groups")
            page.goto(f"{address}/runs/{click_materialise(page)}")
            page.get_by_text("waiting for another run").first.wait_for()
    assert "DEBUG" not in Path("ui.log").read_text("utf-8")


def test_dagster_dev_in_a_checkout_materialises_the_examples(browser, shop):
    shutil.copytree(PAGES, shop.folder / "examples/pages")
    for name in ("workspace.yaml", "dagster.yaml"):
        shutil.copy(ROOT / name, shop.folder)
    with serving([sys.executable, "-m", "dagster", "dev"]) as address, materialised(browser, address):
        found = shop.column("SELECT DISTINCT collection FROM offers ORDER BY 1")
    assert found == sorted(folder.name for folder in PAGES.iterdir() if folder.is_dir())


def test_a_port_in_use_and_a_missing_path_are_clear_errors(shop):
    assert "nowhere: no such file or folder" in fiex("ui", "nowhere", status=1).stderr
    with socket.create_server(("127.0.0.1", 0)) as ours:
        assert "Choose another with --port" in fiex("ui", "--port", ours.getsockname()[1], status=1).stderr
