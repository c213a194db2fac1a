"""Makes text of what only attributes say, for a listing whose names are its pictures' or links' captions."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from msgspec import structs

from fiex_pipeline.model.page import BREAK, PageText, TextNode, tidy
from fiex_pipeline.pages.attributes import caption_of


def with_captions(page: PageText) -> PageText:
    """The page with each `alt` and `title` as a text node at the start of its element."""
    captions = {
        index: text for index, element in enumerate(page.elements) if (text := tidy(caption_of(element)))
    }
    text_nodes: list[TextNode] = []
    done = 0
    for index, text in captions.items():
        element = page.elements[index]
        text_nodes += [*page.text_nodes[done : element.start], TextNode(text, index, BREAK, element.flags)]
        done = element.start
    order = list(captions)
    elements = [
        structs.replace(
            element,
            start=element.start + bisect_left(order, at),
            end=element.end + bisect_right(order, element.last),
        )
        for at, element in enumerate(page.elements)
    ]
    return replace(page, text_nodes=text_nodes + page.text_nodes[done:], elements=elements)
