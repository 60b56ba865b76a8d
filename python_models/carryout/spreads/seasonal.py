"""The seasonal baseline: the distribution of training values at similar days to expiry."""

import numpy as np
from numpy.typing import NDArray

from carryout.spreads.deciles import DECILE_COUNT
from carryout.typing import FloatArray, IntArray

SEASON_RADIUS_DAYS = 15


def compute_seasonal_mask(
    training_days_to_expiry: FloatArray, days_to_expiry: FloatArray
) -> NDArray[np.bool_]:
    """Mark the training rows within `SEASON_RADIUS_DAYS` of each sample's days to expiry.

    If there is no such row, the radius is extended by the distance to the nearest one.

    Parameters
    ----------
    training_days_to_expiry : ndarray of shape (n_training_samples,)
    days_to_expiry : ndarray of shape (n_samples,)

    Returns
    -------
    ndarray of shape (n_samples, n_training_samples)
    """
    distinct_days, day_indices = np.unique(training_days_to_expiry, return_inverse=True)
    distances = np.abs(days_to_expiry[:, None] - distinct_days)
    min_distances = distances.min(axis=1, keepdims=True)
    extensions = np.where(min_distances <= SEASON_RADIUS_DAYS, 0, min_distances)
    return (distances <= extensions + SEASON_RADIUS_DAYS).take(day_indices, axis=1)


def compute_seasonal_quantiles(
    training_values: FloatArray, seasonal_mask: NDArray[np.bool_], levels: FloatArray
) -> FloatArray:
    """Compute the quantiles of the training values in each sample's season.

    Parameters
    ----------
    training_values : ndarray of shape (n_training_samples,)
    seasonal_mask : ndarray of shape (n_samples, n_training_samples)
    levels : ndarray of shape (n_levels,)

    Returns
    -------
    ndarray of shape (n_samples, n_levels)
    """
    order = np.argsort(training_values)
    sorted_mask = seasonal_mask.take(order, axis=1)
    # The sorted values of all seasons, concatenated.
    values = training_values[order][np.flatnonzero(sorted_mask) % len(order)]
    counts = np.count_nonzero(sorted_mask, axis=1, keepdims=True)
    starts, positions = counts.cumsum(axis=0) - counts, (counts - 1) * levels
    lower, upper = (
        values[starts + round_position(positions).astype(np.intp)]
        for round_position in (np.floor, np.ceil)
    )
    return lower + (upper - lower) * (positions % 1)


def compute_seasonal_decile_frequencies(
    training_deciles: IntArray, seasonal_mask: NDArray[np.bool_]
) -> FloatArray:
    """Compute the relative frequency of each decile among the training rows in each season.

    Parameters
    ----------
    training_deciles : ndarray of shape (n_training_samples,)
        Labels from 1 to 10.
    seasonal_mask : ndarray of shape (n_samples, n_training_samples)

    Returns
    -------
    ndarray of shape (n_samples, 10)
    """
    counts = seasonal_mask @ np.eye(DECILE_COUNT)[training_deciles - 1]
    return counts / counts.sum(axis=1, keepdims=True)
