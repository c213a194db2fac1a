"""Takes out of a page the parts that the user wants ignored."""

from dataclasses import replace
from itertools import accumulate, compress

from msgspec import structs

from fiex_pipeline.extractors.selectors.tree import Tree
from fiex_pipeline.model.page import BREAK, Element, PageText


def without(page: PageText, css: str) -> PageText | None:
    """The page with no text, link or picture in the matches, or None if there are none. Indices stay."""
    matches = [
        (index, element) for index, element in Tree(page).select(css) if element is page.elements[index]
    ]
    if not matches:
        return None
    is_kept = [True] * len(page.text_nodes)
    inside: set[int] = set()
    for index, element in matches:
        is_kept[element.start : element.end] = [False] * (element.end - element.start)
        inside.update(range(index, element.last + 1))
    kept_before = [0, *accumulate(is_kept)]

    def moved(element: Element, is_inside: bool) -> Element:
        start, end = kept_before[element.start], kept_before[element.end]
        return structs.replace(
            element, start=start, end=end, attributes={} if is_inside else element.attributes
        )

    nodes = (
        structs.replace(node, gap=BREAK) if place and not is_kept[place - 1] else node
        for place, node in enumerate(page.text_nodes)
    )
    return replace(
        page,
        text_nodes=list(compress(nodes, is_kept)),
        elements=[moved(element, index in inside) for index, element in enumerate(page.elements)],
        empty_elements=[moved(one, False) for one in page.empty_elements if one.parent not in inside],
        scripts=[script for script in page.scripts if script.parent not in inside],
    )
