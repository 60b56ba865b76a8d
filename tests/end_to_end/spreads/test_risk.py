"""spread_risk, risk_track_record and roll_board on synthetic data, and their commands."""

import json
import shutil
from datetime import date

import duckdb
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.stats import norm, t

from carryout.risk.model import RISK_COLUMNS, RISK_LEVELS, RiskModel
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import invoke_command, query_published

FORECAST_KEY = ["spread", "contract_year", "date", "horizon"]
UNIT_MOVES = np.array([[0.0] * 3, [1.0] * 3])


@pytest.fixture(scope="module")
def connection(demo_home, tmp_path_factory):
    """A connection to a copy of the demo's working database."""
    path = shutil.copy(Workspace(demo_home).working_database, tmp_path_factory.mktemp("risk"))
    with duckdb.connect(path) as connection:
        connection.execute("set search_path = 'main,intermediate'")
        yield connection


@pytest.fixture(scope="module")
def forecast_prices(demo_home, connection):
    """A function that forecasts NZ 2024 with the stored models, after a SQL update of prices."""
    manifest_path = Workspace(demo_home).work_directory / "target" / "manifest.json"
    nodes = json.loads(manifest_path.read_bytes())["nodes"]

    def compute_forecasts(assignments, **filters):
        connection.begin()
        try:
            connection.execute("delete from int_spread_prices where contract_year != 2024")
            connection.execute(f"update int_spread_prices set {assignments}")
            for name in ["int_risk_features", "int_risk_forecasts"]:
                sql = nodes[f"model.carryout.{name}"]["compiled_code"]
                connection.execute(f"create or replace table intermediate.{name} as {sql}")
            rows = connection.sql("from int_risk_forecasts where spread = 'NZ'").pl()
        finally:
            connection.rollback()
        rows = rows.filter(**filters) if filters else rows
        return rows.sort(FORECAST_KEY).select("path_low_p05", *RISK_COLUMNS, "path_high_p95")

    return compute_forecasts


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        # Good Friday, Memorial Day and Juneteenth are holidays. First notice is on 28 June.
        (date(2024, 3, 25), [(4, 2), (4, 23), (6, 20), (6, 28)]),
        (date(2024, 6, 12), [(6, 20), (6, 28), (6, 28), (6, 28)]),
    ],
)
def test_target_dates_count_trading_days_up_to_first_notice(demo_home, origin, expected):
    sql = """select target_date from spread_risk
        where spread = 'NZ' and contract_year = 2024 and date = ? order by target_date"""
    target_dates = query_published(demo_home, sql, [origin]).to_series().to_list()
    assert target_dates == [date(2024, month, day) for month, day in expected]


@pytest.mark.parametrize("workspace", ["demo_home", "altered_home"])
def test_every_settle_before_first_notice_has_four_horizons_and_their_outcomes(request, workspace):
    sql = """
        select
            count(*) as row_count,
            count(*) filter (risk.date is null or risk.actual is distinct from targets.value)
        from spread_prices as prices
        cross join (select unnest(['1w', '1m', '3m', 'first_notice']) as horizon) as horizons
        left join spread_risk as risk using (study, spread, contract_year, date, horizon)
        left join spread_prices as targets
            on [risk.study, risk.spread] = [targets.study, targets.spread]
            and risk.contract_year = targets.contract_year and risk.target_date = targets.date
        where prices.date < prices.first_notice_date"""
    row_count, mismatch_count = query_published(request.getfixturevalue(workspace), sql).row(0)
    assert (row_count > 10_000, mismatch_count) == (True, 0)


def test_horizons_that_end_on_one_day_agree_and_paths_widen_with_time(demo_home):
    sql = """
        select * from spread_risk as shorter
        inner join spread_risk as longer using (study, spread, contract_year, date)
        where shorter.target_date = longer.target_date and shorter.p10 != longer.p10
            or shorter.target_date <= longer.target_date and (
                shorter.path_low_p05 < longer.path_low_p05
                or shorter.path_high_p95 > longer.path_high_p95)"""
    assert query_published(demo_home, sql).height == 0


def test_short_horizons_have_nominal_coverage(demo_home):
    """About 500 independent weeks and 130 months give standard errors of 0.02 and 0.035."""
    sql = """select avg((actual between p10 and p90)::integer) from spread_risk
        where horizon in ('1w', '1m') group by horizon"""
    np.testing.assert_allclose(query_published(demo_home, sql).to_series(), 0.8, atol=0.05)


def test_sql_quantiles_equal_python_model(connection):
    """A residual is linear in the move, and equals the offset at the quantile."""
    rows = connection.sql(
        """select forecasts.*, samples.terms, samples.shock_scale,
            models.* exclude (commodity, horizon, date),
            samples.move / (outcomes.actual - forecasts.value) as inverse_unit
        from int_risk_samples as samples
        inner join int_risk_forecasts as forecasts using (spread, contract_year, horizon)
        inner join spread_risk as outcomes using (spread, contract_year, horizon)
        inner join int_risk_models as models using (horizon, is_deferred)
        where samples.horizon = '1m' and samples.move != 0
            and forecasts.date = samples.origin_date and outcomes.date = samples.origin_date
            and models.year = year(samples.origin_date) and forecasts.method = 'model'"""
    ).pl()
    assert rows.height > 20
    for row in rows.iter_rows(named=True):
        coefficients = [row[f"{name}_coefficients"] for name in ["scale", "shift", "skew"]]
        model = RiskModel(np.array(coefficients), np.array(row["offsets"]))
        at_zero, at_one = model.compute_residuals(
            np.array([row["terms"]] * 2), UNIT_MOVES, np.full(2, row["shock_scale"])
        )
        expected = np.sort(((model.offsets - at_zero) / (at_one - at_zero))[:7])
        actual = [(row[name] - row["value"]) * row["inverse_unit"] for name in RISK_COLUMNS]
        np.testing.assert_allclose(actual, expected, atol=1e-4)


def test_training_samples_end_before_the_year_of_their_fit(connection):
    sql = """select bool_and(year(forecasts.target_date) + 1 = year(samples.date))
        from int_risk_samples as samples
        inner join int_risk_forecasts as forecasts using (spread, contract_year, horizon)
        where forecasts.date = samples.origin_date"""
    assert connection.sql(sql).fetchall() == [(True,)]


def test_forecasts_scale_with_the_price_unit(forecast_prices):
    scaled = forecast_prices("value = value / 1000, front_settle = front_settle / 1000")
    assert_frame_equal(scaled * 1000, forecast_prices("value = value"), abs_tol=0.01)


@pytest.mark.parametrize(
    "assignments",
    [
        "value = -3",
        "value = 0, front_settle = 0",
        "front_settle = front_settle - 450",
        "value = if(date = '2024-01-10', 1e5, value)",
    ],
    ids=["flat_spread", "zero_prices", "negative_prices", "outlier"],
)
def test_degenerate_prices_give_finite_ordered_quantiles(forecast_prices, assignments):
    quantiles = forecast_prices(assignments).to_numpy()
    assert len(quantiles) > 1000
    assert np.isfinite(quantiles).all()
    assert (np.diff(quantiles) >= 0).all()


@pytest.mark.parametrize("shock", [-30, -7, 7, 30])
def test_shock_widens_the_week_range_beyond_its_own_size(forecast_prices, shock):
    filters = {"date": date(2024, 1, 10), "horizon": "1w"}
    widths = [
        forecast_prices(f"value = value + if(date = '2024-01-10', {move}, 0)", **filters)
        .select(pl.col("p95") - pl.col("p05"))
        .item()
        for move in [0, shock]
    ]
    assert widths[1] > max(widths[0], abs(shock))


def test_demo_fall_on_the_last_day_widens_every_range(demo_home):
    sql = """select value - lag(value) over by_date as move,
            p95 - p05 > lag(p95 - p05) over by_date as is_wider
        from spread_risk where spread = 'NZ' and contract_year = 2026
        window by_date as (partition by horizon order by date)
        qualify date = max(date) over ()"""
    assert query_published(demo_home, sql).rows() == [(-7, True)] * 4


def test_track_record_equals_recomputed_ewma_skill(demo_home):
    rows = query_published(
        demo_home,
        """from spread_risk where spread = 'NZ' and horizon = '1m' and contract_year <= 2025
        order by contract_year, date""",
    )
    variance = (pl.col("value").diff() ** 2).ewm_mean(alpha=0.06, min_samples=20)
    rows = rows.with_columns(variance=variance.over("contract_year")).drop_nulls("variance")
    deviations = (rows["variance"] * rows["trading_days"]).sqrt().to_numpy()[:, None]
    ewma_quantiles = rows.select("value").to_numpy() + deviations * norm.ppf(RISK_LEVELS)
    years = rows["date"].dt.year().to_numpy()

    def sum_yearly_losses(quantiles):
        errors = rows.select("actual").to_numpy() - quantiles
        losses = np.maximum(errors * RISK_LEVELS, errors * (RISK_LEVELS - 1)).sum(axis=1)
        return np.bincount(years - years.min(), losses)

    losses = sum_yearly_losses(rows.select(RISK_COLUMNS).to_numpy())
    ewma_losses = sum_yearly_losses(ewma_quantiles)
    ratio, year_count = losses.sum() / ewma_losses.sum(), len(losses)
    standard_error = (losses - ratio * ewma_losses).std(ddof=1) / ewma_losses.mean()
    record = query_published(
        demo_home,
        "from risk_track_record where spread = 'NZ' and horizon = '1m' and baseline = 'ewma'",
    ).row(0, named=True)
    assert record["skill"] == pytest.approx(1 - ratio, abs=1e-6)
    assert record["skill_high"] - record["skill"] == pytest.approx(
        t.ppf(0.95, year_count - 1) * standard_error / np.sqrt(year_count), rel=0.01
    )
    assert record["coverage_90"] == pytest.approx(
        rows["actual"].is_between(rows["p05"], rows["p95"]).mean()
    )


def test_roll_board_has_every_pair_with_own_costs_and_market_full_carry(demo_home):
    """The demo's costs are 4.5 cents a month and 7.5%. December to July is seven months."""
    rows = query_published(
        demo_home,
        """select rolls.*, spreads.near_settle, spreads.far_settle,
            spreads.pct_full_carry as market_pct
        from calendar_spreads as spreads
        left join roll_board as rolls using (spread, contract_year, date)
        where spreads.date = '2024-09-03' and spreads.contract_year = 2024 and spread like 'Z%'
        order by rolls.months""",
    )
    assert rows["spread"].to_list()[:4] == ["ZH", "ZK", "ZN", "ZU"]
    row = rows.row(2, named=True)
    carry = (row["far_settle"] - row["near_settle"]) / 7
    cost = 4.5 + row["near_settle"] * 0.075 / 12
    actual = [row[f"{name}_per_month"] for name in ["carry", "cost", "net"]]
    assert actual == pytest.approx([carry, cost, carry - cost])
    assert rows["pct_full_carry"].to_list() == rows["market_pct"].to_list()


def test_roll_board_defaults_to_market_costs(altered_home):
    sql = """select cost_source, cost_per_month,
            storage_cost / 5 + near_settle * interest_rate_pct / 1200
        from roll_board inner join calendar_spreads using (commodity, spread, contract_year, date)
        where study = 'corn' and spread = 'NZ' and contract_year = 2023 and date = '2023-03-01'"""
    source, actual, expected = query_published(altered_home, sql).row(0)
    assert (source, actual) == ("market", pytest.approx(expected))


def test_roll_probability_and_waiting_record_follow_from_spread_risk(demo_home):
    forecasts = query_published(
        demo_home,
        """from spread_risk inner join roll_board using (spread, contract_year, date, value)
        where spread = 'ZN' and horizon = 'first_notice' and trading_days in (10, 40, 300)""",
    )
    assert forecasts["waiting_years"].max() >= 9
    for row in forecasts.iter_rows(named=True):
        probability = np.interp(row["value"], [row[name] for name in RISK_COLUMNS], RISK_LEVELS)
        assert row["probability_of_wider_carry"] == pytest.approx(probability)
        earlier = forecasts.filter(
            pl.col("target_date") <= row["date"], trading_days=row["trading_days"]
        )
        expected = (earlier.height, (earlier["actual"] < earlier["value"]).sum())
        assert (row["waiting_years"], row["waiting_paid_years"]) == expected


def test_risk_command_prints_nearest_contract_and_scales_losses(demo_home):
    output = invoke_command(
        demo_home, "risk", "nz", "--contracts", "10", "--as-of", "2024-03-24"
    ).stdout
    sql = """select value, p05, p95 from spread_risk
        where spread = 'NZ' and contract_year = 2024 and date = '2024-03-22' and horizon = '1m'"""
    value, p05, p95 = query_published(demo_home, sql).row(0)
    assert f"Jul24/Dec24 (corn, synthetic data) settled at {value:.2f} cents/bushel" in output
    levels, losses, _ = (line.split() for line in output.splitlines() if line.startswith("1m"))
    assert levels[2] == f"{p05:.2f}"
    long_loss, _, short_loss, _ = (float(cell.replace(",", "")) for cell in losses[1:])
    assert [long_loss, short_loss] == pytest.approx(
        [500 * (value - p05), 500 * (p95 - value)], abs=1
    )
    assert "baseline" not in output


@pytest.mark.parametrize("arguments", [["risk", "NZ"], ["roll", "N"]])
def test_commands_name_the_baseline_when_history_is_short(altered_home, arguments):
    output = invoke_command(altered_home, *arguments, "--study", "wheat").stdout
    assert "calibrated volatility baseline" in output


def test_risk_command_covers_structures_and_markets_without_wasde(altered_home):
    assert "Short (short)" in invoke_command(altered_home, "risk", "short").stdout
    assert "(oats)" in invoke_command(altered_home, "risk", "NZ").stdout


def test_roll_command_lists_later_months_in_order(demo_home):
    output = invoke_command(demo_home, "roll", "z", "--as-of", "2024-09-03").stdout
    labels = [line.split()[0] for line in output.splitlines() if line.startswith("Dec")]
    assert labels[:4] == ["Dec24/Mar25", "Dec24/May25", "Dec24/Jul25", "Dec24/Sep25"]
    assert "due by 2024-11-29" in output
    assert "risk_track_record at horizon first_notice" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["risk", "HK"], "no row for HK. corn has NZ ZN from"),
        (["risk", "NZ", "--year", "1990"], "no row for NZ --year 1990"),
        (["roll", "x' --"], "no row for x' --. corn has H K N U Z from"),
    ],
)
def test_commands_list_the_choices_if_nothing_matches(demo_home, arguments, message):
    with pytest.raises(UserError, match=message):
        invoke_command(demo_home, *arguments)
