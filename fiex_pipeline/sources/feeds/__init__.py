"""Product feeds in XML, CSV and TSV, as the objects that JSON would hold."""

from fiex_pipeline.sources.feeds.reading import read_feed
from fiex_pipeline.sources.feeds.recognition import feed_evidence, is_own_output, is_xml

__all__ = ["feed_evidence", "is_own_output", "is_xml", "read_feed"]
