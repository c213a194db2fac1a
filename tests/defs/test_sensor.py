from types import SimpleNamespace

import dagster as dg
import pytest

from fiex_pipeline.defs import definitions, sensor
from fiex_pipeline.defs.definitions import build_defs
from tests.inbox import receiving
from tests.shop import FIRST, SECOND


class Daemon:
    """Ticks the sensor as Dagster's daemon does, by a clock of its own."""

    def __init__(self, instance):
        self.now, self.cursor, self.said, self.requests = 0, None, None, []
        self._instance = instance
        self._defs = build_defs(path="pages")
        self._job = self._defs.resolve_job_def("fiex_assets")

    def tick(self, after=30):
        self.now += after
        with dg.build_sensor_context(self._instance, self.cursor) as context:
            result = self._defs.resolve_sensor_def("changed_pages").evaluate_tick(context)
        self.cursor, self.said, self.requests = result.cursor, result.skip_message, result.run_requests
        return [run.run_config["resources"]["pipeline"]["config"]["collections"] for run in self.requests]

    def launch(self):
        return [
            self._job.execute_in_process(
                run.run_config, self._instance, raise_on_error=False, tags=run.tags
            ).success
            for run in self.requests
        ]

    def fail(self):
        for run in self.requests:
            self._instance.create_run_for_job(self._job, status=dg.DagsterRunStatus.FAILURE, tags=run.tags)


@pytest.fixture
def daemon(shop, monkeypatch):
    with dg.DagsterInstance.ephemeral() as instance:
        daemon = Daemon(instance)
        monkeypatch.setattr(sensor, "time", SimpleNamespace(time=lambda: daemon.now))
        yield daemon


def test_it_waits_until_pages_are_written_and_asks_once(shop, daemon):
    shop.save("a/1.html", FIRST)
    shop.save("a/2.html", SECOND)
    shop.save("b/1.html", b"<html><body><ul><li>half of a pa")
    assert daemon.tick() == []
    shop.save("b/1.html", FIRST)
    assert [daemon.tick(), daemon.tick(), daemon.tick()] == [[["a"]], [["b"]], []]
    assert daemon.said == "A run is under way for a, b."
    shop.run()
    assert (daemon.tick(), daemon.said) == ([], "Nothing is new.")
    (shop.pages / "a/2.html").unlink()
    assert [daemon.tick(), daemon.tick()] == [[], [["a"]]]


def test_a_failed_run_is_tried_again_a_collection_at_a_time_and_ever_more_rarely(shop, daemon):
    shop.save("a/1.html", FIRST)
    shop.save("b/1.html", FIRST)
    assert [daemon.tick(), daemon.tick()] == [[], [["a", "b"]]]
    daemon.fail()
    assert daemon.tick() == [["a"], ["b"]]
    daemon.fail()
    shop.run(collections=("b",))
    assert (daemon.tick(), daemon.said) == ([], "The last run failed for a. The next try is in 30 seconds.")
    assert daemon.tick() == [["a"]]
    daemon.fail()
    assert [daemon.tick(after=100), daemon.tick()] == [[], [["a"]]]
    assert daemon.tick(after=3601) == [["a"]]  # that run was killed, and never finished


def test_broken_collections_hold_back_no_healthy_one_and_run_once_mended(shop, daemon):
    for name in ("healthy", "no_pack", "typo"):
        shop.save(f"{name}/1.html", FIRST)
    shop.save("no_pack/fiex.yaml", b"pack: nonesuch")
    settings = shop.save("typo/fiex.yaml", b"curency: GBP")
    assert [daemon.tick(), daemon.tick()] == [[], [["healthy", "no_pack", "typo"]]]
    assert daemon.launch() == [False]
    assert shop.rows("SELECT count(*) FROM offers WHERE collection = 'healthy'") == [(5,)]
    assert daemon.tick() == [["no_pack"], ["typo"]]
    daemon.fail()
    settings.write_text("currency: GBP")
    assert [daemon.tick(after=1), daemon.tick(after=1)] == [[], [["typo"]]]
    assert daemon.launch() == [True]
    assert shop.rows("SELECT count(*) FROM offers WHERE collection = 'typo'") == [(5,)]


def test_it_finishes_a_partial_run_and_retries_an_undelivered_alert(shop, daemon):
    with receiving() as inbox:
        shop.save("fiex.yaml", f"alerts: [{{when: event = 'fell', notify: '{inbox.address}'}}]".encode())
        shop.save("a/2026-03-01/1.html", FIRST)
        shop.run()
        shop.save("a/2026-03-02/1.html", [FIRST[0].at(400), *FIRST[1:]])
        shop.run(steps=["raw_pages"])
        inbox.status = 500
        assert (daemon.tick(), daemon.launch()) == ([["a"]], [False])
        inbox.status = 200
        assert (daemon.tick(), daemon.launch()) == ([["a"]], [True])
        assert (daemon.tick(), daemon.said, len(inbox.messages)) == ([], "Nothing is new.", 1)


def test_in_fiex_ui_the_sensor_is_on_and_the_schedule_is_there_to_switch_on():
    defs = definitions.defs()
    daily = defs.resolve_schedule_def("daily")
    assert defs.resolve_sensor_def("changed_pages").default_status == dg.DefaultSensorStatus.RUNNING
    assert (daily.default_status, daily.cron_schedule) == (dg.DefaultScheduleStatus.STOPPED, "0 6 * * *")
