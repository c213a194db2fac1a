"""Makes text of what only attributes say, for a listing whose names are its pictures' or links' captions."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from msgspec import structs

from fiex_pipeline.pages.text import BREAK, PageText, Run, tidy


def with_captions(page: PageText) -> PageText:
    """The page with each `alt` and `title` as a run at the start of its element."""
    captions = {
        index: text
        for index, found in sorted(page.attributes.items())
        if (text := tidy(found.get("alt") or found.get("title") or ""))
    }
    runs: list[Run] = []
    done = 0
    for index, text in captions.items():
        node = page.nodes[index]
        runs += [*page.runs[done : node.start], Run(text, index, BREAK, node.flags)]
        done = node.start
    order = list(captions)
    nodes = [
        structs.replace(
            node, start=node.start + bisect_left(order, at), end=node.end + bisect_right(order, node.last)
        )
        for at, node in enumerate(page.nodes)
    ]
    return replace(page, runs=runs + page.runs[done:], nodes=nodes)
