"""Trains every table of weights from the labelled sets, and evaluates the product on them.

core/ is the machinery. Every other module or package here is an area, which may define:

    TABLES      the `Table`s that it trains
    NETWORKS    the functions that train any other model, by name
    measure()   its figures by name, and with it SETS, the labelled sets that they rest on

docs/training.md is the guide.
"""
