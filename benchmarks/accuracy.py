"""How right FIEX is, beside the published method and the peers. Prints the comparisons in docs/accuracy.md.

    python benchmarks/accuracy.py [--no-peers]   every table
    python benchmarks/accuracy.py --check        the product's figures alone; exits with 1 if one has fallen

The data is in ../shared/bench. Without it nothing is measured, which in CI is a failure.
"""

import argparse
import json
import logging
import os
import pkgutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from uv import find_uv_bin

from benchmarks import floors, page_sets, titles
from benchmarks.page_sets import CASES, PAGES, Row, collections, extracted, score
from benchmarks.title_sets import BENCH, markdown_table

PEERS = {"autoscraper": "autoscraper, given a right example for each store", "extruct": "extruct"}
PEERS_NEED = ("extruct", "autoscraper", "price-parser", "w3lib>=2.6", "beautifulsoup4<4.13")
DAMAGES = {
    "`auto`, every class removed": page_sets.without_classes,
    "`auto`, saved as .txt": page_sets.as_lines,
    "`auto`, each whole page as one line of .txt": page_sets.as_one_run,
}


def check(areas: list[str]) -> bool:
    """Each module of benchmarks/floors has `FLOORS`, and a `measure` that gives those figures."""
    fallen = False
    for area in areas or [module.name for module in pkgutil.iter_modules(floors.__path__)]:
        module = import_module(f"benchmarks.floors.{area}")
        figures = module.measure()
        for name, floor in module.FLOORS.items():
            print(f"{name:44} {figures[name]:.3f}  floor {floor:.3f}{'  FALLEN' * (figures[name] < floor)}")
            fallen |= figures[name] < floor
    return not fallen


def report(with_peers: bool) -> None:
    methods = {f"`{method}`": method for method in ("auto", "text", "thesis")}
    found = {name: extracted(PAGES, method) for name, method in methods.items()}
    for name, damage in DAMAGES.items():
        with tempfile.TemporaryDirectory() as scratch:
            found[name] = page_sets.extracted_from_copies(damage, Path(scratch))
    peers = {name: run_peer(peer) for peer, name in PEERS.items() if with_peers}
    cases = {name: score(collections(CASES), extracted(CASES, method)) for name, method in methods.items()}
    rows = [["", "record F1", "offer F1", "worst collection", "cases, offer F1"]]
    for name, offers in (found | peers).items():
        figures = [f"{figure:.3f}" for figure in score(collections(PAGES), offers)]
        rows.append([name, *figures, f"{cases[name].offer_f1:.3f}" if name in cases else ""])
    print(f"### Offers\n\n{markdown_table(rows)}\n")
    print(f"Gold offers in an item of their own in `fiex regions`: {page_sets.share_in_own_item():.3f}\n")
    print(titles.report())


def run_peer(peer: str) -> list[Row]:
    """In an environment of its own, since the peers need older libraries."""
    needs = [f"--with={package}" for package in PEERS_NEED]
    command = [
        find_uv_bin(),
        "run",
        "--quiet",
        "--isolated",
        "--no-project",
        *needs,
        BENCH / "peers.py",
        peer,
        PAGES,
    ]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return [json.loads(line) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--check", nargs="*", metavar="AREA", help="compare the product's figures with their floors"
    )
    parser.add_argument("--no-peers", action="store_true", help="do not install and run the peers")
    options = parser.parse_args()
    logging.getLogger("fiex").setLevel(logging.ERROR)
    if not BENCH.is_dir():
        print(f"Nothing was measured: there is no {BENCH}.")
        sys.exit(1 if os.environ.get("CI") else 0)
    elif options.check is not None:
        sys.exit(0 if check(options.check) else 1)
    else:
        report(not options.no_peers)


if __name__ == "__main__":
    main()
