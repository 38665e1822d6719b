from datetime import date

import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.values import AmbiguousValueError, Conventions, is_date, read_date

LOCALES = ["en_US", "en_GB", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "fi", "hu", "el", "ru", "is", "sr", "ja"]
LOCALES += ["mt", "ga", "hr", "lt", "lv", "et"]


@given(st.dates(date(1500, 1, 1), date(2099, 1, 1)), st.sampled_from(LOCALES), st.sampled_from(["medium", "long"]))
def test_a_date_is_read_as_each_locale_writes_it(day, locale, length):
    conventions = Conventions(locale.lower().replace("_", "-"))
    assert read_date(format_date(day, length, locale), conventions) == day.isoformat()


@pytest.mark.parametrize(
    ("written", "conventions", "iso"),
    [
        ("01/02/2010", Conventions("en-us"), "2010-01-02"),
        ("01/02/2010", Conventions("en", country="gb"), "2010-02-01"),
        ("01/02/2010", Conventions("en-us", date_order="dm"), "2010-02-01"),
        ("25/02/2010", Conventions(), "2010-02-25"),
        ("1.2.10", Conventions("de"), "2010-02-01"),
        ("2010-02-01T10:00:00Z", Conventions(), "2010-02-01"),
        ("Knopf (October 2009)", Conventions(), "2009-10"),
        ("marzo de 2021", Conventions("es"), "2021-03"),
        ("05/2021", Conventions(), "2021-05"),
        ("Reprint 1998", Conventions(), "1998"),
        ("February 30, 2010", Conventions(), None),
        ("31/02/2010", Conventions(), None),
        ("soon", Conventions(), None),
    ],
)
def test_dates(written, conventions, iso):
    assert read_date(written, conventions) == iso


@pytest.mark.parametrize(("written", "locale"), [("01/02/2010", ""), ("01/02/2010", "en"), ("25/12/09", "")])
def test_an_unknown_order_gives_a_reason_and_no_value(written, locale):
    with pytest.raises(AmbiguousValueError, match="which number is the day"):
        read_date(written, Conventions(locale))


def test_a_whole_text_is_a_date_with_its_weekday_and_time():
    assert all(map(is_date, ["01/02/2010", "Monday, 3 March 2025", "2025-03-03 10:15", "März 2021", "3 мая 2020 г."]))
    assert not any(map(is_date, ["2021", "1.2.10", "Model 2021", "Sold on or after 3 March 2025", "45/67/89"]))
