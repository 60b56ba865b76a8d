"""The spreads study on real grain prices and WASDE reports."""

from datetime import date

import fastexcel
import numpy as np
import polars as pl
import pytest
from sklearn.metrics import mean_pinball_loss

from carryout_app.what_if import Change, ScoredDay
from carryout_workspace.database import connect_published
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import REFERENCE_DATA, query_published

QUANTILE_LEVELS = {"p10": 0.1, "p25": 0.25, "p50": 0.5, "p75": 0.75, "p90": 0.9}
# The change in mean skill that a different random seed causes.
SEED_NOISE = 0.005


@pytest.mark.parametrize(
    ("commodity", "spread", "year", "settle_date", "expected"),
    [
        ("corn", "NZ", 2013, "2013-06-28", 168.25),
        ("corn", "ZN", 2012, "2012-08-10", 11.25),
        ("corn", "KN", 2021, "2021-05-12", 42.75),
        ("corn", "UH", 2023, "2023-06-30", -18),
        ("wheat", "KN", 2022, "2022-03-07", 41.5),
    ],
)
def test_calendar_spread_equals_known_value(
    reference_home, commodity, spread, year, settle_date, expected
):
    sql = "from calendar_spreads where spread = ? and contract_year = ? and date = ?::date"
    rows = query_published(reference_home, sql, [spread, year, settle_date])
    assert rows.filter(commodity=commodity)["value"].item() == expected


def test_pct_full_carry_uses_target_rate_without_ingested_rate(reference_home):
    """The carry is 12.5 over 91 days, at 0.165 a day and 2.3375% of 441.5."""
    sql = "from calendar_spreads where label = 'Dec13/Mar14' and date = '2013-10-18'"
    row = query_published(reference_home, sql).filter(commodity="corn").row(0, named=True)
    assert row["pct_full_carry"] == pytest.approx(70.93, abs=0.005)
    assert row["interest_source"] == "Fed target midpoint + 2.2125"


def test_european_union_has_ratio_in_every_report(reference_home):
    sql = """select region, count(distinct report_date) from stock_to_usage
        where commodity = 'wheat' and region ilike 'eu%' group by region"""
    assert query_published(reference_home, sql).rows() == [("European Union", 192)]


def test_last_trade_date_equals_last_date_in_price_file(reference_home):
    contracts = query_published(
        reference_home,
        """select label, last_trade_date, max(date) as last_settle
        from contracts inner join futures_prices using (commodity, month_code, contract_year)
        where commodity = 'corn' and contract_year >= 2000 and last_trade_date < '2026-05-07'
        group by all""",
    )
    assert len(contracts) == 26 * 5 + 1
    assert contracts.filter(pl.col("last_trade_date") != pl.col("last_settle")).rows() == []


def test_contract_dates_equal_exchange_calendar(reference_home):
    sheet = fastexcel.read_excel(REFERENCE_DATA / "exchange_calendars" / "C.xls").load_sheet(0)
    expected = sheet.to_polars().select(
        "Product Code", "First Notice", "First Delivery", "Last Trade"
    )
    actual = query_published(
        reference_home,
        """select 'C' || month_code || contract_year % 100, first_notice_date::text,
            first_delivery_date::text, last_trade_date::text
        from contracts where commodity = 'corn' and contract_year >= 2024""",
    )
    common_codes = {row[0] for row in actual.rows()} & set(expected["Product Code"])
    assert len(common_codes) >= 15
    assert {row for row in expected.rows() if row[0] in common_codes} <= set(actual.rows())


def test_report_changes_separate_may_crop_year_switch_from_revision(reference_home):
    change = query_published(
        reference_home,
        """from report_changes where study = 'corn' and spread = 'ZH' and contract_year = 2021
        and report_date = '2021-05-12' and feature = 'corn_united_states'""",
    ).row(0, named=True)
    assert change["prior_value"] == pytest.approx(0.0915, abs=5e-5)
    assert change["value"] == pytest.approx(0.1021, abs=5e-5)
    assert change["revised_value"] < change["prior_value"]


def test_features_have_fourteen_ratios_and_two_are_reported_missing(reference_home):
    features = query_published(reference_home, "select distinct feature from spread_features")
    assert len(features) == 14 + 1
    issues = query_published(
        reference_home, "from data_issues where issue_code = 'ratio_not_reported'"
    )
    assert issues["subject"].to_list() == ["corn soybeans_russia", "corn soybeans_ukraine"]


def test_board_uses_report_newer_than_last_settle(reference_home):
    sql = "from spread_board where study = 'corn' and label = 'Jul26/Dec26' order by date desc"
    row = query_published(reference_home, sql).row(0, named=True)
    assert (row["settle_date"], row["report_date"]) == (date(2026, 5, 7), date(2026, 6, 11))
    assert row["p10"] < row["p90"]


@pytest.mark.parametrize("spread", ["HK", "KN", "NU", "UZ", "ZH", "HN", "NZ", "ZN", "UH"])
def test_drought_lowers_no_quantile_and_collapses_none(reference_home, spread):
    with connect_published(Workspace(reference_home)) as connection:
        day = ScoredDay.load(connection, spread, "corn")
    results = [day.score(Change(stocks=stocks)) for stocks in [1500, 0, -400, -800, -1100, -1500]]
    bands = np.array(
        [[result.band["scenario"], result.board_band["scenario"]] for result in results]
    )
    assert (np.diff(bands, axis=0) >= 0).all()
    assert (bands[-1] > bands[0]).all()
    assert np.diff(bands, axis=2).min() > 0.25  # One tick.
    assert results[-1].is_outside_training


def compute_pinball_losses(home, model):
    """Compute each spread's loss for 2016 to 2025 with scikit-learn, summed over the quantiles."""
    sql = "from spread_outlook where model = ? and contract_year between 2016 and 2025"
    return np.array(
        [
            sum(
                mean_pinball_loss(rows["actual"], rows[column], alpha=level)
                for column, level in QUANTILE_LEVELS.items()
            )
            for rows in query_published(home, sql, [model]).sort("spread").partition_by("spread")
        ]
    )


@pytest.fixture(scope="module")
def skills(reference_home):
    """Map each model's name to an array with its skill on each spread."""
    seasonal_losses = compute_pinball_losses(reference_home, "seasonal")
    return {
        model: 1 - compute_pinball_losses(reference_home, model) / seasonal_losses
        for model in ["forest", "fundamentals", "carryout"]
    }


def query_scorecard(home, model):
    return query_published(
        home,
        """select 1 - sum(days * loss) / sum(days * seasonal_loss) as skill,
            sum(days)::int as day_count, sum(days * coverage_50) as covered_50_count,
            sum(days * coverage_80) as covered_80_count
        from model_scorecard where model = ? and period = 'all'
            and contract_year between 2016 and 2025 group by spread order by spread""",
        [model],
    )


@pytest.mark.parametrize("model", ["fundamentals", "carryout"])
def test_skill_exceeds_baselines(skills, model):
    """Check the quality floor, which is relative to the baselines and holds for any seed."""
    assert skills[model].min() > 0
    assert skills[model].mean() > skills["forest"].mean() + 3 * SEED_NOISE


def test_mean_skill_equals_documented_snapshot(skills):
    """Detect a change in results. If it is intended, update this and docs/track-record.md."""
    expected = {"forest": 0.257, "fundamentals": 0.318, "carryout": 0.374}
    actual = {model: values.mean() for model, values in skills.items()}
    assert actual == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize("model", ["fundamentals", "carryout"])
def test_scorecard_skill_equals_sklearn_pinball_skill(reference_home, skills, model):
    np.testing.assert_allclose(query_scorecard(reference_home, model)["skill"], skills[model])


@pytest.mark.parametrize("model", ["fundamentals", "carryout"])
def test_band_coverage_is_within_three_points_of_nominal(reference_home, model):
    totals = query_scorecard(reference_home, model).sum().row(0, named=True)
    assert 0.47 <= totals["covered_50_count"] / totals["day_count"] <= 0.53
    assert 0.77 <= totals["covered_80_count"] / totals["day_count"] <= 0.83
