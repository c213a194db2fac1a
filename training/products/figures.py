"""The figures of product pages: titles and prices, the other fields, and variants."""

import sys

import msgspec

from fiex_pipeline import extract
from training.core import offers
from training.core.corpus import BENCH, PRODUCTS, Collection, Row, collections, scorer


def measure() -> dict[str, float]:
    labelled = [(one, next(iter(one.golds.values()))[0]) for one in collections("products")]
    sys.path.append(str(BENCH))  # this scorer imports the one beside it
    judge = scorer("score_products")
    fields = judge["score_fields"]([(one.name, gold, offers.extracted(one)) for one, gold in labelled], str)
    with_variants = [(one.name, gold, _all_variants(one)) for one, gold in labelled if "variants" in gold]
    variants = judge["score_variants"](with_variants, str)
    return {
        **{f"{name}: offer F1": offers.score(name).offer_f1 for name in PRODUCTS},
        "products: mean F1 of the fields": fields["mean"],
        "products: product_id F1": fields["product_id"],
        "products: variant F1": variants["variant_f1"],
        "products: variants with the right stock": variants["stock"],
        "products: pages without variants that give one offer": variants["single"],
    }


def _all_variants(collection: Collection) -> list[Row]:
    found = extract(collection.folder, variants="all", workers=1)
    return [msgspec.to_builtins(one) | {"price": one.price and float(one.price)} for one in found]
