"""The schema.org offers in a page's microdata, or in that of one card."""

from fiex_pipeline.model.page import STRUCK, Element, PageText, StatedOffer, join_text
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import image_of
from fiex_pipeline.pages.schema_org import read_things
from fiex_pipeline.pages.stated_values import term
from fiex_pipeline.pages.things import Thing

_VALUE_ATTRIBUTES = {"a": "href", "link": "href", "area": "href", "data": "value", "meter": "value"}
_NAMED_BY_TEXT = frozenset({"name", "brand", "manufacturer", "sku", "mpn", "price", "seller", "category"})
_MOST_TEXT_NODES = 12  # more than this is a description, which no offer needs


def read_page_microdata(page: PageText) -> list[StatedOffer]:
    roots, loose = _things(page, 0, len(page.elements) - 1)
    # Stores often leave out the outer scope.
    roots += [value for values in loose.values() for value in values if isinstance(value, dict)]
    if len(loose.get("price", ())) == 1:
        roots.append(
            {key: values[:1] for key, values in loose.items() if key != "name"} | {"@type": ["Offer"]}
        )
    return read_things(roots, "microdata", page.saved_on) if roots else []


def read_microdata(page: PageText, item: Item) -> StatedOffer | None:
    """What one card's microdata says, even where its scope is missing or lies outside the card."""
    roots, loose = _things(page, item.first, item.last)
    if not roots and not loose:
        return None
    stated = read_things([*roots, {**loose, "@type": ["Product"]}], "microdata", page.saved_on)
    blank = StatedOffer("", source="microdata")
    told = [one for one in stated if one != blank]
    return next((one for one in told if one.price), told[0] if told else None)


def _things(page: PageText, first: int, last: int) -> tuple[list[Thing], Thing]:
    """The outermost things among these elements, and the properties that belong to none."""
    roots: list[Thing] = []
    loose: Thing = {}
    scopes: list[tuple[int, Thing]] = []  # those that are open, each with its last element
    marked = [
        (index, element)
        for index, element in enumerate(page.elements[first : last + 1], first)
        if "itemprop" in element.attributes or "itemtype" in element.attributes
    ]
    for index, element in marked:
        while scopes and scopes[-1][0] < index:
            scopes.pop()
        found, owner = element.attributes, scopes[-1][1] if scopes else loose
        names = [term(name) for name in found.get("itemprop", "").split()]
        if "itemtype" in found or "itemscope" in found:
            thing: Thing = {"@type": found.get("itemtype", "").split(), "@element": [str(index)]}
            if found.get("itemid"):
                thing["@id"] = [found["itemid"]]
            if names and _NAMED_BY_TEXT.issuperset(names):
                thing["@value"] = [_value(page, element, "name")] if element.last == index else []
            scopes.append((element.last, thing))
            for name in names:
                owner.setdefault(name, []).append(thing)
            if not names:
                roots.append(thing)
        else:
            for name in names:
                values = owner.setdefault(name, [])
                # A former price is often marked as a price too, and comes first.
                is_first = name == "price" and owner.pop("@struck", None) is not None
                if name == "price" and element.flags & STRUCK and not values:
                    owner["@struck"] = []
                values.insert(0 if is_first else len(values), _value(page, element, name))
    return roots, loose


def _value(page: PageText, element: Element, name: str) -> str:
    found = element.attributes
    if value := found.get("content") or image_of(element):
        return value
    if name not in _NAMED_BY_TEXT and (value := found.get(_VALUE_ATTRIBUTES.get(element.tag, "href"))):
        return value
    if element.end - element.start > _MOST_TEXT_NODES:
        return ""
    text_nodes = page.text_nodes[element.start : element.end]
    if name != "price":
        return join_text(text_nodes).replace("\n", " ")
    # Shown cents may have no mark before them, and a shown "1.299" is no plain decimal.
    pieces = [node.text for node in text_nodes]
    text = "".join(
        f" {piece}" if piece[0].isdigit() and before[-1].isdigit() else piece
        for before, piece in zip([" ", *pieces], pieces, strict=False)
    )
    return found.get("value") or f"¤{text}"
