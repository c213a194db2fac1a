"""Writes what CLDR says of money to kb_packs/lexicon/cldr.json: python -m benchmarks.cldr_money

Babel keeps a file a locale, and reading them all takes seconds, too long for every start of `fiex`.
"""

import json
from collections import defaultdict
from datetime import date
from typing import Any

from babel import Locale, localedata
from babel.core import get_cldr_version, get_global
from babel.languages import get_official_languages
from babel.numbers import (
    get_currency_precision,
    get_decimal_symbol,
    get_territory_currencies,
    list_currencies,
)

from fiex_pipeline.model.page import tidy
from fiex_pipeline.prices.currencies import CLDR_FILE

IN_USE_SINCE = date(2015, 1, 1)  # saved pages may be old


def money_data() -> dict[str, Any]:
    countries = sorted(code for code in get_global("territory_currencies") if code != "ZZ")
    tender = {country: get_territory_currencies(country, IN_USE_SINCE, date.max) for country in countries}
    latest = {country: get_territory_currencies(country, date(2025, 7, 1)) for country in countries}
    signs: dict[str, set[str]] = {code: set() for codes in tender.values() for code in codes}
    for name in localedata.locale_identifiers():
        for code, sign in Locale.parse(name).currency_symbols.items():
            if code in signs and tidy(sign) not in ("", *signs):
                signs[code].add(tidy(sign))
    spoken = defaultdict(list)
    for country in countries:
        for language in dict.fromkeys(
            tag.partition("_")[0] for tag in get_official_languages(country, de_facto=True)
        ):
            spoken[language].append(country)
    thousandths = {
        code: get_decimal_symbol(Locale.parse(f"und_{country}"))
        for country, codes in latest.items()
        for code in codes[:1]
        if get_currency_precision(code) == 3
    }
    return {
        "source": f"Unicode CLDR {get_cldr_version()}, through Babel, by benchmarks/cldr_money.py",
        "signs": {code: sorted(signs[code]) for code in sorted(signs)},
        "other_codes": sorted(list_currencies() - set(signs) - {"XXX", "XTS"}),
        "mark_before_three_decimals": dict(sorted(thousandths.items())),
        "currencies_of_country": {country: codes for country, codes in latest.items() if codes},
        "countries_of_language": dict(sorted(spoken.items())),
    }


def main() -> None:
    sections = (
        f"{json.dumps(name)}: " + json.dumps(section, ensure_ascii=False).replace("], ", "],\n  ")
        for name, section in money_data().items()
    )
    CLDR_FILE.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
