"""What the labeller's tests share."""

from functools import cache

from fiex_pipeline.extraction.titles import title_labeller
from fiex_pipeline.model.offer import values_by_attribute
from fiex_plugins.pack import MORE_INFO, Attribute, Pack
from fiex_plugins.registry import load_packs

built_in = cache(load_packs)


def make_pack(*attributes, name="test", **settings):
    return Pack(name, attributes, fingerprint=repr((attributes, settings)), **settings)


def bare_pack(**values):
    """Each attribute's values come as one string, parted by `|`."""
    return make_pack(*(Attribute(name, tuple(its.split("|"))) for name, its in values.items()))


def spans_of(titles, pack, method="auto"):
    return title_labeller(method)(titles, pack)


def values_of(titles, pack, method="auto"):
    grouped = map(values_by_attribute, spans_of(titles, pack, method))
    return [{name: its for name, its in values.items() if name != MORE_INFO} for values in grouped]
