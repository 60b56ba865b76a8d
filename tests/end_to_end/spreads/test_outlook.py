"""Consistency of the synthetic demo's outlook marts with each other and with `what_if`."""

from datetime import date

import numpy as np
import polars as pl
import pytest
from scipy import stats

from carryout.outlook.specs import CARRYOUT_MODEL
from carryout.spreads.dataset import pivot_features
from carryout_app.what_if import Change, ScoredDay, what_if
from carryout_workspace.database import connect_published
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published, run_command

QUANTILE_COLUMNS = ["p10", "p25", "p50", "p75", "p90"]


@pytest.fixture(scope="module")
def scored_year(demo_home):
    """Load the model, samples and contributions of the year with the most out-of-range flags."""
    key = query_published(
        demo_home,
        """select spread, contract_year from outlook_contributions group by spread, contract_year
        order by count_if(is_outside_training) desc, spread, contract_year limit 1""",
    ).row(0)
    with connect_published(Workspace(demo_home)) as connection:
        model = ScoredDay.load(connection, key[0], contract_year=key[1]).model
    samples, contributions = (
        query_published(
            demo_home, f"from {mart} where spread = ? and contract_year = ? order by date", key
        )
        for mart in ["spread_samples", "outlook_contributions"]
    )
    return model, pivot_features(samples, model.features), contributions


def get_scenario_median(home, change):
    return what_if("NZ", change, home=home).band.filter(quantile="p50")["scenario"].item()


def test_outlook_has_four_models_for_every_sample_after_five_years(demo_home):
    rows = query_published(
        demo_home,
        """select contract_year - min(contract_year) over (partition by spread) as prior_year_count,
            count(model) as model_count
        from spread_samples left join spread_outlook using (study, spread, contract_year, date)
        group by spread, contract_year, date""",
    )
    expected = [4 if year_count >= 5 else 0 for year_count in rows["prior_year_count"]]
    assert rows["model_count"].to_list() == expected


def test_outlook_quantiles_are_sorted(demo_home):
    quantiles = query_published(demo_home, "from spread_outlook")[QUANTILE_COLUMNS].to_numpy()
    assert (np.diff(quantiles) >= 0).all()


def test_decile_probabilities_form_distribution_with_one_actual_decile(demo_home):
    rows = query_published(
        demo_home,
        """select sum(probability) as total, min(probability) as minimum,
            count_if(is_actual) as actual_count
        from decile_probabilities group by spread, contract_year, date""",
    )
    np.testing.assert_allclose(rows["total"], 1)
    assert rows["minimum"].min() > 0
    assert set(rows["actual_count"]) == {1}


def test_contributions_except_skew_sum_to_mean_forest_prediction(scored_year):
    model, samples, contributions = scored_year
    expected = sum(
        weight * model.forests[spec].predict(samples.select(model.forests[spec].features))[:, 2]
        for spec, weight in CARRYOUT_MODEL.forest_weights.items()
    )
    totals = (
        contributions.filter(pl.col("feature") != "skew")
        .group_by("date", maintain_order=True)
        .agg(pl.sum("contribution"))
    )
    np.testing.assert_allclose(totals["contribution"], expected, rtol=0, atol=1e-9)


def test_contributions_including_skew_sum_to_published_median(demo_home):
    """Check that the two marts agree. `skew` is a residual, so this does not test SHAP values."""
    rows = query_published(
        demo_home,
        """select p50, sum(contribution) as total
        from outlook_contributions inner join spread_outlook using (spread, contract_year, date)
        where model = 'carryout' group by spread, contract_year, date, p50""",
    )
    assert len(rows) > 1000
    np.testing.assert_allclose(rows["total"], rows["p50"], atol=1e-9)


def test_report_changes_lead_from_previous_to_current_published_median(demo_home):
    rows = query_published(
        demo_home,
        """with medians as (
            select *, lag(p50) over (partition by spread, contract_year order by date) as previous
            from spread_outlook where model = 'carryout'
        )
        select medians.p50, previous + market_effect + sum(revision_effect + switch_effect) as total
        from report_changes inner join medians using (spread, contract_year, date)
        where previous is not null
        group by spread, contract_year, date, medians.p50, previous, market_effect""",
    )
    assert len(rows) > 50
    np.testing.assert_allclose(rows["total"], rows["p50"], atol=1e-9)


def test_is_outside_training_flags_every_input_beyond_training_range(scored_year):
    model, samples, contributions = scored_year
    expected = {
        (day, name)
        for name in model.get_input_names(CARRYOUT_MODEL)
        for day, value in samples["date", name].drop_nulls().rows()
        if not model.training[name].min() <= value <= model.training[name].max()
    }
    assert set(contributions.filter("is_outside_training")["date", "feature"].rows()) == expected
    assert expected


def test_board_is_flagged_if_any_contribution_is_outside_training(demo_home):
    rows = query_published(
        demo_home,
        """select board.is_outside_training as actual,
            bool_or(terms.is_outside_training) as expected
        from spread_board as board
        inner join outlook_contributions as terms using (study, spread, contract_year, date)
        group by study, spread, contract_year, date, actual""",
    )
    assert set(rows.rows()) == {(False, False), (True, True)}


def test_decile_loss_equals_ranked_probability_score(demo_home):
    where_clause = "where spread = 'NZ' and contract_year = 2023"
    deciles = query_published(
        demo_home, f"from decile_probabilities {where_clause} order by date, decile"
    )
    errors = (deciles["probability"] - deciles["is_actual"]).to_numpy().reshape(-1, 10)
    loss = query_published(
        demo_home,
        f"select loss from model_scorecard {where_clause} and model = 'deciles' and period = 'all'",
    ).item()
    assert loss == pytest.approx((errors.cumsum(1)[:, :9] ** 2).mean())


def test_skill_interval_equals_bootstrap_widened_by_student_t(demo_home):
    where_clause = "where spread = 'NZ' and model = 'fundamentals'"
    record = query_published(demo_home, f"from track_record {where_clause} and span = 'all_years'")
    skill, year_count = record["skill"].item(), record["years"].item()
    yearly_losses = query_published(
        demo_home,
        f"""select days * loss, days * seasonal_loss from model_scorecard {where_clause}
        and period = 'all' and contract_year <= {record["last_year"].item()}""",
    )
    bootstrap = stats.bootstrap(
        yearly_losses.to_numpy().T,
        lambda loss, seasonal_loss: 1 - loss.sum() / seasonal_loss.sum(),
        paired=True,
        confidence_level=0.9,
        method="percentile",
        rng=0,
    )
    quantile_ratio = stats.t.ppf(0.95, year_count - 1) / stats.norm.ppf(0.95)
    widening_factor = np.sqrt(year_count / (year_count - 1)) * quantile_ratio
    offsets = np.array(record.select("skill_low", "skill_high").row(0)) - skill
    expected = widening_factor * (np.array(bootstrap.confidence_interval) - skill)
    np.testing.assert_allclose(offsets, expected, rtol=0.1)


@pytest.mark.parametrize("as_of", [date(2022, 2, 15), date(2025, 11, 21)])
def test_what_if_without_changes_equals_published_row(demo_home, as_of):
    result = what_if("nz", as_of=as_of, home=demo_home)
    key = [result.day["contract_year"], as_of]
    where_clause = "where spread = 'NZ' and contract_year = ? and date = ?"
    band = query_published(
        demo_home, f"from spread_outlook {where_clause} and model = 'fundamentals'", key
    )
    deciles = query_published(
        demo_home, f"from decile_probabilities {where_clause} order by decile", key
    )
    np.testing.assert_allclose(result.band["scenario"], band[QUANTILE_COLUMNS].row(0), atol=1e-12)
    np.testing.assert_allclose(result.deciles["scenario"], deciles["probability"], atol=1e-12)


def test_what_if_median_increases_as_us_ratio_decreases(demo_home):
    medians = [
        get_scenario_median(demo_home, Change(ratio=ratio)) for ratio in [0.25, 0.15, 0.1, 0.05]
    ]
    assert medians == sorted(medians)
    assert medians[-1] > medians[0] + 10


def test_whatif_command_prints_same_median_as_python_api(demo_home):
    median = get_scenario_median(demo_home, Change(stocks=-200))
    stdout = run_command("carryout", "whatif", "NZ", "--stocks", -200, home=demo_home).stdout
    assert f"{median:.2f}" in stdout
    assert "synthetic" in stdout


def test_whatif_command_rejects_negative_stocks(demo_home):
    process = run_command(
        "carryout", "whatif", "NZ", "--stocks", -99999, home=demo_home, check=False
    )
    assert process.returncode == 1
    assert "negative stocks" in process.stderr
