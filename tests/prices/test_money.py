from decimal import Decimal

from babel.numbers import format_currency, format_decimal, is_currency
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.model.page import BREAK, PageText, TextNode
from fiex_pipeline.prices.amounts import find_amounts
from fiex_pipeline.prices.money import currency_code, to_decimal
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
