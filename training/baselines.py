"""FIEX beside the published method and other tools, on pages/. Prints the table in docs/accuracy.md.

python -m training.baselines [--no-peers]
"""

import argparse
import gzip
import json
import logging
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from uv import find_uv_bin

from fiex_pipeline import extract
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from training.core.corpus import BENCH, Collection, Row, collections
from training.core.markdown import markdown_table
from training.core.offers import Scores, score, score_rows

PEERS = {"autoscraper": "autoscraper, given a right example for each store", "extruct": "extruct"}
PEERS_NEED = ("extruct", "autoscraper", "price-parser", "w3lib>=2.6", "beautifulsoup4<4.13")

Change = Callable[[bytes], tuple[str, bytes]]  # a page in; a file's extension and content out


def _without_classes(html: bytes) -> tuple[str, bytes]:
    return "html", re.sub(rb"""\sclass\s*=\s*("[^"]*"|'[^']*')""", b"", html)


def _as_lines(html: bytes) -> tuple[str, bytes]:
    return "txt", parse(RawPage("", html)).text.encode()


def _as_one_line(html: bytes) -> tuple[str, bytes]:
    return "txt", b" ".join(_as_lines(html)[1].split())


_CHANGES = {
    "`auto`, every class removed": _without_classes,
    "`auto`, saved as .txt": _as_lines,
    "`auto`, each whole page as one line of .txt": _as_one_line,
}


def _extracted_after(change: Change, collection: Collection) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        for page in collection.folder.glob("*.html.gz"):
            extension, content = change(gzip.decompress(page.read_bytes()))
            Path(scratch, f"{page.name}.{extension}").write_bytes(content)
        offers = list(extract(scratch, workers=1))
    return [{"page": Path(one.page).stem, "title": one.title, "price": one.price} for one in offers]


def _peer_scores(peer: str) -> Scores:
    """In an environment of its own, since the peers need older libraries."""
    isolated = [find_uv_bin(), "run", "--quiet", "--isolated", "--no-project"]
    command = [*isolated, *(f"--with={one}" for one in PEERS_NEED), BENCH / "peers.py", peer, BENCH / "pages"]
    rows = list(
        map(json.loads, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines())
    )
    return score_rows(
        (one, [row for row in rows if row["collection"] == one.name]) for one in collections("pages")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--no-peers", action="store_true", help="do not install and run the other tools")
    options = parser.parse_args()
    logging.getLogger("fiex").setLevel(logging.ERROR)
    scores = {f"`{method}`": score("pages", method) for method in ("auto", "text", "thesis")}
    for name, change in _CHANGES.items():
        scores[name] = score_rows((one, _extracted_after(change, one)) for one in collections("pages"))
    scores |= {name: _peer_scores(peer) for peer, name in PEERS.items() if not options.no_peers}
    rows = [[name, *(f"{figure:.3f}" for figure in figures)] for name, figures in scores.items()]
    print(markdown_table([["", "Record F1", "Offer F1", "Worst collection"], *rows]))


if __name__ == "__main__":
    main()
