import json

import pytest

from tests.examples import fiex, query

AWKWARD = (
    "SELECT '=1+1' AS a, chr(27) || '[2J[red]' || chr(10) || 'x' AS b, -1.500 AS c, NULL AS d, true AS d"
)


def sql(db, text, *options, status=0):
    return fiex("sql", text, "--db", db, *options, status=status)


def test_a_table_is_safe_for_the_terminal(examples_db):
    header, _, row = sql(examples_db, AWKWARD).stdout.splitlines()
    assert header.split() == ["a", "b", "c", "d", "d_1"]
    assert row.split() == ["=1+1", "\\x1b[2J[red]", "x", "-1.50", "true"]


def test_csv_is_safe_for_a_spreadsheet_and_keeps_negative_numbers(examples_db):
    assert sql(examples_db, AWKWARD, "--format", "csv").stdout == (
        'a,b,c,d,d_1\n\'=1+1,"\ufffd[2J[red]\nx",-1.50,,true\n'
    )


def test_json_lines_hold_any_type(examples_db):
    text = """
        SELECT 9.90 AS price, [{'n': 1.5}] AS nested, TIMESTAMP '2026-03-01 09:00' AS at,
            'nan'::DOUBLE AS nan, INTERVAL 1 DAY AS span, now() IS NOT NULL AS known, now() AS zoned
    """
    row = json.loads(sql(examples_db, text, "--format", "jsonl").stdout)
    expected = {"price": 9.9, "nested": [{"n": 1.5}], "at": "2026-03-01 09:00:00", "nan": None, "known": True}
    assert row.items() >= expected.items()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("DROP VIEW offers", "read-only"),
        ("FROM ofers", "Did you mean"),
        ("SELEC 1", "syntax error"),
        (" ", "empty"),
    ],
)
def test_a_wrong_or_writing_query_is_a_clear_error(examples_db, text, message):
    assert message in sql(examples_db, text, status=1).stderr
    assert query(examples_db, "FROM offers LIMIT 1")


def test_a_missing_database_is_not_created(tmp_path):
    assert "no such database" in sql(tmp_path / "none.duckdb", "SELECT 1", status=1).stderr
    assert list(tmp_path.iterdir()) == []
