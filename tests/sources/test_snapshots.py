import os
from datetime import UTC, datetime

from fiex_pipeline.sources.scan import scan
from fiex_pipeline.sources.snapshots import latest_only
from tests.sources.saving import listing, response, save, warc


def snapshots(folder):
    return {page.name: page.snapshot for page in scan([folder]).pages}


def test_a_crawl_across_midnight_is_one_snapshot_night_after_night(tmp_path):
    names = ["p1-2026-03-01T23-59", "p2-2026-03-02T00-01", "p1-2026-03-02T23-58", "p2-2026-03-03T00-02"]
    for name in names:
        save(tmp_path / f"{name}.html")
    assert [snapshots(tmp_path)[f"{name}.html"][-2:] for name in names] == ["01", "01", "02", "02"]


def test_a_crawl_that_starts_again_after_midnight_is_another(tmp_path):
    for name in ("p1-2026-03-01T23-59", "p1-2026-03-02T00-01"):
        save(tmp_path / f"{name}.html")
    assert len(set(snapshots(tmp_path).values())) == 2


def test_archives_named_by_their_times_are_two_snapshots_however_close(tmp_path):
    for second in ("03", "09"):
        pages = {"https://shop.example/tv": response(listing())}
        save(tmp_path / f"2026-03-01T09-15-{second}.warc", warc(pages, date=f"2026-03-01T09:15:{second}Z"))
    assert list(snapshots(tmp_path).values()) == ["2026-03-01", "2026-03-01T09:15:09"]


def test_the_latest_snapshot_is_the_latest_in_time(tmp_path):
    for name, hour in (("2026-03-05/1.html", 8), ("1.html", 18)):
        os.utime(save(tmp_path / name), (0, datetime(2026, 3, 5, hour, tzinfo=UTC).timestamp()))
    found = scan([tmp_path])
    assert sorted(page.captured_at.hour for page in found.pages) == [8, 18]
    assert [page.snapshot for page in latest_only(found, [tmp_path]).pages] == [""]
