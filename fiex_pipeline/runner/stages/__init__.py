"""The list of stages. A run, the Dagster assets, their previews and docs/stages.md all follow from it."""

from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.runner.stages import (
    alerts,
    blocks,
    comparison,
    content_regions,
    fetched_pages,
    knowledge_bases,
    labelled_records,
    metrics,
    parsed_pages,
    products,
    raw_pages,
)

# In the order in which they run, so each comes after its inputs.
STAGES: list[Stage] = [
    fetched_pages.FETCHED_PAGES,
    raw_pages.RAW_PAGES,
    parsed_pages.CLEANED_TEXT,
    parsed_pages.REGULAR_REGIONS,
    content_regions.CONTENT_REGIONS,
    knowledge_bases.KNOWLEDGE_BASES,  # after raw_pages, since a fiex.yaml among the pages may name a pack
    blocks.BLOCKS,
    labelled_records.LABELLED_RECORDS,
    labelled_records.OFFERS,
    labelled_records.PRICE_HISTORY,
    metrics.METRICS,
    comparison.CATALOGUE,  # before the products, whose corrections may name its SKUs
    products.PRODUCTS,
    comparison.EXCHANGE_RATES,
    comparison.MY_PRODUCTS,
    comparison.PRICE_INDEX,
    alerts.ALERTS,
]
