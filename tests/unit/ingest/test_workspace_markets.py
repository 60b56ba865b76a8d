"""Ingestion with the commodities of the workspace's settings."""

import pytest

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.pipeline import ingest_files
from carryout_ingest.pipeline.parse import load_rows
from carryout_ingest.pipeline.remove import remove_sources
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.settings.markets import Markets
from tests.helpers.input_files import read_content, read_prices

PARSER = ContractSymbolParser(Markets())


@pytest.fixture
def gold_hint(workspace, tmp_path):
    """The hint after ingesting two contracts of an unknown root."""
    path = tmp_path / "prices.csv"
    path.write_text("date,GCZ24,GCG25\n2024-01-16,2100,2120\n")
    [result] = ingest_files(workspace, [path])
    [diagnostic] = result.summary.diagnostics
    return diagnostic.message[diagnostic.message.index("commodities: ") :]


def list_instruments(workspace):
    [source_file] = read_registry(workspace)
    return sorted(load_rows(workspace, source_file)["instrument"])


def test_hint_makes_contracts_of_file_ingested_earlier(workspace, gold_hint):
    assert list_instruments(workspace) == ["GCG25", "GCZ24"]
    workspace.settings_file.write_text(gold_hint)
    assert list_instruments(workspace) == ["gc G2025", "gc Z2024"]


def test_remove_sources_accepts_symbol_of_added_commodity(workspace, gold_hint):
    workspace.settings_file.write_text(gold_hint)
    assert remove_sources(workspace, ["GCZ24"]) == ["gc Z2024"]


def test_removed_series_stays_removed_after_its_root_is_added(workspace, gold_hint):
    remove_sources(workspace, ["GCZ24"])
    workspace.settings_file.write_text(gold_hint)
    assert list_instruments(workspace) == ["gc G2025"]


@pytest.mark.parametrize(
    ("name", "expected_codes"),
    [
        ("ZCF25", ["unlisted_contract_month"]),
        *[(name, ["unknown_contract_root"]) for name in ["GCZ4", "HGH25"]],
        *[(name, []) for name in ["column1", "TEAM99", "DGS10", "MXN1"]],
        *[(name, []) for name in ["NG1", "LH1", "HG4", "SM4", "NG4 Comdty", "CME_NG24"]],
    ],
)
def test_reader_gives_hint_only_for_plausible_symbol(name, expected_codes):
    _, diagnostics = read_content(f"date,{name}\n2024-01-16,450\n")
    assert [diagnostic.issue_code for diagnostic in diagnostics] == expected_codes


@pytest.mark.parametrize(
    ("symbol", "expected"),
    [
        *[(symbol, "crude_oil") for symbol in ["CLF24", "CL F24", "CLF24.NYM", "CME_CLF2024"]],
        ("KCZ24", "coffee"),
        ("LEG1", "live_cattle"),
        ("O Z4 Comdty", "oats"),
        *[(name, None) for name in ["CLF_2024", "FCX 2024", "ON 24", "Leg1", "ICE_WZ2024"]],
    ],
)
def test_parse_symbol_tells_contracts_from_tickers_and_words(symbol, expected):
    assert getattr(PARSER.parse_symbol(symbol), "commodity", None) == expected


@pytest.mark.parametrize(
    ("symbol", "trade_date", "expected_year"),
    [("NGZ36", "2024-03-05", 2036), ("CLZ3", "2024-03-05", 2033), ("CLZ4", "2024-03-05", 2024)],
)
def test_reader_accepts_distant_energy_contract(symbol, trade_date, expected_year):
    result, _ = read_content(f"date,{symbol}\n{trade_date},5\n")
    assert result.rows["contract_year"].item() == expected_year


def test_reader_keeps_negative_crude_oil_settle():
    result, diagnostics = read_content("date,CLK20\n2020-04-20,-37.63\n")
    assert (result.rows["value"].item(), diagnostics) == (-37.63, [])


def test_reader_skips_only_final_settlement_rows_after_last_trade():
    lines = [f"2024-07-{day},88.{day}" for day in (12, 15, 16, 17, 18)]
    result, [diagnostic] = read_content("\n".join(["date,HEN24", *lines]))
    assert result.rows["value"].to_list() == [88.12, 88.15, 88.18]
    assert diagnostic.issue_code == "final_settlements_skipped"


def test_reader_rejects_prices_far_above_max_price():
    with pytest.raises(InputError, match="too high to be in dollars/hundredweight"):
        read_content("date,ZRH24\n2024-01-16,1750.5\n")


@pytest.mark.parametrize(
    ("stem", "text", "expected"),
    [
        ("CL12M", "date,close\n2024-01-16,70", "CL12M"),
        ("CL36M", "date,close\n2024-01-16,70", "CL36M"),
        ("W10K", "date,close,open interest\n2024-01-16,500,9", "W10K"),
        ("curve", "date,CL12M\n" + "".join(f"2024-0{n}-01,70\n" for n in range(1, 7)), "CL12M"),
        ("CL12M", "date,close\n2012-05-22,90", "crude_oil M2012"),
        ("W10K", "date,close,open interest\n2009-06-01,500,9", "wheat K2010"),
        ("W10N", "date,close\n2009-06-01,500", "wheat N2010"),
    ],
)
def test_reader_requires_evidence_for_symbol_that_ends_in_quantity(stem, text, expected):
    assert list(read_prices(text, stem)) == [expected]
