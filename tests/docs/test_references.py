import re

import pytest

from docs.generate import DOCS, cli_reference, schema_reference, stages_reference
from tests.examples import query

STALE = "out of date: run `python docs/generate.py`"
RECIPES = re.findall(
    r"([^\n]+):\n\n```sql\n(.*?)```", (DOCS / "sql-recipes.md").read_text(encoding="utf-8"), re.DOTALL
)


def test_the_cli_reference_is_current():
    assert (DOCS / "cli.md").read_text(encoding="utf-8") == cli_reference(), STALE


def test_the_list_of_stages_is_current():
    assert (DOCS / "stages.md").read_text(encoding="utf-8") == stages_reference(), STALE


def test_the_schema_reference_is_current(examples_db):
    assert (DOCS / "schema.md").read_text(encoding="utf-8") == schema_reference(examples_db), STALE


def test_no_recipe_escapes_its_test():
    assert len(RECIPES) == (DOCS / "sql-recipes.md").read_text(encoding="utf-8").count("```sql") > 0


@pytest.mark.parametrize("sql", [pytest.param(sql, id=purpose) for purpose, sql in RECIPES])
def test_a_recipe_finds_rows_in_the_examples(examples_db, sql):
    assert query(examples_db, sql)


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}
