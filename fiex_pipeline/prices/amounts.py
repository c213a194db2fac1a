"""A page's amounts of money, each with the role that the words around it give."""

import re
from functools import lru_cache
from itertools import pairwise

from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.page import CONTROL, HIDDEN, SPOKEN, STRUCK, PageText
from fiex_pipeline.prices.cues import Cue, cue_after, cue_before, joins_range
from fiex_pipeline.prices.flat import EDGE, EDGES, FlatText
from fiex_pipeline.prices.money import to_decimal
from fiex_pipeline.prices.numbers import ROUND, Money
from fiex_pipeline.prices.signs import find_money

NEAR = 16  # letters between two amounts of one price block
_CONTEXT = 48  # characters searched for a cue
_FAR = 200  # characters between amounts, beyond which their letters go uncounted
_OWN_WORDS = 12  # characters that may stand before a cue in its text node: "or up to"
_SENTENCE_GOES_ON = re.compile(r",?(?: [^\W\d_A-Z]+[,;]?){5}.*[.!?]$")
_PLAIN = Cue(Role.PLAIN)


def find_amounts(page: PageText) -> list[Amount]:
    flat = FlatText(page)
    found = find_money(flat)
    previous_ends = [0, *(one.end for one in found)]
    next_starts = [*(one.start for one in found[1:]), len(flat.text)]
    amounts = [_amount(flat, *around) for around in zip(found, previous_ends, next_starts, strict=False)]
    for at, (low, high) in enumerate(pairwise(amounts), 1):
        if high.role == Role.UPPER and to_decimal(high.number) < to_decimal(low.number):
            is_cut = low.role in (Role.FORMER, Role.FROM) or low.flags & STRUCK  # "reduced from $90 to $70"
            amounts[at] = high._replace(role=Role.SELLING if is_cut else Role.DOUBTFUL)
    return _with_qualified_settled(amounts)


def _with_qualified_settled(amounts: list[Amount]) -> list[Amount]:
    """A price by the kilo or before tax is the price where the page's offers mostly have no other."""
    payable = [
        one.role <= Role.FROM and not one.flags & (STRUCK | HIDDEN) and "former" not in one.hints
        for one in amounts
    ]

    def is_beside_payable(at: int) -> bool:
        follows_one = at > 0 and payable[at - 1] and amounts[at].distance <= NEAR
        return follows_one or (at + 1 < len(amounts) and payable[at + 1] and amounts[at + 1].distance <= NEAR)

    alone = {at for at, one in enumerate(amounts) if one.role == Role.QUALIFIED and not is_beside_payable(at)}
    prices = alone if len(alone) > sum(payable) else set()
    return [
        one._replace(role=Role.PLAIN if at in prices else Role.EXTRA) if one.role == Role.QUALIFIED else one
        for at, one in enumerate(amounts)
    ]


def _amount(flat: FlatText, money: Money, previous_end: int, next_start: int) -> Amount:
    text, text_nodes = flat.text, flat.page.text_nodes
    first, last = flat.text_node_at(money.start), flat.text_node_at(money.end - 1)
    cue_end = _before_spoken_copy(flat, first, money, previous_end)
    before = text[max(previous_end, cue_end - _CONTEXT) : cue_end]
    if (
        first
        and money.start == flat.start_of(first)
        and text_nodes[first - 1].flags & ~text_nodes[first].flags & CONTROL
    ):
        before = before[-1:]  # a button that says "Save" is no cue
    after = text[money.end : min(next_start, money.end + _CONTEXT)]
    follows_amount = 0 < previous_end >= cue_end - _CONTEXT
    cue = _cue(before, after, follows_amount, len(text) > next_start <= money.end + _CONTEXT)
    start, end = max(0, money.start - flat.start_of(first) - cue.length), money.end - flat.start_of(last)
    # "I paid $499 for mine last spring." A run of several offers ends in no full stop so soon.
    tail = text_nodes[last].text[end : end + 4 * _FAR]
    in_sentence = (
        cue.role == Role.PLAIN
        and start
        and len(tail) < next_start - money.end + 1
        and _SENTENCE_GOES_ON.match(tail)
    )
    text_node = text_nodes[flat.text_node_at(money.digits_at)]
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
        *flat.markup(text_node),
        gap if gap > _FAR else sum(map(str.isalpha, text[previous_end : previous_end + gap])),
        code=money.code,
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


@lru_cache(maxsize=50_000)
def _cue(before: str, after: str, follows_amount: bool, precedes_amount: bool) -> Cue:
    may_join = follows_amount and "\n" not in before and (before == "-" or not before.endswith("-"))
    if may_join and joins_range(ROUND.sub("", before).replace(EDGE, " ")):  # but "$90 -$10" is a saving
        return Cue(Role.UPPER, len(before))
    leading = _leading_cue(before, follows_amount)
    trailing = _trailing_cue(ROUND.sub("", after, count=1), precedes_amount)
    if leading.role == Role.INSTALMENT or trailing.role == Role.PLAIN:
        return leading
    if trailing.role >= Role.INSTALMENT or leading.role in (Role.PLAIN, Role.SELLING, Role.FROM):
        return trailing._replace(length=leading.length)
    return leading


def _leading_cue(before: str, follows_amount: bool) -> Cue:
    """The cue before an amount, unless those words belong to what came earlier."""
    cue = cue_before(before.replace(EDGE, " "))
    if cue.role == Role.PLAIN:
        return cue
    rest, own = before[: len(before) - cue.length], before[len(before) - cue.length :]
    apart = own[-1] in EDGES and ":" not in own
    lead_in = rest.replace(EDGE, "\n").rpartition("\n")[2]
    if cue.instalments:
        # "Ventus 3X" ends a name, and "$10/mo for 12 months" is about the amount before.
        is_anothers = len(lead_in) > _OWN_WORDS or (follows_amount and lead_in == rest and "/" in rest)
        return _PLAIN if apart and is_anothers and len(own.split()) < 3 else cue
    ends_its_line = cue.role >= Role.EXTRA and apart and before[0] not in EDGES
    tells_terms = (
        cue.role in (Role.CASH, Role.CARD) or ends_its_line or (cue.role == Role.QUALIFIED and apart)
    )
    if follows_amount and tells_terms and not rest.strip() and ":" not in own:
        return _PLAIN  # they are those of the amount before
    if apart and lead_in and (own[-1] == "\n" or cue.role >= Role.EXTRA):
        return _PLAIN  # the end of some other text: "Free shipping"
    if cue.role >= Role.EXTRA and (apart or (len(rest.rpartition("\n")[2]) > 30 and ":" not in own)):
        return cue._replace(role=Role.DOUBTFUL)
    return cue


def _trailing_cue(after: str, precedes_amount: bool) -> Cue:
    """The cue after an amount, unless those words belong to what comes next."""
    line = after[:1] + after[1:].partition("\n")[0]
    cue = cue_after(line.replace(EDGE, " "))
    if cue.role == Role.PLAIN:
        return cue
    rest = after[cue.length :]
    leads_next = precedes_amount and (":" in rest or not rest.strip(f" {EDGE}")) and len(rest) < 8
    if cue.role in (Role.CASH, Role.CARD):
        is_promise = after[0] == "\n" and "%" in after[: cue.length]  # "5% off in cash"
        return _PLAIN if is_promise or (leads_next and (after[0] != " " or ":" in rest)) else cue
    ends_its_line = after[0] == " " and rest == "\n"
    if leads_next and not ends_its_line and cue_before(after.replace(EDGE, " ")).role >= Role.EXTRA:
        return _PLAIN
    if after[0] == "\n" and after[1] != "/":
        return _PLAIN
    if after[0] == EDGE and cue.role >= Role.EXTRA and after[1] != "/" and rest[:1] not in EDGES:
        return cue._replace(role=Role.DOUBTFUL)
    return cue
