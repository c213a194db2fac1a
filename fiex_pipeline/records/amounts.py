"""Finds the amounts of money in a page's text, each with the role that the words around it give."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from fiex_pipeline.pages.text import BREAK, GLUED, HIDDEN, RAISED, SPOKEN, STRUCK, PageText, Run
from fiex_pipeline.records.cues import Cue, Role, cue_after, cue_before, joins_range
from fiex_pipeline.records.money import CENTS_MARK, currencies_by_sign, is_number
from fiex_pipeline.regions.siblings import kind
from fiex_plugins.lexicon import class_hints

_EDGE = "\x01"  # between runs on one line
_NUMBER = re.compile(
    rf"[0-9]+(?:[.,'{CENTS_MARK}][0-9]+|(?<![0-9]{{4}}) [0-9]{{3}}(?![0-9%]|[A-Za-z]{{2}}\b(?<![Kk]r|TL|Ft)))*"
)
_CENTS = re.compile(r"[.,]?[0-9]{2}(?:\s?\D{1,4})?")
_ROUND = re.compile(r"[.,]\x01?[-–—]{1,2}")
_CENTS_AFTER_SIGN = re.compile(r"\x01?([0-9]{2})(?![\w.,%])")
_REACH = 8  # characters that hold any sign and its spacing
_CONTEXT = 48  # characters searched for a cue


class Amount(NamedTuple):
    number: str  # as written
    sign: str | None
    role: Role
    count: int | None  # of instalments
    run: int
    last_run: int
    start: int  # in its first run, its cue included
    end: int  # in its last run
    flags: int
    slot: str  # the kind of element that holds it
    hints: frozenset[str]
    distance: int  # letters since the amount before, cues aside


class _Found(NamedTuple):
    start: int
    end: int
    digits_at: int
    number: str
    sign: str | None


def find_amounts(page: PageText) -> list[Amount]:
    pieces = _pieces(page)
    text = "".join(pieces)
    starts = [0, *accumulate(map(len, pieces))]
    found = _signed_and_bare(page, text, starts)
    amounts = []
    for place, one in enumerate(found):
        previous_end = found[place - 1].end if place else 0
        next_start = found[place + 1].start if place + 1 < len(found) else len(text)
        first, last = bisect_right(starts, one.start) - 1, bisect_right(starts, one.end - 1) - 1
        cue_end = _before_spoken_copy(page, starts, first, one, previous_end)
        before = text[max(previous_end, cue_end - _CONTEXT) : cue_end]
        after = text[one.end : min(next_start, one.end + _CONTEXT)]
        cue = _cue(
            before,
            after,
            place > 0 and cue_end - previous_end == len(before),
            next_start - one.end == len(after),
        )
        run = page.runs[bisect_right(starts, one.digits_at) - 1]
        lead, trail = (
            len(pieces[first]) - len(page.runs[first].text),
            len(pieces[last]) - len(page.runs[last].text),
        )
        gap = text[previous_end : cue_end - cue.length]
        amounts.append(
            Amount(
                one.number,
                one.sign,
                cue.role,
                cue.count,
                first,
                last,
                max(0, one.start - starts[first] - lead - cue.length),
                one.end - starts[last] - trail,
                run.flags,
                *_markup(page, run),
                len(gap) if len(gap) > 200 else sum(map(str.isalpha, gap)),
            )
        )
    return amounts


def _before_spoken_copy(page: PageText, starts: list[int], run: int, one: _Found, previous_end: int) -> int:
    """Where an amount's cue ends: at the amount, or at its copy in words ("was 60 dollars") just before."""
    if run and starts[run - 1] >= previous_end and one.start - starts[run] < 2:
        copy = page.runs[run - 1].text
        whole = re.sub(r"\D", "", re.sub(r"\D\d\d?$", "", one.number))
        if (at := copy.find(f"{whole} ")) >= 0 and (page.runs[run - 1].flags & SPOKEN or not at):
            return starts[run] - len(copy) + at
    return one.start


def _pieces(page: PageText) -> list[str]:
    """Each run behind its separator, with the parts of a number that tags split joined again."""
    pieces = [("\n" if run.gap == BREAK else _EDGE) + run.text for run in page.runs]
    for index, run in enumerate(page.runs):
        if index and run.text[0] in "0123456789.," and len(run.text) < 12:
            _join_fragment(page, pieces, index)
    return pieces


def _join_fragment(page: PageText, pieces: list[str], index: int) -> None:
    run, previous = page.runs[index], page.runs[index - 1]
    if (run.flags ^ previous.flags) & (HIDDEN | SPOKEN) and not {run.text, previous.text} & {".", ","}:
        return
    is_cents = _CENTS.fullmatch(run.text) is not None
    if previous.text[-1] in ".,":
        after_digit = (previous.text[-2:-1] or page.runs[index - 2].text[-1]).isdigit()
        if after_digit and run.text[0].isdigit() and (is_cents or run.gap == GLUED):
            pieces[index] = run.text
    elif previous.text[-1].isdigit():
        if run.text[0] in ".,":
            pieces[index] = run.text
        elif is_cents and not re.search(r"[.,]\d\d?$", "".join(pieces[max(0, index - 2) : index])):
            ends_there = len(run.text) == 2 or run.text[2:].strip() in currencies_by_sign()
            if ends_there and (run.gap == GLUED or run.flags & RAISED or "cents" in _markup(page, run)[1]):
                pieces[index] = CENTS_MARK + run.text


def _signed_and_bare(page: PageText, text: str, starts: list[int]) -> list[_Found]:
    options: list[tuple[_Found | None, _Found | None]] = []
    bare = []
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        before, after = (
            _sign_before(text[max(0, start - _REACH) : start]),
            _sign_after(text[end : end + _REACH]),
        )
        if before or after:
            if is_number(number := match[0]):
                options.append(
                    (
                        _Found(start - before[1], end, start, number, before[0]) if before else None,
                        _Found(start, end + after[1], start, number, after[0]) if after else None,
                    )
                )
        elif text[start - 1] in "\n\x01" and text[end : end + 1] in "\n\x01" and is_number(match[0]):
            bare.append(_Found(start, end, start, match[0], None))
    signed = _trusted(list(_one_side_each(options, text)), text)
    unsigned_page = len(signed) < 2
    shown = [
        one
        for one in bare
        if _is_bare_price(page, page.runs[bisect_right(starts, one.start) - 1], one, unsigned_page)
    ]
    return sorted(signed + shown)


def _one_side_each(options: Sequence[tuple[_Found | None, _Found | None]], text: str) -> Iterator[_Found]:
    """A sign between two numbers belongs to the side that the page's other signs are on."""
    leads = Counter(before.sign for before, _ in options if before)
    leads.subtract(after.sign for _, after in options if after)
    taken = 0
    for place, (before, after) in enumerate(options):
        following = options[place + 1][0] if place + 1 < len(options) else None
        if before and before.start >= taken:
            one = before
        elif not after:
            continue
        elif (
            following
            and following.start < after.end
            and not _keeps_sign(after, following, leads[after.sign], text)
        ):
            continue
        else:
            cents = _CENTS_AFTER_SIGN.match(text, after.end) if after.number[-3:].isdigit() else None
            one = (
                after._replace(end=cents.end(), number=after.number + CENTS_MARK + cents[1])
                if cents
                else after
            )
        if one.digits_at >= taken:
            taken = one.end
            yield one


def _keeps_sign(after: _Found, following: _Found, lead: int, text: str) -> bool:
    left, right = (
        text[after.digits_at + len(after.number) : following.start],
        text[after.end : following.digits_at],
    )
    closeness = [" \x01\n".find(gap[-1]) if gap else -1 for gap in (left, right)]
    if not left and not right:
        return len(following.number) == 2 or lead < 0  # 499€99
    if lead == 0 or "\n" in left + right:
        return closeness[0] < closeness[1] or (closeness[0] == closeness[1] and lead < 0)
    return lead < 0


def _trusted(found: list[_Found], text: str) -> list[_Found]:
    """Letters such as "R" and "Ft" are a currency only on a page whose prices are mostly in them."""
    clean = Counter(
        one.sign
        for one in found
        if not _is_word(one.sign) or text[one.end : one.end + 1] in "\n\x01" or not one.number.isdigit()
    )
    least = 0.3 * max(clean.values(), default=1)
    return [
        one
        for one in found
        if not _is_word(one.sign) or (clean[one.sign] >= least and not text[one.end : one.end + 1].isalnum())
    ]


def _is_word(sign: str | None) -> bool:
    return sign is not None and sign.isascii() and "$" not in sign


def _is_bare_price(page: PageText, run: Run, one: _Found, unsigned_page: bool) -> bool:
    """A number with no sign, which a style sheet may draw, is a price where its markup or its form says so."""
    if len(one.number) < 2:
        return False
    if run.flags & STRUCK or ("price" in _markup(page, run)[1] and (unsigned_page or len(one.number) > 3)):
        return True
    return unsigned_page and re.search(r"\D\d{2,3}$", one.number) is not None


@cache
def _sign_patterns() -> tuple[re.Pattern[str], re.Pattern[str], frozenset[str], frozenset[str]]:
    signs = sorted(currencies_by_sign(), key=lambda sign: (-len(sign), sign))
    forward, backward = ("|".join(re.escape(sign[::step]) for sign in signs) for step in (1, -1))
    return (
        re.compile(rf"([ \x01\n]?)({backward})((?<![^\W\d])|(?![^\W\d]))"),
        re.compile(rf"((?:[.,]\x01?[-–—]{{1,2}})?[ \x01\n]?)({forward})((?<![^\W\d])|(?![^\W\d]))"),
        frozenset(sign[-1] for sign in signs),
        frozenset(sign[0] for sign in signs) | {".", ","},
    )


@lru_cache(maxsize=50_000)
def _sign_before(text: str) -> tuple[str, int] | None:
    """The sign that `text` ends in, and how far back it starts."""
    pattern, _, last_characters, _ = _sign_patterns()
    if last_characters.isdisjoint(text[-2:]) or not (match := pattern.match(text[::-1])):
        return None
    if match[1] == "\n" and text[: -match.end()][-1:] not in "\n\x01":
        return None  # on another line, a sign must stand alone
    return match[2][::-1], match.end()


@lru_cache(maxsize=50_000)
def _sign_after(text: str) -> tuple[str, int] | None:
    _, pattern, _, first_characters = _sign_patterns()
    if first_characters.isdisjoint(text[:2]) or not (match := pattern.match(text)):
        return None
    if "\n" in match[1] and text[match.end() : match.end() + 1] not in "\n\x01":
        return None
    return match[2], match.end()


@lru_cache(maxsize=50_000)
def _cue(before: str, after: str, follows_amount: bool, precedes_amount: bool) -> Cue:
    if follows_amount and joins_range(_ROUND.sub("", before).replace(_EDGE, " ")) and "\n" not in before:
        return Cue(Role.UPPER, len(before))
    leading = _leading_cue(before, follows_amount)
    trailing = _trailing_cue(_ROUND.sub("", after, count=1), precedes_amount)
    if leading.role == Role.INSTALMENT or trailing.role == Role.PLAIN:
        return leading
    if trailing.role >= Role.INSTALMENT or leading.role in (Role.PLAIN, Role.SELLING, Role.FROM):
        return trailing._replace(length=leading.length)
    return leading


def _leading_cue(before: str, follows_amount: bool) -> Cue:
    cue = cue_before(before.replace(_EDGE, " "))
    own, rest = before[len(before) - cue.length :], before[: len(before) - cue.length]
    if cue.role in (Role.PLAIN, Role.INSTALMENT):
        return cue
    if follows_amount and cue.role in (Role.CASH, Role.CARD) and not rest.strip() and ":" not in own:
        return Cue(Role.PLAIN)  # it tells how the amount before is paid
    apart = own[-1] in "\n\x01" and ":" not in own
    if apart and rest[-1:] not in "\n\x01" and (own[-1] == "\n" or cue.role == Role.EXTRA):
        return Cue(Role.PLAIN)  # the end of some other text: "Free shipping"
    if cue.role == Role.EXTRA and (apart or (len(rest.rpartition("\n")[2]) > 30 and ":" not in own)):
        return cue._replace(role=Role.DOUBTFUL)
    return cue


def _trailing_cue(after: str, precedes_amount: bool) -> Cue:
    line = after[:1] + after[1:].partition("\n")[0]
    cue = cue_after(line.replace(_EDGE, " "))
    if cue.role == Role.PLAIN:
        return cue
    rest = after[cue.length :]
    leads_next = precedes_amount and (":" in rest or not rest.strip(" \x01")) and len(rest) < 8
    if cue.role in (Role.CASH, Role.CARD):
        if after[0] == "\n" and any(map(str.isdigit, after[1 : cue.length - 3])):
            return Cue(Role.PLAIN)  # "5% off in cash" is a promise, not this amount
        return Cue(Role.PLAIN) if leads_next and (after[0] != " " or ":" in rest) else cue
    if leads_next and cue_before(after.replace(_EDGE, " ")).role == Role.EXTRA:
        return Cue(Role.PLAIN)
    if after[0] == "\n":
        return cue if after[1] == "/" else Cue(Role.PLAIN)
    if after[0] == _EDGE and cue.role == Role.EXTRA and after[1] != "/" and rest[:1] not in "\n\x01":
        return cue._replace(role=Role.DOUBTFUL)
    return cue


def _markup(page: PageText, run: Run) -> tuple[str, frozenset[str]]:
    """The kind of element that a run is in, and what the classes just above it hint at."""
    if not page.nodes:
        return "", frozenset()
    node = page.nodes[run.node]
    parent = page.nodes[max(node.parent, 0)]
    above = page.nodes[max(parent.parent, 0)]
    hints = class_hints(node.classes)
    if parent.end - parent.start <= 5:
        hints |= class_hints(parent.classes) - {"cents"}
    if page.attributes.get(run.node, {}).get("itemprop") == "price":
        hints |= {"price"}
    return (
        f"{kind(above.tag, above.classes)} {kind(parent.tag, parent.classes)} {node.tag}.{node.classes}",
        hints,
    )
