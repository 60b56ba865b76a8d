"""Quantile predictions from a forest: across its trees, or as a quantile regression forest.

A quantile forest stores a few quantiles of the training values in each leaf, and predicts the
quantiles of those that a sample reaches in all trees. This is the quantile regression forest of
Meinshausen (2006), with each leaf's distribution discretised. Each stored quantile is monotone in
the features that `FeatureSet` constrains, so every order statistic of the pooled values is too.
"""

import numpy as np
import polars as pl

from carryout.outlook.specs import FIT_ROW_STRIDE, ForestSpec
from carryout.spreads.dataset import FeatureSet
from carryout.spreads.estimators import make_quantile_regressor
from carryout.trees.fitting import fit_trees
from carryout.trees.forest import LEAF, Forest
from carryout.trees.monotone import compute_envelopes
from carryout.typing import FloatArray

QUANTILE_LEVELS = np.array([0.1, 0.25, 0.5, 0.75, 0.9])
QUANTILE_COLUMNS = ["p10", "p25", "p50", "p75", "p90"]
MEDIAN_INDEX = 2
# The midpoints of five intervals of equal probability. The median is at MEDIAN_INDEX here too.
LEAF_LEVELS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
# The weight of the upper envelope at each of LEAF_LEVELS. Equal weights would remove the variance
# of the leaves that contradict the constraint, and the bands would be too narrow.
UPPER_ENVELOPE_WEIGHTS = 0.5 + (LEAF_LEVELS - 0.5) / 2


def predict_tree_quantiles(forest: Forest, X: FloatArray) -> FloatArray:
    """Compute quantiles across the trees' predictions, with shape (n_samples, 5)."""
    return np.quantile(forest.predict_trees(X), QUANTILE_LEVELS, axis=1).T


def fit_quantile_forest(
    spec: ForestSpec, X: pl.DataFrame, y: pl.Series, features: FeatureSet
) -> Forest:
    """Fit a quantile regression forest of extra trees.

    The trees split on the rank of `y`, so that no extreme inversion determines every split.

    Parameters
    ----------
    spec : ForestSpec
    X : DataFrame of shape (n_samples, n_features)
    y : Series of length n_samples
    features : FeatureSet
        Supplies the monotonicity constraint.

    Returns
    -------
    Forest
        The outputs of a leaf are its monotone quantiles at `LEAF_LEVELS`, in the unit of `y`.
    """
    ranks = (y.rank().to_numpy() - 0.5) / len(y)
    estimator, inputs = make_quantile_regressor(spec.max_features, spec.min_leaf_size), X.to_numpy()
    trees = fit_trees(estimator, inputs[::FIT_ROW_STRIDE], ranks[::FIT_ROW_STRIDE])
    forest = trees.to_forest(X.columns)
    forest = forest.replace_values(compute_leaf_quantiles(forest, inputs, y.to_numpy()))
    lower, upper = compute_envelopes(forest, features.monotonic, features.monotonic_direction)
    return forest.replace_values(
        (1 - UPPER_ENVELOPE_WEIGHTS) * lower + UPPER_ENVELOPE_WEIGHTS * upper
    )


def compute_leaf_quantiles(forest: Forest, X: FloatArray, y: FloatArray) -> FloatArray:
    """Compute the quantiles of `y` at `LEAF_LEVELS` among the rows in each leaf.

    Parameters
    ----------
    forest : Forest
    X : ndarray of shape (n_samples, n_features)
        At least one row reaches each leaf.
    y : ndarray of shape (n_samples,)

    Returns
    -------
    ndarray of shape (n_nodes, 5)
        The rows of splits are 0.
    """
    is_leaf, order = forest.nodes.feature == LEAF, np.argsort(y, kind="stable")
    # The stable sort of 16-bit integers is a radix sort.
    leaves = forest.apply(X[order]).T.ravel().astype(np.min_scalar_type(len(is_leaf)))
    row_counts = np.bincount(leaves, minlength=len(is_leaf))[is_leaf, None]
    starts = row_counts.cumsum(axis=0) - row_counts
    indices = np.argsort(leaves, kind="stable")[starts + (LEAF_LEVELS * row_counts).astype(np.intp)]
    quantiles = np.zeros((len(is_leaf), len(LEAF_LEVELS)))
    quantiles[is_leaf] = y[order][indices % len(y)]
    return quantiles


def widen_quantile_levels(year_count: int) -> FloatArray:
    """Widen `QUANTILE_LEVELS` so that their intervals have the nominal coverage on a new year.

    An interval must cover (n + 1) / n times the nominal fraction of a sample of size n. The rows
    of a contract year are strongly autocorrelated and span two crops, so n is 2 per year.

    Parameters
    ----------
    year_count : int
        The number of contract years in the training rows.

    Returns
    -------
    ndarray of shape (5,)
    """
    sample_size = 2 * year_count
    return 0.5 + (QUANTILE_LEVELS - 0.5) * (sample_size + 1) / sample_size


def predict_leaf_quantiles(forest: Forest, X: FloatArray, levels: FloatArray) -> FloatArray:
    """Compute quantiles of the values in the leaves that each sample reaches.

    Parameters
    ----------
    forest : Forest
        The result of `fit_quantile_forest`.
    X : ndarray of shape (n_samples, n_features)
    levels : ndarray of shape (n_levels,)

    Returns
    -------
    ndarray of shape (n_samples, n_levels)
    """
    value_count = forest.n_trees * len(LEAF_LEVELS)
    values = np.sort(forest.predict_trees(X).reshape(len(X), value_count))
    # Interpolation is not exactly monotone in floating point.
    return values[:, np.minimum(levels * value_count, value_count - 1).astype(np.intp)]
