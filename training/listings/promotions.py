"""Made-up stores whose cards mix the ways in which real stores show several amounts.

Few real listings show any one of these, and fewer show two together. The labels that no lexicon has are
invented words, so the table learns from these stores how to read a language that it does not know.
"""

from collections.abc import Iterator
from random import Random

from training.listings.pages import Listing, made_up

_STORES = 260
_SYLLABLES = ("ka", "vor", "lin", "zu", "bre", "tam", "osk", "hei", "dru", "wen", "pil", "sko")
_GOODS = (
    "Steel Kettle",
    "Oak Desk Lamp",
    "Travel Backpack",
    "Wool Blanket",
    "Espresso Grinder",
    "Garden Hose",
)
_PROMOTIONS = (
    "Free gift worth {} with every order",
    "New customers get a bonus on {} baskets",
    "Bonus offer, only {}",
    "Add a care kit for {}",
    "Includes {} theft insurance",
)


def invented_words(random: Random, count: int) -> str:
    return " ".join("".join(random.sample(_SYLLABLES, 2)) for _ in range(count)).capitalize()


def invented_title(random: Random) -> str:
    brand, model = invented_words(random, 2).title().split()
    return f"{brand} {random.choice(_GOODS)} {model} K{random.randint(1, 999)}"


def listings() -> Iterator[Listing]:
    for seed in range(_STORES):
        store = MadeUpStore(Random(seed))
        cards = [store.card(number) for number in range(store.random.choice((5, 8, 12)))]
        html = f"<h1>Offers</h1><ul>{''.join(card for card, _ in cards)}</ul>"
        yield made_up(f"made-up store {seed}", html, [offer for _, offer in cards], 0.5)


class MadeUpStore:
    """One template. Each `share` is how many of its cards have a part."""

    def __init__(self, random: Random) -> None:
        self.random, pick = random, random.choice
        self.money = pick(("${:.2f}", "{:.2f} €", "£{:.2f}", "{:.0f} kr"))
        self.classes = pick(("named", "coded", "coded", "none"))
        self.tag = pick(("div", "div", "span"))
        self.scale = pick((20, 100, 1000))

        self.sale_share, self.sale_ratio = self._share(0.6), pick((None, None, 0.8, 0.9))
        self.former = pick(
            ("<s>{}</s>", "<s>{}</s>", "Was {}", "RRP: {}", "{}", "{}", self._words(1) + ": {}")
        )
        self.former_first, self.shows_percent = random.random() < 0.6, random.random() < 0.35
        self.sale_slot = pick(("price", "price", "sale-price"))
        self.plain_slot = "old-price" if self.classes == "coded" and random.random() < 0.15 else "price"
        self.sale = (
            "{}" if self.former == "{}" else pick(("{}", "{}", "{}", "Now {}", self._words(1) + " {}"))
        )
        if self.former == "{}" and random.random() < 0.3:  # so an unknown label is not always a condition
            self.sale = f"<i>{self._words(1)}</i> {{}}"
        self.plain = self.sale if random.random() < 0.5 else pick(("{}", "{}", "{}", "From {}"))

        self.member_share, self.member_ratio = self._share(0.4), pick((None, 0.8, 0.9, 0.95))
        label = pick((self._words(1), self._words(2), self._words(3), "Member price", "With coupon"))
        self.member = pick(
            (
                label + " {}",
                "{} " + label,
                f"<p>{label}</p>{{}}",
                f"{{}} <i>{label}</i>",
                '<img src="c.png">{}',
            )
        )
        self.member_first = random.random() < 0.3 and not self.member.startswith("<p>")
        self.member_slot = pick(("member-price", "second-price", "promo"))
        if self.member_share and self.former == "{}" and not self.shows_percent:
            self.former = "<s>{}</s>"
        if self.member_share == 1 and self.former.startswith(("<s>", "Was")) and random.random() < 0.5:
            self.member, self.sale_share = "{}", 1  # three prices, and nothing to say whose the lowest is

        self.promotion_share, self.promotion_first = self._share(0.35), random.random() < 0.4
        self.promotion = pick(
            (*_PROMOTIONS, self._words(3) + " {}", f"{self._words(2)} {{}} {self._words(2)}")
        )
        self.thresholds = [self.scale * random.choice((0.5, 1, 2, 3)) for _ in range(pick((1, 1, 2)))]
        self.bundle_share, self.bundle = self._share(0.15), pick(("{} for", "{} " + self._words(1)))
        self.bundle_first, self.sellers_share = random.random() < 0.4, self._share(0.1)
        self.fee_share, self.fee = self._share(0.2), pick(("{} shipping", self._words(1) + " {}"))
        self.tax = pick((1.19, 1.21, 1.23)) if "kr" not in self.money and random.random() < 0.1 else None
        self.net = pick(("{}", "({})", "{} " + self._words(1)))
        self.missing_share = pick((0, 0, 0, 0.2, 0.2, 0.6))
        self.missing = pick(("", "", "Sold out", "Call for price", self._words(1)))

    def card(self, number: int) -> tuple[str, tuple[str, float | None]]:
        title, link = invented_title(self.random), f'<a href="/p/{number}">'
        is_missing = number > 1 and self.random.random() < self.missing_share
        before, after, price = self.around_the_title(is_missing)
        inside = f'{link}<img src="/{number}.jpg"></a>{before}<h3>{link}{title}</a></h3>{after}'
        return f'<li class="card">{inside}</li>', (title, None if is_missing else price)

    def around_the_title(self, is_missing: bool = False) -> tuple[str, str, float]:
        """The markup before and after an offer's title, and its price."""
        random = self.random
        price = self._rounded(self.scale * random.uniform(0.6, 3))
        parts = self._prices(price, is_missing)
        if not is_missing and random.random() < self.member_share:
            lower = price * (self.member_ratio or random.uniform(0.7, 0.96))
            parts.insert(
                0 if self.member_first else len(parts), self._part(self.member_slot, self.member, lower)
            )
        if self.tax and not is_missing:
            parts.append(self._part("second-price", self.net, price / self.tax))
        if random.random() < self.fee_share:
            parts.append(self._part("note", self.fee, self.scale * random.choice((0.05, 0.08, 0.1)), "div"))
        before = after = ""
        if random.random() < self.promotion_share:
            badge = self._part("ribbon", self.promotion, random.choice(self.thresholds), "div")
            before, after = (badge, "") if self.promotion_first else ("", badge)
        if not is_missing and random.random() < self.bundle_share:
            count = random.choice((2, 2, 3, 5))
            full = self._part("deal", "{}", price * count) * (random.random() < 0.5)
            deal = self._part("deal", "{}", price * count * random.uniform(0.7, 0.95))
            bundle = f"<div>{self.bundle.format(count)} {full} {deal}</div>"
            before, after = (before + bundle, after) if self.bundle_first else (before, after + bundle)
        if not is_missing and random.random() < self.sellers_share:
            theirs = " ".join(self._prices(price * random.uniform(0.8, 1.2), is_missing=False))
            after += f"<div><p>{self._words(2)}</p><p>{self._words(2)}</p><div>{theirs}</div></div>"
        return before, f"<div>{' '.join(parts)}</div>{after}", price

    def _prices(self, price: float, is_missing: bool) -> list[str]:
        is_reduced = self.random.random() < self.sale_share
        ratio = self.sale_ratio or self.random.uniform(0.45, 0.95)
        former = self._part("old-price", self.former, price / ratio)
        if is_missing:
            keeps_former = is_reduced and self.former.startswith(("<s>", "Was", "RRP"))
            return [former] * keeps_former + [f"<p>{self.missing}</p>"]
        if not is_reduced:
            return [self._part(self.plain_slot, self.plain, price)]
        pair = [former, self._part(self.sale_slot, self.sale, price)]
        percent = [f"<em>{round(100 - 100 * ratio)}% off</em>"] * self.shows_percent
        return (pair if self.former_first else pair[::-1]) + percent

    def _part(self, slot: str, wording: str, value: float, tag: str = "") -> str:
        name = {"named": slot, "coded": f"x{slot[::-2]}q".replace("-", ""), "none": ""}[self.classes]
        tag = tag or self.tag
        return f'<{tag} class="{name}">{wording.format(self.money.format(value))}</{tag}>'

    def _rounded(self, value: float) -> float:
        return round(value, 0 if "kr" in self.money else 2)

    def _share(self, chance: float) -> float:
        return self.random.choice((0.25, 0.5, 0.8, 1, 1)) if self.random.random() < chance else 0

    def _words(self, count: int) -> str:
        return invented_words(self.random, count)
