"""The model fingerprint of Li, Turkington and Yazdani: linear, non-linear and pairwise effects.

Each effect is a mean absolute deviation of partial dependence over all observed values. It is
computed exactly, on the distinct values weighted by their frequencies.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from carryout.trees.boxes import LeafBoxes
from carryout.trees.dependence import compute_grid_average
from carryout.trees.forest import Forest, convert_to_forest
from carryout.trees.kernels import map_in_threads
from carryout.trees.pairs import FeatureAxis, compute_pairwise_effect
from carryout.trees.validation import get_column_names, make_default_feature_names
from carryout.typing import FloatArray

EFFECT_SCHEMA = {
    "effect": pl.String,
    "feature": pl.String,
    "other_feature": pl.String,
    "value": pl.Float64,
}


def fingerprint(
    forest: Any, X: Any, *, target: Any = None, n_jobs: int | None = -1
) -> pl.DataFrame:
    """Compute the linear and non-linear effect of each feature, and the effect of each pair.

    Parameters
    ----------
    forest : Forest or estimator
        A fitted decision tree, random forest or extra-trees model.
    X : array-like or DataFrame of shape (n_samples, n_features)
        Features are named after a frame's columns, or x0, x1, ... for an array.
    target : optional
        The class whose probability is explained, or the index of one of several regression
        targets. Required unless the model is a single-target regressor.
    n_jobs : int or None, default=-1
        The number of threads; -1 means one per core.

    Returns
    -------
    DataFrame
        One row per effect, with the columns `effect`, `feature`, `other_feature` and `value`.
        `value` is in the units of the prediction.
    """
    return Fingerprint(convert_to_forest(forest).select_output(target), X, n_jobs).compute_effects()


class DependenceCurve(NamedTuple):
    """The partial dependence on one feature. All arrays have shape (n_values,).

    Attributes
    ----------
    values : ndarray
        The feature's distinct non-missing values, in ascending order.
    weights : ndarray
        The fraction of observations with each value.
    average : ndarray
        The partial dependence at each value.
    linear_fit : ndarray
        The weighted least-squares line through `average`.
    """

    values: FloatArray
    weights: FloatArray
    average: FloatArray
    linear_fit: FloatArray

    @property
    def weighted_mean(self) -> float:
        return np.sum(self.weights * self.average)

    @property
    def cumulative_weights(self) -> FloatArray:
        """The fraction of observations below each value, followed by 1."""
        return np.append(0, self.weights.cumsum())

    @property
    def linear_effect(self) -> float:
        return np.sum(self.weights * np.abs(self.linear_fit - self.weighted_mean))

    @property
    def nonlinear_effect(self) -> float:
        return np.sum(self.weights * np.abs(self.average - self.linear_fit))


class Fingerprint:
    """The effects of a forest, and the partial dependence curves and surfaces that define them.

    Parameters
    ----------
    forest : Forest
        A forest with one output.
    X : array-like or DataFrame of shape (n_samples, n_features)
    n_jobs : int or None
        The number of threads.

    Attributes
    ----------
    names : tuple of str
        The feature names.
    curves : list of DependenceCurve
        One curve per feature.
    """

    def __init__(self, forest: Forest, X: Any, n_jobs: int | None) -> None:
        samples = forest.validate_samples(X, np.float64)
        self.feature_names = get_column_names(X, make_default_feature_names(samples.shape[1]))
        self._n_jobs = n_jobs
        self._boxes = boxes = LeafBoxes(forest, samples, n_jobs)
        self.curves = [
            self._compute_curve(feature, column) for feature, column in enumerate(samples.T)
        ]
        self._axes = [
            FeatureAxis(
                boxes.slots[feature],
                boxes.find_ranges(feature, curve.values),
                curve.cumulative_weights,
            )
            for feature, curve in enumerate(self.curves)
        ]

    def compute_effects(self) -> pl.DataFrame:
        """Compute the linear, non-linear and pairwise effects, as rows of `EFFECT_SCHEMA`."""
        named_curves = list(zip(self.feature_names, self.curves, strict=True))
        pairs = list(combinations(range(len(named_curves)), 2))
        pairwise_effects = map_in_threads(self._compute_pairwise_effect, pairs, self._n_jobs)
        rows = [
            *(("linear", name, None, curve.linear_effect) for name, curve in named_curves),
            *(("nonlinear", name, None, curve.nonlinear_effect) for name, curve in named_curves),
            *(
                ("pairwise", self.feature_names[first], self.feature_names[second], effect)
                for (first, second), effect in zip(pairs, pairwise_effects, strict=True)
            ),
        ]
        return pl.DataFrame(rows, EFFECT_SCHEMA, orient="row")

    def compute_surface(
        self, pair: Sequence[int], grids: Sequence[FloatArray]
    ) -> tuple[FloatArray, FloatArray]:
        """Compute the joint partial dependence on two features, and its interaction term.

        Parameters
        ----------
        pair : sequence of int
            Two feature indices.
        grids : sequence of ndarray
            The values of each feature, of shapes (n_first,) and (n_second,).

        Returns
        -------
        joint : ndarray of shape (n_first, n_second)
        interaction : ndarray of shape (n_first, n_second)
            `joint` minus both curves, each centred on its mean over the observed values.
        """
        boxes = self._boxes
        joint = compute_grid_average(boxes, pair, grids)[0]
        leaf_means = boxes.value_per_sample[:, 0] * boxes.count_samples(pair)
        centred_curves = []
        for feature, grid in zip(pair, grids, strict=True):
            curve, axis = self.curves[feature], self._axes[feature]
            leaf_means *= np.diff(axis.cumulative_weights[axis.ranges])[:, 0]
            average = compute_grid_average(boxes, [feature], [grid])[0]
            centred_curves.append(average - curve.weighted_mean)
        return joint, joint - leaf_means.sum() - np.add.outer(*centred_curves)

    def _compute_curve(self, feature: int, column: FloatArray) -> DependenceCurve:
        values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
        weights = counts / counts.sum()
        average = compute_grid_average(self._boxes, [feature], [values])[0]
        if len(values) < 2:
            return DependenceCurve(values, weights, average, average)
        centred, mean = values - (weights * values).sum(), (weights * average).sum()
        slope = (weights * centred * (average - mean)).sum() / (weights * centred**2).sum()
        return DependenceCurve(values, weights, average, mean + slope * centred)

    def _compute_pairwise_effect(self, pair: tuple[int, int]) -> float:
        row_axis, column_axis = (self._axes[feature] for feature in pair)
        return compute_pairwise_effect(
            row_axis, column_axis, self._boxes.counts, self._boxes.value_per_sample[:, 0]
        )
