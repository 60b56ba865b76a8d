"""Decile edges and labels of a spread, and smoothed decile probabilities."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from carryout.typing import FloatArray, IntArray

DECILE_COUNT = 10
DECILES = np.arange(1, DECILE_COUNT + 1)
# Forests fitted on a few years are overconfident: without smoothing, their log loss exceeds that
# of the uniform distribution.
UNIFORM_WEIGHT = 0.2


def compute_decile_edges(values: FloatArray) -> FloatArray:
    """Compute the nine inner edges. Decile d is the interval (edges[d - 2], edges[d - 1]]."""
    return np.quantile(values, DECILES[:-1] / DECILE_COUNT)


def assign_deciles(values: FloatArray, training_values: FloatArray | None = None) -> IntArray:
    """Label each value with its decile, from 1 to 10. Equal values get the same label.

    Parameters
    ----------
    values : ndarray of shape (n_samples,)
    training_values : ndarray of shape (n_training_samples,), optional
        The values that define the decile edges. Defaults to `values`.

    Returns
    -------
    ndarray of shape (n_samples,)
    """
    edges = compute_decile_edges(values if training_values is None else training_values)
    return np.searchsorted(edges, values, side="left") + 1


def smooth_probabilities(probabilities: FloatArray, classes: IntArray) -> FloatArray:
    """Mix class probabilities with the uniform distribution over all ten deciles.

    Parameters
    ----------
    probabilities : ndarray of shape (..., n_classes)
    classes : ndarray of shape (n_classes,)
        The decile of each class. Deciles that are absent from the training data may be missing.

    Returns
    -------
    ndarray of shape (..., 10)
        Strictly positive probabilities.
    """
    smoothed = np.full((*probabilities.shape[:-1], DECILE_COUNT), UNIFORM_WEIGHT / DECILE_COUNT)
    smoothed[..., classes - 1] += (1 - UNIFORM_WEIGHT) * probabilities
    return smoothed


def expand_by_decile(keys: pl.DataFrame, **columns: ArrayLike) -> pl.DataFrame:
    """Repeat each row of `keys` per decile, adding `columns` broadcast to (len(keys), 10)."""
    shape = (len(keys), DECILE_COUNT)
    return keys[np.repeat(np.arange(len(keys)), DECILE_COUNT)].with_columns(
        pl.Series(name, np.broadcast_to(values, shape).ravel())
        for name, values in {"decile": DECILES, **columns}.items()
    )
