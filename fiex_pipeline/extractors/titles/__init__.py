"""Which line of a card is its title, and that title in full."""

from fiex_pipeline.extractors.titles.choice import CardTitleCandidate, choose_titles, title_candidates
from fiex_pipeline.extractors.titles.whole import uncut, with_whole_title

__all__ = ["CardTitleCandidate", "choose_titles", "title_candidates", "uncut", "with_whole_title"]
