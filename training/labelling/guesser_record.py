"""The record, kept beside the guesser's weights, of what made them. A test compares it with the code."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from fiex_pipeline.labelling import block_titles
from fiex_pipeline.labelling.guessing.guesser import Guesser
from fiex_pipeline.labelling.guessing.network import WEIGHTS, fitted_networks
from fiex_pipeline.labelling.index import index_of
from fiex_plugins.pack import Attribute, Pack

RECORD = WEIGHTS.with_name("made_by.json")

_SAMPLE_KB = {
    "brand": ("Makita", "Bosch", "Black Forge"),
    "kind": ("Hammer Drill", "Impact Driver", "Saw, Circular"),
    "code": ("DHP482Z", "GSB-185"),
    "voltage": ("12 V", "18V"),
    "color": ("Blue", "Dark Red"),
}
_SAMPLE_TITLES = (
    "Makita Hammer Drill DHP482Z 18V - Blue, with case",
    "BOSCH impact driver GSB-190 12 V (Dark Green) 1.5 kg",
    "Torvik Hammer Drill XKM905T 54 V / Blue & Dark Red | Pro's kit",
    "Black Forge Saw, Circular 18V",
)


def sample_measures() -> dict[str, float]:
    """Each measure's mean over a few titles, in the networks' order. It moves when the measure is changed."""
    pack = Pack("sample", tuple(Attribute(*each) for each in _SAMPLE_KB.items()), fingerprint="sample")
    guesser = Guesser(_SAMPLE_TITLES, block_titles(_SAMPLE_TITLES, pack), index_of(pack))
    guesser.match(fitted_networks()[0])
    means = guesser.measures_in_context().mean(axis=0).tolist()
    return {name: round(mean, 4) for name, mean in zip(guesser.measure_names(), means, strict=True)}


def weights_digest() -> str:
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()


def write_record(script: str, data: str, settings: Mapping[str, Any]) -> None:
    fitted_networks.cache_clear()
    record = {
        "script": script,
        "data": data,
        "settings": settings,
        "weights_sha256": weights_digest(),
        "measures": sample_measures(),
    }
    RECORD.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
