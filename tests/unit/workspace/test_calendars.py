from datetime import date, timedelta

import numpy as np
import pytest

from carryout_workspace.calendars import (
    compute_contract_dates,
    list_business_days,
    list_federal_closures,
    offset_business_days,
)
from carryout_workspace.settings.markets import Markets, load_built_in_markets

MARKETS = load_built_in_markets()
CBOT = MARKETS.exchanges["cbot"]


@pytest.mark.parametrize(
    ("contract", "expected"),
    [
        # 14 July 2024 is a Sunday.
        (("corn", "N", 2024), ["2024-06-28", "2024-07-01", "2024-07-12"]),
        (("corn", "K", 2024), ["2024-04-30", "2024-05-01", "2024-05-14"]),
        # 1 September 2025 is Labor Day.
        (("wheat", "U", 2025), ["2025-08-29", "2025-09-02", "2025-09-12"]),
        (("soybeans", "F", 2025), ["2024-12-31", "2025-01-02", "2025-01-14"]),
        # Seven business days before 31 December 1999, skipping the holiday on the 24th.
        (("corn", "Z", 1999), ["1999-11-30", "1999-12-01", "1999-12-21"]),
        # The NYSE was closed on 14 September 2001, but the CBOT was open.
        (("corn", "U", 2001), ["2001-08-31", "2001-09-04", "2001-09-14"]),
    ],
)
def test_contract_dates_follow_rule_of_contract_year(contract, expected):
    name, month_code, year = contract
    commodity = MARKETS.commodities[name]
    exchange = MARKETS.exchanges[commodity.exchange]
    dates = compute_contract_dates(commodity, exchange, month_code, year)
    assert list(map(str, dates)) == expected


@pytest.mark.parametrize(
    ("contract", "expected_notice", "expected_last_trade"),
    [
        (("cotton", "N", 2026), "2026-06-24", "2026-07-09"),
        (("coffee", "U", 2026), "2026-08-21", "2026-09-18"),
        (("sugar", "V", 2026), "2026-10-01", "2026-09-30"),
        (("live_cattle", "Q", 2026), "2026-08-10", "2026-08-31"),
        (("lean_hogs", "N", 2024), None, "2024-07-15"),
        # 25 December is a holiday, so the count starts from the 24th.
        (("crude_oil", "F", 2026), "2025-12-23", "2025-12-19"),
        (("crude_oil", "K", 2020), "2020-04-23", "2020-04-21"),
        (("natural_gas", "Z", 2024), "2024-11-27", "2024-11-26"),
        (("feeder_cattle", "F", 2015), None, "2015-01-29"),
        # Memorial Day is in the last Thursday's week.
        (("feeder_cattle", "K", 2024), None, "2024-05-23"),
        # Thanksgiving is the last Thursday in 2024, and the one before the last in 2023.
        (("feeder_cattle", "X", 2024), None, "2024-11-21"),
        (("feeder_cattle", "X", 2023), None, "2023-11-16"),
    ],
)
def test_contract_dates_follow_rule_of_market(contract, expected_notice, expected_last_trade):
    name, month_code, year = contract
    exchange = MARKETS.get_exchange(name)
    notice, _, last_trade = compute_contract_dates(
        MARKETS.commodities[name], exchange, month_code, year
    )
    assert (notice and str(notice), str(last_trade)) == (expected_notice, expected_last_trade)


def test_contract_dates_use_explicit_dates_and_holidays_of_settings():
    markets = Markets(
        commodities={"corn": {"contract_dates": {"K2024": {"first_notice": "2024-04-25"}}}},
        exchanges={"cbot": {"extra_holidays": ["2024-05-14"]}},
    )
    dates = compute_contract_dates(
        markets.commodities["corn"], markets.exchanges["cbot"], "K", 2024
    )
    assert list(map(str, dates)) == ["2024-04-25", "2024-05-01", "2024-05-13"]


def test_business_days_of_2024_number_252():
    assert len(list_business_days(CBOT, date(2024, 1, 1), date(2024, 12, 31))) == 252


def test_offset_business_days_matches_numpy():
    all_dates = [date(2019, 1, 1) + timedelta(index) for index in range(2000)]
    closures = sorted(set(all_dates) - set(list_business_days(CBOT, all_dates[0], all_dates[-1])))
    rng = np.random.default_rng(0)
    for index, offset in zip(rng.integers(60, 1940, 300), rng.integers(-20, 21, 300), strict=True):
        expected = np.busday_offset(all_dates[index], offset, "backward", holidays=closures)
        assert offset_business_days(CBOT, all_dates[index], int(offset)) == expected.item()


@pytest.mark.parametrize(
    ("day", "is_closed"),
    [
        pytest.param("2021-06-18", True, id="observed_juneteenth"),
        pytest.param("2025-01-09", True, id="day_of_mourning"),
        pytest.param("2020-12-24", True, id="executive_order"),
        pytest.param("2015-12-24", False, id="half_day"),
        pytest.param("2024-03-29", False, id="good_friday"),
    ],
)
def test_federal_closures_are_whole_days_that_agencies_close(day, is_closed):
    assert (date.fromisoformat(day) in list_federal_closures()) == is_closed
