import pytest

from fiex_pipeline.report.verdict import judge

SOUND = {
    "name": "shop",
    "offers": 10,
    "unpriced": 2,
    "unsure": 2,
    "bad_pages": 0,
    "stale": False,
    "metrics": [],
    "checks": [{"passed": True, "message": "10 offers on 1 page"}],
}


def test_a_few_doubtful_offers_raise_no_alarm():
    assert judge([SOUND]) == ("ok", "All checks passed", [])


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"unpriced": 3}, "3 of 10 offers with no price"),
        ({"unsure": 3}, "3 of 10 offers with low confidence"),
        ({"stale": True}, "run `fiex run` again"),
        ({"checks": []}, "run `fiex run` again"),
        ({"metrics": [{"name": "pages_without_offers", "value": 2.0}]}, "2 pages gave no offers"),
        ({"metrics": [{"name": "gold_records", "value": 9}, {"name": "offer_f1", "value": 0.5}]}, "F 0.50"),
    ],
)
def test_a_doubt_is_named_though_the_checks_pass(change, text):
    level, headline, (finding,) = judge([SOUND, SOUND | {"name": "other"} | change])
    assert (level, headline, finding.collection) == ("warn", "Look into 1 of 2 collections", "other")
    assert text in finding.text
