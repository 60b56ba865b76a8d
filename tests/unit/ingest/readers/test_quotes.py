"""Normalization and validation of quotes, on synthetic prices."""

import pytest

from carryout_ingest.errors import InputError
from carryout_ingest.options import ReadOptions
from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.dispatch import read_file
from carryout_workspace.settings.markets import Markets
from tests.helpers.input_files import group_by_instrument, read_content

DAY_1, DAY_2 = "2024-01-16", "2024-01-17"


@pytest.mark.parametrize(
    ("symbol", "trade_date", "expected_year"),
    [("ZCH60", "1959-07-01", 1960), ("ZCH0", "2019-07-01", 2020), ("CZ9", "2009-07-01", 2009)],
)
def test_normalize_quotes_resolves_short_year_from_trade_date(symbol, trade_date, expected_year):
    result, _ = read_content(f"date,{symbol}\n{trade_date},120\n")
    assert result.rows["contract_year"].item() == expected_year


def test_normalize_quotes_converts_dollars_to_cents_except_for_meal():
    content = f"date,ZCZ24,ZMZ24,ZLZ24\n{DAY_1},4.5275,360.1,47.2\n{DAY_2},452'6,25,0.472\n"
    result, [diagnostic] = read_content(content)
    assert group_by_instrument(result.rows) == {
        "corn Z2024": {DAY_1: 452.75, DAY_2: 452.75},
        "soybean_meal Z2024": {DAY_1: 360.1, DAY_2: 25},
        "soybean_oil Z2024": {DAY_1: 47.2, DAY_2: 47.2},
    }
    assert (diagnostic.severity, diagnostic.issue_code) == ("info", "prices_converted_to_cents")
    assert "(2)" in diagnostic.message


def test_normalize_quotes_keeps_source_row():
    result, _ = read_content(f"Export\n\ndate,ZCZ24\n{DAY_2},451\n\n{DAY_1},450\n")
    assert result.rows.select("value", "source_row").rows() == [(450, 6), (451, 4)]


def test_normalize_quotes_passes_implausible_dates_to_validation_stage():
    result, diagnostics = read_content(f"date,ZCZ23\n{DAY_1},450\n2042-01-16,451\n")
    assert (result.rows["contract_year"].to_list(), diagnostics) == ([2023, 2023], [])


def test_normalize_quotes_uses_symbol_parser_of_context():
    parser = ContractSymbolParser(Markets(commodities={"oats": {"symbols": ["OT"]}}))
    context = ReadContext("otz24_daily", ReadOptions(), symbol_parser=parser)
    result = read_file(f"Date,Close,Settle\n{DAY_1},350,351\n".encode(), context)
    assert group_by_instrument(result.rows) == {"oats Z2024": {DAY_1: 351}}


@pytest.mark.parametrize(
    ("content", "issue_code", "examples"),
    [
        (f"date,Gold,GOLD\n{DAY_1},1,2\n", "similar_series_names", "(2): GOLD; Gold"),
        (f"date,Gold.,Gold\n{DAY_1},1,2\n", "similar_series_names", "(2): Gold; Gold."),
        (f"date,Z24,Mar 25\n{DAY_1},450,460\n", "missing_contract_root", "(2): Mar 25; Z24"),
        (
            f"date,ZCZ24\n{DAY_1},0\n{DAY_2},450\n",
            "non_positive_settle",
            f"(1): corn Z2024 is 0.0 on {DAY_1}",
        ),
    ],
    ids=range(4),
)
def test_normalize_quotes_warns_about_suspicious_quotes(content, issue_code, examples):
    _, [diagnostic] = read_content(content)
    assert (diagnostic.severity, diagnostic.issue_code) == ("warning", issue_code)
    assert diagnostic.message.endswith(f"{examples}.")


@pytest.mark.parametrize(
    ("content", "message_pattern"),
    [
        (f"time,close\n{DAY_1} 09:30,1\n{DAY_1} 09:31,2\n", "1.0 in row 2.*2.0 in row 3.*intraday"),
        ("date,ZCZ24\n2010-01-04,400\n", "2010-01-04.*continuous series"),
        (f"date,ZCZ24\n{DAY_1},4526\n", "4526.0.*452'6"),
        ("date,ZCZ24\n2024-01-21,450\n2024-01-28,451\n", "Sundays"),
    ],
    ids=["intraday", "continuous series", "eighths without separator", "dated by session open"],
)
def test_normalize_quotes_rejects_invalid_quotes(content, message_pattern):
    with pytest.raises(InputError, match=message_pattern):
        read_content(content)
