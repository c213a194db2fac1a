"""Titles alone, with no page: what `fiex segment` does."""

from fiex_pipeline import labelling
from fiex_pipeline.labelling.segmenting import TitleLabeller
from fiex_pipeline.model.offer import Method
from fiex_pipeline.thesis import labelling as thesis


def title_labeller(method: Method) -> TitleLabeller:
    return thesis.block_and_label if method == "thesis" else labelling.block_and_label
