"""Trains every table of weights from the labelled sets, and evaluates the product on them.

core/ is the machinery. Every other module or package here is an area. An area may have `TABLES`, a list of
the `Table`s that it trains. It may have `measure()`, which gives its figures by name, and with it `SETS`, the
labelled sets that those figures rest on. docs/training.md is the guide.
"""
