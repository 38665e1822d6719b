from decimal import Decimal

import pytest
from babel.numbers import format_currency, format_decimal
from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.values import (
    MACHINE,
    NUMBER,
    PRICE,
    AmbiguousValueError,
    Conventions,
    is_number,
    is_price,
    read_currency,
    read_number,
    read_price,
)

CURRENCIES = {
    "en_US": "USD", "en_GB": "GBP", "en_IN": "INR", "en_AU": "AUD", "de_DE": "EUR", "de_AT": "EUR", "de_CH": "CHF",
    "fr_FR": "EUR", "fr_CH": "CHF", "fr_CA": "CAD", "es_ES": "EUR", "es_MX": "MXN", "es_AR": "ARS", "it_IT": "EUR",
    "nl_NL": "EUR", "pl_PL": "PLN", "cs_CZ": "CZK", "sv_SE": "SEK", "nb_NO": "NOK", "da_DK": "DKK", "pt_BR": "BRL",
    "ro_RO": "RON", "ru_RU": "RUB", "uk_UA": "UAH", "tr_TR": "TRY", "el_GR": "EUR", "bg_BG": "BGN", "fi_FI": "EUR",
}  # fmt: skip


def page(locale="", **known):
    return Conventions(locale=locale, country=locale.partition("-")[2], **known)


@given(st.integers(1, 10**10), st.sampled_from(sorted(CURRENCIES)))
def test_a_price_is_read_as_each_locale_writes_it(cents, locale):
    written = format_currency(Decimal(cents) / 100, CURRENCIES[locale], locale=locale)
    conventions = page(locale.lower().replace("_", "-"))
    assert read_price(f"Now: {written} with tax", conventions) == (cents / 100, CURRENCIES[locale])
    assert read_number(written, Conventions()) == cents / 100
    assert is_price(written)


@given(st.integers(-(10**11), 10**11), st.sampled_from(sorted(CURRENCIES)))
def test_a_number_is_read_as_each_locale_writes_it(thousandths, locale):
    written = format_decimal(Decimal(thousandths) / 1000, locale=locale)
    assert read_number(written, page(locale.lower().replace("_", "-"))) == thousandths / 1000
    assert is_number(written)


@given(st.text("0123456789.,'’ -$€krUSD", max_size=30), st.sampled_from(["", "en", "de-ch", "xx-yy"]))
def test_any_text_gives_a_value_none_or_a_reason(text, locale):
    for read in (read_number, read_price):
        try:
            value = read(text, page(locale))
        except AmbiguousValueError as error:
            assert str(error).split('"')[1] in text  # noqa: PT017
        else:
            assert value is None or any(map(str.isdigit, text))


@pytest.mark.parametrize(
    ("written", "locale", "amount", "currency"),
    [
        ("CHF 1’299.00", "en", 1299, "CHF"),
        ("Fr. 1'299.–", "de-ch", 1299, "CHF"),
        ("₹1,24,990", "en", 124990, "INR"),
        ("Rs.75", "en-pk", 75, "PKR"),
        ("$ .75", "en", 0.75, "USD"),
        ("1.299,- €", "en", 1299, "EUR"),
        ("€ 1 299,00", "", 1299, "EUR"),
        ("1.299 €", "", 1299, "EUR"),
        ("$1,299", "", 1299, None),
        ("$ 12.990", "es-cl", 12990, "CLP"),
        ("1,799 €", "de", 1.799, "EUR"),
        ("KWD 12.750", "en", 12.75, "KWD"),
        ("47€04", "fr", 47.04, "EUR"),
        ("1 299:-", "sv", 1299, None),
        ("12 990 Ft", "hu", 12990, "HUF"),
        ("249 kr.", "da", 249, "DKK"),
        ("249 kr", "en", 249, None),
        ("$19.99 CAD", "en", 19.99, "CAD"),
        ("US $19.99", "en-ca", 19.99, "USD"),
        ("CAD $19.99", "en", 19.99, "CAD"),
        ("-$5.50", "en-us", -5.5, "USD"),
        ("12,900원", "ko", 12900, "KRW"),
        ("١٢٩٫٥٠ ر.س", "ar", 129.5, "SAR"),
        ("Pack of 2 $5.99", "en", 5.99, "USD"),
        ("2 € 5,99", "nl", 5.99, "EUR"),
        ("statt 4.50 CHF 2.25", "de-ch", 2.25, "CHF"),
        ("19,99 € 24,99 €", "de", 19.99, "EUR"),
        ("19,99 € 3 Stück", "de", 19.99, "EUR"),
        ("19,99€24,99€", "de", 19.99, "EUR"),
    ],
)
def test_prices_as_shops_write_them(written, locale, amount, currency):
    assert read_price(written, page(locale)) == (amount, currency)
    assert read_number(PRICE.search(written)[0], page(locale)) == amount


@pytest.mark.parametrize(
    ("written", "conventions", "number"),
    [
        ("12,345.750", page(), 12345.75),
        ("12.345,750", page("en"), 12345.75),
        ("1.299", page("de"), 1299),
        ("1.299", page("de-ch"), 1.299),
        ("1.299", page("en", decimal=","), 1299),
        ("1.299", MACHINE, 1.299),
        ("0,299", page(), 0.299),
        ("10-20 kg", page(), 10),
        ("No.75", page(), 75),
        ("5m", page(), 5),
        ("1.2.3", page("en"), None),
        ("none", page("en"), None),
    ],
)
def test_numbers(written, conventions, number):
    assert read_number(written, conventions) == number


@pytest.mark.parametrize(
    ("written", "locale", "reason"),
    [
        ("1,299", "", "may be 1.299 or 1299"),
        ("€1.299", "en", "may be 1.299 or 1299"),
        ("$1,299", "es", "may be 1.299 or 1299"),
        ("$1.2M", "en", "by a word or a letter"),
        ("1,5 Mio. €", "de", "by a word or a letter"),
    ],
)
def test_an_ambiguous_form_gives_a_reason_and_no_value(written, locale, reason):
    with pytest.raises(AmbiguousValueError, match=reason):
        read_number(written, page(locale))


@pytest.mark.parametrize(
    "text", ["TOP 10", "PHP 8", "6 Ft cable", "5 KGS", "A4 din", "1299", "cars 4", "12 europeans", "TL2010Q", "Fr 8:00"]
)
def test_these_hold_no_price(text):
    assert PRICE.search(text) is None


def test_a_whole_amount_is_written_one_way():
    assert {repr(read_number(text, page("de"))) for text in ("1.299,00", "1.299,-", "1299")} == {"1299"}


def test_matches_are_whole():
    assert NUMBER.findall("1 299,00 or 1’299.50, .75 and 3") == ["1 299,00", "1’299.50", ".75", "3"]
    assert [each[0] for each in PRICE.finditer("$5.99 100 sold, was 1.299,- €")] == ["$5.99", "1.299,- €"]


def test_a_shared_sign_takes_the_currency_that_the_page_states():
    assert read_currency("$", page("en", currency="NZD")) == "NZD"
    assert read_currency("eur", page()) == "EUR"
    assert read_currency("free", page()) is None
    with pytest.raises(AmbiguousValueError, match="several currencies"):
        read_currency("kr", page("en"))
