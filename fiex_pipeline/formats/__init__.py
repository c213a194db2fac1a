"""Offers as text: JSON lines, CSV and the thesis's XML. `fiex extract` and `fiex export` share these."""

from fiex_pipeline.formats.rows import FIELDS, json_text, offer_row, spreadsheet_text
from fiex_pipeline.formats.writers import write_offers

__all__ = ["FIELDS", "json_text", "offer_row", "spreadsheet_text", "write_offers"]
