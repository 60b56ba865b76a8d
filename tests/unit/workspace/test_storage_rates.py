from datetime import date

import pytest

from carryout_workspace.calendars import compute_observation_window
from carryout_workspace.errors import UserError
from carryout_workspace.settings.loader import load_settings
from carryout_workspace.settings.markets import load_built_in_markets


@pytest.fixture
def load_commodity(tmp_path):
    def load_entry(name, entry):
        path = tmp_path / "studies.yml"
        path.write_text(f"commodities:\n  {name}:\n    {entry}\n")
        return load_settings(path).commodities[name]

    return load_entry


def compute_wheat_window(month_code, contract_year):
    exchange = load_built_in_markets().exchanges["cbot"]
    return compute_observation_window("HKNUZ", 19, exchange, month_code, contract_year)


@pytest.mark.parametrize(
    ("spread", "contract_year", "expected"),
    [
        ("ZH", 2013, ["2013-09-19", "2013-11-22"]),
        ("HK", 2014, ["2013-12-19", "2014-02-21"]),
        ("ZH", 2015, ["2015-09-21", "2015-11-20"]),
        ("HK", 2018, ["2017-12-19", "2018-02-23"]),
        # The last Friday of April is only one business day before its last business day.
        ("KN", 2018, ["2018-03-19", "2018-04-20"]),
        ("NU", 2018, ["2018-05-21", "2018-06-22"]),
        ("KN", 2019, ["2019-03-19", "2019-04-26"]),
    ],
)
def test_observation_window_equals_dates_in_exchange_notice(spread, contract_year, expected):
    window = compute_wheat_window(spread[0], contract_year)
    assert window.spread == spread
    assert [str(window.window_start_date), str(window.window_end_date)] == expected


def test_observation_window_ends_before_holiday_friday():
    """22 April 2011 is Good Friday. The window has 9 business days in March and 15 in April."""
    assert compute_wheat_window("K", 2011)[1:] == (
        date(2011, 3, 21),
        date(2011, 4, 21),
        24,
        date(2011, 4, 25),
        date(2011, 5, 19),
    )


@pytest.mark.parametrize(
    ("user_rates", "expected"),
    [
        ("[]", []),
        ("[{starts_on: 2000-01-01, rate_per_day: 1}]", [("2000-01-01", 1)]),
        ("[{starts_on: 2015-01-01, rate_per_day: 1}]", [("2008-12-19", 0.165), ("2015-01-01", 1)]),
        (
            "[{starts_on: 2015-01-01, ends_on: 2020-06-30, rate_per_day: 1}]",
            [("2008-12-19", 0.165), ("2015-01-01", 1), ("2020-07-01", 0.265)],
        ),
        (
            "[{starts_on: 2030-01-01, rate_per_day: 2},"
            " {starts_on: 2000-01-01, ends_on: 2001-01-01, rate_per_day: 1}]",
            [("2000-01-01", 1), ("2008-12-19", 0.165), ("2019-12-19", 0.265), ("2030-01-01", 2)],
        ),
    ],
    ids=["empty", "whole_history", "open_ended", "bounded", "unsorted"],
)
def test_user_rates_replace_built_in_rates_on_covered_days(load_commodity, user_rates, expected):
    rates = load_commodity("corn", f"storage_rates: {user_rates}").storage_rates
    assert [(str(rate.starts_on), rate.rate_per_day) for rate in rates] == expected


def test_notice_result_extends_built_in_wheat_rates(load_commodity):
    entry = "storage_rates: [{starts_on: 2090-03-19, ends_on: 2090-05-18, rate_per_day: 0.365}]"
    *earlier_rates, last_rate = load_commodity("wheat", entry).storage_rates
    assert tuple(earlier_rates) == load_built_in_markets().commodities["wheat"].storage_rates
    assert last_rate.rate_per_day == 0.365


@pytest.mark.parametrize(
    ("entry", "expected_message"),
    [
        (
            "storage_rates: [{starts_on: 2020-01-02, ends_on: 2020-01-01, rate_per_day: 1}]",
            r"ends_on \(2020-01-01\) must not be before starts_on \(2020-01-02\)",
        ),
        (
            "storage_rates: [{starts_on: 2020-01-01, rate_per_day: 1},"
            " {starts_on: 2020-01-01, rate_per_day: 2}]",
            "two rates have starts_on 2020-01-01",
        ),
        (
            "variable_storage_rate: {decrease_threshold_pct: 80, increase_threshold_pct: 80,"
            " step_per_day: 1, change_day: 19}",
            r"decrease_threshold_pct \(80\) must be below increase_threshold_pct \(80\)",
        ),
    ],
)
def test_invalid_storage_setting_raises_user_error(load_commodity, entry, expected_message):
    with pytest.raises(UserError, match=expected_message):
        load_commodity("wheat", entry)
