"""Purged folds of whole contract years, and standard errors that are clustered by year.

Features are constant for a month and the spread is autocorrelated, so with shuffled rows a forest
would predict a test row from the training rows of adjacent dates.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from carryout.spreads.deciles import assign_deciles
from carryout.typing import FloatArray, IntArray

MAX_FOLD_COUNT = 4
# Permutation importance needs a second year in the fold to draw different ratios from.
MIN_YEARS_PER_FOLD = 2
# The expired contract years that the drivers of a spread need: enough for two folds.
MIN_DRIVER_YEARS = 2 * MIN_YEARS_PER_FOLD


class Fold(NamedTuple):
    """The row indices of one fold, and the decile of every row by the training rows' edges."""

    training_indices: IntArray
    test_indices: IntArray
    deciles: IntArray


class Estimate(NamedTuple):
    """A point estimate, with its standard error if it has one."""

    value: FloatArray
    std_error: FloatArray | None = None


def make_purged_folds(samples: pl.DataFrame) -> list[Fold]:
    """Split the contract years into up to `MAX_FOLD_COUNT` consecutive test blocks.

    Parameters
    ----------
    samples : DataFrame
        Has `contract_year`, `date`, `target_date` and `value`, for at least `MIN_DRIVER_YEARS`
        years.

    Returns
    -------
    list of Fold
        A row spans `date` to `target_date`. A fold's training rows are those that do not overlap
        the span of its test rows. A fold without training rows is omitted.
    """
    years, dates, target_dates, values = (
        samples[name].to_numpy() for name in ("contract_year", "date", "target_date", "value")
    )
    unique_years = np.unique(years)
    fold_count = min(MAX_FOLD_COUNT, len(unique_years) // MIN_YEARS_PER_FOLD)
    folds = []
    for test_years in np.array_split(unique_years, fold_count):
        test_indices = np.flatnonzero(np.isin(years, test_years))
        test_start, test_end = dates[test_indices].min(), target_dates[test_indices].max()
        training_indices = np.flatnonzero((target_dates < test_start) | (dates > test_end))
        if len(training_indices):
            deciles = assign_deciles(values, values[training_indices])
            folds.append(Fold(training_indices, test_indices, deciles))
    return folds


def estimate_mean(values: FloatArray, group_ids: IntArray) -> Estimate:
    """Compute the mean over rows, with a cluster-robust standard error.

    Parameters
    ----------
    values : ndarray of shape (n_samples, ...)
    group_ids : ndarray of shape (n_samples,)
        Rows with the same ID count as one independent observation.

    Returns
    -------
    Estimate
        Both fields have the shape `values.shape[1:]`.
    """
    mean = values.mean(axis=0)
    residual_sums = np.array(
        [(values[group_ids == group_id] - mean).sum(axis=0) for group_id in np.unique(group_ids)]
    )
    total_variance = len(residual_sums) * residual_sums.var(axis=0, ddof=1)
    return Estimate(mean, np.sqrt(total_variance) / len(values))
