import zipfile
from datetime import date

import fastexcel
import polars as pl
import pytest
from typer.testing import CliRunner

from carryout_app.cli import app
from carryout_app.report.export.files import write_export
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace
from tests.helpers.browser import needs_chromium
from tests.helpers.commands import query_published
from tests.helpers.report_pages import HEADER_ROW_INDEX, SPECIAL_CHARACTER_NAMES, read_sheet


@pytest.fixture(scope="module")
def export_paths(edge_case_home, tmp_path_factory):
    """The exported files by suffix."""
    paths = write_export(Workspace(edge_case_home), tmp_path_factory.mktemp("export"))
    return {path.suffix: path for path in paths}


@pytest.fixture(scope="module")
def as_of_workbook(demo_home, tmp_path_factory):
    directory = tmp_path_factory.mktemp("as_of_export") / "new"
    options = ["--as-of", "2023-03-15", "--study", "corn", "--out", directory, "--home", demo_home]
    assert CliRunner().invoke(app, ["export", *map(str, options)]).exit_code == 0
    return directory / "carryout-synthetic-corn-2023-03-15.xlsx"


def test_export_names_both_files_after_as_of_date(as_of_workbook):
    assert set(as_of_workbook.parent.iterdir()) == {
        as_of_workbook,
        as_of_workbook.with_suffix(".html"),
    }


def test_export_with_as_of_contains_that_dates_board(demo_home, as_of_workbook):
    columns = ["Contracts", "Spread (cents/bushel)", "Median (cents/bushel)"]
    board = read_sheet(as_of_workbook, "Board").select(columns)
    expected = query_published(
        demo_home,
        "select label, value, p50 from spread_board where date = '2023-03-15' and p50 is not null",
    )
    assert {pair: values for pair, *values in board.rows()} == {
        pair: pytest.approx(values) for pair, *values in expected.rows()
    }


def test_export_with_as_of_omits_later_data(as_of_workbook):
    pages = set(read_sheet(as_of_workbook, "Guide")["Page"])
    assert pages == {"Board", "Spread", "Roll and risk", "What if"}
    assert read_sheet(as_of_workbook, "Past years")["Date"].max().date() == date(2023, 3, 15)


def test_export_rejects_as_of_before_first_price(demo_home, tmp_path):
    with pytest.raises(UserError, match="No spread was quoted by 1900-01-01"):
        write_export(Workspace(demo_home), tmp_path, date(1900, 1, 1))
    assert list(tmp_path.iterdir()) == []


def test_xlsx_sheets_start_with_synthetic_and_sign_notices(export_paths):
    workbook = fastexcel.read_excel(export_paths[".xlsx"])
    for name in workbook.sheet_names:
        sheet = workbook.load_sheet(name, header_row=None, n_rows=HEADER_ROW_INDEX, use_columns=[0])
        synthetic_notice, band_notice = sheet.to_polars().to_series()
        assert synthetic_notice.startswith("Synthetic")
        assert "near settle minus the far" in band_notice


def test_xlsx_writes_special_characters_as_text(export_paths):
    members = read_sheet(export_paths[".xlsx"], "HRP members")
    assert set(SPECIAL_CHARACTER_NAMES) <= set(members["Series"])
    assert set(members["Subject"]) == {"=a'b<i>"}
    with zipfile.ZipFile(export_paths[".xlsx"]) as archive:
        assert not [name for name in archive.namelist() if b"</f>" in archive.read(name)]


def test_xlsx_has_feature_values_as_numbers(as_of_workbook):
    report, waterfall = (
        read_sheet(as_of_workbook, name) for name in ["Last report", "Why this number"]
    )
    assert report["Before"].dtype == report["After"].dtype == pl.Float64
    days = waterfall.filter(Subject="corn NZ", Feature="Days to expiry")["Its value"]
    assert days.to_list() == [(date(2023, 7, 14) - date(2023, 3, 15)).days]


def test_xlsx_has_caveats_beside_figures(export_paths):
    effects = read_sheet(export_paths[".xlsx"], "Pairwise effects").filter(Subject="corn ZN")
    assert effects["Caveat"].str.contains("Weak drivers: planted").to_list() == [True] * len(
        effects
    )
    members = read_sheet(export_paths[".xlsx"], "K-means members").filter(Subject="minerals")
    assert set(members["Caveat"]) == {"fred/FLAT: Its price is constant."}


def test_export_rejects_study_without_results(edge_case_home, tmp_path):
    with pytest.raises(UserError, match=r"(?s)--study broken has no results.*too few series"):
        write_export(Workspace(edge_case_home), tmp_path, studies=["broken"])


def test_export_of_study_omits_other_studies(demo_home, tmp_path):
    workbook, _ = write_export(Workspace(demo_home), tmp_path, studies=["minerals"])
    assert workbook.name == "carryout-synthetic-minerals-2025-10-01.xlsx"
    assert set(read_sheet(workbook, "Guide")["Subject"]) == {"minerals"}


@needs_chromium
def test_html_renders_escaped_charts_and_notices_without_requests(page, export_paths):
    page.goto(export_paths[".html"].as_uri())
    for heading in ["Roll and risk", "Growth clusters"]:
        page.locator("summary", has_text=heading).first.click()
    page.wait_for_function("!document.querySelector('[open] .chart:not(:has(svg))')")
    assert page.locator(".chart svg").count() == 2 + 1 + 10
    assert set(SPECIAL_CHARACTER_NAMES) <= set(page.locator("svg text").all_text_contents())
    assert page.locator("b, i").count() == 0
    assert page.get_by_text("no trading signal").count() == 1
    assert page.get_by_text("Synthetic data:").is_visible()
