"""Synthetic prices that have a contract's symbol, with and without being its daily prices."""

import random
from datetime import date, timedelta

import pytest

from tests.helpers.input_files import make_workbook, read_content, read_prices

DAY_1, DAY_2 = "2024-01-16", "2024-01-17"
DAILY_CSV = f"Date,Close\n{DAY_1},450\n{DAY_2},451\n"
LONG_CSV = f"Date,Symbol,Price\n{DAY_1},ZCZ24,450\n{DAY_2},ZCZ24,451\n"
# The second date is a Tuesday, after a holiday.
WEEKLY_DATES = ["2024-01-08", "2024-01-16", "2024-01-22", "2024-01-29", "2024-02-05"]


def make_settles(dates):
    return "Date,Settle\n" + "".join(f"{day},450\n" for day in dates)


NON_FUTURES_FILES = [
    (LONG_CSV, "ElevatorBids", "ZCZ24 (cash)"),
    ("Cash prices\n" + LONG_CSV, "file", "ZCZ24 (cash)"),
    (f"Date,Commodity,Delivery,Price\n{DAY_1},Corn,May 24,4.02\n", "file", "Corn May 24 (cash)"),
    (f"Date,Symbol,Location,Close\n{DAY_1},ZCZ24,Ames,4.02\n", "file", "ZCZ24 (cash: Ames)"),
    (f"Date,Symbol,Cash Bid\n{DAY_1},ZCZ24,4.02\n", "file", "ZCZ24 (cash)"),
    (f"Date,ZCZ24\n{DAY_1},4.02\n", "cash_bids", "ZCZ24 (cash)"),
    (f"Date,Strike,Settle\n{DAY_1},450,35\n", "ZCZ24", "ZCZ24 (option: 450)"),
    (f"Date,Symbol,Put/Call,Settle\n{DAY_1},ZCZ24,P,35\n", "file", "ZCZ24 (option: P)"),
    (LONG_CSV, "corn_back-adjusted", "ZCZ24 (continuous or adjusted)"),
    ("Continuous\n" + DAILY_CSV, "ZCZ24", "ZCZ24 (continuous or adjusted)"),
    (DAILY_CSV, "ZCZ24_backadjusted", "ZCZ24_backadjusted"),
    (DAILY_CSV, "ZCZ24 cash", "ZCZ24 cash"),
    (DAILY_CSV, "gold_wk24", "gold_wk24"),
    (DAILY_CSV, "Prices_WK24", "Prices_WK24"),
    (DAILY_CSV, "wk24", "wk24"),
    (DAILY_CSV, "copper_cu24", "copper_cu24"),
    (DAILY_CSV, "power_kwh24", "power_kwh24"),
    (make_settles(WEEKLY_DATES[:1]), "zcz24_weekly", "ZCZ24 (weekly or monthly)"),
    (make_settles(WEEKLY_DATES), "ZCZ24", "ZCZ24 (weekly or monthly)"),
    (
        make_settles(["2024-01-02", "2024-02-01", "2024-03-01", "2024-04-01"]),
        "ZCZ24",
        "ZCZ24 (weekly or monthly)",
    ),
    (
        make_settles(["2024-01-31", "2024-02-29", "2024-03-28", "2024-04-30"]),
        "ZCZ24",
        "ZCZ24 (weekly or monthly)",
    ),
]


@pytest.mark.parametrize(
    ("content", "stem", "expected_name"), NON_FUTURES_FILES, ids=range(len(NON_FUTURES_FILES))
)
def test_reader_reports_non_futures_as_plain_series(content, stem, expected_name):
    result, [diagnostic] = read_content(content, stem)
    assert result.rows.select("instrument", "commodity").unique().rows() == [(expected_name, None)]
    assert diagnostic.issue_code == "not_futures_prices"
    assert expected_name in diagnostic.message


@pytest.mark.parametrize(
    ("content", "stem"), [file[:2] for file in NON_FUTURES_FILES], ids=range(len(NON_FUTURES_FILES))
)
def test_contract_option_overrides_detection(content, stem):
    assert set(read_prices(content, stem, contract="ZCZ24")) == {"corn Z2024"}


@pytest.mark.parametrize(
    ("content", "stem"),
    [
        (DAILY_CSV, "ZCZ24_weekly_update"),
        (DAILY_CSV, "ZCZ24_unadjusted"),
        (DAILY_CSV, "cz24_daily_prices (1)"),
        (DAILY_CSV, "CZ24 from the broker"),
        (DAILY_CSV, "our corn cz24"),
        (LONG_CSV, "corn_spreads"),
        (LONG_CSV, "cash_and_futures"),
        (f"Date,Symbol,Location,Basis,Settle\n{DAY_1},ZCZ24,Ames,-30,450\n", "bids"),
        (f"Date,Commodity,Delivery,Settle\n{DAY_1},Corn,Dec 24,450\n", "file"),
        (f"Date,Cash,ZCZ24\n{DAY_1},,450\n", "basis"),
        (f"Date,Symbol,Strike,Type,Settle\n{DAY_1},ZCZ24,0,Future,450\n", "file"),
        (make_settles(WEEKLY_DATES[:3]), "ZCZ24"),
        (make_settles(["2024-01-12", "2024-02-08", "2024-03-08", "2024-04-11"]), "ZCZ24"),
    ],
    ids=range(13),
)
def test_reader_keeps_daily_futures_as_contract(content, stem):
    assert set(read_prices(content, stem)) == {"corn Z2024"}


def test_reader_keeps_randomly_sparse_contract():
    rng = random.Random(0)
    days = [date(2024, 1, 1) + timedelta(offset) for offset in range(300) if offset % 7 < 5]
    for date_count in [2, 3, 5, 10, 20, 30, 40, 60] * 3:
        content = make_settles(rng.sample(days, date_count))
        assert set(read_prices(content, "ZCZ24")) == {"corn Z2024"}


def test_reader_separates_options_from_futures_of_same_symbol():
    content = "Date,Symbol,Strike,Type,Settle\n" + "".join(
        f"{DAY_1},ZCZ24,{cells}\n" for cells in ["450,Call,35", ",,452", "450,Put,33"]
    )
    assert read_prices(content) == {
        "corn Z2024": {DAY_1: 452},
        "ZCZ24 (option: 450 Call)": {DAY_1: 35},
        "ZCZ24 (option: 450 Put)": {DAY_1: 33},
    }


def test_reader_applies_group_title_to_its_own_columns():
    content = f",Cash,,Futures\nDate,ZCH24,ZCK24,ZCN24\n{DAY_1},410,420,460\n"
    assert set(read_prices(content)) == {"ZCH24 (cash)", "ZCK24 (cash)", "corn N2024"}


def test_reader_applies_file_name_to_every_sheet():
    rows = [["Date", "Price"], [DAY_1, 410]]
    workbook = make_workbook(ZCH24=rows, ZCK24=rows)
    assert set(read_prices(workbook, "bids")) == {"ZCH24 (cash)", "ZCK24 (cash)"}
