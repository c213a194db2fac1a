"""`fiex report`: the front end and its data in one file."""

from pathlib import Path

from fiex_pipeline.formats.files import replacing
from fiex_pipeline.store.overview import read_overview
from fiex_pipeline.web.data import data_text
from fiex_pipeline.web.health import Verdict, collections_health, judge
from fiex_pipeline.web.page import page_html


def write_report(db: Path, out: Path) -> Verdict:
    """Write the report on `db` to `out`, and return its line on what needs attention."""
    summary, details = read_overview(db)
    with replacing(out) as draft:
        draft.write_text(
            page_html("report", data_text(summary, details, db)), encoding="utf-8", errors="replace"
        )
    return judge(collections_health(summary), summary.watches)
