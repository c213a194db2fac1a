"""Finds a product's variants in data: a list of like objects that differ in their options."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from fiex_pipeline.extractors.data.conditions import conditional_rows
from fiex_pipeline.extractors.data.groups import Group
from fiex_pipeline.extractors.data.keys import Path, hints, path_hints
from fiex_pipeline.extractors.data.rows import columns_of
from fiex_pipeline.model.gtin import read_gtin
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.pages.offer_words import is_word
from fiex_pipeline.pages.stated_values import clean_text, identifier, is_in_stock, plain_price
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.text import fold

T = TypeVar("T")
Object = dict[str, Any]
_Row = dict[Path, Any]

_DEPTH = 4  # of a value inside a variant, as in sellers[0].offer.price.amount
_MOST_KEYS = 150
_MOST_OPTIONS = 6
_LONGEST_NAME = 150
_MOST_OWNERS = 60  # objects at one path that are searched for lists of variants
_SCALES = (Decimal(1), Decimal(100))  # prices may be in cents
_WIDEST_RANGE = 10_000  # times the known price. A higher one stands for "not on sale".
_LEAST_SHARE = Decimal("0.2")  # of the usual price. A lower "discount price" is the saving.
_NOT_A_LETTER = re.compile(r"[\W_]+")
_OPTION_KEY = re.compile(r"option\d|(.+?)(?:display)?(?:name|label|description|value)?")
_BASES = frozenset({"net", "gross", "each"})
_NOT_THE_PRICE = frozenset(
    {"member", "restricted", "by_measure", "instalment", "saving", "charge", "not_money", "highest", "aside"}
)


class VariantList(NamedTuple):
    owner: Object  # the object that holds the list, or {} where the list stands alone
    variants: list[Object]


def variants_in(
    product: Object, name: str, price: Decimal | str | None, day: date | None = None
) -> tuple[StatedOffer, ...]:
    """The variants that a product's object holds. `price` is the product's, and tells how theirs are written.

    >>> product = {"variants": [{"title": "S", "price": 1200}, {"title": "L", "price": 1450}]}
    >>> [(one.variant, one.price) for one in variants_in(product, "Mug", "12")]
    [('S', '12'), ('L', '14.5')]
    """
    known = [Decimal(price)] if price else []
    read = (read_variants(found, name, known, day) for found in _lists_in(product, last_one_too=True))
    return next((variants for variants in read if any(map(_is_a_choice, variants))), ())


def _is_a_choice(one: StatedOffer) -> bool:
    """A product without options may still have one variant, called "Default Title"."""
    return bool(one.price and one.variant and not is_word(one.variant, "placeholder"))


def find_variant_lists(groups: Iterable[Group]) -> list[VariantList]:
    """All of a page's lists that may be some product's variants."""
    found = []
    for path, objects in groups:
        if len(path) == 2 and path[1].startswith("[") and len(objects) > 1:  # a document that is a list
            found.append(VariantList({}, objects))
        if len(objects) <= _MOST_OWNERS and "aside" not in path_hints(path):
            found += [one for owner in objects for one in _lists_in(owner)]
    return found


def read_variants(
    found: VariantList, name: str, prices: Collection[Decimal], day: date | None = None
) -> tuple[StatedOffer, ...]:
    """Their prices are left out unless one of them is among `prices`, which the product is known to have."""
    rows = [dict(_values(variant, ())) for variant in found.variants]
    if type(skus := found.owner.get("sku")) is dict:  # by each variant's id
        rows = [{("sku",): str(skus.get(str(row.get(("id",))), "")), **row} for row in rows]
    paths = list(dict.fromkeys(path for row in rows for path in row))
    ids = _column(rows, paths, "id", _code, depth=1)
    columns = zip(
        _labels(found, ids, name),
        _prices(rows, paths, prices, day),
        _stock(rows, paths),
        ids,
        _distinct(_column(rows, paths, "sku", _code, depth=1)),
        _column(rows, paths, "gtin", lambda value: read_gtin(_code(value))),
        _column(rows, paths, "url", _link, depth=1),
        _column(rows, paths, "selected", lambda value: value is True or None, depth=1),
        strict=True,
    )
    return tuple(
        StatedOffer(
            name,
            variant=label,
            price=price,
            list_price=list_price,
            in_stock=in_stock,
            variant_id=own_id,
            sku=sku,
            gtin=gtin,
            url=url,
            is_selected=is_selected,
        )
        for label, (price, list_price), in_stock, own_id, sku, gtin, url, is_selected in columns
    )


def without_name(label: str, name: str) -> str:
    """A variant's own words, where its label starts with the product's name.

    >>> without_name("Trail Pack - Blue / L", "Trail pack"), without_name("Blue", "Trail Pack")
    ('Blue / L', 'Blue')
    """
    rest = label[len(name) :]
    is_named = name and fold(label).startswith(fold(name)) and not rest[:1].isalnum()
    return rest.lstrip(" -–—,:|/") if is_named else label


def _lists_in(owner: Object, last_one_too: bool = False) -> Iterator[VariantList]:
    """A product's last remaining size is a variant too."""
    for key in _list_keys(tuple(owner)) if len(owner) <= _MOST_KEYS else ():
        variants = _objects(owner[key])
        variants = _with_inner_variants(variants) or variants
        if len(variants) > 1 or (last_one_too and variants and key == "variants"):
            yield VariantList(owner, variants)


def _with_inner_variants(colours: list[Object]) -> list[Object]:
    """Where each colour lists its sizes, each size has its colour's name, and its price if it has none."""
    found = []
    for colour in colours:
        lists = (_objects(colour[key]) for key in _list_keys(tuple(colour)) if key in _keys("inner_lists"))
        if not (sizes := next(lists, None)):
            return []
        prices = {key: value for key, value in colour.items() if "price" in hints(key)}
        outer, inner = (_labels(VariantList({}, its), [None] * len(its), "") for its in ([colour], sizes))
        for size, label in zip(sizes, inner, strict=True):
            if not (outer[0] and label):
                return []
            has_a_price = any("price" in hints(key) for key in size)
            options = [label] if outer[0] in label else [outer[0], label]
            own = {key: value for key, value in size.items() if _plain(key) not in _keys("options")}
            found.append(({} if has_a_price else prices) | own | {"options": options})
    return found


@lru_cache(maxsize=5_000)
def _list_keys(keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if _plain(key).endswith(_keys("lists")) and "aside" not in hints(key)]


def _objects(value: Any) -> list[Object]:
    """The entries of a list, of a map by id, or of a GraphQL connection."""
    if type(value) is dict:
        inner = [held for held in value.values() if type(held) is list]
        if len(inner) == 1 and len(value) <= _DEPTH:
            return _objects(inner[0])
        is_map = all(type(held) is dict and any(map(str.isdigit, key)) for key, held in value.items())
        return [{"id": key, **held} for key, held in value.items()] if is_map else []
    entries = (
        (entry.get("node", entry) for entry in value if type(entry) is dict) if type(value) is list else ()
    )
    return [entry for entry in entries if type(entry) is dict]


def _values(entry: Object, path: Path) -> Iterator[tuple[Path, Any]]:
    """An object's plain values by their paths. A list inside it is known by its first entry."""
    for key, value in entry.items() if len(entry) <= _MOST_KEYS else ():
        value = value[0] if type(value) is list and value else value
        if type(value) is dict:
            if len(path) + 1 < _DEPTH and _plain(key) not in ("product", "parent"):
                yield from _values(value, (*path, key))
        elif value is not None and type(value) is not list:
            yield (*path, key), value


def _column(
    rows: Sequence[_Row],
    paths: Sequence[Path],
    field: str,
    read: Callable[[Any], T | None],
    depth: int = _DEPTH,
) -> list[T | None]:
    """The values at the first of the field's keys that has any."""
    for path in _paths_of(tuple(paths), field, depth):
        values = [read(row[path]) if path in row else None for row in rows]
        if any(value is not None for value in values):
            return values
    return [None] * len(rows)


@lru_cache(maxsize=2_000)
def _paths_of(paths: tuple[Path, ...], field: str, depth: int) -> list[Path]:
    keys = _keys(field)
    found = [path for path in paths if len(path) <= depth and _plain(path[-1]) in keys]
    found = [path for path in found if path_hints(path[:-1]).isdisjoint(("charge", "member", "image"))]
    return sorted(found, key=lambda path: (keys.index(_plain(path[-1])), len(path)))


def _stock(rows: Sequence[_Row], paths: Sequence[Path]) -> list[bool | None]:
    available, sold_out = (_column(rows, paths, field, _is_true) for field in ("in_stock", "sold_out"))
    return [
        row.get(("unlimited",)) is True or (said if gone is None else not gone and said is not False)
        for row, said, gone in zip(rows, available, sold_out, strict=True)
    ]


def _is_true(value: Any) -> bool | None:
    if type(value) is not str:
        return bool(value > 0)
    return {"true": True, "false": False}.get(
        value.lower(), int(value) > 0 if _is_count(value) else is_in_stock(value)
    )


def _is_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _prices(
    rows: Sequence[_Row], paths: Sequence[Path], known: Collection[Decimal], day: date | None
) -> list[tuple[str | None, str | None]]:
    """Each variant's price and former price."""
    columns = {path: [_amount(row.get(path)) for row in rows] for path in paths if _is_a_price(path)}
    agreeing = (
        (path, scale)
        for path in sorted(columns, key=_price_rank)
        for scale in _SCALES
        if any(amount and amount / scale in known for amount in columns[path])
    )
    own, scale = next(agreeing, ((), _SCALES[0]))
    if not own:
        return [(None, None)] * len(rows)
    # Where the known price is of a variant that is not reduced, another may be, and the reverse.
    basis = path_hints(own) & _BASES
    alike = [path for path in columns if path_hints(path) & _BASES == basis and path != own]
    reduced = []
    for path in (path for path in alike if "reduced" in path_hints(path)):
        unpaid = conditional_rows(path, columns_of(rows), day)
        reduced.append([None if row in unpaid else cut for row, cut in enumerate(columns[path])])
    former = [columns[path] for path in alike if path_hints(path) & {"former", "regular"}]
    plain = [columns[path] for path in alike if "reduced" in path_hints(own)]
    found: list[tuple[str | None, str | None]] = []
    for row, amount in enumerate(columns[own]):
        higher = [amount, *(column[row] for column in (*former, *plain))]
        usual = amount or next(filter(None, higher), None)
        if not usual or usual / scale > _WIDEST_RANGE * max(known):
            found.append((None, None))
            continue
        price = min(
            [usual, *(cut for column in reduced if (cut := column[row]) and cut > usual * _LEAST_SHARE)]
        )
        before = next((one for one in higher if one and price < one < 20 * price), None)
        found.append((f"{price / scale:f}", f"{before / scale:f}" if before else None))
    return found


@lru_cache(maxsize=20_000)
def _is_a_price(path: Path) -> bool:
    said = path_hints(path)
    is_markup = "for_machines" in hints(path[-1]) and "price" not in hints(path[-1])
    return "price" in said and said.isdisjoint(_NOT_THE_PRICE) and not is_markup


def _price_rank(path: Path) -> tuple[int, ...]:
    said = path_hints(path)
    return (
        "former" in said,
        "regular" in said,
        "each" in said,
        "current" not in said,
        len(path),
        len(path[-1]),
    )


def _amount(value: Any) -> Decimal | None:
    is_short = type(value) in (int, float) or (type(value) is str and len(value) < 30)
    price = plain_price(str(value)) if is_short else None
    return Decimal(price) if price else None


def _labels(found: VariantList, ids: Sequence[str | None], name: str) -> list[str | None]:
    """The options' values, or else each variant's own title: whichever tells more of the variants apart."""
    variants = found.variants

    def candidates() -> Iterator[list[str]]:
        yield [" / ".join(_option_values(variant)) for variant in variants]
        for (key,) in _paths_of(tuple((key,) for key in variants[0]), "title", 1):
            yield [without_name(_text(variant.get(key)), name) for variant in variants]
        by_id = _options_by_variant(found.owner)
        yield [" / ".join(by_id.get(own_id or "", ())) for own_id in ids]
        names = {str(one.get("id")): _text(one) for one in _choices(found.owner)}
        codes = (variant.get("optionsSelections") for variant in variants)  # the reverse, as in Wix
        yield [
            " / ".join(names.get(str(one), "") for one in its) if type(its) is list else "" for its in codes
        ]

    best: list[str] = [""] * len(variants)
    for labels in candidates():
        best = max(best, labels, key=lambda its: len(set(its) - {""}))
        if len(set(best) - {""}) == len(variants):
            break
    return [label or None for label in best]


def _option_values(variant: Object) -> list[str]:
    listed, named = _option_keys(tuple(variant))
    for key in listed:
        held = variant[key]
        entries = list(held.values()) if type(held) is dict else held if type(held) is list else []
        if len(entries) <= _MOST_OPTIONS and (values := list(filter(None, map(_text, entries)))):
            return values
    texts = (next(filter(None, (_text(variant[key]) for key in keys)), "") for keys in named)
    return list(dict.fromkeys(filter(None, texts)))


@lru_cache(maxsize=2_000)
def _option_keys(keys: tuple[str, ...]) -> tuple[list[str], list[list[str]]]:
    """The keys that list a variant's options, and for each option such as colour, the keys that name it."""
    named = defaultdict(list)
    for key in keys:
        found = _OPTION_KEY.fullmatch(_plain(key))
        # A weight or a width in data is the parcel's or the picture's.
        if found and (not found[1] or (is_word(found[1], "option") and found[1] not in _keys("not_options"))):
            named[found[1] or found[0]].append(key)
    listed = [key for key in keys if _plain(key) in _keys("options")]
    return listed, [sorted(named[option], key=len, reverse=True) for option in sorted(named)]


def _options_by_variant(owner: Object) -> dict[str, list[str]]:
    """Where each option lists the ids of the variants that have it, as Magento's do."""
    found = defaultdict(list)
    for choice in _choices(owner):
        for own_id in (one for held in choice.values() if type(held) is list for one in held):
            found[str(own_id)].append(_text(choice))
    return found


def _choices(owner: Object) -> Iterator[Object]:
    for option in _objects(owner.get("attributes") or owner.get("options")):
        yield from _objects(option.get("options") or option.get("selections"))


def _text(value: Any) -> str:
    if type(value) is dict:
        keys = _paths_of(tuple((key,) for key in value), "option_text", 1)
        value = next((value[key] for (key,) in keys if type(value[key]) in (str, int, float)), None)
    is_text = type(value) in (int, float) or (type(value) is str and len(value) <= _LONGEST_NAME)
    return clean_text(str(value)) if is_text and not str(value).startswith(("http", "/", "<", "#")) else ""


def _code(value: Any) -> str | None:
    """A global id such as "gid://shopify/ProductVariant/7" ends in the plain one."""
    code = _text(value) if type(value) in (str, int) else ""
    return identifier(code.rpartition("/")[2] if "://" in code else code)


def _link(value: Any) -> str | None:
    return (
        clean_text(value) if type(value) is str and value.startswith(("http://", "https://", "/")) else None
    )


def _distinct(codes: list[str | None]) -> list[str | None]:
    """A code that all the variants share is the product's."""
    return codes if len(set(codes)) > 1 else [None] * len(codes)


@lru_cache(maxsize=20_000)
def _plain(key: str) -> str:
    return _NOT_A_LETTER.sub("", key.lower())


@cache
def _keys(field: str) -> tuple[str, ...]:
    return tuple(read_lexicon("offer_words")["variant_keys"][field])
