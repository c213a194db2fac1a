"""The eight assets. Each is a table of the same name, and works only on what is not current."""

from collections.abc import Callable, Iterator
from typing import TypedDict

import dagster as dg

from fiex_pipeline.build.build import Build
from fiex_pipeline.build.summary import summarise
from fiex_pipeline.defs.checks import CHECK_SPECS, check_results
from fiex_pipeline.defs.metadata import materialised, summary_metadata
from fiex_pipeline.defs.pipeline import Pipeline
from fiex_pipeline.model.run import StrictError

Result = dg.MaterializeResult[None]


class _Placement(TypedDict):
    group_name: str
    kinds: set[str]


_COMMON = _Placement(group_name="fiex", kinds={"duckdb"})


def _update(
    context: dg.AssetExecutionContext, pipeline: Pipeline, update: Callable[[Build], int]
) -> list[Result]:
    with pipeline.step(context) as build:
        redone = update(build)
        return [materialised(build, key, redone) for key in sorted(context.selected_asset_keys)]


@dg.asset(**_COMMON)
def raw_pages(context: dg.AssetExecutionContext, pipeline: Pipeline) -> Result:
    """The saved pages: HTML, text, MHTML, HAR or WARC."""
    return _update(context, pipeline, Build.update_raw_pages)[0]


@dg.multi_asset(
    specs=[
        dg.AssetSpec(
            "cleaned_text", deps=[raw_pages], description="Each page's text, without markup.", **_COMMON
        ),
        dg.AssetSpec(
            "regular_regions", deps=[raw_pages], description="Runs of alike items: grids, menus.", **_COMMON
        ),
    ],
    can_subset=True,
)
def parsed_pages(context: dg.AssetExecutionContext, pipeline: Pipeline) -> Iterator[Result]:
    """One parse of a page fills both tables."""
    yield from _update(context, pipeline, Build.update_parsed_pages)


@dg.asset(deps=["cleaned_text", "regular_regions"], **_COMMON)
def content_regions(context: dg.AssetExecutionContext, pipeline: Pipeline) -> Result:
    """The part of each page that lists offers."""
    return _update(context, pipeline, Build.update_content_regions)[0]


# After raw_pages, since a fiex.yaml among the pages may name a pack.
@dg.asset(op_tags={"dagster/priority": "-1"}, **_COMMON)
def knowledge_bases(context: dg.AssetExecutionContext, pipeline: Pipeline) -> Result:
    """The known values of each pack's attributes."""
    return _update(context, pipeline, Build.update_knowledge_bases)[0]


@dg.asset(deps=[content_regions, knowledge_bases], **_COMMON)
def blocks(context: dg.AssetExecutionContext, pipeline: Pipeline) -> Result:
    """Each title's pack, and its terms in blocks."""
    return _update(context, pipeline, Build.update_blocks)[0]


@dg.asset(deps=[blocks], **_COMMON)
def labelled_records(context: dg.AssetExecutionContext, pipeline: Pipeline) -> Result:
    """The offers, with prices and labelled values. `offers` and `price_history` come from here."""
    return _update(context, pipeline, Build.update_labelled_records)[0]


@dg.asset(deps=[labelled_records], check_specs=CHECK_SPECS, **_COMMON)
def metrics(context: dg.AssetExecutionContext, pipeline: Pipeline) -> Iterator[Result]:
    """Each snapshot's quality, and the checks on it."""
    with pipeline.step(context) as build:
        redone = build.update_metrics()
        summary = summarise(build)
        checks = check_results(summary, pipeline.strict)
        result = materialised(build, context.asset_key, redone, summary_metadata(summary), checks)
    pipeline.listener.summary = summary
    yield result
    if pipeline.strict and (summary.bad_pages or summary.failed_checks):
        error = StrictError(summary)
        raise dg.Failure(str(error), allow_retries=False) from error


ASSETS = [raw_pages, parsed_pages, content_regions, knowledge_bases, blocks, labelled_records, metrics]
