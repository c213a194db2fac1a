import pytest

from fiex_pipeline.report.verdict import judge

DAY = 24 * 60 * 60 * 1000
SOUND = {
    "name": "shop",
    "offers": 10,
    "unpriced": 2,
    "unsure": 2,
    "bad_pages": 0,
    "stale": False,
    "last_good": 30 * DAY,
    "last_saved": 30 * DAY,
    "usual_pause": DAY,
    "metrics": [],
    "checks": [{"name": "has_offers", "passed": True, "message": "10 offers on 1 page"}],
}


def test_a_few_doubtful_offers_raise_no_alarm():
    assert judge([SOUND]) == ("ok", "All checks passed", [])


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"unpriced": 3}, "3 of 10 offers with no price"),
        ({"unsure": 3}, "3 of 10 offers with low confidence"),
        ({"stale": True}, "run `fiex run` again; last good on 1970-01-31"),
        ({"checks": []}, "run `fiex run` again"),
        ({"metrics": [{"name": "pages_without_offers", "value": 2.0}]}, "2 pages gave no offers"),
        ({"metrics": [{"name": "gold_records", "value": 9}, {"name": "offer_f1", "value": 0.5}]}, "F 0.50"),
    ],
)
def test_a_doubt_is_named_though_the_checks_pass(change, text):
    level, headline, (finding,) = judge([SOUND, SOUND | {"name": "other"} | change])
    assert (level, headline, finding.collection) == ("warn", "Look into 1 of 2 collections", "other")
    assert text in finding.text


@pytest.mark.parametrize(
    ("age", "pause", "is_stale"), [(2, DAY, False), (3, DAY, True), (10, 7 * DAY, False), (7, None, True)]
)
def test_a_collection_is_stale_by_its_own_pace(age, pause, is_stale):
    old = SOUND | {"last_good": (30 - age) * DAY, "usual_pause": pause}
    level, _, findings = judge([SOUND, old])
    assert (level, [finding.level for finding in findings]) == ("ok", ["stale"] * is_stale)


def test_an_unchanged_page_is_no_doubt():
    metrics = [
        {"name": "pages_without_offers", "subject": "", "value": 1.0},
        {"name": "pages_by_reason", "subject": "unchanged", "value": 1.0},
    ]
    assert judge([SOUND | {"metrics": metrics}]).findings == []
