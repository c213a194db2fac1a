"""Train the tables of weights, or evaluate the product. docs/training.md is the guide."""

import argparse
import logging
import os
import sys
from pathlib import Path

from training.core import Table, areas, corpus, floors, offers, sealed, sources
from training.core.trainer import has_fold_models, train


def run_train(options: argparse.Namespace) -> bool:
    for model in areas.models(options.tables):
        if isinstance(model, Table):
            train(model, options.misses, options.reuse_features)
        else:
            model()
    return True


def run_evaluate(options: argparse.Namespace) -> bool:
    offers.HOLD_OUT = options.held_out
    learned = [table for table in areas.tables() if table.examples] if options.held_out else []
    if missing := [table.name for table in learned if not has_fold_models(table)]:
        print(f"These tables are not held out until you train them here: {', '.join(missing)}.")
    passed = True
    for name in options.areas or areas.area_names():
        area = areas.area(name)
        if not hasattr(area, "measure"):
            continue
        print(name, flush=True)
        offers.extract_ahead(one for one in area.SETS if one in corpus.PAGE_SETS)
        figures = area.measure()
        if options.held_out:
            print("\n".join(f"  {figure:52} {value:.3f}" for figure, value in figures.items()))
            continue
        path, digest = Path(__file__).with_name(f"{name}.floors.json"), corpus.digest(area.SETS)
        if options.update:
            passed &= floors.update(path, figures, digest, options.allow_lower)
        passed &= floors.check(path, figures, digest)
    return passed


def run_sealed(_options: argparse.Namespace) -> bool:
    for line in sealed.figures():
        print(line, flush=True)
    return True


def run_sources(_options: argparse.Namespace) -> bool:
    (corpus.PROJECT / "docs" / "sources.md").write_text(sources.page(), encoding="utf-8")
    return True


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    commands = main.add_subparsers(required=True)
    train = commands.add_parser("train", help="train tables and write their weights files")
    train.add_argument("tables", nargs="*", metavar="AREA[.TABLE]", help="default: all")
    train.add_argument("--misses", type=int, default=0, metavar="N", help="list the N worst held-out misses")
    train.add_argument("--reuse-features", action="store_true", help="use the last run's feature matrices")
    train.set_defaults(run=run_train)
    evaluate = commands.add_parser("evaluate", help="measure the product, and fail if it is below a floor")
    evaluate.add_argument("areas", nargs="*", metavar="AREA", help="default: all")
    mode = evaluate.add_mutually_exclusive_group()
    mode.add_argument("--update", action="store_true", help="raise the floors to the figures")
    mode.add_argument("--held-out", action="store_true", help="read each store by models that never saw it")
    evaluate.add_argument("--allow-lower", action="store_true", help="let --update lower or drop a floor")
    evaluate.set_defaults(run=run_evaluate)
    publish = commands.add_parser("sealed", help="measure the sealed set, for the published figures")
    publish.set_defaults(run=run_sealed)
    commands.add_parser("sources", help="write docs/sources.md").set_defaults(run=run_sources)
    return main


if __name__ == "__main__":
    options = parser().parse_args()
    logging.getLogger("fiex").setLevel(logging.ERROR)
    if not corpus.BENCH.is_dir():
        print(f"Nothing was done: there is no {corpus.BENCH}. Set FIEX_BENCH to the labelled sets' folder.")
        sys.exit(1 if os.environ.get("CI") or options.run is run_train else 0)
    sys.exit(0 if options.run(options) else 1)
