"""Results are redone when anything that they may depend on changes."""

import pytest

from fiex_pipeline.runner.code import hash_folders


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("new_folder/code.py", True),
        ("prices/a.weights.json", True),
        ("cli/run.py", False),
        ("alerts/wording.py", False),
        ("store/sql/alerts.sql", False),
        ("fetching/robots.py", False),
        ("a/__pycache__/b", False),
    ],
)
def test_any_new_folder_or_kind_of_file_counts(tmp_path, file, matters):
    before = hash_folders(tmp_path)
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text("1")
    assert (hash_folders(tmp_path) != before) == matters
