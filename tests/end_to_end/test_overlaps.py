"""The SQL that resolves overlapping files."""

import re
from datetime import date

import pytest

from carryout_ingest.options import ReadOptions
from carryout_ingest.pipeline import ingest_files
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import build_data_marts
from tests.helpers.forked_commands import run_dbt
from tests.helpers.input_files import make_wasde_csv, make_wasde_xml, make_workbook


def make_price_csv(name, first_day, values):
    rows = (f"2024-01-{day:02},{value}\n" for day, value in enumerate(values, first_day))
    return f"date,{name}\n{''.join(rows)}".encode()


def make_pink_sheet(updated_date, gold_price):
    titles = ["World Bank Commodity Price Data", "monthly prices", f"Updated on {updated_date}"]
    title_rows = [[title] for title in titles]
    return make_workbook(Prices=[*title_rows, [None, "Gold"], ["2024M01", gold_price]])


PRICE_FILES = {
    "z older.csv": make_price_csv("revised", 1, [10, 11, 12, 13]),
    "a newer.csv": make_price_csv("revised", 3, [12, 14, 15]),
    "z before the split.csv": make_price_csv("split", 1, [40, 40, 44, 46, 44, 42]),
    "a after the split.csv": make_price_csv("split", 2, [20, 22, 23, 22, 21, 20]),
    "y long before the split.csv": make_price_csv("split", 1, [41, 40, 44, 46, 44]),
    "z spiked.csv": make_price_csv("spiked", 1, [363, 3630, 364]),
    "a clean.csv": make_price_csv("spiked", 1, [363, 363, 364]),
    "z February.xlsx": make_pink_sheet("February 02, 2024", 2030),
    "a March.xlsx": make_pink_sheet("March 04, 2024", 2034),
}
REPORT_FILES = {
    "2021-01-V2.csv": make_wasde_csv("2021-01-13", stocks=44),
    "2021-01.csv": make_wasde_csv("2021-01-12", stocks=40),
    "2021-02.csv": make_wasde_csv("2021-02-09")
    + make_wasde_csv("2021-02-09", stocks=1).splitlines()[1],
    "2021-03-09.xml": make_wasde_xml(stocks=48),
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Ingest the price files twice: in order as group `forward`, and reversed as `reverse`."""
    directory = tmp_path_factory.mktemp("overlaps")
    workspace = Workspace(directory / "home")
    files = PRICE_FILES | {name: text.encode() for name, text in REPORT_FILES.items()}
    for name, content in files.items():
        (directory / name).write_bytes(content)
    for group, names in [
        ("forward", PRICE_FILES),
        ("reverse", reversed(PRICE_FILES)),
        (None, REPORT_FILES),
    ]:
        for name in names:
            ingest_files(workspace, [directory / name], ReadOptions(group=group))
    return workspace.home


@pytest.fixture(scope="module")
def marts(home):
    return build_data_marts(home)


@pytest.mark.parametrize("group", ["forward", "reverse"])
@pytest.mark.parametrize(
    ("series", "expected_values"),
    [
        ("revised", [10, 11, 12, 14, 15]),
        ("split", [20, 22, 23, 22, 21, 20]),
        ("spiked", [363, 363, 364]),
        ("Gold", [2034]),
    ],
)
def test_prices_prefer_later_export_in_any_ingest_order(marts, group, series, expected_values):
    prices = marts["prices"].filter(series=f"{group}/{series}").sort("date")
    assert prices["value"].to_list() == expected_values


def test_stock_to_usage_prefers_repost_and_excludes_conflicting_values(marts):
    ratios = marts["stock_to_usage"].select("report_date", "ratio").sort("report_date")
    assert ratios.rows() == [(date(2021, 1, 12), 44 / 400), (date(2021, 3, 9), 48 / 400)]


@pytest.mark.parametrize(
    ("subject", "issue_code", "expected_values"),
    [
        ("forward/revised", "quotes_restated", ["1", "2", "z older.csv", "a newer.csv"]),
        ("forward/split", "quote_basis_mismatch", ["6", "z before the split.csv"]),
        ("WASDE 2021-01-12", "wasde_restated", ["1", "2021-01-V2.csv"]),
        ("WASDE 2021-02-09", "wasde_conflicting_values", ["2021-02.csv"]),
    ],
)
def test_ingest_issues_report_each_overlap(marts, subject, issue_code, expected_values):
    issues = marts["int_ingest_issues"].filter(subject=subject, issue_code=issue_code)
    messages = " ".join(issues["message"])
    for value in expected_values:
        assert re.search(rf"\b{re.escape(value)}\b", messages)


def test_source_freshness_warns_of_stale_data(home):
    output = run_dbt("source", "freshness", home=home).stdout
    assert "WARN freshness of ingested.quotes" in output
    assert "WARN freshness of ingested.wasde" in output
