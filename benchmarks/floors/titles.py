"""Values labelled in titles."""

from benchmarks.titles import measure

__all__ = ["FLOORS", "measure"]

FLOORS = {
    "notebook-flipkart": 0.97,
    "tv-shops": 0.99,
    "smartphone-wdc": 0.95,
    "wdc-pave": 0.88,
    "oa-mine": 0.785,
    "cora": 0.925,
    "built-in": 0.99,
}
