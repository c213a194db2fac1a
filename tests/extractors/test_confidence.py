"""An offer's confidence follows the doubt in each of its parts."""

import json
from decimal import Decimal

from fiex_pipeline import extract_html
from tests.listings import LAPTOPS, PRICES, TEAPOTS, cards, fill, page

PLAIN = cards("<p>${price}</p>")


def confidences(html, **options):
    return [offer.confidence for offer in extract_html(page(html), **options)]


def test_plain_cards_are_sure():
    assert min(confidences(PLAIN)) > 0.97


def test_a_close_call_between_titles_is_unsure():
    names = ["Skoda Octavia", "Fiat Panda", "Volvo Amazon", "Kia Niro", "Seat Ibiza", "Mazda Premacy"]
    pieces = fill(
        '<div class="c"><p class="a">{title}</p><p class="b">OTHER</p><p>${price}</p></div>', titles=names
    )
    html = "".join(piece.replace("OTHER", other) for piece, other in zip(pieces, TEAPOTS, strict=True))
    assert max(confidences(html)) < 0.9


def test_a_price_far_from_the_others_is_less_sure():
    *usual, odd = confidences(cards("<p>${price}</p>", prices=[*PRICES[:5], Decimal("1.20")]))
    assert odd < min(usual)


def test_the_pages_data_confirms_or_contradicts():
    stated = [
        {"@type": "Product", "name": name, "offers": {"price": str(price)}}
        for name, price in ((LAPTOPS[0], PRICES[0]), (LAPTOPS[1], 999))
    ]
    script = f'<script type="application/ld+json">{json.dumps(stated)}</script>'
    confirmed, contradicted, unstated, *_ = confidences(PLAIN + script)
    assert contradicted < unstated <= confirmed


def test_titles_cut_out_of_running_text_are_less_sure_than_lines():
    lines, run = (
        "".join(fill(template)) for template in ("<p>{title}</p><p>${price}</p>", "{title} ${price} ")
    )
    assert max(confidences(f"<p>{run}</p>", method="text")) < min(confidences(lines, method="text"))
