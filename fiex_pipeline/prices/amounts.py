"""A page's amounts of money, each with the role that the words around it give."""

import re
from collections import Counter
from decimal import Decimal
from itertools import pairwise

from fiex_pipeline.model.amount import Amount, Measure, Role
from fiex_pipeline.model.page import CONTROL, HIDDEN, SPOKEN, STRUCK, PageText
from fiex_pipeline.prices.cues import Cue
from fiex_pipeline.prices.flat import EDGE, FlatText
from fiex_pipeline.prices.labels import Span, trailing_labels
from fiex_pipeline.prices.money import to_decimal
from fiex_pipeline.prices.numbers import Money
from fiex_pipeline.prices.ownership import own_cue
from fiex_pipeline.prices.signs import find_money
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold

NEAR = 16  # letters between two amounts of one price block
_LEAST_PACK = Decimal("1.8")  # times the price of one piece
_CONTEXT = 48  # characters searched for a cue
_LABEL = 90  # and for one that ends in a colon
_FAR = 200  # characters between amounts, beyond which their letters go uncounted
_SENTENCE_GOES_ON = re.compile(r",?(?: [^\W\d_A-Z]+[,;]?){5}.*[.!?]$")
_ARROWS = frozenset("→↘↗⇒➡")
_LINKING_WORDS = re.compile(r"(?: [^\W\d_A-Z]+){2,5} ")
_ENDS_LIKE_A_NAME = re.compile(r"\w [A-ZÀ-ÞА-Я][^\W\d]+ $")
# What an amount keeps of its role where it has to serve as the price.
_HINTS = {Role.QUALIFIED: "qualified", Role.BULK: "bulk", Role.LOWEST: "lowest", Role.INSTALMENT: "monthly"}


def find_amounts(page: PageText) -> list[Amount]:
    flat = FlatText(page)
    found = find_money(flat)
    spans = [(flat.text_node_at(one.start), flat.text_node_at(one.end - 1)) for one in found]
    labels = trailing_labels(page, spans)
    next_starts = [*(one.start for one in found[1:]), len(flat.text)]
    amounts = []
    for at, (money, span) in enumerate(zip(found, spans, strict=True)):
        previous_end = flat.start_of(span[0]) if at - 1 in labels else found[at - 1].end if at else 0
        amount = _amount(flat, money, span, previous_end, next_starts[at])
        label = labels.get(at) or (flat.column_cues.get(span[0]) if amount.role is Role.PLAIN else None)
        amounts.append(_with_cue(amount, label) if label else amount)
    for at, (first, second) in enumerate(pairwise(amounts), 1):
        between = flat.text[found[at - 1].end : min(found[at].start, found[at - 1].end + _CONTEXT)]
        if second.role is Role.UPPER and to_decimal(second.number) < to_decimal(first.number):
            is_cut = (
                first.role in (Role.FORMER, Role.FROM) or first.flags & STRUCK
            )  # "reduced from $90 to $70"
            amounts[at] = second._replace(role=Role.SELLING if is_cut else Role.DOUBTFUL)
        elif between.strip(f" {EDGE}") in _ARROWS:  # "$90 → $70"
            amounts[at - 1 : at + 1] = first._replace(role=Role.FORMER), second._replace(role=Role.SELLING)
        elif first.role is Role.EXTRA and second.role is Role.PLAIN:
            if fold(between[:8]).strip(" ") in phrases("alternative"):
                amounts[at] = second._replace(role=Role.EXTRA)  # "Save $30 or $50"
            elif first.last_text == second.first_text and _LINKING_WORDS.fullmatch(between):
                amounts[at] = second._replace(role=Role.DOUBTFUL)  # "$2 off every $15"
    return _with_lone_ones_as_prices(_with_names_whole(flat, found, amounts))


def _with_names_whole(flat: FlatText, found: list[Money], amounts: list[Amount]) -> list[Amount]:
    """In a list of names that each end in a price, the "Over" of "Game Over $20" is no cue."""
    names = {}
    for at, (money, amount) in enumerate(zip(found, amounts, strict=True)):
        if amount.start and flat.text[money.end : money.end + 1] in "\n":
            start = flat.start_of(amount.first_text)
            if at == 0 or found[at - 1].end <= start:
                names[at] = flat.text[start : money.start]
    repeats = Counter(names.values())
    doubted = {
        at
        for at, name in names.items()
        if not amounts[at].role.is_payable and repeats[name] == 1 and _ENDS_LIKE_A_NAME.search(name)
    }
    if len(doubted) <= max(2, sum(one.role.is_payable for one in amounts)):
        listed = {at for at in names if amounts[at].role is Role.PLAIN and amounts[at].distance > 5}
        doubted = {
            at
            for at in doubted
            if any(near in listed and amounts[near].slot == amounts[at].slot for near in (at - 1, at + 1))
        }
    return [
        one._replace(role=Role.PLAIN, instalments=None, start=len(names[at])) if at in doubted else one
        for at, one in enumerate(amounts)
    ]


def _with_lone_ones_as_prices(amounts: list[Amount]) -> list[Amount]:
    """A price by the kilo, by the month or before tax is the price where offers mostly have no other.

    A case with no other price beside it is itself what is sold.
    """
    payable = [
        (one.role.is_payable or "regular" in one.hints)
        and not (one.flags & (STRUCK | HIDDEN) or "former" in one.hints)
        for one in amounts
    ]

    def prices_beside(at: int) -> list[Amount]:
        pairs = ((at - 1, at), (at + 1, at + 1))  # a neighbour, and the later of the two
        near = (one for one, later in pairs if 0 <= one < len(amounts) and amounts[later].distance <= NEAR)
        return [amounts[one] for one in near if payable[one]]

    qualified = [at for at, one in enumerate(amounts) if one.role in _HINTS and not one.instalments]
    alone = {at for at in qualified if not prices_beside(at)}
    whole = {at for at in qualified if at not in alone and _is_for_the_whole(amounts[at], prices_beside(at))}
    if len(alone) <= sum(payable):
        cases = (at for at in alone if amounts[at].role is Role.BULK and "tier" not in amounts[at].hints)
        alone = {at for at in cases if amounts[at].distance > NEAR}
    for at in alone:
        amounts[at] = amounts[at]._replace(
            role=Role.PLAIN, hints=amounts[at].hints | {_HINTS[amounts[at].role]}
        )
    for at in whole:
        amounts[at] = amounts[at]._replace(role=Role.PLAIN)
    return amounts


def _is_for_the_whole(amount: Amount, prices: list[Amount]) -> bool:
    """A price "a piece" that is over half of each higher price beside it is no share of a pack's price."""
    if amount.role is not Role.QUALIFIED or amount.per != Measure(Decimal(1), "piece"):
        return False
    value = to_decimal(amount.number)
    return all(value < to_decimal(one.number) < _LEAST_PACK * value for one in prices)


def _with_cue(amount: Amount, cue: Cue) -> Amount:
    hints = amount.hints | {cue.hint} if cue.hint else amount.hints
    return amount._replace(role=cue.role, instalments=cue.instalments, per=cue.per, hints=hints)


def _amount(flat: FlatText, money: Money, span: Span, previous_end: int, next_start: int) -> Amount:
    text, text_nodes, (first, last) = flat.text, flat.page.text_nodes, span
    cue_end = _before_spoken_copy(flat, first, money, previous_end)
    reach = _LABEL if ":" in text[cue_end - 2 : cue_end] else _CONTEXT
    before = text[max(previous_end, cue_end - reach) : cue_end]
    if (
        first
        and money.start == flat.start_of(first)
        and text_nodes[first - 1].flags & ~text_nodes[first].flags & CONTROL
    ):
        before = before[-1:]  # a button that says "Save" is no cue
    after = text[money.end : min(next_start, money.end + _CONTEXT)]
    follows_amount = 0 < previous_end >= cue_end - reach
    cue = own_cue(before, after, follows_amount, len(text) > next_start <= money.end + _CONTEXT)
    start, end = max(0, money.start - flat.start_of(first) - cue.length), money.end - flat.start_of(last)
    # "I paid $499 for mine last spring." A run of several offers ends in no full stop so soon.
    tail = text_nodes[last].text[end : end + 4 * _FAR]
    in_sentence = (
        cue.role is Role.PLAIN
        and start
        and len(tail) < next_start - money.end + 1
        and _SENTENCE_GOES_ON.match(tail)
    )
    text_node = text_nodes[flat.text_node_at(money.digits_at)]
    slot, hints = flat.markup(text_node)
    gap = cue_end - cue.length - previous_end
    return Amount(
        money.number,
        money.sign,
        Role.EXTRA if in_sentence else cue.role,
        cue.instalments,
        first,
        last,
        start,
        end,
        text_node.flags,
        slot,
        hints | {cue.hint} if cue.hint else hints,
        gap if gap > _FAR else sum(map(str.isalpha, text[previous_end : previous_end + gap])),
        cue.per,
        money.code,
    )


def _before_spoken_copy(flat: FlatText, text_node: int, money: Money, previous_end: int) -> int:
    """Where an amount's cue ends: at the amount, or at its copy in words ("was 60 dollars") just before."""
    if text_node and money.start == flat.start_of(text_node) and flat.start_of(text_node - 1) >= previous_end:
        copy = flat.page.text_nodes[text_node - 1]
        if copy.flags & SPOKEN or copy.text[0].isdigit():
            at = copy.text.find(f"{int(to_decimal(money.number))} ")
            if at == 0 or (at > 0 and copy.flags & SPOKEN):
                return flat.start_of(text_node - 1) + at
    return money.start
