"""The readers of the Pink Sheet, FRED, the IMF, WDI and Databento, on synthetic values."""

from datetime import date

import pytest

from carryout_ingest.errors import InputError
from tests.helpers.input_files import group_by_instrument, make_workbook, read_content, read_prices

JANUARY_1 = "2024-01-01"
WDI_CSV = (
    '"Data Source","World Development Indicators",\n\n"Last Updated Date","2025-02-15",\n\n'
    '"Country Name","Country Code","Indicator Name","2023","2024",\n'
    '"India","IND","GDP","","7",\n'
)
DATABENTO_BARS_HEADER = (
    "ts_event,rtype,publisher_id,instrument_id,open,high,low,close,volume,symbol"
)


@pytest.mark.parametrize("code_rows", [[], [[None, "COAL_ZA", "GOLD"]]])
def test_pink_sheet_reader_reads_only_monthly_prices(code_rows):
    title = ["World Bank Commodity Price Data (The Pink Sheet)"]
    price_rows = [
        title,
        ["monthly prices in nominal US dollars"],
        ["Updated on February 02, 2024"],
        [None, "Coal, South African **", "Gold "],
        [None, "($/mt)", "($/troy oz)"],
        *code_rows,
        ["2024M01", 106.75, "…"],
        ["2024M02", "..", 2020],
    ]
    index_rows = [title, ["monthly indices"], [None, "Energy"], ["2024M01", 100]]
    result, diagnostics = read_content(make_workbook(Indices=index_rows, Prices=price_rows))
    assert group_by_instrument(result.rows) == {
        "worldbank/Coal, South African": {JANUARY_1: 106.75},
        "worldbank/Gold": {"2024-02-01": 2020},
    }
    assert (result.published_date, diagnostics) == (date(2024, 2, 2), [])


@pytest.mark.parametrize(
    ("header", "stem", "expected_name"),
    [
        ("observation_date,DGS3MO", "rates", "fred/DGS3MO"),
        ("DATE,DGS3MO", "DGS3MO (1)", "fred/DGS3MO"),
        ("DATE,DGS3MO", "fredgraph", "fred/DGS3MO"),
        ("DATE,PURANUSDM", "uranium", "fred/PURANUSDM"),
        ("DATE,GOLD", "gold", "GOLD"),
    ],
)
def test_fred_reader_detects_download_from_header_or_file_name(header, stem, expected_name):
    content = f"{header}\n{JANUARY_1},5.4\n2024-01-02,.\n"
    assert read_prices(content, stem) == {expected_name: {JANUARY_1: 5.4}}


def test_fred_reader_reads_sheet_of_each_frequency():
    daily, monthly = ([["observation_date", name], [JANUARY_1, 1]] for name in ["DFF", "CPI"])
    workbook = make_workbook(README=[["FRED Graph Observations"]], Daily=daily, Monthly=monthly)
    assert set(read_prices(workbook)) == {"fred/DFF", "fred/CPI"}


def test_imf_reader_appends_unit_to_duplicate_code():
    rows = [
        ["Commodity", "POIL", "POIL"],
        ["Commodity.Description", "Crude index", "Crude"],
        ["Data Type", "Index", "USD"],
        ["Frequency", "Monthly", "Monthly"],
        ["2024M1", 1, 2],
    ]
    assert read_prices(make_workbook(External=rows)) == {
        "imf/POIL": {JANUARY_1: 1},
        "imf/POIL (USD)": {JANUARY_1: 2},
    }


def test_wdi_reader_returns_series_per_country():
    assert read_prices(WDI_CSV) == {"wdi/IND": {JANUARY_1: 7}}


def test_wdi_reader_keeps_country_names_as_labels():
    result, _ = read_content(WDI_CSV)
    assert result.series_labels == {"IND": "India"}


def test_wdi_reader_rejects_multiple_indicators():
    with pytest.raises(InputError, match="several indicators"):
        read_content(WDI_CSV + '"India","IND","CPI","1","2",\n')


@pytest.mark.parametrize(
    ("timestamp", "close"),
    [
        ("2024-01-16T00:00:00.000000000Z", "452.750000000"),
        ("1705363200000000000", "452750000000"),
        ("2024-01-15 18:00:00-06:00", "452.75"),
    ],
)
def test_databento_reader_reads_daily_bars_and_skips_spreads(timestamp, close):
    result, [diagnostic] = read_content(
        f"{DATABENTO_BARS_HEADER}\n{timestamp},35,1,7,1,1,1,{close},90,ZCH4\n"
        f"{timestamp},35,1,8,1,1,1,-12,5,ZCH4-ZCK4\n"
    )
    assert group_by_instrument(result.rows) == {"corn H2024": {"2024-01-16": 452.75}}
    assert (diagnostic.severity, diagnostic.issue_code) == ("info", "spread_rows_skipped")


def test_databento_reader_warns_about_row_without_price():
    _, [diagnostic] = read_content(
        f"{DATABENTO_BARS_HEADER}\n2024-01-16T00:00:00Z,35,1,7,1,1,1,450,90,ZCH4\n"
        "2024-01-17T00:00:00Z,35,1,7,1,1,1,,90,ZCH4\n"
    )
    assert diagnostic.issue_code == "incomplete_row"
    assert diagnostic.message.endswith("(1): row 3.")


def test_databento_reader_selects_last_settle_of_trade_date():
    undefined_count = 2**31 - 1
    updates = [
        ("19:20", 452.5, undefined_count, 3),
        ("21:00", 452.75, undefined_count, 3),
        ("23:00", "", 90, 9),
    ]
    lines = [
        "ts_event,publisher_id,instrument_id,ts_ref,price,quantity,stat_type,update_action,symbol",
        *(
            f"2024-01-16T{time}:00Z,1,7,2024-01-16T00:00:00Z,{price},{quantity},{stat_type},1,ZCH4"
            for time, price, quantity, stat_type in updates
        ),
    ]
    result, _ = read_content("\n".join(lines))
    quotes = result.rows.select("date", "value", "open_interest")
    assert quotes.rows() == [(date(2024, 1, 16), 452.75, 90)]


def test_databento_reader_skips_bars_on_weekend_and_holiday():
    lines = [f"2024-01-{day}T00:00:00Z,35,1,7,1,1,1,450,90,ZCH4" for day in [12, 14, 15, 16]]
    result, [diagnostic] = read_content("\n".join([DATABENTO_BARS_HEADER, *lines]))
    assert result.rows["date"].to_list() == [date(2024, 1, 12), date(2024, 1, 16)]
    assert diagnostic.issue_code == "non_trading_day_bars_skipped"


def test_databento_reader_prefers_final_settle_and_reports_preliminary_ones():
    final, preliminary, intraday = 3, 2, 10
    updates = [
        (16, "20:00", 450, final),
        (16, "21:00", 999, preliminary),
        (17, "19:00", 451, preliminary),
        (17, "20:00", 999, intraday),
        (18, "19:00", 999, preliminary),
    ]
    lines = [
        "ts_event,publisher_id,instrument_id,ts_ref,price,quantity,stat_type,update_action,"
        "stat_flags,symbol",
        *(
            f"2024-01-{day}T{time}:00Z,1,7,2024-01-{day}T00:00:00Z,{price},0,3,1,{flags},ZCH4"
            for day, time, price, flags in updates
        ),
    ]
    result, [dropped, ingested] = read_content("\n".join(lines))
    assert result.rows.select("value", "source_row").rows() == [(450, 2), (451, 4)]
    assert dropped.message.endswith("again later (1): row 6: ZCH4 on 2024-01-18.")
    assert ingested.message.endswith("were ingested (1): row 4: ZCH4 on 2024-01-17.")


def test_databento_reader_accepts_reordered_columns_retyped_headers_and_float_codes():
    content = (
        "Symbol,Stat Flags,Update Action,Channel Id,Stat Type,Ts In Delta,Sequence,Quantity,Price,"
        "Ts Ref,Instrument Id,Publisher Id,Ts Event\n"
        "ZCH4,3.0,1.0,0,3.0,0,0,,450.25,2024-01-16T00:00:00Z,7,1,2024-01-16T20:00:00Z\n"
        "ZCH4,3.0,2.0,0,3.0,0,0,,451.25,2024-01-17T00:00:00Z,7,1,2024-01-17T20:00:00Z\n"
    )
    result, diagnostics = read_content(content)
    assert result.rows.select("instrument", "value").rows() == [("corn H2024", 450.25)]
    assert diagnostics == []
