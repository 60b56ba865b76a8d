"""The skill and coverage of spread_risk on the nine corn spreads, from 2011 to 2025."""

import polars as pl
import pytest

from carryout.risk.model import RISK_COLUMNS
from carryout.risk.scoring import compute_losses
from tests.helpers.commands import query_published

OUTCOMES_QUERY = """
    select spread, contract_year, horizon, date as origin_date, target_date, days_to_expiry,
        max(target_date) over (partition by spread, contract_year) as final_date,
        trading_days, value, actual - value as move, columns('^p[0-9]+$') - value
    from spread_risk
    inner join (select commodity, spread, contract_year, date, days_to_expiry from calendar_spreads)
        using (commodity, spread, contract_year, date)
    where study = 'corn' and contract_year >= 1996
    order by contract_year, date"""


@pytest.fixture(scope="module")
def losses(reference_home):
    """A row per forecast within a year of expiry. The ewma baseline is recomputed in polars."""
    variance = (pl.col("value").diff() ** 2).ewm_mean(alpha=0.06)
    deviation = (
        (variance * pl.col("trading_days")).sqrt().over("spread", "contract_year", "horizon")
    )
    outcomes = query_published(reference_home, OUTCOMES_QUERY).with_columns(
        ewma_deviation=deviation
    )
    groups = outcomes.drop_nulls(["move", *RISK_COLUMNS]).partition_by("spread", "horizon")
    return pl.concat(map(compute_losses, groups)).filter(
        pl.col("origin_date").dt.year().is_between(2011, 2025), pl.col("days_to_expiry") <= 365
    )


@pytest.mark.parametrize(
    ("horizon", "min_seasonal_skill", "min_ewma_skill"),
    [("1w", 0, 0), ("1m", 0.14, 0.06), ("3m", 0, 0), ("first_notice", 0, 0)],
)
def test_risk_beats_both_baselines_with_nominal_coverage(
    losses, horizon, min_seasonal_skill, min_ewma_skill
):
    rows = losses.filter(horizon=horizon)
    skills = rows.group_by("spread").agg(
        **{name: 1 - pl.col("loss").sum() / pl.col(name).sum() for name in ["seasonal", "ewma"]}
    )
    assert skills.height == 9
    assert skills["seasonal"].mean() > min_seasonal_skill
    assert skills["ewma"].mean() > min_ewma_skill
    assert 0.77 <= rows["move"].is_between(rows["p10"], rows["p90"]).mean() <= 0.83


SHOCKS_QUERY = """
    with forecasts as (
        select *, p95 - p05 as width, lag(width) over by_date as previous_width,
            abs(value - lag(value) over by_date) as day_move
        from spread_risk where study = 'corn' and year(date) between 1996 and 2025
        window by_date as (partition by spread, contract_year, horizon order by date)
    )
    select * from forecasts
    semi join (from forecasts where horizon = '1w' and day_move > previous_width)
        using (spread, contract_year, date)
    where horizon = ? and actual is not null"""


def test_move_beyond_the_week_range_widens_it(reference_home):
    rows = query_published(reference_home, SHOCKS_QUERY, ["1w"])
    assert rows.height > 200
    assert (rows["width"] > rows["previous_width"]).all()


@pytest.mark.parametrize("horizon", ["1w", "1m", "3m", "first_notice"])
def test_range_after_a_shock_has_nominal_coverage(reference_home, horizon):
    """A shock exceeds the previous 1w range. On 250 days, coverage has a standard error of 0.02."""
    rows = query_published(reference_home, SHOCKS_QUERY, [horizon])
    assert rows.height > 200
    assert 0.86 <= rows["actual"].is_between(rows["p05"], rows["p95"]).mean() <= 0.94
