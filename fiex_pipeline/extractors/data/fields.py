"""The fields of a table's rows other than the title and the prices. Their keys and forms find them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeVar

from fiex_pipeline.extractors.data.groups import Group
from fiex_pipeline.extractors.data.keys import EACH, Path, conventions, hints, last_key, path_hints
from fiex_pipeline.extractors.data.rows import stock_in, values_at
from fiex_pipeline.extractors.data.table import Table, shared_steps
from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.gtin import read_gtin
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.pages.offer_words import is_word
from fiex_pipeline.pages.stated_values import (
    category_of,
    clean_text,
    condition_of,
    count_of,
    identifier,
    plain_charge,
    rating_of,
)
from fiex_pipeline.sources.key_hints import key_words

T = TypeVar("T")
Crumbs = tuple[str, ...]

_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".gif", ".svg")
_LONGEST_CODE = 80
_MOST_CRUMBS = 10
_NOT_WORDS = ("id", "link", "image", "for_machines")


class Fields:
    """`exponent` is the scale of the prices. `categories` are those that the data lists apart, by id."""

    def __init__(self, table: Table, exponent: int, categories: Mapping[str, Crumbs]) -> None:
        self._table, self._title, self._exponent = table, table.titles[0].path, exponent
        self._columns: dict[str, Mapping[int, Any]] = {
            "url": self._distinct(self._column("link", _link, without=("image", "not_the_product"))),
            "image": self._column("image", _picture, without=("not_the_product",)),
            "sku": self._ids(),
            "gtin": self._distinct(self._column("gtin", lambda value: read_gtin(_code(value)))),
            "mpn": self._column("mpn", _code),
            "brand": self._column("brand", _name, without=_NOT_WORDS),
            "condition": self._column("condition", lambda value: condition_of(str(value))),
            "category": self._categories(categories),
            "rating": self._ratings(),
            "reviews": self._review_counts(),
            "seller": self._fullest(filter(_is_a_seller, self._paths("seller", _NOT_WORDS)), _name),
            "shipping": self._shipping(),
            "in_stock": self._counted_stock(),
            "variant": self._variants() if table.shown.is_feed else {},
        }
        stock = (path for path in table.columns if hints(last_key(path)) & {"in_stock", "sold_out"})
        self._stock = sorted(self._nearest(stock), key=lambda path: "in_the_range" in hints(last_key(path)))

    def stated(self, row: int, title: str, prices: Prices) -> StatedOffer:
        values = self._table.rows[row]
        stock = (
            values.get((*path[:-1], "unlimited")) is True or stock_in(path, values[path])
            for path in self._stock
            if path in values
        )
        stated = StatedOffer(
            name=title,
            price=str(prices.price) if prices.price else None,
            currency=prices.currency,
            list_price=str(prices.list_price) if prices.list_price else None,
            max_price=str(prices.max_price) if prices.max_price else None,
            **{field: column[row] for field, column in self._columns.items() if row in column},
        )
        return stated._replace(in_stock=next((said for said in stock if said is not None), stated.in_stock))

    def _counted_stock(self) -> dict[int, bool]:
        """A store that does not count its stock may write 0 in every row."""
        for path, cells in self._table.columns.items():
            if len(path) == 1 and " ".join(key_words(path[0])) in conventions("stock_counts"):
                counts = {row: int(text) for row, one in cells.items() if (text := str(one)[:9]).isdecimal()}
                if 2 * sum(map(bool, counts.values())) > len(counts):
                    return {row: count > 0 for row, count in counts.items()}
        return {}

    def _ids(self) -> dict[int, str]:
        """A code that differs from row to row: the SKU, the product's id, or any other beside the title."""

        def rank(path: Path) -> tuple[bool, bool, bool]:
            said = hints(last_key(path))
            is_sku = last_key(path).lower() == "sku"
            # A list names each product whatever its variant. One product alone is offered as a variant.
            is_a_part = EACH in path and not (is_sku and len(self._table.rows) == 1)
            return is_a_part, not is_sku, not ("product" in said or len(path[-1]) < 4)

        paths = self._paths("id", ("not_the_product", "other_thing", "gtin", "mpn", "currency"))
        for path in sorted((path for path in paths if "id" in hints(last_key(path))), key=rank):
            codes = self._values(path, _code)
            if len(codes) >= 0.9 * len(self._table.columns[self._title]) and self._distinct(codes):
                return codes
        return {}

    def _categories(self, listed: Mapping[str, Crumbs]) -> dict[int, Crumbs]:
        paths = self._paths("category", ("link", "image", "seller", "brand"))
        named = [path for path in paths if _is_its_name(path, "category")]
        if trail := next((path for path in named if EACH in path and "breadcrumb" in path_hints(path)), None):
            objects = enumerate(self._table.objects)
            return {row: crumbs for row, one in objects if (crumbs := _crumbs(one, trail))}
        by_name = self._fullest(named, _category)
        return by_name or self._fullest(paths if listed else (), lambda value: listed.get(str(value)))

    def _ratings(self) -> dict[int, float]:
        """A path with a value above 5 is on a scale that the data does not state, or holds counts."""
        for path in self._paths("rating", ("count", "seller", "id", "highest", "lowest")):
            own = hints(last_key(path))
            if EACH not in path and own & {"rating", "mean"} and ("mean" in own or "review" not in own):
                written = self._values(path, lambda value: None if type(value) is bool else str(value))
                ratings = {row: rating for row, text in written.items() if (rating := rating_of(text))}
                if ratings and len(ratings) == sum(bool(text.strip("0.")) for text in written.values()):
                    return ratings
        return {}

    def _review_counts(self) -> dict[int, int]:
        paths = [
            path
            for hint in ("review", "rating")
            for path in self._paths(hint, ("seller", "id"))
            if EACH not in path and ("count" in hints(path[-1]) or path[-1].lower() == "reviews")
        ]
        return self._fullest(paths, lambda value: count_of(str(value)))

    def _shipping(self) -> dict[int, str]:
        paths = self._paths("shipping", ("not_money", "lowest", "highest", "member", "former", "threshold"))
        free = [path for path in paths if "free" in hints(path[-1]) and "price" not in hints(path[-1])]
        charges = [
            path
            for path in paths
            if "free" not in path_hints(path)
            and (path_hints(path[-2:]) & {"price", "money", "fee"} or key_words(path[-1]) == ["shipping"])
        ]
        is_free = self._fullest(free, lambda value: "0" if value in (True, "true") else None)
        return self._fullest(charges, self._charge) | is_free

    def _charge(self, value: Any) -> str | None:
        # A table of Google's writes "country:region:service:price".
        text = str(value).rpartition(":")[2]
        is_money = type(value) is not bool and sum(map(str.isalpha, text)) <= 3
        amount = plain_charge(text) if is_money else None
        return f"{Decimal(amount).scaleb(-self._exponent):f}" if amount and text.isdigit() else amount

    def _variants(self) -> dict[int, str]:
        """In a feed each variant is a row, which has the id of its group."""
        grouped = self._column("variant_group", _code)
        options = [
            self._values(path, _code)
            for path in self._table.columns
            if grouped and (said := hints(path[-1]))
            if "option_value" in said or ("option" in said and path[-1].isalpha())
        ]
        labels = ((row, " / ".join(one[row] for one in options if row in one)) for row in grouped)
        return {row: label for row, label in labels if label and not is_word(label, "placeholder")}

    def _column(
        self, hint: str, read: Callable[[Any], T | None], without: Sequence[str] = ()
    ) -> dict[int, T]:
        return self._fullest(self._paths(hint, without), read)

    def _paths(self, hint: str, without: Sequence[str]) -> list[Path]:
        return self._nearest(
            path
            for path in self._table.columns
            if hint in path_hints(path[-3:]) and path_hints(path).isdisjoint(without)
        )

    def _nearest(self, paths: Iterable[Path]) -> list[Path]:
        """Those beside the title come first, and of those the ones with the plainest key."""

        def distance(path: Path) -> tuple[int, int]:
            return len(path) - 2 * shared_steps(path[:-1], self._title[:-1]), len(last_key(path))

        return sorted((path for path in paths if "aside" not in path_hints(path)), key=distance)

    def _fullest(self, paths: Iterable[Path], read: Callable[[Any], T | None]) -> dict[int, T]:
        """The values of the first path, unless a later one has many more."""
        best: dict[int, T] = {}
        for path in paths:
            found = self._values(path, read)
            if len(found) > 2 * len(best):
                best = found
            if 2 * len(best) >= len(self._table.rows):
                break
        return best

    def _values(self, path: Path, read: Callable[[Any], T | None]) -> dict[int, T]:
        return {row: value for row, cell in self._table.columns[path].items() if (value := read(cell))}

    def _distinct(self, values: dict[int, str]) -> dict[int, str]:
        """A value that products with different names share is not theirs."""
        titles = self._table.columns[self._title]
        named = {(value, titles.get(row)) for row, value in values.items()}
        return values if len(set(values.values())) >= 0.9 * len(named) else {}


def listed_categories(groups: Iterable[Group]) -> dict[str, Crumbs]:
    """The crumbs of each category by its id, where a feed lists them apart from its products."""
    names: dict[str, tuple[str, str]] = {}
    for group in groups:
        for one in group.objects if "category" in hints(last_key(group.path)) else ():
            if "id" in one and type(name := one.get("value") or one.get("name")) is str:
                parent = next((str(one[key]) for key in one if key.lower().startswith("parent")), "")
                names[str(one["id"])] = clean_text(name), parent

    def crumbs(code: str, room: int) -> Crumbs:
        return (*crumbs(names[code][1], room - 1), names[code][0]) if code in names and room else ()

    return {code: crumbs(code, _MOST_CRUMBS) for code in names}


def _is_its_name(path: Path, hint: str) -> bool:
    """Whether the path ends at the thing itself or at its name, and not at another of its properties."""
    own = hints(last_key(path))
    return own.isdisjoint(_NOT_WORDS) and not own.isdisjoint((hint, "name", "label"))


def _is_a_seller(path: Path) -> bool:
    key = last_key(path)
    return _is_its_name(path, "seller") and ("name" in hints(key) or (key.islower() and key.isalpha()))


def _category(value: Any) -> Crumbs | None:
    """One word in one case, such as "physical" or "BASIC", is a program's constant."""
    if type(value) is not str or (
        value.isascii() and " " not in value and (value.islower() or value.isupper())
    ):
        return None
    return category_of(value)


def _crumbs(item: Any, path: Path) -> Crumbs:
    return tuple(clean_text(value) for value in values_at(item, path) if type(value) is str and value.strip())


def _link(value: Any) -> str | None:
    address = _picture(value)
    return None if not address or address.partition("?")[0].lower().endswith(_PICTURES) else address


def _picture(value: Any) -> str | None:
    if type(value) is not str or not value.startswith(("http://", "https://", "/")):
        return None
    first = value.partition(", http")[0].strip()  # a table has all its pictures in one cell
    return first if first.isascii() else first.encode(errors="replace").decode()


def _code(value: Any) -> str | None:
    is_code = type(value) is int or (type(value) is str and len(value) <= _LONGEST_CODE)
    return identifier(clean_text(str(value))) if is_code else None


def _name(value: Any) -> str | None:
    name = _code(value)
    return name if name and not name.isdigit() and "/" not in name else None
