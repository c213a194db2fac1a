"""The tables that read a listing's markup and text, and their figures.

Each table's examples are read with the tables before it, so they are trained in this order.
"""

from training.listings import looks, offers, prices, text, titles
from training.listings.figures import SETS, measure

__all__ = ["SETS", "TABLES", "measure"]

TABLES = [*looks.TABLES, *offers.TABLES, *titles.TABLES, *text.TABLES, prices.TABLE]
