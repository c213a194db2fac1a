import pytest

from fiex_pipeline.quality.drift import CHECKS, check
from fiex_pipeline.quality.metrics import Metric


def snapshot(**changes):
    figures = {"pages": 2, "offers": 40, "price_share": 1.0, "labelled_share": 0.8} | changes
    return [Metric(name, "", value) for name, value in figures.items()]


def failures(current, previous):
    checks = check(current, previous)
    assert [each.name for each in checks] == list(CHECKS)
    return {each.name: each.message for each in checks if not each.passed}


def test_a_first_snapshot_needs_only_offers():
    assert failures(snapshot(), None) == {}
    assert failures(snapshot(offers=0), None) == {"has_offers": "no offers on 2 pages"}
    assert failures([], None) == {"has_offers": "no offers: no page could be read"}


@pytest.mark.parametrize(
    ("change", "name", "message"),
    [
        ({"offers": 24}, "offers_steady", "the number of offers fell from 40 to 24"),
        (
            {"offers": 20, "pages": 1},
            "offers_steady",
            "the number of offers fell from 40 to 20 (pages: 2, now 1)",
        ),
        ({"price_share": 0.75}, "price_share_steady", "the share with a price fell from 100% to 75%"),
        (
            {"labelled_share": 0.3},
            "labelled_share_steady",
            "the share of terms labelled fell from 80% to 30%",
        ),
    ],
)
def test_a_sharp_fall_is_flagged(change, name, message):
    assert failures(snapshot(**change), snapshot()) == {name: message}


def test_ordinary_movement_passes():
    assert failures(snapshot(offers=30, price_share=0.85, labelled_share=0.7), snapshot()) == {}
    assert failures(snapshot(offers=400), snapshot()) == {}


def test_small_numbers_raise_no_alarm():
    assert failures(snapshot(offers=1, labelled_share=0.02), snapshot(offers=3, labelled_share=0.08)) == {}
