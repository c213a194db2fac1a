"""Fill the templates with a database's overview."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from fiex_pipeline.formats import json_text
from fiex_pipeline.formats.files import replacing
from fiex_pipeline.report.verdict import Verdict, judge
from fiex_pipeline.store.overview import RECENT_ROWS, UNSURE_BELOW, Overview, read_overview


def write_report(db: Path, out: Path) -> Verdict:
    """Write the report on `db` to `out`, and return what it says first."""
    overview = read_overview(db)
    verdict = judge(overview.collections)
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["thousands"] = "{:,}".format
    page = templates.get_template("report.html").generate(
        database=db.name,
        verdict=verdict,
        collections=overview.collections,
        errors=overview.errors,
        unsure_below=UNSURE_BELOW,
        data=_script_data(overview, verdict),
    )
    with replacing(out) as draft, draft.open("w", encoding="utf-8", errors="replace") as stream:
        stream.writelines(page)
    return verdict


def _script_data(overview: Overview, verdict: Verdict) -> Markup:
    """JSON for a <script> element. With no "<" in it, no title can end the element."""
    small = vars(overview) | {
        "offers": [],
        "findings": [finding._asdict() for finding in verdict.findings],
        "unsureBelow": UNSURE_BELOW,
        "recentRows": RECENT_ROWS,
    }
    text = f"[{json_text(small)},[{','.join(overview.offers)}]]"
    return Markup(text.replace("<", "\\u003c"))
