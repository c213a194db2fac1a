"""Fill the templates with a database's overview."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from fiex_pipeline.formats import json_text
from fiex_pipeline.formats.files import replacing
from fiex_pipeline.model.offer import UNSURE_BELOW
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.report.verdict import Verdict, explain_command, judge, newest_time
from fiex_pipeline.store.overview import Overview, read_overview
from fiex_pipeline.store.overview.history import CHANGES_OF_A_KIND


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
        counted=counted,
        unsure_below=UNSURE_BELOW,
        data=_for_script(_data(overview, verdict)),
        histories=_for_script("\n".join(overview.histories)),
    )
    with replacing(out) as draft, draft.open("w", encoding="utf-8", errors="replace") as stream:
        stream.writelines(page)
    return verdict


def _data(overview: Overview, verdict: Verdict) -> str:
    pages = [
        {name: page[name] for name in ("collection", "page", "time", "is_kept")}
        | {"command": page["path"] and explain_command(page["path"], page["page"])}
        for page in overview.pages
    ]
    small = {
        **{
            name: getattr(overview, name)
            for name in ("collections", "errors", "attributes", "changes", "medians")
        },
        "pages": pages,
        "findings": [finding._asdict() for finding in verdict.findings],
        "newest": newest_time(overview.collections),
        "unsureBelow": UNSURE_BELOW,
        "changesOfAKind": CHANGES_OF_A_KIND,
    }
    return f"[{json_text(small)},[{','.join(overview.offers)}],[{','.join(overview.products)}]]"


def _for_script(json: str) -> Markup:
    """With no "<" in it, no title can end the <script> element."""
    return Markup(json.replace("<", "\\u003c"))
