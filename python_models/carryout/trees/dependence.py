"""Exact partial dependence: the mean prediction over the samples, with some features fixed."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from carryout.trees.boxes import LeafBoxes
from carryout.trees.forest import convert_to_forest
from carryout.trees.validation import get_column_names
from carryout.typing import FloatArray, IntArray

type Feature = int | str


def partial_dependence(
    estimator: Any,
    X: Any,
    features: Feature | Sequence[Feature],
    *,
    percentiles: tuple[float, float] = (0.05, 0.95),
    grid_resolution: int = 100,
    custom_values: Mapping[Feature, ArrayLike] | None = None,
    method: str = "brute",
    kind: str = "average",
    n_jobs: int | None = -1,
) -> Any:
    """Compute the result of `sklearn.inspection.partial_dependence` with `method="brute"`.

    Parameters
    ----------
    estimator : Forest or estimator
        A fitted decision tree, random forest or extra-trees model.
    X : array-like or DataFrame of shape (n_samples, n_features)
        The samples to average over.
    features : int, str or sequence
        The names or indices of the features to fix, or a boolean mask.
    percentiles : tuple of float, default=(0.05, 0.95)
        The bounds of the default grid, which excludes missing values.
    grid_resolution : int, default=100
        The maximum number of points per feature in the default grid.
    custom_values : mapping, optional
        A grid per feature name or index, which replaces the default grid. It may contain NaN.
    method : {"brute", "auto"}, default="brute"
        Both mean "brute".
    kind : {"average"}, default="average"
    n_jobs : int or None, default=-1
        The number of threads; -1 means one per core.

    Returns
    -------
    sklearn.utils.Bunch
        `grid_values` has one array per feature, and `average` has shape (n_outputs, *grid_sizes).
        A binary classifier has one output, the probability of its second class.
    """
    from sklearn.utils import Bunch  # Deferred: `fingerprint` imports this module without it.

    if method not in ("auto", "brute") or kind != "average":
        raise ValueError(
            "Only method='brute' with kind='average' is supported. For "
            f"method={method!r} with kind={kind!r}, use sklearn.inspection.partial_dependence."
        )
    forest = convert_to_forest(estimator)
    samples = forest.validate_samples(X, np.float64)
    is_mask = np.asarray(features).dtype == bool
    requested = np.flatnonzero(features) if is_mask else np.array(features, object)
    requested_features = requested.ravel().tolist()
    column_names = get_column_names(X, forest.features)
    columns = [_get_column_index(feature, column_names) for feature in requested_features]
    if not 1 <= len(set(columns)) == len(columns):
        raise ValueError(
            f"features={requested_features} is empty or has duplicates. "
            "Pass one or more distinct features."
        )
    custom_grids = {
        _get_column_index(feature, column_names): grid
        for feature, grid in (custom_values or {}).items()
    }
    grids = [
        np.asarray(custom_grids[column], np.float64).ravel()
        if column in custom_grids
        else _make_default_grid(samples[:, column], percentiles, grid_resolution)
        for column in columns
    ]
    average = compute_grid_average(LeafBoxes(forest, samples, n_jobs, columns), columns, grids)
    is_binary = forest.classes is not None and len(forest.classes) == 2
    return Bunch(average=average[1:] if is_binary else average, grid_values=grids)


def compute_grid_average(
    boxes: LeafBoxes, features: Sequence[int], grids: Sequence[FloatArray]
) -> FloatArray:
    """Compute the partial dependence on the Cartesian product of `grids`.

    Each leaf adds its signed weight to the corners of its box in a difference array, whose
    cumulative sums along all axes give the result.

    Parameters
    ----------
    boxes : LeafBoxes
    features : sequence of int
    grids : sequence of ndarray
        The values of each feature, in any order. Duplicates and NaN are allowed.

    Returns
    -------
    ndarray of shape (n_outputs, *grid_sizes)
    """
    sorted_grids, inverse_indices = zip(
        *(np.unique(grid, return_inverse=True) for grid in grids), strict=True
    )
    weights = boxes.value_per_sample.T * boxes.count_samples(features)
    totals = np.zeros((len(weights), *(len(grid) + 1 for grid in sorted_grids)))
    boundaries = [
        _find_boundaries(boxes, feature, grid)
        for feature, grid in zip(features, sorted_grids, strict=True)
    ]
    for corner in product(*boundaries):
        cells, signs = zip(*corner, strict=True)
        for differences, output_weights in zip(totals, weights, strict=True):
            np.add.at(differences, cells, output_weights * prod(signs))
    for axis, indices in enumerate(inverse_indices, start=1):
        totals = totals.cumsum(axis).take(indices, axis)
    return totals


def _find_boundaries(
    boxes: LeafBoxes, feature: int, sorted_grid: FloatArray
) -> list[tuple[IntArray, int]]:
    """Return the grid indices where each box starts (+1) and stops (-1), with NaN sorted last."""
    start, stop = boxes.find_ranges(feature, sorted_grid).T
    boundaries = [(start, 1), (stop, -1)]
    if np.isnan(sorted_grid).any():
        allows_missing = boxes.paths.allows_missing[boxes.conditions[feature]]
        boundaries.append((len(sorted_grid) - allows_missing, 1))
    return boundaries


def _get_column_index(feature: Feature, column_names: tuple[str, ...]) -> int:
    if feature not in (*column_names, *range(len(column_names))):
        raise ValueError(
            f"Feature {feature!r} is neither the name nor the index of a column of X. "
            f"The columns are {list(column_names)}."
        )
    return column_names.index(feature) if isinstance(feature, str) else feature


def _make_default_grid(
    column: FloatArray, percentiles: tuple[float, float], grid_resolution: int
) -> FloatArray:
    """Get the grid from scikit-learn, whose rule varies by version, by using a one-leaf tree."""
    from sklearn import inspection, tree

    observed_values = column[~np.isnan(column), None]
    if not len(observed_values):
        raise ValueError(
            "A requested feature has only missing values in X, so it has no default grid. "
            "Pass custom_values."
        )
    one_leaf_tree = tree.DecisionTreeRegressor().fit([[0.0]], [0.0])
    return inspection.partial_dependence(
        one_leaf_tree,
        observed_values,
        [0],
        percentiles=percentiles,
        grid_resolution=grid_resolution,
    ).grid_values[0]
