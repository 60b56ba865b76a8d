"""Parsing of date columns."""

from contextlib import suppress
from datetime import date

import polars as pl
import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.date_columns import parse_dates
from carryout_ingest.parsing.month_names import LOCALES
from tests.helpers.fuzzing import COLUMNS, DETERMINISTIC_SETTINGS


def parse_to_iso(*texts, order=None):
    return [value and str(value) for value in parse_dates(pl.Series(texts), order)]


@pytest.mark.parametrize(
    "text",
    [
        *["2024-01-31", "2024/1/31", "20240131", "1/31/2024", "31.01.2024", "31-Jan-24", "45322"],
        *["Jan 31, 2024", "Wednesday, January 31st, 2024", "31JAN2024", "45322.75", "1706659200"],
        *["2024-01-31 00:00:00+05:30", "2024-01-31T23:00:00-06:00", "1/31/24 4:00 PM"],
    ],
)
def test_parse_dates_returns_date_without_zone_conversion(text):
    assert parse_to_iso(text) == ["2024-01-31"]


@pytest.mark.parametrize(
    "text",
    [
        *["5. März 2024", "05. Mrz 24", "Di., 5. Marz 2024", "mar. 5 mars 2024", "5-mrt-24"],
        *["martes, 5 de marzo de 2024", "terça-feira, 5 de março de 2024", "2024年3月5日"],
    ],
)
def test_parse_dates_reads_other_languages(text):
    assert parse_to_iso(text) == ["2024-03-05"]


@pytest.mark.parametrize("locale", LOCALES.split())
def test_parse_dates_inverts_babel_format(locale):
    dates = [date(2023, month, 13 + month) for month in range(1, 13)]
    cells = pl.Series([format_date(value, "long", locale) for value in dates])
    assert parse_dates(cells).to_list() == dates


def test_parse_dates_returns_null_for_abbreviation_of_two_months():
    assert parse_to_iso("5 jui 2024", "5 juil. 2024") == [None, "2024-07-05"]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["100506", "100507", "100510"], ["2010-05-06", "2010-05-07", "2010-05-10"]),
        (["201105", "201106", "201109"], ["2020-11-05", "2020-11-06", "2020-11-09"]),
        (["91230", "91231", "100104"], ["2009-12-30", "2009-12-31", "2010-01-04"]),
        (["123098", "123198", "010499"], ["1998-12-30", "1998-12-31", "1999-01-04"]),
        (["31012024", "1022024"], ["2024-01-31", "2024-02-01"]),
        (["201011", "201012", "201101"], ["2010-11-01", "2010-12-01", "2011-01-01"]),
        (["2019.09", "2019.1", "2020.01"], ["2019-09-01", "2019-10-01", "2020-01-01"]),
        (["2019.1", "2019.9", "2019.10"], ["2019-01-01", "2019-09-01", "2019-10-01"]),
        (
            ["2019.3", "2019.4", "2020.1", "2020.2"],
            ["2019-07-01", "2019-10-01", "2020-01-01", "2020-04-01"],
        ),
        (["01.03.2019", "01.04.2019", "01.05.2019"], ["2019-03-01", "2019-04-01", "2019-05-01"]),
    ],
)
def test_parse_dates_infers_numeric_format_from_column(texts, expected):
    assert parse_to_iso(*texts) == expected


def test_parse_dates_reads_six_digits_as_days_with_explicit_order():
    assert parse_to_iso("201102", "201103", order="ymd") == ["2020-11-02", "2020-11-03"]


@pytest.mark.parametrize("text", ["2024M04", "2024M4", "2024-04", "Apr-24", "202404", "2024Q2"])
def test_parse_dates_returns_first_day_of_month_or_quarter(text):
    assert parse_to_iso(text) == ["2024-04-01"]


@pytest.mark.parametrize("text", ["2024-02-30", "Total", "24-Jan", "452.75", "12", "2024/25"])
def test_parse_dates_returns_null_for_invalid_date(text):
    assert parse_to_iso(text) == [None]


def test_parse_dates_infers_order_from_day_above_twelve():
    assert parse_to_iso("02/01/2020", "13/01/2020") == ["2020-01-02", "2020-01-13"]
    assert parse_to_iso("02/01/2020", "02/13/2020") == ["2020-02-01", "2020-02-13"]


def test_parse_dates_infers_order_from_month_starts():
    assert parse_to_iso("01/01/2020", "02/01/2020", "03/01/2020")[-1] == "2020-03-01"
    assert parse_to_iso("01/11/2020", "01/12/2020", "01/01/2021")[0] == "2020-11-01"


def test_parse_dates_returns_null_for_year_or_month_in_daily_column():
    dates = ["2024-03-14", "2024-03-15"]
    assert parse_to_iso(*dates, "2024", "Mar 2024") == [*dates, None, None]


@pytest.mark.parametrize(
    ("texts", "order", "message_pattern"),
    [
        (["01/02/2024", "03/02/2024"], None, "01/02/2024.*ambiguous.*--date-order mdy or dmy"),
        (["13/01/2024", "01/14/2024", "02/01/2024"], None, "13/01/2024.*day-first.*month-first"),
        (["01/02/2024", "01/14/2024"], "dmy", "01/14/2024.*month-first.*day-first"),
        (["2024-11-01", "2024-12-01", "1/16/2024"], None, "1/16/2024.*2024-11-01.*swapped"),
        (["Mar 14", "Mar 15"], None, "Mar 14.*without a year"),
        (["201102", "201103"], None, "201102.*yyyymm and yymmdd.*--date-order ymd"),
        (["2019.1", "2019.11", "2019.12"], None, "2019.1 .*January, October"),
        (["2019.25", "2019.5", "2019.75"], None, "2019.25.*fractions of a year"),
    ],
    ids=[
        *["ambiguous", "mixed orders", "contradicts option", "swapped by Excel", "no year"],
        *["six digits", "lost trailing zero", "decimal years"],
    ],
)
def test_parse_dates_rejects_ambiguous_column(texts, order, message_pattern):
    with pytest.raises(InputError, match=message_pattern):
        parse_to_iso(*texts, order=order)


def test_parse_dates_uses_explicit_order():
    assert parse_to_iso("01/02/2024", "03/02/2024", order="dmy") == ["2024-02-01", "2024-02-03"]


@DETERMINISTIC_SETTINGS
@given(
    st.lists(st.dates(date(1950, 1, 1), date(2049, 12, 31)), min_size=1, max_size=5),
    st.sampled_from(["%Y-%m-%d", "%m/%d/%Y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%Y%m%d"]),
)
def test_parse_dates_inverts_strftime(dates, date_format):
    dates = [*dates, date(2020, 1, 31)]  # Day 31 makes the order unambiguous.
    cells = pl.Series([value.strftime(date_format) for value in dates])
    assert parse_dates(cells).to_list() == dates


@DETERMINISTIC_SETTINGS
@given(COLUMNS)
def test_parse_dates_preserves_length_or_rejects_arbitrary_text(texts):
    with suppress(InputError):
        assert len(parse_dates(pl.Series(texts))) == len(texts)
