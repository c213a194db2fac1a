"""Saves stores' pages as WARC files, with Scrapy. Only the child process imports Scrapy."""

from fiex_pipeline.fetching.launch import fetch_all
from fiex_pipeline.fetching.plan import crawls_under, plan_crawls

__all__ = ["crawls_under", "fetch_all", "plan_crawls"]
