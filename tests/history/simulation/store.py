"""A made-up store whose true changes are known, and which misbehaves at random as real stores do."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from random import Random

DAYS = 7
PAGE_SIZE = 5
LISTING = "/kitchen"
NAMES = ("Norvale Kettle", "Brindle Toaster", "Ostrel Blender", "Halden Mixer", "Lunara Grinder")
WORDINGS = ("{} - 40% off", "{} (2025)", "NEW {} - Free delivery", "Sale: {}", "{} | Save £10")


@dataclass(frozen=True)
class Item:
    """A product, as one page shows it on one day."""

    number: int
    price: int | None  # None is "see price in basket"
    in_stock: bool | None = True  # None is a stock notice that did not load
    wording: str = "{}"
    folder: str = "p"
    has_slug: bool = False
    model: int | None = None  # of the item whose title it shares
    sign: str = "£"
    is_misread: bool = False  # its price has lost its decimal mark
    is_net: bool = False  # its price is shown without tax
    size: str | None = None
    is_used: bool = False

    @property
    def title(self):
        model = self.number if self.model is None else self.model
        return self.wording.format(f"{NAMES[model % len(NAMES)]} K{100 + 7 * model}X Brushed Steel")

    @property
    def path(self):
        words = "".join(each if each.isalnum() else " " for each in self.title.lower()).split()
        return f"/{self.folder}{self.number}/{'-'.join(words) if self.has_slug else 'view'}"

    @property
    def shown_price(self):
        factor = Decimal(100 if self.is_misread else 1) / Decimal("1.2" if self.is_net else 1)
        return self.price and round(self.price * factor, 2)


@dataclass(frozen=True)
class Page:
    kind: str  # listing, product, blocked, disallowed, not_found, withdrawn, empty, apology, home or redirect
    items: tuple[Item, ...] = ()
    link: str | None = None  # the next page, or where it redirects
    carousel: tuple[Item, ...] = ()
    picks: tuple[Item, ...] = ()  # a carousel that nothing in one page tells from the listing


@dataclass
class Day:
    pages: dict[str, Page] = field(default_factory=dict)
    listed: set[int] = field(default_factory=set)  # what is truly on sale
    is_clean: bool = True  # whether the whole listing is served as it is

    def walk(self, path):
        """What a visitor gets from an address on: the address asked for, the one reached, and its page."""
        while path:
            final = path
            while (page := self.pages.get(final, Page("not_found"))).kind == "redirect":
                final = page.link
            yield path, final, page
            path = page.link


class Store:
    """A listing, and two products whose own pages are watched. The first day and the last two go well."""

    def __init__(self, seed, has_redirects=True, is_fetched=True):
        self.random = random = Random(seed)
        self.has_sessions, has_slugs, self._has_carousel = (random.random() < 0.3 for _ in range(3))
        self._items = {n: Item(n, self._price(), has_slug=has_slugs) for n in range(random.randrange(8, 13))}
        self._order, self._has_picks = list(self._items), random.random() < 0.2
        self._products = {n: Item(n, self._price(), size=random.choice([None, "1 L"])) for n in (80, 81)}
        self.watches = [LISTING, *(item.path for item in self._products.values())]
        self._withdrawals = ["not_found", "withdrawn", *["category", "home"] * has_redirects]
        self._refusals = ["blocked", *["disallowed"] * is_fetched]
        self._has_redirects, self._is_fetched = has_redirects, is_fetched
        self._withdrawn, self._swapped = {}, set()
        self.days = []
        for number in range(DAYS):
            day, is_calm = Day(), not 0 < number < DAYS - 2
            order, items = list(self._order), self._items
            if 0 < number < DAYS - 1:
                self._change_listing()
                self._change_products()
            repriced = sum(
                item.price != self._items[n].price for n, item in items.items() if n in self._items
            )
            mishap = None if is_calm else self._mishap(order != self._order, is_repriced=repriced > 2)
            self._serve_listing(day, mishap)
            for path, item in zip(self.watches[1:], self._products.values(), strict=True):
                self._serve_product(day, path, replace(item, is_net=mishap == "net"), is_calm)
            self.days.append(day)

    def _price(self):
        return self.random.randrange(60, 190)

    def _happens(self, chance):
        return self.random.random() < chance

    def _changed(self, item):
        if self._happens(0.2):
            item = replace(item, price=max(40, item.price + self.random.choice([-30, -10, 20])))
        if self._happens(0.1):
            item = replace(item, in_stock=not item.in_stock)
        if self._happens(0.1) and item.model is None:
            item = replace(item, wording=self.random.choice(WORDINGS) if item.wording == "{}" else "{}")
        return item

    def _change_listing(self):
        random, order = self.random, self._order
        self._items = {n: self._changed(item) if n in order else item for n, item in self._items.items()}
        if self._happens(0.05):
            self._items = {
                n: replace(each, price=max(40, each.price // 2)) for n, each in self._items.items()
            }
        if self._happens(0.05):
            self._items = {
                n: replace(each, wording=WORDINGS[2])
                for n, each in self._items.items()
                if each.wording == "{}"
            } | {n: each for n, each in self._items.items() if each.wording != "{}"}
        if self._happens(0.05) and len(order) > 9:
            del order[len(order) // 2 :]
        while self._happens(0.35) and len(order) > 6:
            order.remove(random.choice(order))
        while self._happens(0.35):
            number = random.choice([len(self._items), *sorted(self._items.keys() - set(order))])
            twin = random.choice(list(self._items)) if self._happens(0.3) else None
            self._items.setdefault(number, Item(number, self._price(), model=twin))
            order.insert(random.randrange(len(order) + 1), number)
        while self._happens(0.3):
            order.insert(random.randrange(len(order)), order.pop(random.randrange(len(order))))

    def _change_products(self):
        for number, item in self._products.items():
            if number in self._withdrawn:
                if self._happens(0.3):
                    del self._withdrawn[number]
            elif self._happens(0.1) and number not in self._swapped:
                self._withdrawn[number] = self.random.choice(self._withdrawals)
            else:
                has_moved = self._has_redirects and self._happens(0.1)
                self._products[number] = replace(
                    self._changed(item), folder="item" if has_moved else item.folder
                )

    def _disturbed(self, items, mishap):
        change = {"euros": {"sign": "€"}, "no_stock": {"in_stock": None}, "misread": {"is_misread": True}}
        change["net"] = {"is_net": True}
        return [replace(each, **change.get(mishap, {})) for each in items]

    def _mishap(self, is_reordered, is_repriced):
        """No history could tell an offer that many shifts in a row hide, or that is skipped as it moves.

        Nor could it tell that tax is missing on a day when the prices have really changed.
        """
        mishaps = ["blocked", "not_found", "empty", "euros", "no_stock", "misread"]
        if self.days[-1].is_clean:
            mishaps += ["apology", *["net"] * (not is_repriced), *["unlinked"] * (not is_reordered)]
            mishaps += ["pushed", "pushed", *["pulled", "pulled"] * (self._is_fetched and not is_reordered)]
        elif self.days[-2].is_clean:
            mishaps += ["pushed"] * 3
        return None if self._happens(0.3) else self.random.choice(mishaps)

    def _serve_listing(self, day, mishap):
        items = self._disturbed([self._items[n] for n in self._order], mishap)
        day.listed |= set(self._order)
        if mishap == "pulled" and len(items) > PAGE_SIZE + 1:  # it moves up after the first page is read
            del items[PAGE_SIZE]
        chunks = [items[at : at + PAGE_SIZE] for at in range(0, len(items), PAGE_SIZE)]
        paths = [LISTING, *(f"{LISTING}?page={n}" for n in range(2, len(chunks) + 1)), None]
        if len(chunks) > 1 and mishap == "pushed":  # two offers change places after the first page is read
            chunks[1][0] = chunks[0][-1]
        first = self.random.randrange(40, 70)
        carousel = tuple(Item(n, self._price()) for n in range(first, first + 4 * self._has_carousel))
        for chunk, path, link in zip(chunks, paths, paths[1:], strict=False):
            link = None if mishap == "unlinked" else link
            day.pages[path] = Page("listing", tuple(chunk), link, carousel if len(chunk) == PAGE_SIZE else ())
        if self._has_picks:
            picks = tuple(Item(100 + PAGE_SIZE * len(self.days) + n, self._price()) for n in range(PAGE_SIZE))
            day.pages[LISTING] = replace(day.pages[LISTING], picks=tuple(self._disturbed(picks, mishap)))
        if mishap == "apology" and len(chunks) > 2:
            day.pages[paths[1]] = Page(
                mishap, carousel=tuple(Item(first + n, self._price()) for n in range(4))
            )
        if mishap == "blocked" or (mishap in ("not_found", "empty") and len(chunks) > 1):
            day.pages[self.random.choice(paths[mishap != "blocked" : -1])] = Page(mishap)
        day.is_clean = mishap is None

    def _serve_product(self, day, path, item, is_calm):
        if how := self._withdrawn.get(item.number):
            day.pages[path] = Page("redirect", link="/" if how == "home" else "/dining")
            day.pages[path] = day.pages[path] if how in ("home", "category") else Page(how)
            day.pages["/"] = Page("home")
            day.pages["/dining"] = Page("listing", tuple(Item(n, self._price()) for n in range(70, 75)))
            return
        day.listed.add(item.number)
        mishaps = [*self._refusals, "euros", "no_stock", "misread", "basket"]
        if self.days and self.days[-1].pages[path].kind == "product":
            mishaps += ["size" if item.size else "used"] * 2
        mishap = None if is_calm or self._happens(0.6) else self.random.choice(mishaps)
        [item] = self._disturbed([item], mishap)
        if mishap == "basket" and item.in_stock:
            item = replace(item, price=None)
        elif mishap in ("size", "used"):
            self._swapped.add(item.number)
            other = {"size": "2 L"} if item.size else {"is_used": True}
            item = replace(item, price=25, in_stock=True, **other)
        day.pages[item.path] = Page("product", (item,))
        if mishap in self._refusals:
            day.pages[path] = Page(mishap)
        elif path != item.path:
            day.pages[path] = Page("redirect", link=item.path)
