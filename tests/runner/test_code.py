"""Results are redone when anything that they may depend on changes, and only then."""

import pytest

from fiex_pipeline.runner.code import STORING_PAGES, all_code, extraction_code
from tests.examples import ROOT


@pytest.mark.parametrize(
    ("file", "redoes_pages", "redoes_matching"),
    [
        ("new_folder/code.py", True, True),
        ("prices/a.weights.json", True, True),
        ("labelling/matching.py", True, True),
        ("runner/rows.py", True, True),
        ("history/keys.py", True, True),
        ("history/fold.py", False, True),
        ("store/history/folding.py", False, True),
        ("matching/features.py", False, True),
        ("comparing/undercuts.py", False, True),
        ("cli/run.py", False, False),
        ("alerts/wording.py", False, False),
        ("fetching/robots.py", False, False),
        ("prices/__pycache__/b", False, False),
    ],
)
def test_what_an_edit_makes_stale(tmp_path, file, redoes_pages, redoes_matching):
    before, after = tmp_path / "before", tmp_path / "after"
    before.mkdir()
    (after / file).parent.mkdir(parents=True)
    (after / file).write_text("1")
    assert (extraction_code(before) != extraction_code(after)) == redoes_pages
    assert (all_code(before) != all_code(after)) == redoes_matching


def test_the_files_that_are_named_exist():
    assert [name for name in STORING_PAGES if not (ROOT / "fiex_pipeline" / name).is_file()] == []
