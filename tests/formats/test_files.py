import errno

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.formats.files import replacing, safe_name
from fiex_plugins.errors import FiexError


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "offers.csv"
    path.write_text("old")
    with (
        pytest.raises(FiexError, match=r"offers\.csv: cannot be written: No space"),
        replacing(path) as draft,
    ):
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_a_link_and_the_permissions_survive(tmp_path):
    target, link = tmp_path / "target.csv", tmp_path / "link.csv"
    target.touch(mode=0o600)
    link.symlink_to(target)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_file_in_the_place_of_a_folder_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with (
        pytest.raises(FiexError, match="taken is not a folder"),
        replacing(tmp_path / "taken" / "offers.csv"),
    ):
        pass


@pytest.mark.parametrize("name", ["", ".", "..", "NUL", "con.html", "a/b", "a\\b", "page. ", "é" * 300])
def test_a_name_that_some_file_system_refuses_is_changed(name):
    assert safe_name(name) != name


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sets(st.text("a._/?\\ \0é", max_size=5) | st.text(min_size=100), max_size=8))
def test_names_stay_apart_and_inside_their_folder(names):
    safe = {safe_name(name) for name in names}
    assert len(safe) == len(names)
    for name in safe:
        assert 0 < len(name.encode()) < 200
        assert not name.startswith(".")
        assert not set(name) & set("/\\?\0")
