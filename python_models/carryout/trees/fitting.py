"""Fitting of scikit-learn's forests with its compiled tree builder, without a tree estimator each.

A forest's `fit` clones, validates and dispatches an estimator per tree. That takes about 2 ms,
which is more than growing a tree on a few thousand rows. The builder is private to scikit-learn, so
it is called only in the release for which a test shows identical trees.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from carryout.trees.forest import Forest
from carryout.typing import FeatureMatrix, FloatArray

VERIFIED_SKLEARN_RELEASE = "1.10."


class FittedTrees(NamedTuple):
    """The `tree_` objects of a fitted forest, and its class labels, or None for a regressor."""

    trees: list[Any]
    classes: NDArray[Any] | None

    def to_forest(self, features: Sequence[str]) -> Forest:
        """Copy the trees to a `Forest` with the feature names `features`."""
        return Forest.from_trees(self.trees, features, self.classes)

    def compute_impurity_importances(self) -> FloatArray:
        """Compute each tree's `feature_importances_`, with shape (n_trees, n_features)."""
        return np.array([tree.compute_feature_importances() for tree in self.trees])


def fit_trees(
    estimator: Any, X: NDArray[Any], y: NDArray[Any], sample_weight: NDArray[Any] | None = None
) -> FittedTrees:
    """Grow the trees of `estimator.fit(X, y, sample_weight)`.

    Parameters
    ----------
    estimator : estimator
        An unfitted random forest or extra-trees model, with an integer `random_state` and
        `min_samples_leaf`. Besides those, only `n_estimators`, `max_features` ("sqrt" or a
        fraction) and `min_weight_fraction_leaf` may differ from their defaults.
    X : ndarray of shape (n_samples, n_features)
        Missing values are NaN.
    y : ndarray of shape (n_samples,)
    sample_weight : ndarray of shape (n_samples,), optional
        The relative probability of each row in a bootstrap sample. For a random forest only.

    Returns
    -------
    FittedTrees
    """
    import sklearn

    X = np.asfortranarray(X, np.float32)
    # The builder validates nothing, so `fit` raises the error for invalid values.
    is_valid = len(X) > 0 and not np.isinf(X).any() and np.isfinite(y).all()
    if not (is_valid and sklearn.__version__.startswith(VERIFIED_SKLEARN_RELEASE)):
        estimator.fit(X, y, sample_weight)
        trees = [tree.tree_ for tree in estimator.estimators_]
        return FittedTrees(trees, getattr(estimator, "classes_", None))
    classes = None
    if sklearn.base.is_classifier(estimator):
        classes, y = np.unique(y, return_inverse=True)
    targets = np.ascontiguousarray(y, np.float64)[:, None]
    class_count = None if classes is None else len(classes)
    return FittedTrees(
        list(_grow_trees(estimator, X, targets, class_count, sample_weight)), classes
    )


def fit_forest(estimator: Any, X: pl.DataFrame, y: NDArray[Any]) -> Forest:
    """Fit `estimator` as `fit_trees` does, and name the features after the columns of `X`."""
    return fit_trees(estimator, X.to_numpy(), y).to_forest(X.columns)


def _grow_trees(
    estimator: Any,
    X: FeatureMatrix,
    targets: FloatArray,
    class_count: int | None,
    sample_weight: NDArray[Any] | None,
) -> Iterator[Any]:
    """Yield the trees, consuming random numbers in the same order as scikit-learn."""
    from sklearn.tree import _classes as tree_module

    row_count, feature_count = X.shape
    class_counts = np.array([class_count or 1], np.intp)
    criterion = (
        tree_module.CRITERIA_CLF[estimator.criterion](1, class_counts)
        if class_count
        else tree_module.CRITERIA_REG[estimator.criterion](1, row_count)
    )
    fraction = estimator.max_features
    max_features = max(
        int(np.sqrt(feature_count) if fraction == "sqrt" else fraction * feature_count), 1
    )
    min_leaf_size = estimator.min_samples_leaf
    min_leaf_weight = estimator.min_weight_fraction_leaf * row_count
    has_missing = np.isnan(X).any(axis=0)
    missing_mask = has_missing if has_missing.any() else None
    category_counts = np.full(feature_count, -1, np.intp)  # No feature is categorical.
    probabilities = None if sample_weight is None else sample_weight / sample_weight.sum()
    max_integer = np.iinfo(np.int32).max
    # Reseeding a generator is 20 times as fast as creating one.
    generator = np.random.RandomState(estimator.random_state)
    for seed in generator.randint(max_integer, size=estimator.n_estimators).tolist():
        weights = None
        if estimator.bootstrap:
            generator.seed(seed)
            indices = (
                generator.randint(row_count, size=row_count)
                if probabilities is None
                else generator.choice(row_count, row_count, p=probabilities)
            )
            weights = np.bincount(indices, minlength=row_count).astype(np.float64)
        generator.seed(seed)
        splitter = tree_module.DENSE_SPLITTERS[estimator.estimator.splitter](
            criterion, max_features, min_leaf_size, min_leaf_weight, generator, None
        )
        tree = tree_module.Tree(feature_count, class_counts, 1, category_counts)
        tree_module.DepthFirstTreeBuilder(
            splitter, 2 * min_leaf_size, min_leaf_size, min_leaf_weight, max_integer, 0.0
        ).build(tree, X, targets, weights, missing_mask)
        yield tree
