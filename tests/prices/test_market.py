import pytest

from fiex_pipeline import extract_html
from tests.listings import cards


def currency(sign, url=None, language=None, head="", body="", **options):
    canonical = f'<link rel="canonical" href="{url}">' if url else ""
    lang = f' lang="{language}"' if language else ""
    listing = cards(f'<p class="price">{sign} {{price}}</p>')
    html = f"<html{lang}><head>{canonical}{head}</head><body>{body}{listing}</body></html>"
    (found,) = {offer.currency for offer in extract_html(html, **options)}
    return found


@pytest.mark.parametrize(
    ("sign", "url", "language", "code"),
    [
        ("$", "https://shop.example.com.au/tea", "en", "AUD"),
        ("$", "https://shop.example.com/tea", "en-NZ", "NZD"),
        ("$", "https://shop.example.com/en-ca/tea", "en", "CAD"),
        ("$", "https://ca.example.com/tea", None, "CAD"),
        ("$", "https://web.archive.org/web/2020/https://example.cl/tea", "es", "CLP"),
        ("$", "https://example.com.co/tea", "es", "COP"),
        ("$", "https://example.co/tea", "en", None),
        ("$", "https://example.com/ar/tea", "ar", None),
        ("$", "https://example.com/tea", "en", None),
        ("$", "https://example.ca/tea", "en-AU", None),
        ("$", "https://example.de/tea", "de", None),
        ("kr", "https://example.no/te", "nb", "NOK"),
        ("kr", "https://example.com/te", "sv", "SEK"),
        ("kr", "https://example.dk/te", "en-US", "DKK"),
        ("kr", "https://example.dk/te", "sv-SE", None),
        ("¥", None, "ja", "JPY"),
        ("£", "https://example.com/tea", "en-US", "GBP"),
        ("руб.", "https://example.by/tea", "ru", "BYN"),
        ("руб.", None, "ru", "RUB"),
        ("", "https://example.pl/tea", "pl", "PLN"),
        ("", "https://example.com/tea", "en-US", None),
    ],
)
def test_the_address_and_the_locale_settle_a_sign_where_they_agree(sign, url, language, code):
    assert currency(sign, url, language) == code


@pytest.mark.parametrize(
    ("evidence", "code"),
    [
        ({"head": '<meta property="og:price:currency" content="CAD">'}, "CAD"),
        ({"head": '<script>shop.currency = {"active":"CAD"}</script>', "language": "en-US"}, "CAD"),
        ({"head": '<script>a = [{"currency":"CAD"}, {"currency":"USD"}]</script>'}, None),
        ({"head": '<script>a = {"currency":"EUR"}</script>'}, None),
        (
            {"head": '<script>a = {"currency":"USD"}</script>', "url": "https://a.ca/", "language": "en-CA"},
            None,
        ),
        ({"body": "<p>All prices are in SGD.</p>"}, "SGD"),
        ({"body": "<p>12 Mill Road, Dayton, OH 45402</p>"}, "USD"),
        ({"body": "<p>Call 1-800-555-0199</p>", "language": "en"}, "USD"),
        ({"body": "<p>Call 1-800-555-0199. Free delivery in Canada.</p>"}, None),
        ({"body": "<p>Made in the USA</p>", "url": "https://a.com.au/"}, "AUD"),
        ({"body": "<p>Importado de USA</p>", "language": "es"}, None),
        ({"body": "<p>Choose USD or SGD.</p>"}, None),
        ({"url": "https://a.ca/", "language": "en-CA", "currency": "USD"}, "USD"),
    ],
)
def test_what_the_page_or_the_user_declares(evidence, code):
    assert currency("$", **evidence) == code


def test_a_setting_settles_any_shared_sign():
    assert (currency("ريال"), currency("ريال", currency="QAR")) == (None, "QAR")


def test_tomans_are_not_rials():
    assert currency("تومان", head='<meta property="og:price:currency" content="IRR">') is None


WHOLE_PAGE = "<nav>" + "<a href='/c'>Tea</a>" * 100 + "</nav>"


@pytest.mark.parametrize(
    ("url", "language", "note", "code"),
    [
        ("https://example.com/tea", "en", "", "USD"),
        (
            "https://example.com/tea",
            "en",
            "<p>We stock ARS and other makes, at prices that any gardener can afford.</p>",
            "USD",
        ),
        ("https://example.com/tea", "en", "<p>Roasted in Ontario</p>", None),
        ("https://example.com/tea", "en-GB", "", None),
        ("https://example.org/tea", "en", "", None),
    ],
)
def test_a_whole_page_that_names_no_other_country_is_in_us_dollars(url, language, note, code):
    assert currency("$", url, language, body=WHOLE_PAGE + note) == code
