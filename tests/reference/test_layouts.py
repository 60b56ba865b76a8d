"""Each vendor's real export, compared with the values that pandas or fixed cell indices give."""

import io
import zipfile

import fastexcel
import pandas as pd
import pytest

from carryout_ingest.pipeline import ingest_files
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import (
    REFERENCE_DATA,
    build_data_marts,
    needs_reference_data,
    query_published,
)
from tests.helpers.input_files import read_prices

pytestmark = needs_reference_data
LAYOUTS_DIRECTORY = REFERENCE_DATA / "layouts"
FUTURES_DIRECTORY = REFERENCE_DATA / "other_futures"
ISO_FORMAT, US_FORMAT = "%Y-%m-%d", "%m/%d/%Y"


def read_file_prices(path):
    return read_prices(path.read_bytes(), path.stem)


def convert_to_prices(table, dates, date_format=ISO_FORMAT):
    """Return {column: {ISO date: value}} for the numeric cells of a pandas `table`."""
    table = table.set_axis(pd.to_datetime(list(dates), format=date_format).strftime(ISO_FORMAT))
    columns = {name: pd.to_numeric(table[name], errors="coerce").dropna() for name in table}
    return {name: column.astype(float).to_dict() for name, column in columns.items() if len(column)}


def assert_prices_equal(actual, expected):
    assert set(actual) == set(expected)
    for name, prices in expected.items():
        pd.testing.assert_series_equal(
            pd.Series(actual[name]).sort_index(), pd.Series(prices).sort_index(), rtol=1e-12, atol=0
        )


def load_sheet_cells(path, name_or_index):
    workbook = fastexcel.read_excel(path.read_bytes())
    sheet = workbook.load_sheet(name_or_index, header_row=None, dtypes="string")
    return pd.DataFrame(sheet.to_polars().rows())


@pytest.mark.parametrize(
    ("pattern", "date_header", "date_format", "price_header", "name"),
    [
        ("barchart-api/*", "tradingDay", ISO_FORMAT, "close", "corn Z2017"),
        ("barchart-web/*", "Time", ISO_FORMAT, "Last", "corn Z2025"),
        ("fred-2026/*", "observation_date", ISO_FORMAT, "PURANUSDM", "fred/PURANUSDM"),
        ("investing/*", "Date", US_FORMAT, "Price", "Gold Futures Historical Data"),
        ("nasdaq/*", "Date", US_FORMAT, "Close/Last", "HistoricalData_1647369022625"),
        ("nse/*", "Date ", "%d-%b-%Y", "close ", "TCS"),
        ("quandl/*2015.csv", "Date", US_FORMAT, "Settle", "corn Z2015"),
        ("quandl/*ERROR.csv", "Date", US_FORMAT, "Settle", "corn Z2015"),
        ("stooq/*", "Date", ISO_FORMAT, "Close", "aapl_us_d"),
        ("yfinance-offsets/*", "Date", f"{ISO_FORMAT} 00:00:00+05:30", "Close", "ASHOKLEY.NS"),
    ],
)
def test_single_instrument_export_matches_pandas(
    pattern, date_header, date_format, price_header, name
):
    [path] = LAYOUTS_DIRECTORY.glob(pattern)
    table = pd.read_csv(path, dtype=str).dropna(subset=price_header)
    prices = table[price_header].str.replace("[$,]", "", regex=True).to_frame(name)
    expected = convert_to_prices(prices, table[date_header], date_format)
    assert_prices_equal(read_file_prices(path), expected)


@pytest.mark.parametrize(
    ("relative_path", "prefix"),
    [("layouts/fred-multi/fredgraph.csv", "fred/"), ("panels/nse500_close.csv", "")],
)
def test_wide_export_matches_pandas(relative_path, prefix):
    path = REFERENCE_DATA / relative_path
    table = pd.read_csv(path, index_col=0).add_prefix(prefix)
    assert_prices_equal(read_file_prices(path), convert_to_prices(table, table.index))


def test_yfinance_multi_ticker_export_matches_pandas():
    path = LAYOUTS_DIRECTORY / "yfinance-multi" / "stock_prices.csv"
    table = pd.read_csv(path, header=[0, 1], index_col=0)["Close"]
    assert_prices_equal(read_file_prices(path), convert_to_prices(table, table.index))


def test_soybean_contract_exports_match_pandas():
    paths = list((FUTURES_DIRECTORY / "soybeans").iterdir())
    assert len(paths) == 28
    for path in paths:
        table = pd.read_csv(path)
        closes = table["close"].to_frame(f"soybeans {path.stem[2:]}")
        assert_prices_equal(read_file_prices(path), convert_to_prices(closes, table["tradingDay"]))


@pytest.mark.parametrize(("stem", "commodity"), [("ct", "cotton"), ("sb", "sugar")])
def test_ice_parquet_export_matches_pandas(stem, commodity):
    path = FUTURES_DIRECTORY / f"{stem}_futures.parquet"
    table = pd.read_parquet(path)
    table["name"] = f"{commodity} " + table["month"] + table["year"].astype(str)
    settles = table.pivot(index="Date", columns="name", values="settlement")
    assert_prices_equal(read_file_prices(path), convert_to_prices(settles, settles.index))


def test_quandl_crude_exports_match_pandas():
    members = sorted(zipfile.Path(FUTURES_DIRECTORY / "quandl_CL_1983_2018.zip").iterdir(), key=str)
    assert len(members) == 525
    # The December contracts have the longest listings.
    for member in [member for member in members if member.stem.startswith("CLZ")]:
        table = pd.read_csv(io.BytesIO(member.read_bytes())).query("Settle != 0")
        settles = table["Settle"].to_frame(f"crude_oil {member.stem[2:]}")
        assert_prices_equal(read_file_prices(member), convert_to_prices(settles, table["Date"]))


def test_tradingview_exports_have_prophetx_dates_and_prices():
    prophetx_prices = read_file_prices(FUTURES_DIRECTORY / "wheat.xlsx")
    archive = zipfile.Path(FUTURES_DIRECTORY / "tradingview_ZW_N_Z_2015_2026.zip")
    # These contracts have all the bars that are dated on a holiday or on the Sunday before one.
    for contract in [f"{month_code}{year}" for month_code in "NZ" for year in range(2021, 2027)]:
        name = f"wheat {contract}"
        actual, expected = (
            read_file_prices(archive / f"ZW{contract}.csv")[name],
            prophetx_prices[name],
        )
        first_date, last_date = max(min(actual), min(expected)), min(max(actual), max(expected))
        actual, expected = (
            {day: price for day, price in prices.items() if first_date <= day <= last_date}
            for prices in (actual, expected)
        )
        assert len(expected) > 100
        assert actual == expected


@pytest.mark.parametrize(("stem", "commodity"), [("wheat", "wheat"), ("cattle", "live_cattle")])
def test_prophetx_workbook_matches_cells(stem, commodity):
    path = FUTURES_DIRECTORY / f"{stem}.xlsx"
    cells = load_sheet_cells(path, 0)
    rows = cells[3:].dropna(subset=0)
    dates = pd.to_datetime(rows[0].astype(int), unit="D", origin="1899-12-30")
    names = [f"{commodity} {symbol[-3]}20{symbol[-2:]}" for symbol in cells.iloc[0, 1:]]
    expected = convert_to_prices(rows.iloc[:, 1:].set_axis(names, axis=1), dates)
    assert_prices_equal(read_file_prices(path), expected)


def test_bloomberg_workbook_matches_cells():
    path = LAYOUTS_DIRECTORY / "bloomberg" / "futures_data.xlsx"
    cells = load_sheet_cells(path, "futures timeseries")
    names = cells.iloc[0, 1::3].str.replace(
        r"^CL([A-Z])3 Comdty$", r"crude_oil \g<1>2023", regex=True
    )
    last_prices = cells.iloc[3:, 1::3].set_axis(names, axis=1)
    expected = convert_to_prices(last_prices, cells.iloc[3:, 0].str[:10])
    for name in ["roll conventions CL", "roll conventions GC", "continuous futures roll=ratio"]:
        cells = load_sheet_cells(path, name)
        table = cells.iloc[1:, 1:].set_axis(cells.iloc[0, 1:], axis=1)
        expected |= convert_to_prices(table, cells.iloc[1:, 0].str[:10])
    assert_prices_equal(read_file_prices(path), expected)


@pytest.mark.parametrize(
    ("directory_name", "start_row"), [("pinksheet-2024-02", 7), ("pinksheet-2026-07", 6)]
)
def test_pink_sheet_matches_cells(directory_name, start_row):
    [path] = (LAYOUTS_DIRECTORY / directory_name).iterdir()
    cells = load_sheet_cells(path, "Monthly Prices")
    names = "worldbank/" + cells.iloc[4, 1:].str.rstrip("* ").str.replace("  ", " ")
    table = cells.iloc[start_row:, 1:].set_axis(names, axis=1)
    expected = convert_to_prices(table, cells.iloc[start_row:, 0], "%YM%m")
    assert_prices_equal(read_file_prices(path), expected)


def test_imf_workbook_matches_cells():
    [path] = (LAYOUTS_DIRECTORY / "imf").iterdir()
    cells, actual = load_sheet_cells(path, 0), read_file_prices(path)
    expected_by_column = convert_to_prices(cells.iloc[4:, 1:], cells.iloc[4:, 0], "%YM%m")
    actual_by_column = dict(zip(expected_by_column, actual.values(), strict=True))
    assert_prices_equal(actual_by_column, expected_by_column)
    assert actual["imf/PURAN"] == expected_by_column[list(cells.iloc[0]).index("PURAN")]


def test_wdi_export_matches_pandas():
    [path] = (LAYOUTS_DIRECTORY / "wdi").iterdir()
    content = zipfile.Path(path, f"{path.stem}.csv").read_bytes()
    table = pd.read_csv(io.BytesIO(content), skiprows=4, index_col="Country Code")
    table = table.filter(regex=r"^\d{4}$").T.add_prefix("wdi/")
    assert_prices_equal(read_prices(content), convert_to_prices(table, table.index, "%Y"))


def test_wasde_xml_produces_same_marts_as_csv(reference_home, tmp_path):
    workspace = Workspace(tmp_path / "home")
    results = ingest_files(workspace, [REFERENCE_DATA / "wasde_xml"])
    assert [result.status for result in results] == ["ingested"] * 6
    marts = build_data_marts(workspace.home)
    report_dates = marts["stock_to_usage"]["report_date"].unique().to_list()
    commodities = ["corn", "soybeans", "wheat", "soybean_meal", "soybean_oil"]
    for table, value_columns in [
        ("stock_to_usage", "ratio"),
        ("balance_sheets", "attribute, unit, value"),
    ]:
        csv_rows = query_published(
            reference_home,
            f"""select report_date, commodity, region, market_year, {value_columns} from {table}
            where report_date in ? and commodity in ?""",
            [report_dates, commodities],
        )
        xml_rows = marts[table].filter(marts[table]["commodity"].is_in(commodities))
        assert csv_rows["report_date"].n_unique() == 6
        assert set(xml_rows.select(csv_rows.columns).rows()) == set(csv_rows.rows())
