"""Labelling: an offer's pack, brand and specs, and the values in its title."""

import json

from fiex_pipeline.labelling.brands.choosing import IS_BRAND
from fiex_pipeline.labelling.brands.lines import BRAND_LINE
from fiex_pipeline.labelling.choice import PACK
from training.core import Table
from training.core.corpus import BENCH, collections, figures_in, last_line
from training.core.offers import extracted
from training.labelling.comparisons import product
from training.labelling.guesser import train_guesser
from training.labelling.title_sets import MEASURES, score_labeller

SETS = ("titles", "specs", "pages", "web")
_BY_HAND = "None. The weights were set by hand on pages/ and web/. specs/ has too few of the cases."

TABLES = [
    Table("pack", PACK, None, _BY_HAND),
    Table("brand", IS_BRAND, None, _BY_HAND),
    Table("brand_line", BRAND_LINE, None, _BY_HAND),
]
NETWORKS = {"guesser": train_guesser}


def measure() -> dict[str, float]:
    return {f"titles: {name}": score_labeller(name, product) for name in MEASURES} | _specs()


def _specs() -> dict[str, float]:
    gold = BENCH / "specs" / "gold.jsonl"
    names = {json.loads(line)["collection"] for line in gold.read_bytes().splitlines()}
    rows = [row for one in collections("pages", "web") if one.name in names for row in extracted(one)]
    figures = figures_in(last_line("score_specs", [gold], rows))
    return {f"specs: {name}": figures[name] for name in ("f1", "precision", "pack")}
