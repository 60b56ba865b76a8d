"""The `seasonal` and `ewma` baselines of a risk forecast, and the losses of all three."""

from statistics import NormalDist

import numpy as np
import polars as pl

from carryout.risk.model import RISK_COLUMNS, RISK_LEVELS
from carryout.risk.rolling_quantiles import compute_rolling_quantiles
from carryout.typing import FloatArray

SEASONAL_YEARS = 15
MIN_SEASONAL_YEARS = 3
SEASONAL_WINDOW_DAYS = 20
NORMAL_QUANTILES = np.array([NormalDist().inv_cdf(level) for level in RISK_LEVELS])


def compute_pinball_loss(quantiles: FloatArray, moves: FloatArray) -> FloatArray:
    """Compute the mean pinball loss over `RISK_LEVELS`.

    Parameters
    ----------
    quantiles : ndarray of shape (n_samples, 7)
    moves : ndarray of shape (n_samples,)

    Returns
    -------
    ndarray of shape (n_samples,)
    """
    errors = moves[:, None] - quantiles
    return (errors * (RISK_LEVELS - (errors < 0))).mean(axis=1)


def predict_seasonal_moves(outcomes: pl.DataFrame) -> FloatArray:
    """Compute quantiles of the completed moves at the same time of earlier contract years.

    Parameters
    ----------
    outcomes : DataFrame
        One spread's moves over one horizon, in order of `contract_year` and `origin_date`, with
        `target_date`, `final_date` and `move`.

    Returns
    -------
    ndarray of shape (n_samples, 7)
        NaN where there is no such move, or fewer than `MIN_SEASONAL_YEARS` earlier years.
    """
    years = outcomes["contract_year"].to_numpy()
    origin_days, target_days, final_days = (
        outcomes[name].to_physical().to_numpy().astype(np.int64)
        for name in ("origin_date", "target_date", "final_date")
    )
    moves, days_to_notice = outcomes["move"].to_numpy(), final_days - origin_days
    quantiles = np.full((len(outcomes), len(RISK_LEVELS)), np.nan)
    for year in np.unique(years):
        first, start, stop = np.searchsorted(years, [year - SEASONAL_YEARS, year, year + 1])
        if len(np.unique(years[first:start])) >= MIN_SEASONAL_YEARS:
            aligned_days = final_days[start] - days_to_notice[first:start]
            quantiles[start:stop] = compute_rolling_quantiles(
                moves[first:start],
                np.maximum(aligned_days - SEASONAL_WINDOW_DAYS, target_days[first:start]),
                aligned_days + SEASONAL_WINDOW_DAYS,
                origin_days[start:stop],
                RISK_LEVELS,
            )
    return quantiles


def compute_losses(outcomes: pl.DataFrame) -> pl.DataFrame:
    """Add the columns `loss`, `seasonal` and `ewma`: the pinball loss of each forecast.

    Parameters
    ----------
    outcomes : DataFrame
        As for `predict_seasonal_moves`, with `ewma_deviation` and the forecast in `RISK_COLUMNS`.

    Returns
    -------
    DataFrame
        A baseline's loss is null where it has no forecast.
    """
    forecasts = {
        "loss": outcomes.select(RISK_COLUMNS).to_numpy(),
        "seasonal": predict_seasonal_moves(outcomes),
        "ewma": outcomes["ewma_deviation"].to_numpy()[:, None] * NORMAL_QUANTILES,
    }
    moves = outcomes["move"].to_numpy()
    return outcomes.with_columns(
        pl.Series(name, compute_pinball_loss(quantiles, moves), nan_to_null=True)
        for name, quantiles in forecasts.items()
    )
