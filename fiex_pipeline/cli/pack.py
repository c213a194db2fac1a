"""`fiex pack`: list, write, check and grow packs."""

import sys
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption, WorkersOption
from fiex_plugins.errors import FiexError

if TYPE_CHECKING:
    from fiex_pipeline.authoring.columns import AttributeDraft
    from fiex_pipeline.authoring.trial import Trial
    from fiex_plugins.pack import Pack

app = typer.Typer(
    help="List, write, check and grow packs, which teach FIEX a product category.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

PackArgument = Annotated[str, typer.Argument(metavar="PACK", help="A pack's name or folder.")]


@app.command("list")
def list_packs() -> None:
    """Show the packs, and where each is from."""
    from fiex_plugins.registry import load_packs

    rows = [
        [pack.name, f"{sum(len(each.values) for each in pack.attributes):,}", pack.origin, pack.description]
        for pack in load_packs(console.warn).values()
    ]
    _print_table([["pack", "values", "from", "description"], *rows])


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The category, such as washer.")],
    source: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="FILE", help="A workbook or CSV: a column an attribute, or attribute,value."
        ),
    ] = None,
) -> None:
    """Write a working, commented pack to ./kb_packs/NAME."""
    from fiex_pipeline.authoring.new import new_pack
    from fiex_plugins.registry import LOCAL_FOLDER, Registry

    folder, catalogue = new_pack(name, LOCAL_FOLDER, source)
    if source:
        _print_table([["attribute", "column", "type", "values"], *map(_describe, catalogue.attributes)])
    for note in catalogue.notes:
        console.say(f"note: {note}")
    *others, _ = Registry(lambda _: None).sources[folder.name]
    if others:
        console.warn(
            f"name clash: this pack replaces the one from {others[-1].origin}. "
            f"To add to that one instead, write `extends: {folder.name}`."
        )
    console.say(
        f"Wrote {folder}. Commands run from this folder now use it. Next: fiex pack check {folder.name} PAGES"
    )


@app.command()
def check(
    pack: PackArgument,
    pages: Annotated[
        list[Path] | None, typer.Argument(metavar="[PAGES]...", help="Saved listings of the pack's category.")
    ] = None,
    workers: WorkersOption = None,
) -> None:
    """Report a pack's mistakes with file and line, and run its example titles.

    With PAGES, also show how often the pack is chosen, how often each column is filled, and what to add.
    Exits with 1 if there is an error, an example fails, or the pack is chosen for under half of the offers.
    Warnings alone do not fail it.
    """
    from fiex_pipeline.authoring.check import check_pack

    findings = check_pack(pack, console.warn)
    for title, result, passed in findings.examples:
        _print(f"{'ok  ' if passed else 'FAIL'} {title}")
        _print(f"     values: {'; '.join(f'{span.attribute}={span.text}' for span in result.spans)}")
        _print(f"     specs:  {'; '.join(f'{column}={spec}' for column, spec in result.specs.items())}")
    if pages and findings.pack and not findings.errors:
        trial = _try_on_pages(findings.pack, pages, workers)
        _print_trial(trial)
        findings.errors += trial.errors
        findings.warnings += trial.warnings
    for warning in findings.warnings:
        _print(f"warning: {warning}")
    for error in findings.errors:
        _print(f"error: {error}")
    counts = [
        console.counted(len(findings.errors), "error"),
        console.counted(len(findings.warnings), "warning"),
    ]
    if findings.examples:
        passes = sum(passed for _, _, passed in findings.examples)
        counts.append(f"{passes} of {console.counted(len(findings.examples), 'example')} passed")
    _print(f"{findings.name}: {', '.join(counts)}")
    if findings.errors:
        raise typer.Exit(1)
    if not pages:
        console.say(f"Not tried on any page. To see if shops' titles fit it: fiex pack check {pack} PAGES")


def _try_on_pages(pack: "Pack", paths: list[Path], workers: int | None) -> "Trial":
    from fiex_pipeline.api.batch import extract_pages, good_pages
    from fiex_pipeline.authoring.trial import try_pack
    from fiex_pipeline.sources.notices import scan_for_pages
    from fiex_pipeline.sources.snapshots import latest_only
    from fiex_plugins.registry import load_packs

    refs = latest_only(scan_for_pages(paths, console.warn), paths).pages
    outcomes = extract_pages(refs, load_packs(console.warn) | {pack.name: pack}, workers=workers)
    with closing(outcomes):
        read = good_pages(console.tracked(outcomes, "Extracting", len(refs)), console.warn)
        return try_pack(pack, [offer for page in read for offer in page.offers])


def _print_trial(trial: "Trial") -> None:
    for header, shares in (
        (["collection", "chosen", "other packs"], trial.collections),
        (["column", "filled", "commonest"], trial.columns),
    ):
        rows = [
            [name, f"{found} of {total} ({found / total:.0%})", ", ".join(commonest)]
            for name, found, total, commonest in shares
        ]
        if rows:
            print()
            _print_table([header, *rows])
    print()
    for addition in trial.additions:
        _print(f"add {addition}")


@app.command()
def suggest(
    pack: PackArgument,
    db: DbOption = DEFAULT_DB,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most rows to print.")] = 200,
) -> None:
    """Print values that the pack lacks, as CSV, from the results of `fiex run`.

    The commonest come first. Phrases that got no label are given as more_info: change that to the right
    attribute, delete the rows that are wrong, and save the file in the pack's folder.
    """
    from fiex_pipeline.authoring.suggest import suggest_values, write_suggestions
    from fiex_pipeline.store.database import open_read_only
    from fiex_pipeline.store.readers import read_offers
    from fiex_plugins.registry import select_pack

    chosen = select_pack({}, pack)
    with open_read_only(db) as connection:
        offers = (offer for offer in read_offers(connection) if offer.pack == chosen.name)
        first = next(offers, None)
        if first is None:
            raise FiexError(
                f"{db}: no offer has the pack '{chosen.name}'. Try `fiex run PATH --pack {pack}`."
            )
        suggestions = suggest_values(chain([first], offers), chosen)
    write_suggestions(suggestions[:limit], sys.stdout)
    more = "; raise --limit for the rest" if len(suggestions) > limit else ""
    console.say(f"Found {console.counted(len(suggestions), 'value')} that {chosen.name} lacks{more}")


@app.command()
def schema() -> None:
    """Print the JSON Schema of pack.yaml, for editors."""
    from fiex_pipeline.authoring.new import schema_text

    print(schema_text(), end="")


def _describe(draft: "AttributeDraft") -> list[str]:
    unit = f" ({draft.unit_name})" if draft.unit_name else ""
    return [
        draft.name,
        draft.column or draft.name,
        draft.type + unit,
        ", ".join([*dict.fromkeys(draft.values)][:4]),
    ]


def _print(line: str) -> None:
    print(console.safe(line).rstrip())


def _print_table(rows: list[list[str]]) -> None:
    from fiex_pipeline.cli.table import format_table

    print(format_table(rows))
