"""`fiex explain`: why a page gave these offers."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_plugins.errors import FiexError


def explain(
    page: Annotated[
        str, typer.Argument(metavar="PAGE", help="A saved page, or one in an archive: 'crawl.warc.gz#/tv'.")
    ],
    second: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="With --html, the file to write. With --match, the other offer."
        ),
    ] = None,
    html: Annotated[bool, typer.Option("--html", help="Draw it on the page's text.")] = False,
    offer: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Only the offer with this position, or words in its title."),
    ] = None,
    match: Annotated[
        bool,
        typer.Option(
            "--match", help="Say why two titles are one product or not: give both for PAGE and FILE."
        ),
    ] = False,
    db: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="With --match, name two of this database's offers by key, link or words."
        ),
    ] = None,
) -> None:
    """Show why a page gave these offers, titles and prices, and how to overrule them."""
    if match or db:
        _explain_match(page, second, db)
    else:
        _explain_page(page, second, html, offer)


def _explain_match(first: str, second: str | None, db: Path | None) -> None:
    from fiex_pipeline.runner.match import explain_offers, explain_titles

    if second is None:
        raise FiexError('name two offers: fiex explain --match "one title" "another title"')
    print(
        console.safe(explain_offers(db, first, second, console.warn) if db else explain_titles(first, second))
    )


def _explain_page(page: str, second: str | None, html: bool, offer: str | None) -> None:
    from fiex_pipeline.explaining import text
    from fiex_pipeline.explaining.account import account_for
    from fiex_pipeline.explaining.locate import locate
    from fiex_pipeline.explaining.suggestions import suggestions_for
    from fiex_pipeline.formats.files import replacing
    from fiex_pipeline.web.explanation import explanation_html
    from fiex_plugins.registry import load_packs

    if second and not html:
        raise FiexError("explain takes one page. To compare two offers, add --match")
    if second and Path(second).exists() and Path(second).samefile(page.partition("#")[0]):
        raise FiexError(f"{second} is the page itself. Name another file")
    account = account_for(*locate(page), load_packs(console.warn))
    if offer:
        by_position = [one for one in account.offers if str(one.offer.position) == offer]
        by_title = [one for one in account.offers if offer.casefold() in one.offer.title.casefold()]
        if not (by_position or by_title):
            raise FiexError(f"{page} has no offer '{offer}'")
        account = replace(account, offers=by_position or by_title)
    suggestions = suggestions_for(account)
    if not html:
        print(console.safe("\n".join(text.lines(account, suggestions))))
    elif second:
        with replacing(Path(second)) as draft:
            draft.write_text(explanation_html(account, suggestions), encoding="utf-8")
    else:
        print(console.safe(explanation_html(account, suggestions)))
