"""Contract names, headerless bars, session dates and security classes, on synthetic tables."""

import pytest

from carryout_ingest.errors import InputError
from tests.helpers.input_files import group_by_instrument, read_content, read_prices

DAY_1, DAY_2 = "2024-01-16", "2024-01-17"


def format_table(header, *lines):
    return "\n".join([header, *lines, ""])


def format_closes(*dates, header="date,close"):
    """Return a table whose prices rise by 1 a row from 450, in every column of `header`."""
    rows = [day + f",{price}" * header.count(",") for price, day in enumerate(dates, 450)]
    return format_table(header, *rows)


def list_issue_codes(diagnostics):
    return [diagnostic.issue_code for diagnostic in diagnostics]


@pytest.mark.parametrize(
    ("header", "cells", "expected_name"),
    [
        ("Product,Month", "Corn,JLY 27", "corn N2027"),
        ("Product,Month", "Corn Futures,SEPT 2027", "corn U2027"),
        ("Product,Month", "Soybeans,JAN 24", "soybeans F2024"),
        ("symbol,contract_month", "ZC,202507", "corn N2025"),
        ("symbol,contract", "CORN,20250700", "corn N2025"),
        ("root,delivery", "ZC,2025-07", "corn N2025"),
        ("root,delivery month", "ZC,2025-07-01", "corn N2025"),
        ("root,contract month,contract year", "ZC,7,2025", "corn N2025"),
        ("symbol,lastTradeDateOrContractMonth", "ZC,20250514", "corn K2025"),
        ("symbol,lastTradeDateOrContractMonth", "ZC,202505", "corn K2025"),
        ("root,expiry", "ZS,2025-03-14", "soybeans H2025"),
        ("root,expiry", "ZS,31-Mar-2025", "soybeans H2025"),
        ("root,expiry", "CL,2025-03-20", "crude_oil J2025"),
        ("root,expiry", "CL,2025-12-19", "crude_oil F2026"),
        ("root,expiry", "CL,202503", "crude_oil H2025"),
        ("symbol,expiration", "SB,02/28/2025", "sugar H2025"),
        ("symbol,expiry", "ZCH25,2025-03-14", "corn H2025"),
        ("symbol", "ZC 202507", "corn N2025"),
        ("Local Code", "ZCN25", "corn N2025"),
    ],
)
def test_reader_assembles_contract_from_columns(header, cells, expected_name):
    content = format_table(f"date,{header},settle", f"{DAY_1},{cells},60")
    assert read_prices(content) == {expected_name: {DAY_1: 60}}


def test_reader_takes_root_of_month_column_from_file_name():
    content = format_table("date,month,settle", f"{DAY_1},MAR 24,450", f"{DAY_1},JLY 24,460")
    assert set(read_prices(content, "corn_settlements")) == {"corn H2024", "corn N2024"}
    assert set(read_prices(content, "matif_corn")) == {"MAR 24", "JLY 24"}


def test_reader_names_series_after_expiry_without_known_contract():
    rows = ["ZC,2025-03-14,450", "ZC,2025-04-25,20", "GC,2025-04-28,2000", "GC,2025-06-26,2010"]
    content = format_table("date,root,expiry,settle", *(f"{DAY_1},{row}" for row in rows))
    result, [diagnostic] = read_content(content)
    expected_names = {"corn H2025", "ZC 2025-04-25", "GC 2025-04-28", "GC 2025-06-26"}
    assert set(result.rows["instrument"]) == expected_names
    assert diagnostic.issue_code == "unknown_delivery_month"
    assert diagnostic.message.endswith("(1): ZC 2025-04-25.")


def test_reader_separates_expiries_of_unknown_root():
    rows = [f"{DAY_1},GC,202504,2000", f"{DAY_1},GC,202506,2010"]
    prices = read_prices(format_table("date,symbol,expiry,close", *rows))
    assert prices == {"GC 202504": {DAY_1: 2000}, "GC 202506": {DAY_1: 2010}}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("commodity,month", ["Corn,2024-03", "Corn,2024-05"]),
        ("commodity,month,year", ["Corn,Mar,2024", "Corn,May,2024"]),
        ("commodity,month,year", ["Corn,3,2024", "Corn,5,2024"]),
        ("commodity,contract month", ["Corn,2026-12-24", "Corn,2026-12-24"]),
        ("ticker,maturity,coupon", ["C,2025-03-14,4", "C,2025-03-14,4"]),
    ],
    ids=["month", "month name", "month number", "converted by a spreadsheet", "bond"],
)
def test_reader_keeps_series_whose_month_is_not_delivery(header, cells):
    rows = [f"2024-03-04,{cells[0]},450", f"2024-05-06,{cells[1]},451"]
    prices = read_prices(format_table(f"date,{header},close", *rows))
    assert prices == {cells[0].split(",")[0]: {"2024-03-04": 450, "2024-05-06": 451}}


@pytest.mark.parametrize(
    ("stem", "header", "last_date"),
    [
        ("ZC_202507", "date,close", DAY_2),
        ("ZC_202507", "date,close", "2025-07-14"),
        ("ZC_202507", "date,settle", "2025-07-01"),
        ("ib_zc202507_daily", "date,close", DAY_2),
        ("corn_2025-07", "date,open,close", DAY_2),
        ("ZC_Jul_2025_prices", "date,close", DAY_2),
        ("ZC 07-25.Last", "date,close", DAY_2),
    ],
)
def test_reader_reads_delivery_month_in_file_name(stem, header, last_date):
    prices = read_prices(format_closes(DAY_1, last_date, header=header), stem)
    assert list(prices) == ["corn N2025"]


@pytest.mark.parametrize(
    ("stem", "header", "dates", "reason"),
    [
        (
            "ZM_202403",
            "date,close",
            ["2024-03-04", "2024-03-14"],
            "all its dates are in that month",
        ),
        ("ZM_202403", "date,close", [DAY_1, "2024-02-29"], "it ends on 2024-02-29"),
        ("ZM_202403", "date,close", [DAY_1, "2024-03-28"], "expiry on 2024-03-14"),
        ("ZM_202403", "date,close", ["1999-01-04", DAY_1], "before the contract was listed"),
        ("ZM_202403", "date,adj close", [DAY_1, DAY_2], "columns of a stock"),
        ("corn_202403", "date,close", [DAY_1, DAY_2], "no open, settlement or open interest"),
    ],
)
def test_reader_keeps_series_named_after_export_month(stem, header, dates, reason):
    result, [diagnostic] = read_content(format_closes(*dates, header=header), stem)
    assert set(result.rows["instrument"]) == {stem}
    assert diagnostic.issue_code == "not_futures_prices"
    assert reason in diagnostic.message


@pytest.mark.parametrize(
    "stem", ["ZC_20250714", "ZC_2025-07-14", "ukraine_corn_202507", "ZC_202507_continuous"]
)
def test_reader_ignores_month_in_name_of_other_series(stem):
    assert list(read_prices(format_closes(DAY_1, header="date,settle"), stem)) == [stem]


@pytest.mark.parametrize(
    ("stem", "line", "expected"),
    [
        ("C26H", "240116,449,452,448,450,7,2000", ("corn H2026", 7, 2000)),
        ("ZCH26", "20240116;449;452;448;450;7", ("corn H2026", 7, None)),
        ("ZCH26", "1705363200,449,452,448,450", ("corn H2026", None, None)),
        ("ZCH26", "2024.01.16,00:00,449,452,448,450,7", ("corn H2026", 7, None)),
        ("ZCH26", f"{DAY_1},450,7.0", ("corn H2026", 7, None)),
        ("ZC_202603", f"{DAY_1},450", ("corn H2026", None, None)),
        ("file", "ZCH26,D,20240116,449,452,448,450,7,2000", ("corn H2026", 7, 2000)),
        ("ACME", "01/16/2024,449,452,448,450,7", ("ACME", 7, None)),
    ],
)
def test_reader_infers_fields_without_header(stem, line, expected):
    result, [diagnostic] = read_content(
        f"{line}\n", stem, date_order=None if "/" in line else "ymd"
    )
    assert result.rows.select("instrument", "volume", "open_interest").row(0) == expected
    assert group_by_instrument(result.rows) == {expected[0]: {DAY_1: 450}}
    assert diagnostic.issue_code == "header_inferred"


@pytest.mark.parametrize(
    ("stem", "cells"),
    [
        ("ZCH26", "449,450"),
        ("ZCH26", "449,450,452,448,7"),
        ("ZCH26", "449,452,448,450,451,7"),
        ("metals", "2000,9000,25,2500"),
        ("gold", "2000,7"),
    ],
    ids=["two prices", "close before high", "last and settle", "four series", "not a contract"],
)
def test_reader_rejects_ambiguous_fields_without_header(stem, cells):
    with pytest.raises(InputError, match="no header"):
        read_content(f"{DAY_1},{cells}\n", stem)


# Monday 2024-01-15 is a holiday.
@pytest.mark.parametrize(
    ("times", "expected_dates"),
    [
        (["2024-01-18T19:00:00-06:00", "2024-01-21T19:00:00-06:00"], ["2024-01-19", "2024-01-22"]),
        (["1/18/2024 7:00 PM", "1/21/2024 7:00 PM"], ["2024-01-19", "2024-01-22"]),
        (["1705618800", "1705878000"], ["2024-01-19", "2024-01-22"]),
        (["2024-01-11 19:00", "2024-01-14 19:00"], ["2024-01-12", DAY_1]),
        (["2024-01-14 19:00", "2024-01-17 08:30"], [DAY_1, DAY_2]),
        (["2024-01-16T19:00:00-06:00"], [DAY_2]),
        (["2024-01-18 19:00", "2024-01-19 19:00"], ["2024-01-18", "2024-01-19"]),
        (["2024-01-16 23:59:59", "2024-01-17 23:59:59"], [DAY_1, DAY_2]),
    ],
    ids=["offset", "PM", "Unix", "holiday", "morning open", "one bar", "Friday", "end of day"],
)
def test_reader_dates_evening_bars_by_trade_date(times, expected_dates):
    prices = read_prices(format_closes(*times), "ZCZ24")
    assert prices == {"corn Z2024": {day: 450 + index for index, day in enumerate(expected_dates)}}


def test_reader_skips_evening_bar_of_holiday_session():
    prices = read_prices(format_closes("2024-01-14 17:00", "2024-01-15 17:00"), "CLZ24")
    assert prices == {"crude_oil Z2024": {DAY_1: 451}}


def test_reader_warns_about_evening_time_without_evidence():
    result, diagnostics = read_content(format_closes(f"{DAY_1} 19:00"), "ZCZ24")
    assert group_by_instrument(result.rows) == {"corn Z2024": {DAY_1: 450}}
    assert list_issue_codes(diagnostics) == ["ambiguous_bar_time"]


@pytest.mark.parametrize("closed_day", ["2024-01-14", "2024-01-15"])
def test_reader_moves_bar_that_replaces_day_after_holiday(closed_day):
    result, diagnostics = read_content(format_closes("2024-01-12", closed_day, DAY_2), "ZWN24")
    expected = {"2024-01-12": 450, DAY_1: 451, DAY_2: 452}
    assert group_by_instrument(result.rows) == {"wheat N2024": expected}
    assert list_issue_codes(diagnostics) == ["bars_moved_to_trade_date"]


@pytest.mark.parametrize(
    "prices",
    [
        {"2024-01-12": 450, "2024-01-15": 450, DAY_1: 452},
        {"2024-01-12": 450, "2024-01-15": 450},
        {"2024-01-19": 450, "2024-01-20": 451, "2024-01-23": 452},
    ],
    ids=["next day present", "repeated settle", "Saturday"],
)
def test_reader_moves_no_other_bar_of_closed_day(prices):
    content = format_table("date,close", *(f"{day},{price}" for day, price in prices.items()))
    assert read_prices(content, "ZWN24") == {"wheat N2024": prices}


def test_reader_skips_sunday_bar_before_next_business_day():
    result, diagnostics = read_content(format_closes("2024-01-12", "2024-01-14", DAY_1), "ZWN24")
    assert group_by_instrument(result.rows) == {"wheat N2024": {"2024-01-12": 450, DAY_1: 452}}
    assert list_issue_codes(diagnostics) == ["non_trading_day_bars_skipped"]


@pytest.mark.parametrize("ticker_header", ["Cod. Simbolo", "Papel"])
def test_reader_requires_price_column_option_among_unknown_fields(ticker_header):
    content = format_table(f"date,{ticker_header},Piso,Ajuste", f"{DAY_1},CCMF25,60,61")
    with pytest.raises(InputError, match=r"--column.*Piso, Ajuste"):
        read_content(content)
    assert read_prices(content, column="Ajuste") == {"CCMF25": {DAY_1: 61}}


def test_reader_reads_iso_20022_fields():
    header = "RptDt;TckrSymb;MinPric;MaxPric;LastPric"
    assert read_prices(format_table(header, f"{DAY_1};ACME;60,1;62,2;61,5")) == {
        "ACME": {DAY_1: 61.5}
    }


def test_reader_keeps_wide_table_with_currency_column():
    content = format_table("date,Currency,Gold,Tin", f"{DAY_1},USD,2000,25")
    assert set(read_prices(content)) == {"Gold", "Tin"}


def test_reader_selects_ordinary_shares_of_each_ticker():
    rows = [
        *[f"ACME,BL,{DAY_1},40", f"ACME,EQ,{DAY_1},50", f"ACME,BE,{DAY_2},51"],
        *["ACME,BL,2024-01-18,41", f"BOND,N1,{DAY_1},99", f"BOND,N2,{DAY_1},98"],
    ]
    result, [diagnostic] = read_content(format_table("Symbol,Series,Date,Close", *rows))
    assert group_by_instrument(result.rows) == {
        "ACME": {DAY_1: 50, DAY_2: 51},
        "BOND (N1)": {DAY_1: 99},
        "BOND (N2)": {DAY_1: 98},
    }
    assert diagnostic.issue_code == "security_classes_skipped"
    assert diagnostic.message.endswith("(2): BL.")


def test_reader_keeps_stocks_with_one_month_name_column():
    content = format_table("date,ticker,month,year,close", "2024-03-04,ZM,Mar,2024,70")
    assert list(read_prices(content)) == ["ZM"]


def test_reader_names_expiry_column_that_lacks_root():
    rows = [f"{DAY_1},2025-03-14,1150", f"{DAY_1},2025-05-14,1160"]
    with pytest.raises(InputError, match="'expiry' differs: 2025-03-14, 2025-05-14"):
        read_content(format_table("date,expiry,settle", *rows))


def test_reader_names_column_that_separates_prices_of_one_ticker():
    rows = [f"ACME,Main,{DAY_1},50", f"ACME,Odd lot,{DAY_1},49"]
    with pytest.raises(InputError, match="'Board' differs: Main, Odd lot"):
        read_content(format_table("Symbol,Board,Date,Close", *rows))
