"""A store whose true changes are known, and what an honest history of some looks at it must say."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

PAGE_SIZE = 5
BRANDS = ("Acer Aspire", "Asus Zenbook", "Dell Inspiron", "HP Pavilion", "Lenovo IdeaPad", "MSI Modern")


class Item(NamedTuple):
    number: int
    price: int

    @property
    def title(self):
        return f"{BRANDS[self.number % len(BRANDS)]} {100 + self.number} Laptop Core i5 8GB RAM 256GB SSD"


def days_of_a_store(random, days):
    """Each day's pages. Offers change price, come, go, return, and move up and down the listing."""
    prices = {number: random.randrange(300, 900) for number in range(13)}
    listed, history = list(prices), []
    for _ in range(days):
        items = [Item(number, prices[number]) for number in listed]
        history.append([items[at : at + PAGE_SIZE] for at in range(0, len(items), PAGE_SIZE)])
        for number in random.sample(listed, 3):
            prices[number] += random.choice([-30, -10, 20])
        while random.random() < 0.5 and len(listed) > 8:
            listed.remove(random.choice(listed))
        while random.random() < 0.45:
            number = random.choice([len(prices), *prices.keys() - set(listed)])
            prices.setdefault(number, random.randrange(300, 900))
            listed.insert(random.randrange(len(listed) + 1), number)
        while random.random() < 0.4:
            listed.insert(random.randrange(len(listed)), listed.pop(random.randrange(len(listed))))
    return history


def fates(random, pages, is_whole):
    """What becomes of each page in a day's crawl. One that is cut short has fewer."""
    if is_whole or random.random() < 0.3:
        return ["saved"] * len(pages)
    reached = random.randrange(len(pages) + 1) if random.random() < 0.4 else len(pages)
    return random.choices(["saved", "blocked", "truncated"], [4, 2, 1], k=reached)


def assert_honest(store, seen, changes, events):
    """`seen` holds the (day, page) pairs that were read. The other two are by title, with days from 0."""
    sightings = defaultdict(list)
    for day, page in sorted(seen):
        for item in store[day][page]:
            sightings[item.title].append((day, item.price))
    assert sorted(changes) == sorted(
        (title, old, new, day)
        for title, its in sightings.items()
        for (_, old), (day, new) in pairwise(its)
        if old != new
    )
    listed = [{item.title for page in pages for item in page} for pages in store]
    whole = [day for day, pages in enumerate(store) if all((day, page) in seen for page in range(len(pages)))]
    for title, its in sightings.items():
        told = sorted((day, event) for name, event, day in events if name == title)
        days = [day for day, _ in its]
        expected = [] if title in listed[0] else [(days[0], "new")]
        for last, following in pairwise([*days, len(store)]):
            gone = [each for each in told if each[1] == "gone" and last < each[0] < following]
            absent = [day for day in range(last + 1, following) if title not in listed[day]]
            assert gone or not set(absent) & set(whole), f"{title} was seen to be gone after day {last}"
            assert not gone or (absent and absent[0] <= gone[0][0]), f"{title} was not gone: {gone}"
            expected += gone[:1] + [(following, "back_in_stock")] * (bool(gone) and following < len(store))
        # An offer that first shows on a page which the day before only linked to may or may not be new.
        assert told == expected or (told == expected[1:] and days[0] - 1 not in whole), title
