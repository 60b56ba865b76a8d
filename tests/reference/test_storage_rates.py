"""The variable storage rate on real Chicago wheat prices and overnight SOFR."""

from datetime import date

import pytest

from tests.helpers.commands import query_published

# CME uses 3-month Term SOFR, which is licensed. The difference is in points of full carry.
INTEREST_TOLERANCE = 1.5


def query_wheat_row(home, table, spread, contract_year, last_date=date.max):
    sql = f"""from {table}
        where commodity = 'wheat' and spread = ? and contract_year = ? and date <= ?
        order by date desc limit 1"""
    return query_published(home, sql, [spread, contract_year, last_date]).row(0, named=True)


@pytest.mark.parametrize(
    ("spread", "contract_year", "end_date", "expected_mean"),
    [
        ("UZ", 2023, date(2023, 8, 25), 90.29),
        ("HK", 2024, date(2024, 2, 23), 33.05),
        ("KN", 2024, date(2024, 4, 26), 92.00),
        ("ZH", 2025, date(2025, 11, 21), 50.19),
        ("HK", 2026, date(2026, 2, 20), 45.50),
    ],
)
def test_final_mean_equals_exchange_result(
    reference_home, spread, contract_year, end_date, expected_mean
):
    row = query_wheat_row(reference_home, "storage_rate_windows", spread, contract_year)
    assert row["date"] == row["window_end_date"] == end_date
    assert row["observed_day_count"] == row["window_day_count"]
    assert row["mean_pct_full_carry"] == pytest.approx(expected_mean, abs=INTEREST_TOLERANCE)


def test_implied_rate_equals_rate_of_next_window(reference_home):
    """Check every shipped rate since 2022 against the prices, also where a notice changed none.

    ZH 2025 is excluded, because the exchange's 50.19 is within the tolerance of a threshold.
    """
    windows = query_published(
        reference_home,
        """select arg_max(implied_rate_per_day, date) as implied_rate,
            lead(min(current_rate_per_day)) over (order by effective_date) as next_rate
        from storage_rate_windows where commodity = 'wheat' and contract_year >= 2022
        group by effective_date qualify next_rate is not null and effective_date != '2025-12-19'
        order by effective_date""",
    )
    # July 2022 to May 2026 has 20 windows.
    assert len(windows) == 20 - 1
    assert windows["implied_rate"].to_list() == windows["next_rate"].to_list()


@pytest.mark.parametrize(
    ("spread", "contract_year", "trade_date", "expected_cost"),
    [
        ("KN", 2021, date(2021, 3, 1), None),
        ("KN", 2021, date(2021, 3, 2), 59 * 0.165),
        ("KN", 2022, date(2022, 4, 26), None),
        ("KN", 2022, date(2022, 4, 27), 60 * 0.165),
        ("UZ", 2023, date(2023, 8, 29), 91 * 0.165),
        ("UZ", 2023, date(2023, 8, 30), 18 * 0.165 + 73 * 0.265),
    ],
)
def test_wheat_storage_cost_uses_notices_from_next_day(
    reference_home, spread, contract_year, trade_date, expected_cost
):
    row = query_wheat_row(reference_home, "calendar_spreads", spread, contract_year, trade_date)
    assert row["date"] == trade_date
    assert row["storage_cost"] == pytest.approx(expected_cost)
