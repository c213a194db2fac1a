import io
import zipfile
from datetime import date

import pytest

from fiex_pipeline.comparing.rates import worths_on
from fiex_plugins.errors import FiexError
from tests.fetching.stores import serving

RATES = "Date,USD,GBP,RUB,\n2026-03-06,1.25,0.80,N/A,\n2026-03-05,1.20,0.75,90,\n"


def worths(rates, folder, *days, target="USD"):
    return worths_on([date(2026, 3, day) for day in days], rates, target, folder, pytest.fail)


def test_a_day_takes_the_last_rate_before_it_for_a_week(tmp_path):
    (tmp_path / "rates.csv").write_text(RATES)
    found = {day.day: row for day, row in worths(tmp_path / "rates.csv", tmp_path, 4, 5, 8, 20).items()}
    assert {day: row["GBP"] for day, row in found.items()} == pytest.approx({5: 1.6, 8: 1.5625})
    assert ("RUB" in found[5], "RUB" in found[8], found[8]["EUR"]) == (True, False, 1.25)


def test_an_address_is_downloaded_once_and_may_serve_a_zip(tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("eurofxref.csv", "Date, USD, GBP, \n06 March 2026, 1.25, 0.80, \n")
    with serving(lambda _: (200, {"Content-Type": "application/zip"}, packed.getvalue())) as bank:
        for _ in range(2):
            assert worths(f"{bank.url}/rates.zip", tmp_path, 6, target="EUR")[date(2026, 3, 6)]["GBP"] == 1.25
    assert len(bank.visits) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,USD\n03/05/2026,1.2\n", r"rates.csv:2: '03/05/2026' is not a date"),
        ("Date,GBP\n2026-03-05,1\n", "no rate for USD"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, text, message):
    (tmp_path / "rates.csv").write_text(text)
    with pytest.raises(FiexError, match=message):
        worths(tmp_path / "rates.csv", tmp_path, 5)
