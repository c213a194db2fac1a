"""Manages watches, and saves their pages as WARC files. Only a child process imports Scrapy."""
