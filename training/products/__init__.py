"""A product page's title and price: their training, and the figures of product pages."""

from fiex_pipeline.extractors.product.prices import PRICE
from fiex_pipeline.extractors.product.titles import TITLE
from training.core import Table
from training.core.corpus import PRODUCTS
from training.products.examples import price_examples, title_examples
from training.products.figures import measure

__all__ = ["SETS", "TABLES", "measure"]

_DATA = (
    "The pages of detail/ and products/; copies of them without metadata, markup or prices; "
    "and the made-up buy boxes of training/products/buy_boxes.py."
)

SETS = PRODUCTS
TABLES = [
    Table("title", TITLE, title_examples, _DATA, models=("linear",), penalty=0.3),
    Table("price", PRICE, price_examples, _DATA, models=("linear", "trees"), penalty=0.6),
]
