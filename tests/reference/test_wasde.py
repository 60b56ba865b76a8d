"""The WASDE marts, built from USDA's complete report history."""

import shutil
from datetime import date

import pandas as pd
import polars as pl
import pytest

from carryout_ingest.pipeline import ingest_files
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import REFERENCE_DATA, query_published

WASDE_DIRECTORY = REFERENCE_DATA / "wasde"


@pytest.fixture(scope="module")
def source_rows(reference_home):
    """Read all WASDE CSV files with pandas."""
    columns = ["ReportDate", "ReportTitle", "Commodity", "MarketYear", "Attribute", "Value"]
    frames = (
        pd.read_csv(path, usecols=[*columns, "ReleaseDate"]) for path in WASDE_DIRECTORY.iterdir()
    )
    return pd.concat(frames, ignore_index=True)


@pytest.mark.parametrize(
    ("report_date", "region", "market_year", "expected_percent"),
    [
        ("2026-06-11", "United States", 2026, 100 * 49.78 / (331.61 + 80.01)),
        ("2026-06-11", "World", 2026, 21.26),
        ("2026-06-11", "World Less China", 2026, 11.54),
        ("2012-08-10", "United States", 2012, 5.79),
    ],
)
def test_stock_to_usage_matches_usda_corn_ratios(
    reference_home, report_date, region, market_year, expected_percent
):
    sql = """select ratio from stock_to_usage
        where commodity = 'corn' and report_date = ?::date and region = ? and market_year = ?"""
    ratio = query_published(reference_home, sql, [report_date, region, market_year]).item()
    assert 100 * ratio == pytest.approx(expected_percent, abs=0.005)


def test_marts_contain_release_date_of_every_report(reference_home, source_rows):
    source_dates = set(pd.to_datetime(source_rows["ReleaseDate"].unique(), format="mixed").date)
    # The May 2026 file is a repost, dated one day after the release.
    expected = source_dates - {date(2026, 5, 13)} | {date(2026, 5, 12)}
    assert len({(day.year, day.month) for day in expected}) == len(expected) == 192
    for table in ["stock_to_usage", "balance_sheets"]:
        rows = query_published(reference_home, f"select distinct report_date from {table}")
        assert set(rows["report_date"]) == expected


def test_ingest_files_is_idempotent(reference_home, tmp_path):
    shutil.copytree(reference_home / "originals", tmp_path / "originals")
    results = ingest_files(Workspace(tmp_path), [WASDE_DIRECTORY, REFERENCE_DATA / "minerals"])
    assert [result.status for result in results] == ["unchanged"] * 69
    assert read_registry(Workspace(tmp_path)) == read_registry(Workspace(reference_home))


@pytest.mark.parametrize(
    ("commodity", "label", "unit"),
    [
        ("corn", "Corn", "Million Bushels"),
        ("soybeans", "Oilseed, Soybean", "Million Bushels"),
        ("wheat", "Wheat", "Million Bushels"),
        ("soybean_meal", "Meal, Soybean", "Thousand Short Tons"),
        ("soybean_oil", "Oil, Soybean", "Million Pounds"),
    ],
)
def test_balance_sheets_contain_every_source_value(
    reference_home, source_rows, commodity, label, unit
):
    rows = source_rows[source_rows["Commodity"] == label].dropna(subset="Value")
    rows = rows[rows["ReportTitle"].str.match(r"U\.S\. (?!Wheat by Class)")]
    mart_rows = query_published(
        reference_home, "from balance_sheets where commodity = ?", [commodity]
    )
    actual = mart_rows.select(pl.col("report_date").dt.strftime("%B %Y"), "market_year", "value")
    years = rows["MarketYear"].str[:4].astype(int)
    assert sorted(actual.rows()) == sorted(
        zip(rows["ReportDate"], years, rows["Value"], strict=True)
    )
    assert set(mart_rows.filter(attribute="ending_stocks")["unit"]) == {unit}


def test_balance_sheets_supply_equals_use_plus_ending_stocks(reference_home):
    sheets = query_published(
        reference_home,
        """pivot (
            select report_date, commodity, market_year, attribute, value from balance_sheets
            where commodity in ('corn', 'soybeans', 'wheat', 'soybean_meal', 'soybean_oil')
        ) on attribute in (supply_total, use_total, ending_stocks) using max(value)""",
    )
    assert sheets.height == 192 * 5 * 3
    residuals = sheets["supply_total"] - sheets["use_total"] - sheets["ending_stocks"]
    assert residuals.abs().max() <= 1  # USDA rounds each line item.


def test_balance_sheets_contain_august_2012_drought_revisions(reference_home):
    revisions = query_published(
        reference_home,
        """select attribute, prior_value, value from balance_sheets
        where commodity = 'corn' and report_date = '2012-08-10' and market_year = 2012
            and prior_report_date = '2012-07-11'""",
    )
    assert set(revisions.rows()) >= {
        ("yield", 146, 123.4),
        ("ethanol", 4900, 4500),
        ("exports", 1600, 1300),
        ("ending_stocks", 1183, 650),
        ("farm_price_low", 5.4, 7.5),
        ("farm_price_high", 6.4, 8.9),
    }
