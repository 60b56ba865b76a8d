"""CFTC's disaggregated Commitments of Traders. All rows are synthetic."""

from datetime import date

import pytest

from carryout_ingest.errors import InputError
from carryout_ingest.options import ReadOptions
from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.dispatch import read_file
from carryout_workspace.settings.studies import Settings
from tests.helpers.input_files import make_workbook, read_content, read_prices

HEADER = (
    "Market_and_Exchange_Names,Report_Date_as_YYYY-MM-DD,CFTC_Contract_Market_Code,"
    "Open_Interest_All,M_Money_Positions_Long_All,M_Money_Positions_Short_All,"
    "M_Money_Positions_Long_Old,FutOnly_or_Combined\n"
)
CORN_ROW = '"RENAMED, INC.",2024-03-05,002602 ,  200,   30,   80,  7,"FutOnly"\n'
COMBINED_ROW = "CORN,2024-03-05,002602,250,40,85,7,Combined\n"
GOLD_ROW = "GOLD,2024-03-05,088691,900,10,20,7,FutOnly\n"
EXTRACT = "date,oi,mm_long,mm_short\n2024-03-05,200,30,80\n"
CORN_SERIES = {
    "cftc/corn/open_interest": {"2024-03-05": 200},
    "cftc/corn/managed_money_long": {"2024-03-05": 30},
    "cftc/corn/managed_money_short": {"2024-03-05": 80},
    "cftc/corn/managed_money_net": {"2024-03-05": -50},
    "cftc/corn/managed_money_net_pct": {"2024-03-05": -25},
}


def remove_last_column(text):
    return "".join(line.rpartition(",")[0] + "\n" for line in text.splitlines())


def test_cftc_reader_matches_markets_by_code():
    mini_corn_row = "CORN,2024-03-05,002603,9,1,2,7,FutOnly\n"
    assert read_prices(HEADER + CORN_ROW + GOLD_ROW + mini_corn_row) == CORN_SERIES


def test_cftc_reader_separates_combined_report():
    prices = read_prices(HEADER + CORN_ROW + COMBINED_ROW)
    assert prices["cftc/corn/managed_money_net"] == {"2024-03-05": -50}
    assert prices["cftc/corn/combined/managed_money_net"] == {"2024-03-05": -45}


def test_cftc_reader_reads_spreadsheet_with_numeric_code():
    header = HEADER.strip().replace("YYYY-MM-DD", "MM_DD_YYYY").split(",")
    row = ["CORN", date(2024, 3, 5), 2602, 200, 30, 80, 7, "FutOnly"]
    assert read_prices(make_workbook(XLS=[header, row])) == CORN_SERIES


def test_cftc_reader_reads_every_class_of_api_csv():
    prices = read_prices(
        "report_date_as_yyyy_mm_dd,cftc_contract_market_code,open_interest_all,"
        "prod_merc_positions_long,prod_merc_positions_short,swap_positions_long_all,"
        "swap__positions_short_all,m_money_positions_long_all,m_money_positions_short_all,"
        "other_rept_positions_long,other_rept_positions_short,nonrept_positions_long_all,"
        "nonrept_positions_short_all,prod_merc_positions_long_1,futonly_or_combined\n"
        "2024-03-05T00:00:00.000,033661,100,10,40,25,5,30,20,9,2,4,11,99,FutOnly\n"
    )
    assert {
        name: values["2024-03-05"] for name, values in prices.items() if name[-3:] == "net"
    } == {
        "cftc/cotton/producer_net": -30,
        "cftc/cotton/swap_dealer_net": 20,
        "cftc/cotton/managed_money_net": 10,
        "cftc/cotton/other_reportable_net": 7,
        "cftc/cotton/nonreportable_net": -7,
    }


def test_cftc_reader_uses_configured_code():
    settings = Settings(commodities={"oats": {"cftc_code": "088691"}})
    context = ReadContext("file", ReadOptions(), symbol_parser=ContractSymbolParser(settings))
    result = read_file((HEADER + GOLD_ROW).encode(), context)
    assert "cftc/oats/managed_money_net" in result.rows["instrument"]


@pytest.mark.parametrize("code", [1410, "2602"])
def test_settings_reject_cftc_code_without_six_characters(code):
    with pytest.raises(ValueError, match='six characters in quotes, such as "002602"'):
        Settings(commodities={"corn": {"cftc_code": code}})


@pytest.mark.parametrize(
    ("stem", "expected_name"),
    [("f_year", "cftc/corn/open_interest"), ("kh3c-gbw2", "cftc/corn/combined/open_interest")],
)
def test_cftc_reader_takes_report_from_file_name_without_column(stem, expected_name):
    assert expected_name in read_prices(remove_last_column(HEADER + CORN_ROW), stem)


def test_cftc_reader_takes_market_of_extract_from_group():
    assert read_prices(EXTRACT, group="cftc/corn") == CORN_SERIES


def test_cftc_reader_selects_market_that_group_names():
    wheat_row = CORN_ROW.replace("002602", "001602").replace("200", "300")
    content = HEADER + wheat_row + COMBINED_ROW + CORN_ROW
    assert read_prices(content, group="cftc/corn") == CORN_SERIES


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (EXTRACT, {}, "Pass --group cftc/corn for futures only"),
        (EXTRACT, {"group": "cftc/maize"}, "The commodity 'maize' in --group is unknown"),
        (HEADER + CORN_ROW, {"column": "Open_Interest_All"}, "Omit that option"),
    ],
)
def test_cftc_reader_warns_of_positions_read_as_plain_series(content, options, cause):
    result, diagnostics = read_content(content, **options)
    assert result.layout != "CFTC"
    assert diagnostics[0].issue_code == "positions_read_as_series"
    assert cause in diagnostics[0].message


@pytest.mark.parametrize("cell", [".", "-1", "x"])
def test_cftc_reader_drops_invalid_count_and_its_net_position(cell):
    result, [diagnostic] = read_content(HEADER + CORN_ROW.replace("80", cell))
    assert set(result.rows["instrument"]) == {
        "cftc/corn/open_interest",
        "cftc/corn/managed_money_long",
    }
    assert diagnostic.message.endswith("(1): row 2.")


def test_cftc_reader_omits_percentage_of_zero_open_interest():
    prices = read_prices(HEADER + CORN_ROW.replace("200", "0"))
    assert CORN_SERIES.keys() - prices.keys() == {"cftc/corn/managed_money_net_pct"}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (HEADER + GOLD_ROW + "CORN,2024-03-05,002602,200,30,8", {}, "Row 3: .* may be truncated"),
        (remove_last_column(HEADER + CORN_ROW + GOLD_ROW), {}, "no FutOnly_or_Combined column"),
        (
            HEADER.replace("M_Money", "NonComm") + CORN_ROW + GOLD_ROW,
            {},
            "not CFTC's disaggregated",
        ),
        (HEADER + GOLD_ROW + GOLD_ROW.replace("088", "084"), {}, "such as 088691. Set cftc_code"),
        (HEADER + COMBINED_ROW, {"group": "cftc/corn"}, "no rows of the market and report"),
        (HEADER + CORN_ROW + GOLD_ROW, {"group": "funds"}, "Omit that option"),
        (HEADER, {}, "The file has no values"),
    ],
)
def test_cftc_reader_rejects_invalid_table(content, options, message):
    with pytest.raises(InputError, match=message):
        read_content(content, **options)
