"""The built-in date rules, compared with exchange calendars and the last days of real files."""

import zipfile
from datetime import date

import fastexcel
import polars as pl
import pytest

from carryout_workspace.calendars import compute_contract_dates, offset_business_days
from carryout_workspace.settings.markets import load_built_in_markets
from tests.helpers.commands import REFERENCE_DATA, needs_reference_data
from tests.helpers.input_files import read_content

pytestmark = needs_reference_data
MARKETS = load_built_in_markets()
FUTURES_DIRECTORY = REFERENCE_DATA / "other_futures"


def compute_dates(name, month_code, year):
    exchange = MARKETS.get_exchange(name)
    return compute_contract_dates(MARKETS.commodities[name], exchange, month_code, year)


def list_expired_contracts(name, last_dates):
    """Pair each last settle with the rule's last trade, unless the file ends before that."""
    end_date = max(last_date for _, _, last_date in last_dates)
    pairs = [
        (last, compute_dates(name, *contract).last_trade_date) for *contract, last in last_dates
    ]
    return [(last_date, expiry_date) for last_date, expiry_date in pairs if expiry_date < end_date]


def read_ice_contracts(file_name):
    return (
        pl.read_parquet(FUTURES_DIRECTORY / file_name)
        .group_by("month", "year")
        .agg(pl.col("Date", "FND").max().dt.date())
    )


@pytest.mark.parametrize(("name", "root"), [("soybeans", "S"), ("wheat", "W")])
def test_contract_dates_equal_cme_calendar(name, root):
    sheet = fastexcel.read_excel(REFERENCE_DATA / "exchange_calendars" / f"{root}.xls")
    columns = ["Product Code", "First Notice", "First Delivery", "Last Trade"]
    rows = sheet.load_sheet(0).to_polars().select(columns).drop_nulls().rows()
    assert len(rows) >= 10
    for code, *expected in rows:
        assert list(map(str, compute_dates(name, code[-3], 2000 + int(code[-2:])))) == expected


@pytest.mark.parametrize(
    ("name", "file_name", "expected_count"),
    [
        ("soybean_meal", "soymeal.xlsx", 33),
        ("soybean_oil", "soyoil.xlsx", 33),
        ("live_cattle", "cattle.xlsx", 21),
        ("lean_hogs", "hogs.xlsx", 44),
    ],
)
def test_last_trade_date_equals_last_settle(name, file_name, expected_count):
    result, _ = read_content((FUTURES_DIRECTORY / file_name).read_bytes())
    last_dates = result.rows.group_by("month_code", "contract_year").agg(pl.col("date").max())
    pairs = list_expired_contracts(name, last_dates.rows())
    assert sum(last == expiry for last, expiry in pairs) == len(pairs) == expected_count


@pytest.mark.parametrize(
    ("name", "file_name"), [("cotton", "ct_futures.parquet"), ("sugar", "sb_futures.parquet")]
)
def test_first_notice_date_equals_column_of_file(name, file_name):
    rows = read_ice_contracts(file_name).select("month", "year", "FND").rows()
    assert [(*row[:2], compute_dates(name, *row[:2]).first_notice_date) for row in rows] == rows


def test_sugar_last_trade_date_equals_last_settle():
    last_dates = read_ice_contracts("sb_futures.parquet").drop("FND").rows()
    pairs = list_expired_contracts("sugar", last_dates)
    assert sum(last == expiry for last, expiry in pairs) == len(pairs) == 61


def test_cotton_last_trade_date_follows_last_row_by_one_business_day():
    last_dates = read_ice_contracts("ct_futures.parquet").drop("FND").rows()
    exchange = MARKETS.get_exchange("cotton")
    mismatches = [
        last_date
        for last_date, expiry_date in list_expired_contracts("cotton", last_dates)
        if offset_business_days(exchange, last_date, 1) != expiry_date
    ]
    # The file's author counts 2021-12-31, a federal holiday, as a closure.
    assert mismatches == [date(2021, 12, 6)]


def test_crude_oil_last_trade_date_equals_most_last_settles():
    with zipfile.ZipFile(FUTURES_DIRECTORY / "quandl_CL_1983_2018.zip") as archive:
        lines_by_name = {name: archive.read(name).split(b"\n")[1:] for name in archive.namelist()}
    last_dates = [
        (name[2], int(name[3:7]), date.fromisoformat(max(lines)[:10].decode()))
        for name, lines in lines_by_name.items()
        if any(lines)
    ]
    pairs = list_expired_contracts("crude_oil", last_dates)
    assert len(pairs) == 425
    assert sum(last == expiry for last, expiry in pairs) >= 0.93 * len(pairs)
