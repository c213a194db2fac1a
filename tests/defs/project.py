"""A user's Dagster project, in a module so that a step's own process can load it."""

import multiprocessing
from pathlib import Path

import dagster as dg

import fiex_pipeline
from fiex_pipeline.runner.stages import blocks

FAULT = Path("fault")  # while this file exists, `blocks` fails in a step's own process


def count_offers():
    return fiex_pipeline.sql("SELECT count(*) AS n FROM offers", db="shops.duckdb")[0]["n"]


@dg.asset(deps=["offers"])
def counted():
    return dg.MaterializeResult(metadata={"offers": count_offers()})


@dg.asset_check(asset="offers")
def has_ten():
    return dg.AssetCheckResult(passed=count_offers() == 10)


def definitions(*checks):
    own = dg.Definitions(assets=[counted], asset_checks=checks, jobs=[dg.define_asset_job("all_assets")])
    return dg.Definitions.merge(fiex_pipeline.build_defs(path="pages", db="shops.duckdb"), own)


def job():
    if FAULT.exists() and multiprocessing.parent_process():
        object.__setattr__(blocks.BLOCKS, "depends_on", lambda _plan, _part: 1 / 0)
    return definitions().resolve_job_def("all_assets")
