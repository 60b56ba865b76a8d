"""The risk baselines and the pinball loss, against numpy and scikit-learn."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import mean_pinball_loss

from carryout.risk.model import RISK_LEVELS
from carryout.risk.rolling_quantiles import compute_rolling_quantiles
from carryout.risk.scoring import compute_pinball_loss, predict_seasonal_moves


@pytest.mark.parametrize("value_count", [0, 1, 2, 7, 8, 9, 300])
def test_rolling_quantiles_equal_numpy_on_each_day(value_count):
    rng = np.random.default_rng(value_count)
    values = rng.integers(-9, 9, value_count) / 4
    first_days = rng.integers(0, 50, value_count)
    last_days = first_days + rng.integers(-2, 30, value_count)
    days = np.sort(rng.integers(-5, 90, 60))
    samples = [values[(first_days <= day) & (day <= last_days)] for day in days]
    expected = [np.quantile(sample if len(sample) else [np.nan], RISK_LEVELS) for sample in samples]
    actual = compute_rolling_quantiles(values, first_days, last_days, days, RISK_LEVELS)
    np.testing.assert_allclose(actual, expected, atol=1e-12)


def test_seasonal_moves_use_completed_moves_of_15_years_within_20_days():
    """Forecasts start up to 500 days before first notice, when last year's move is incomplete."""
    rng = np.random.default_rng(0)
    rows = [
        (year, final_date - timedelta(days), final_date, final_date, rng.normal(), days)
        for year in range(2000, 2019)
        for final_date in [date(year, 6, 28 + year % 3)]
        for days in range(500, 0, -10)
    ]
    columns = ["contract_year", "origin_date", "target_date", "final_date", "move", "days"]
    expected = [
        np.quantile(
            [
                move
                for past_year, _, target_date, _, move, past_days in rows
                if year - 15 <= past_year < year
                and abs(past_days - days) <= 20
                and target_date <= origin_date
            ]
            if year >= 2003
            else [np.nan],
            RISK_LEVELS,
        )
        for year, origin_date, *_, days in rows
    ]
    actual = predict_seasonal_moves(pl.DataFrame(rows, columns, orient="row"))
    np.testing.assert_allclose(actual, expected, atol=1e-12)


def test_pinball_loss_equals_scikit_learn():
    rng = np.random.default_rng(0)
    quantiles, moves = rng.normal(size=(50, 7)), rng.normal(size=50)
    expected = [
        mean_pinball_loss(moves, column, alpha=level)
        for column, level in zip(quantiles.T, RISK_LEVELS, strict=True)
    ]
    assert compute_pinball_loss(quantiles, moves).mean() == pytest.approx(np.mean(expected))
