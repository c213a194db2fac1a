"""Names of packs, attributes and columns. They end up in SQL, so they are plain identifiers."""

import re
from collections.abc import Iterable
from functools import lru_cache

from fiex_plugins.text import fold

IDENTIFIER = r"^[a-z][a-z0-9_]*$"

# A pack's view has these columns already.
OFFER_FIELDS = frozenset(
    """collection page position title price list_price max_price currency currency_raw instalments
    instalment_price in_stock sponsored url image pack confidence values specs spans details product_id
    captured_at snapshot store offer_key offer_id""".split()  # noqa: SIM905
)
# What DuckDB does not take as a bare column name.
SQL_KEYWORDS = frozenset(
    """all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by case cast
    check collate collation column concurrently constraint create cross default deferrable desc describe
    distinct do else end except false fetch for foreign freeze from full glob grant group having ilike in
    initially inner intersect into is isnull join lambda lateral leading left like limit natural not notnull
    null offset on only or order outer overlaps pivot pivot_longer pivot_wider placing positional primary
    qualify references returning right select semi show similar some summarize symmetric table tablesample
    then to trailing true union unique unpack unpivot using variadic verbose when where window
    with columns generated map struct try_cast tuple""".split()  # noqa: SIM905
)


@lru_cache(maxsize=1024)
def identifier(text: str) -> str:
    """
    >>> identifier(" Tensão (V) ")
    'tensao_v'
    """
    return "_".join(re.findall(r"[a-z0-9]+", re.sub("[\u0300-\u036f]", "", fold(text))))


def column_fault(name: str) -> str | None:
    """Why `name` cannot be a column of a pack's view, if it cannot."""
    if not re.fullmatch(IDENTIFIER, name):
        return f"'{name}' must begin with a letter and hold only a-z, 0-9 and _"
    if name in OFFER_FIELDS:
        return f"'{name}' is a field of every offer; choose another name"
    if name in SQL_KEYWORDS:
        return f"'{name}' is a reserved word in SQL; choose another name"
    return None


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """
    >>> unknown("pack", "notbook", ["tv", "notebook"])
    "unknown pack 'notbook'; did you mean 'notebook'?"
    """
    import difflib  # only a mistake pays for it

    choices = sorted(known)
    close = difflib.get_close_matches(name.lower(), choices, n=1)
    if close:
        return f"unknown {kind} '{name}'; did you mean '{close[0]}'?"
    return f"unknown {kind} '{name}'; choose from: {', '.join(choices) or '(none)'}"
