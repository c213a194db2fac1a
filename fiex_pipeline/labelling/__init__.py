"""Labels the values in titles: blocking, matching and reinforcement. docs/labelling.md tells how."""

from fiex_pipeline.labelling.choice import choose_packs
from fiex_pipeline.labelling.details import fill_from_details
from fiex_pipeline.labelling.labeller import block_and_label, block_titles, known_values, label_titles
from fiex_pipeline.labelling.segmenting import Segmented, segment

__all__ = [
    "Segmented",
    "block_and_label",
    "block_titles",
    "choose_packs",
    "fill_from_details",
    "known_values",
    "label_titles",
    "segment",
]
