from datetime import date
from decimal import Decimal

from babel import Locale, localedata
from babel.numbers import (
    format_currency,
    format_decimal,
    get_currency_precision,
    get_territory_currencies,
    is_currency,
    list_currencies,
)
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fiex_pipeline.model.page import BREAK, PageText, TextNode, tidy
from fiex_pipeline.prices.amounts import find_amounts
from fiex_pipeline.prices.currencies import is_code
from fiex_pipeline.prices.money import currency_code, three_decimal_mark, to_decimal
from fiex_plugins.lexicon import read_lexicon

QUICK = settings(derandomize=True, max_examples=300, deadline=None)
MARKETS = {
    "en_US": "USD",
    "en_GB": "GBP",
    "en_IN": "INR",
    "pt_BR": "BRL",
    "de_DE": "EUR",
    "de_CH": "CHF",
    "fr_FR": "EUR",
    "pl_PL": "PLN",
    "ru_RU": "RUB",
    "tr_TR": "TRY",
    "es_PE": "PEN",
    "sv_SE": "SEK",
}
amounts = st.integers(1, 10**10).map(lambda cents: Decimal(cents) / 100)


def read(text):
    return find_amounts(PageText("", [TextNode(" ".join(text.split()), 0, BREAK, 0)]))


@QUICK
@given(amounts, st.sampled_from(sorted(MARKETS)))
def test_reads_what_a_locale_writes(value, locale):
    (amount,) = read(format_currency(value, MARKETS[locale], locale=locale))
    assert to_decimal(amount.number) == value
    assert currency_code(amount.sign, MARKETS[locale]) == MARKETS[locale]


@QUICK
@given(st.integers(10**6, 10**10), st.sampled_from(sorted(localedata.locale_identifiers())), st.booleans())
def test_reads_every_cldr_format_with_its_own_currency(minor_units, name, as_code):
    locale = Locale.parse(name)
    codes = get_territory_currencies(locale.territory or "ZZ", date(2025, 7, 1))
    assume(codes and tidy(locale.currency_symbols.get(codes[0], "?")))
    code = codes[0]
    value = Decimal(minor_units).scaleb(-get_currency_precision(code))
    written = format_currency(value, code, "¤¤ #,##0.00" if as_code else None, locale=locale)
    (amount,) = read(tidy(written))
    assert to_decimal(amount.number, three_decimal_mark([amount.number], [code])) == value
    assert currency_code(amount.sign, code) == code


def test_every_iso_code_is_a_sign():
    assert {code for code in list_currencies() if not is_code(code)} == {"XTS", "XXX"}


@QUICK
@given(st.integers(1, 10**9), st.sampled_from(sorted(MARKETS)))
def test_reads_whole_amounts(value, locale):
    (amount,) = read(f"{format_decimal(value, locale=locale)} €")
    assert to_decimal(amount.number) == value


@QUICK
@given(
    st.lists(st.text("0123456789.,' $€Rx-/·a", min_size=1, max_size=8).filter(str.strip), max_size=8),
    st.data(),
)
def test_any_runs_give_ordered_readable_amounts(texts, data):
    runs = [TextNode(" ".join(text.split()), 0, data.draw(st.integers(0, 2)), 0) for text in texts]
    found = find_amounts(PageText("", runs))
    assert all(
        to_decimal(amount.number) >= 0 and amount.first_text <= amount.last_text < len(runs)
        for amount in found
    )
    assert [amount.first_text for amount in found] == sorted(amount.first_text for amount in found)


def test_the_lexicon_names_real_currencies():
    assert all(map(is_currency, read_lexicon("currencies")["signs"]))
