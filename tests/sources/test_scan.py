import gzip
import os
from datetime import UTC, datetime
from pathlib import Path

import pytest

from fiex_pipeline.sources.compression import MAX_PAGE_BYTES
from fiex_pipeline.sources.load import load, load_all
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.sources.snapshots import latest_only
from fiex_plugins.errors import FiexError
from tests.sources.saving import listing, save


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "saved"


def fill(folder, *names):
    for name in names:
        save(folder / name)


def found(*paths, **options):
    return [(page.collection, page.snapshot, page.name) for page in scan(paths, **options).pages]


def test_a_collection_is_named_by_its_path_under_the_folder_given(saved):
    fill(saved, "a.html", "shop/tv/2.HTM", "shop/tv/1.Html.GZ", "shop/b.txt")
    assert found(saved) == [
        ("saved", "", "a.html"),
        ("shop", "", "b.txt"),
        ("shop/tv", "", "1.Html.GZ"),
        ("shop/tv", "", "2.HTM"),
    ]


def test_single_files_and_overlapping_paths(saved, monkeypatch):
    fill(saved, "tv/1.html", "tv/2.html", "tv/3.html")
    monkeypatch.chdir(saved / "tv")
    assert found(Path("2.html"), Path("1.html"), Path("../tv/1.html")) == [
        ("tv", "", "1.html"),
        ("tv", "", "2.html"),
    ]
    assert found(Path("1.html"), Path(), saved) == found(saved)


@pytest.mark.parametrize(
    "path",
    [
        "shop/tv/2026-03-01/p.html",
        "2026-03-01/shop/tv/p.html",
        "shop/tv/2026/03/01/p.html",
        "shop/tv-20260301/p.html",
        "shop/2026_03_01 tv/p.html",
        "shop/date=2026-03-01/../tv/2026.03.01.html",
        "shop/tv/2025-01-01/p (2026-03-01).html",
    ],
)
def test_a_date_gives_the_snapshot_and_is_no_part_of_the_name(saved, path):
    save(Path(os.path.normpath(saved / path)))
    [page] = scan([saved]).pages
    assert (page.collection, page.snapshot, page.name) == ("shop/tv", "2026-03-01", Path(path).name)
    assert (page.captured_at, page.folder) == (datetime(2026, 3, 1, tzinfo=UTC), str(saved / "shop/tv"))


@pytest.mark.parametrize("name", ["2026-13-01", "01-03-2026", "120260301", "20990301", "2026-0301"])
def test_what_is_not_surely_a_date_stays_in_the_name(saved, name):
    fill(saved, f"{name}/p.html")
    assert found(saved) == [(name, "", "p.html")]


def test_undated_pages_are_one_snapshot_with_the_files_times(saved):
    for number in (1, 2):
        os.utime(save(saved / f"{number}.html"), (0, number * 86400))
    assert [(page.snapshot, page.captured_at.day) for page in scan([saved]).pages] == [("", 2), ("", 3)]


def test_a_dated_folder_given_itself_is_the_same_collection(saved):
    fill(saved, "tv/2026-03-01/p.html", "2026-03-02/tv/p.html")
    assert found(saved / "tv/2026-03-01", saved / "2026-03-02/tv") == found(saved)


def test_a_date_in_a_projects_name_does_not_date_its_pages(tmp_path):
    fill(tmp_path, "study-2024-05-01/tv/p.html")
    assert found(tmp_path / "study-2024-05-01/tv") == [("tv", "", "p.html")]


def test_several_visits_a_day(saved):
    fill(saved, "a/2026-03-01T08-00/p.html", "a/2026-03-01T20-00/p.html")
    fill(saved / "b", "p1_2026-03-01_0800.html", "p2_2026-03-01_0801.html", "p1_2026-03-01_2000.html")
    assert [snapshot for _, snapshot, _ in found(saved)] == [
        *("2026-03-01T08:00:00", "2026-03-01T20:00:00"),
        *("2026-03-01", "2026-03-01", "2026-03-01T20:00:00"),
    ]


def test_only_the_latest_snapshot_is_kept_unless_others_are_named(saved):
    fill(saved, "tv/2026-03-01/p.html", "tv/2026-03-02/p.html", "phones/p.html")
    latest = latest_only(scan([saved]), [saved])
    assert [page.snapshot for page in latest.pages] == ["", "2026-03-02"]
    assert latest.skipped == {"tv": {"pages of older snapshots": 1}}
    days = list((saved / "tv").iterdir())
    assert len(latest_only(scan(days), days).pages) == 2


def test_names_are_unique_in_a_snapshot(saved):
    fill(saved, "tv/2026-03-01/p.html", "2026-03-01/tv/p.html")
    assert [name for *_, name in found(saved)] == ["p.html", "p.html (2)"]


def test_a_known_folder_keeps_its_name(saved):
    fill(saved, "shop/tv/p.html")
    known = {page.folder: page.collection for page in scan([saved]).pages}
    assert found(saved / "shop/tv", known=known) == [("shop/tv", "", "p.html")]


def test_two_folders_cannot_share_a_name(saved):
    fill(saved, "a/tv/p.html", "b/tv/p.html")
    with pytest.raises(FiexError, match=r"'tv': .*a/tv and .*b/tv"):
        scan([saved / "a", saved / "b"])
    with pytest.raises(FiexError, match="fiex forget tv"):
        scan([saved / "b"], known={str(saved / "a/tv"): "tv"})


def test_what_is_no_page_is_left_out_and_counted(saved):
    fill(saved, "p.html", "p_files/ad.html", "p_arquivos/ad.html", "gold.jsonl", "._p.html", ".git/x.html")
    fill(saved, "other/html_files/p.html")
    result = scan([saved])
    assert [page.collection for page in result.pages] == ["other/html_files", "saved"]
    assert result.skipped == {"saved": {"files of other kinds": 1, "browsers' _files folders": 2}}


def test_links_are_followed_once_and_never_in_a_loop(saved, tmp_path):
    fill(tmp_path, "saved/tv/p.html", "elsewhere/p.html", "beside.html")
    for name, target in {
        "a": "tv",
        "tv/loop": ".",
        "up": "..",
        "out": "../elsewhere",
        "self": "self",
    }.items():
        (saved / name).symlink_to(target)
    assert found(saved) == [("out", "", "p.html"), ("tv", "", "p.html")]


def test_unreadable_files_are_named_with_the_cause(saved):
    fill(saved, "good.html", "notes.pdf")
    (saved / "gone.html").symlink_to("nowhere")
    os.mkfifo(saved / "pipe.html")
    assert [(page.name, page.cause) for page in scan([saved]).bad] == [
        ("gone.html", "unreadable: no such file or directory"),
        ("pipe.html", "unreadable: not a regular file"),
    ]
    assert scan([saved / "notes.pdf"]).bad[0].cause.startswith("not a saved page")
    with pytest.raises(FiexError, match="typo: no such file or folder"):
        scan([saved / "typo"])


def test_names_that_are_not_utf8_become_printable(saved):
    fill(saved, os.fsdecode(b"loja\xe7/p\xe1g [1]'.html"))
    [page] = scan([saved]).pages
    assert (page.collection, page.name) == ("loja\\xe7", "p\\xe1g [1]'.html")
    assert load(page).content == listing().encode()


def test_the_stamp_changes_even_if_size_and_time_are_put_back(saved):
    path = save(saved / "p.html", "1")
    before, status = scan([saved]).pages, path.stat()
    assert scan([saved]).pages == before
    while path.stat().st_ctime_ns == status.st_ctime_ns:
        os.utime(save(path, "2"), ns=(status.st_atime_ns, status.st_mtime_ns))
    assert scan([saved]).pages[0].stamp != before[0].stamp


@pytest.mark.parametrize(
    "pack", [str.encode, lambda s: s.encode("utf-16"), lambda s: gzip.compress(s.encode())]
)
def test_a_browsers_comment_gives_the_url(saved, pack):
    save(saved / "p.html", pack(f"<!-- saved from url=(0023)https://shop.example/tv -->{listing()}"))
    assert load(scan([saved]).pages[0]).url == "https://shop.example/tv"


def test_loading_goes_on_past_a_huge_or_vanished_file(saved):
    fill(saved, "1.html", "2.html", "3.txt")
    refs = scan([saved]).pages
    os.truncate(saved / "1.html", MAX_PAGE_BYTES + 1)
    (saved / "2.html").unlink()
    huge, gone, text = load_all(refs)
    assert (str(huge)[:9], str(gone)[:10], text.kind) == ("too large", "unreadable", "text")
