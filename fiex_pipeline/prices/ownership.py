"""Whether the words beside an amount are about it, or about its neighbour or the product."""

from functools import lru_cache

from fiex_pipeline.model.amount import Role
from fiex_pipeline.prices.cues import NO_CUE, Cue, cue_after, cue_before, joins_range
from fiex_pipeline.prices.flat import EDGE, EDGES
from fiex_pipeline.prices.numbers import ROUND
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold

_WAYS_TO_PAY = (Role.CASH, Role.CARD)
_NO_PRICES = (Role.EXTRA, Role.QUALIFIED, Role.BULK)
_MAYBE_A_MEMBERS = Cue(Role.PLAIN, hint="member")


@lru_cache(maxsize=50_000)
def own_cue(before: str, after: str, follows_amount: bool, precedes_amount: bool) -> Cue:
    """An amount's cue, from the text on each side up to the next amount. Its length is the part before."""
    may_join = follows_amount and "\n" not in before and (before == "-" or not before.endswith("-"))
    if may_join and joins_range(ROUND.sub("", before).replace(EDGE, " ")):  # but "$90 -$10" is a saving
        return Cue(Role.UPPER, len(before))
    leading = _leading_cue(before, follows_amount, ends_its_line=after[:1] in "\n")
    trailing = _trailing_cue(ROUND.sub("", after, count=1), precedes_amount)
    if leading.role in (Role.INSTALMENT, Role.LOWEST) or trailing.role is Role.PLAIN:
        chosen = leading
    elif trailing.role in (Role.QUALIFIED, Role.MEMBER) and leading.role in (Role.EXTRA, Role.FORMER):
        return leading._replace(role=Role.EXTRA)  # "was £3 a kg", "save $5 with coupon"
    elif (
        trailing.role.has_terms
        or leading.role in (Role.PLAIN, Role.SELLING)
        or (leading.role is Role.FROM and trailing.role is not Role.SELLING)
    ):
        chosen = trailing
    else:
        chosen = leading
    return chosen._replace(
        length=leading.length, per=trailing.per or leading.per, hint=leading.hint or trailing.hint
    )


def _leading_cue(before: str, follows_amount: bool, ends_its_line: bool) -> Cue:
    """The cue before an amount, unless those words belong to what came earlier."""
    cue = cue_before(before.replace(EDGE, " "))
    if cue.role is Role.PLAIN:
        return cue
    rest, own = before[: len(before) - cue.length], before[len(before) - cue.length :]
    is_label = ":" in own or "=" in own
    apart = own[-1] in EDGES and not is_label
    lead_in = rest.replace(EDGE, "\n").rpartition("\n")[2]
    touches_amount = follows_amount and not rest.strip(f" \n{EDGE}") and not is_label
    if cue.instalments:
        # "Ventus 3X" ends a name, and "$10/mo for 12 months" is about the amount before.
        words = fold(lead_in).split()
        ends_a_name = bool(words) and words[-1].strip(":,(") not in phrases("instalment_lead")
        ends_a_name &= not follows_amount or lead_in != rest
        is_anothers = apart and (len(words) > 3 or (follows_amount and lead_in == rest and "/" in rest))
        is_bare = len(own.split()) < 3
        return NO_CUE if (is_bare and is_anothers) or (ends_a_name and len(own.split()) < 2) else cue
    if cue.role is Role.MEMBER:
        is_sure = is_label or not (touches_amount or len(lead_in.split()) > 1 or own[-1] == "\n")
        return cue if is_sure else _MAYBE_A_MEMBERS
    if cue.role is Role.LOWEST:  # alone on a line above the first amount, it is a badge
        return cue if follows_amount or not apart else NO_CUE
    if (
        cue.role is Role.SELLING
        and lead_in.strip()
        and fold(own).strip(f" :{EDGES}") in phrases("price_label")
    ):
        return cue._replace(role=Role.PLAIN) if len(lead_in.split()) < 3 else cue  # "Gold Price": whose?
    ends_a_line = cue.role in _NO_PRICES and apart and before[0] not in EDGES
    if touches_amount and (cue.role in _WAYS_TO_PAY or ends_a_line or (cue.role is Role.QUALIFIED and apart)):
        return NO_CUE  # they are the terms of the amount before
    if apart and lead_in and (own[-1] == "\n" or cue.role in _NO_PRICES):
        return NO_CUE  # the end of some other text: "Free shipping"
    is_alone = ends_its_line and not (follows_amount and lead_in == rest)
    if is_alone and not is_label and lead_in[-2:-1].isalnum() and fold(own).strip() in phrases("name_ending"):
        return NO_CUE  # "Ballet Flat $49"
    if (
        cue.role in (Role.EXTRA, Role.QUALIFIED)
        and not is_label
        and (apart or len(rest.rpartition("\n")[2]) > 30)
    ):
        return cue._replace(role=Role.DOUBTFUL)
    return cue


def _trailing_cue(after: str, precedes_amount: bool) -> Cue:
    """The cue after an amount, unless those words belong to what comes next."""
    line = after[:1] + after[1:].partition("\n")[0]
    cue = cue_after(line.replace(EDGE, " "))
    if cue.role is Role.PLAIN:
        return NO_CUE if precedes_amount and after.rstrip(f" \n{EDGE}").endswith(":") else cue
    if cue.role is Role.SELLING:  # apart, "incl. VAT" is a note on all of the card's amounts
        labels_the_next = precedes_amount and after[cue.length :] in ("", " ") and after.lstrip()[0] in "(（"
        return NO_CUE if after[0] in EDGES or labels_the_next else cue
    rest = after[cue.length :]
    leads_next = precedes_amount and (":" in rest or not rest.strip(f" {EDGE}")) and len(rest) < 8
    if cue.role in _WAYS_TO_PAY:
        is_promise = after[0] == "\n" and "%" in after[: cue.length]  # "5% off in cash"
        return NO_CUE if is_promise or (leads_next and (after[0] != " " or ":" in rest)) else cue
    ends_its_line = after[0] == " " and rest == "\n"
    if cue.role is Role.MEMBER:
        is_sure = after[0] not in EDGES and (not precedes_amount or rest[:1] in EDGES)
        return cue if is_sure else NO_CUE if ":" in rest[:16] else _MAYBE_A_MEMBERS
    if cue.role is Role.LOWEST:
        return cue if after[0] not in EDGES and not (precedes_amount and "\n" not in after[:-1]) else NO_CUE
    is_a_slash = after.lstrip(f" {EDGE}\n").startswith("/")
    leads_in = cue_before(after.replace(EDGE, " ")).role in _NO_PRICES
    if (
        precedes_amount
        and leads_in
        and (leads_next or cue.role is Role.BULK)
        and not (ends_its_line or is_a_slash)
    ):
        return NO_CUE
    if after[0] == "\n" and not is_a_slash:
        return NO_CUE
    if after[0] == EDGE and cue.role in _NO_PRICES and not is_a_slash and rest[:1] not in EDGES:
        return cue._replace(role=Role.DOUBTFUL)
    return cue
