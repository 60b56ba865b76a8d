"""The structure Short, which is the synthetic corn spread NZ with the opposite sign."""

from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from carryout_app.explanations import load_explanation
from carryout_app.what_if import Change, what_if
from tests.helpers.commands import query_published
from tests.helpers.report_pages import build_page_figures

END_DATE = date(2022, 1, 14)


def test_spread_prices_of_structure_equal_negated_calendar_spread(altered_home):
    columns = "contract_year, date, days_to_expiry"
    actual = query_published(
        altered_home, f"select {columns}, value from spread_prices where study = 'short'"
    )
    expected = query_published(
        altered_home,
        f"""select {columns}, -value as value from calendar_spreads
        where commodity = 'corn' and spread = 'NZ' and date <= ?""",
        [END_DATE],
    )
    assert_frame_equal(actual, expected, check_row_order=False, check_exact=True)


def test_spread_board_has_structure_with_label_seasonals_and_record(altered_home):
    sql = "from spread_board where study = 'short' and date = ? and contract_year = 2022"
    board = query_published(altered_home, sql, [END_DATE])
    structure, spread = (
        board.row(by_predicate=pl.col("spread") == name, named=True) for name in ("Short", "NZ")
    )
    assert (structure["label"], structure["price_unit"]) == ("Jul22/Dec22 Short", "cents/bushel")
    assert structure["seasonal_percentile"] == pytest.approx(1 - spread["seasonal_percentile"])
    assert (structure["no_band_reason"], structure["record_years"]) == (None, 1)


def test_seasonal_bands_qualify_name_that_two_studies_define(altered_home):
    sql = "select distinct spread from seasonal_bands where spread ilike '%short'"
    assert query_published(altered_home, sql)["spread"].to_list() == ["short/Short"]


def test_data_issues_names_leg_without_prices(altered_home):
    """The soybean study's built-in crush has no prices either, and is not reported."""
    issues = query_published(
        altered_home,
        "from data_issues where subject ilike '%crush' or issue_code = 'no_structure_prices'",
    )
    assert issues["subject"].item() == "unquoted Short"
    assert "kc_wheat Z" in issues["message"].item()


def test_what_if_median_of_short_structure_increases_with_us_stocks(altered_home):
    medians = [
        what_if("SHORT", Change(ratio=ratio), home=altered_home)
        .band.filter(quantile="p50")["scenario"]
        .item()
        for ratio in (0.05, 0.08, 0.11, 0.14, 0.17, 0.2)
    ]
    assert medians == sorted(medians)
    assert medians[0] < medians[-1]


def test_load_explanation_accepts_structure_name_in_any_case(altered_home):
    assert load_explanation("short", home=altered_home).instance_names[0].startswith("Short ")


@pytest.mark.parametrize("path", ["spread", "what-if", "drivers"])
def test_report_page_of_structure_has_no_empty_figure(altered_home, path):
    figures = build_page_figures(altered_home, path, market="short", spread="Short")
    assert [name for name, figure in figures.items() if figure.rows.is_empty()] == []
    assert len(figures) >= 5
