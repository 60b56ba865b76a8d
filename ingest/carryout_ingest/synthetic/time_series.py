"""The dates and the noise process of the synthetic series."""

from datetime import date, timedelta

import numpy as np

from carryout_workspace.calendars import list_business_days, offset_business_days
from carryout_workspace.settings.markets import load_built_in_markets

END_DATE = date(2025, 11, 21)
EXCHANGE = "cbot"


def list_trading_days(start_date: date) -> list[date]:
    """Return the business days from `start_date` to `END_DATE`."""
    return list_business_days(load_built_in_markets().exchanges[EXCHANGE], start_date, END_DATE)


def get_previous_trading_day(day: date) -> date:
    """Return the last business day before `day`."""
    return offset_business_days(load_built_in_markets().exchanges[EXCHANGE], day - timedelta(1))


def generate_autoregressive_noise(
    rng: np.random.Generator, length: int, decay_steps: float
) -> np.ndarray:
    """Generate a stationary, approximately AR(1) path with unit variance.

    Parameters
    ----------
    rng : numpy.random.Generator
    length : int
    decay_steps : float
        The lag at which a shock's weight has decayed to 1/e.

    Returns
    -------
    ndarray of shape (length,)
    """
    weights = np.exp(-np.arange(5 * decay_steps) / decay_steps)
    shocks = rng.normal(size=length + len(weights) - 1)
    return np.convolve(shocks, weights / np.linalg.norm(weights), "valid")
