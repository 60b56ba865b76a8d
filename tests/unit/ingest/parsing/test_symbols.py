"""Parsing of futures contract symbols."""

import pytest
from hypothesis import given

from carryout_ingest.parsing.symbols import ContractSymbol, ContractSymbolParser
from carryout_workspace.settings.markets import Markets
from tests.helpers.fuzzing import COLUMNS, DETERMINISTIC_SETTINGS

PARSER = ContractSymbolParser(Markets())


@pytest.mark.parametrize(
    "symbol",
    [
        *["ZCZ24", "zcz4", "CZ2024", "@CZ24", "C Z4 Comdty", "ZCZ24.CBT", "CME/CZ2024", "CZ4^2"],
        *["CBOT:ZCZ2024", "/ZCZ24:XCBT", "corn Z2024", "Corn Dec 24", "ZC Dec24", "ZCZ24 Settle"],
        *["ZC-2024Z", "C24Z", "F.US.ZCEZ24", "CON.F.US.ZCE.Z24", "ZCEZ4", "1CZ4", "CZ24^2"],
        *["ZCZ24-CBOT", "ZCZ24_FUT_CBOT", "ZCDEC24", "Corn Futures Dec 24", "December 2024 Corn"],
        *["ZC   DEC 24", "ZC  FMZ0024!", "C Z4 COMB Comdty"],
    ],
)
def test_parse_symbol_reads_vendor_formats(symbol):
    contract = PARSER.parse_symbol(symbol)
    assert (contract.commodity, contract.month_code) == ("corn", "Z")
    assert "2024".endswith(contract.year_digits)


@pytest.mark.parametrize("text", ["C 1 Comdty", "ZC=F", "ZCY00", "SM1 Comdty", "GCZ24", "Corn H1"])
def test_parse_symbol_returns_none_for_continuous_cash_or_unknown_symbol(text):
    assert PARSER.parse_symbol(text) is None


@pytest.mark.parametrize(
    "text",
    ["NG_24H", "CL 15M", "C 10-K", "Corn 2024H", "CL-M1", "Cc1", "1wk24", "SMAR24", "ZM_202403"],
)
def test_parse_symbol_returns_none_for_interval_period_or_tenor(text):
    assert PARSER.parse_symbol(text) is None


def test_parse_symbol_uses_only_its_own_commodities():
    commodities = {"oats": {"symbols": ["RS"]}, "corn": False}
    parser = ContractSymbolParser(Markets(commodities=commodities))
    assert parser.parse_symbol("RSZ24") == ContractSymbol("oats", "Z", "24", 20)
    assert parser.parse_symbol("ZCZ24") is None
    assert PARSER.parse_symbol("RSZ24") is None


@pytest.mark.parametrize(
    ("file_stem", "expected"),
    [
        ("zsx25_price-history-10-03-2025", "ZSX25"),
        ("export-CMEKWN2015 (1)", "CMEKWN2015"),
        ("norgate_ZC-2026K", "ZC-2026K"),
        ("traffic_c24h", None),
        ("ZC_2024H1", None),
        ("zcz24_daily-nearby_historical-data", None),
        ("ZCZ24-ZCH25 spread", None),
        ("ZCZ24-H25", None),
        ("ZCZ24_basis", None),
        ("zcz24_450c", None),
        ("soybeans_q1_2024", None),
        ("corn_march_2024", None),
    ],
)
def test_find_symbol_returns_only_outright_contract(file_stem, expected):
    assert PARSER.find_symbol(file_stem) == expected


@DETERMINISTIC_SETTINGS
@given(COLUMNS)
def test_find_symbol_returns_parsable_symbol_for_arbitrary_text(texts):
    for symbol in filter(None, map(PARSER.find_symbol, texts)):
        assert PARSER.parse_symbol(symbol)
