"""Made-up pages with several sections of cards: shelves of one listing, and recommendations beside it."""

from collections.abc import Iterator
from itertools import count
from random import Random

from training.listings.pages import Listing, made_up
from training.listings.promotions import invented_title, invented_words

_PAGES = 120
_CARDS = (
    '<li class="card"><a href="/p/{0}"><img src="/{0}.jpg"></a>'
    '<h3><a href="/p/{0}">{1}</a></h3><p>${2}</p></li>',
    '<li class="tile"><a href="/p/{0}"><img src="/{0}.jpg"><span class="name">{1}</span></a><b>${2}</b></li>',
)


def listings() -> Iterator[Listing]:
    return (_page(seed) for seed in range(_PAGES))


def _page(seed: int) -> Listing:
    random, numbers = Random(seed), count()
    pick, own_card = random.choice, random.choice(_CARDS)
    listed: list[tuple[str, int]] = []

    def cards(how_many: int, template: str, is_listed: bool) -> str:
        offers = [(invented_title(random), random.randint(9, 99)) for _ in range(how_many)]
        listed.extend(offers * is_listed)
        return "".join(template.format(next(numbers), *offer) for offer in offers)

    grid = pick(("<ul>{}</ul>", '<ul class="grid">{}</ul>', '<div class="results"><ul>{}</ul></div>'))
    if has_shelves := random.random() < 0.3:
        shelves = (grid.format(cards(pick((2, 3, 6, 10)), own_card, True)) for _ in range(pick((2, 3, 4))))
        main = "".join(f"<section><h2>{invented_words(random, 1)}</h2>{shelf}</section>" for shelf in shelves)
    else:
        controls = pick(
            ("", "", "<p>24 results</p>", "<p>Sort by</p><p>Price</p><p>Name</p><p>Newest</p><p>Rating</p>")
        )
        main = controls + grid.format(cards(pick((2, 4, 8, 12, 24)), own_card, True))
    heading_of_the_page = f"<h1>{invented_words(random, 1)}</h1>"
    if random.random() < 0.15:  # more of the listing, in other markup
        main += f"<div><ul>{cards(pick((3, 6)), pick(_CARDS), True)}</ul></div>"
    before = after = ""
    for _ in range(pick((0, 1, 1, 1, 2))):
        words = pick(("Recommended for you", invented_words(random, 2), invented_words(random, 3)))
        heading = pick(("<h2>{}</h2>", "<h2>{}</h2>", "<h3>{}</h3>", "<p>{}</p>")).format(words)
        name = pick(("carousel", "slider", "strip", "row", "")[: 2 if has_shelves else 5])
        extra = cards(pick((3, 4, 4, 6, 8)), pick((own_card, *_CARDS)), False)
        section = "<{0}>{1}</{0}>".format(
            pick(("section", "div", "aside")), f'{heading}<ul class="{name}">{extra}</ul>'
        )
        before, after = (before + section, after) if random.random() < 0.25 else (before, after + section)
    top = pick((before + heading_of_the_page, heading_of_the_page + before))
    return made_up(f"made-up page {seed}", f"<main>{top}{main}{after}</main>", listed, 1)
