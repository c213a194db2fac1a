"""Makes up what the labelled sets seldom hold: a product's near twin, and the same title in other words."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from string import ascii_lowercase, digits

from fiex_pipeline.matching.entries import editions_of
from fiex_pipeline.matching.facts import listed
from fiex_plugins.lexicon import phrases
from fiex_plugins.pack import GENERIC
from training.matching_sets import Row

MODEL_CODE = re.compile(r"\b(?!\d+[a-z]{1,5}\b|\d+x\d+|g?ddr)(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{5,}\b")
_SHORT_CODE = re.compile(r"\b(?:[a-z]{1,2}\d{1,3}|\d{1,4}[a-z]{0,3})\b")
_WORD = re.compile(r"\b[^\W\d_]{4,}\b")
_ENDINGS = ("k", "x", "s", "3d")
_FILLER = ("New", "Original", "Official", "Free Delivery", "Sale", "Genuine", "with", "for", "-")

Change = Callable[[Row], Row]


def with_twins(rows: Sequence[Row], share: float, chance: random.Random) -> list[Row]:
    """Adds to some products another of their line, which differs in one thing in every store's title."""
    by_product = defaultdict(list)
    for row in rows:
        by_product[row["product"]].append(row)
    words = sorted({word for row in rows for word in _WORD.findall(row["title"].lower())[1:]} or {"other"})
    found = list(rows)
    for product, offers in by_product.items():
        if chance.random() < share and (change := twin_of(offers, words, chance)):
            found += [change(row) | {"product": f"{product} twin"} for row in offers]
    return found


def twin_of(offers: Sequence[Row], words: Sequence[str], chance: random.Random) -> Change | None:
    """A change that makes another product of each of these offers."""
    titles = [row["title"].lower() for row in offers]
    codes, short_codes, shared = (_in_all(pattern, titles) for pattern in (MODEL_CODE, _SHORT_CODE, _WORD))
    edition = chance.choice(sorted(chance.choice([listed("editions"), editions_of(GENERIC)])))
    changes: list[Change] = []
    if codes:
        code = max(codes, key=len)
        at = chance.randrange(len(code) // 2, len(code))
        changes += [_replacing(code, _other_sign(code, at, chance))] * 4
        changes += [
            _replacing(code, f"{code} {edition}"),
            _replacing(code, code + chance.choice(_ENDINGS)),
        ]
    if short_codes:
        code = chance.choice(short_codes[:2])
        at = chance.choice([at for at, sign in enumerate(code) if sign.isdigit()])
        changes += [_replacing(code, _other_sign(code, at, chance))] * (1 if codes else 4)
        changes += [_replacing(code, code + chance.choice(_ENDINGS))] * (len(code) > 3)
        changes += [] if codes else [_replacing(code, f"{code} {edition}")] * 2
    if len(shared) > 1 and not any(map(MODEL_CODE.search, titles)):
        word = chance.choice(shared[1:4])
        changes += [_replacing(word, chance.choice(words))] * 3
        changes += [_replacing(word, f"{word} {more}") for more in (edition, edition, chance.choice("2345"))]
        changes += [_replacing(shared[0], chance.choice(words))]
    if chance.random() < 0.07:
        part, thing = chance.choice(phrases("part_nouns")), chance.choice(words)
        form = chance.choice([f"{thing} for {{}}", f"{{}} {part}", f"{{}} + {thing}"])
        return lambda row: row | {"title": form.format(row["title"])}
    if chance.random() < 0.06 and all(row["price"] for row in offers):  # another size that no title states
        ratio = chance.uniform(2.5, 10) ** chance.choice([-1, 1])
        return lambda row: row | {"price": row["price"] * ratio}
    return chance.choice(changes) if changes else None


def lettered(one: Row, other: Row, chance: random.Random) -> tuple[Row, Row]:
    """Makes two products of one, which only a letter tells apart."""
    shared = _in_all(_WORD, [row["title"].lower() for row in (one, other)])
    if not shared:
        return one, other
    ours, theirs = (_replacing(shared[-1], f"{shared[-1]} {sign}") for sign in chance.sample("abcdekmsx", 2))
    return ours(one), theirs(other) | {"product": f"{other['product']} twin"}


def _in_all(pattern: re.Pattern[str], titles: Sequence[str]) -> list[str]:
    counts = Counter(found for title in titles for found in dict.fromkeys(pattern.findall(title)))
    return [found for found, count in counts.items() if count == len(titles)]


def _other_sign(code: str, at: int, chance: random.Random) -> str:
    other = chance.choice(sorted(set(digits[1:] if code[at].isdigit() else ascii_lowercase) - {code[at]}))
    return code[:at] + other + code[at + 1 :]


def _replacing(old: str, new: str) -> Change:
    return lambda row: row | {"title": re.sub(rf"\b{old}\b", new, row["title"], flags=re.IGNORECASE)}


def reworded(row: Row, spare: set[str], chance: random.Random) -> Row:
    """As another store might list it: without some `spare` words, in another order, at another price."""
    words = row["title"].split()
    rate = chance.choice([0, 0.5, 1])
    words = [word for word in words if word.lower() not in spare or chance.random() > rate] or words
    if len(words) > 3 and chance.random() < 0.4:
        at = chance.randrange(2, len(words))
        if words[at][0].isalpha() and len(words[at]) > 3:
            words = [words[0], *words[at:], *words[1:at]] if at > 2 else [*words[at:], *words[:at]]
    if chance.random() < 0.2:
        words.append(chance.choice(_FILLER))
    title = " ".join(words)
    price = row["price"] and row["price"] * chance.lognormvariate(0, 0.12)
    return row | {"title": title.replace("-", chance.choice(["-", "-", " "])), "price": price}
