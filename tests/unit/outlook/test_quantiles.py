import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor

from carryout.outlook.quantiles import (
    LEAF_LEVELS,
    QUANTILE_LEVELS,
    compute_leaf_quantiles,
    predict_leaf_quantiles,
    widen_quantile_levels,
)
from carryout.trees.forest import Forest


def compute_upper_quantiles(values, levels):
    """Select the larger value where the empirical distribution function equals a level."""
    return np.quantile(values, levels + 1e-10, method="inverted_cdf")


@pytest.mark.parametrize("seed", range(3))
def test_leaf_quantiles_equal_numpy_quantiles_of_pooled_leaves(seed):
    rng = np.random.default_rng(seed)
    X, y, test_X = rng.random((200, 3)), rng.normal(size=200), rng.random((20, 3))
    regressor = ExtraTreesRegressor(7, min_samples_leaf=4, random_state=seed).fit(X[::3], y[::3])
    training_leaves, expected = regressor.apply(X), []
    for leaves in regressor.apply(test_X):
        masks = (training_leaves == leaves).T
        pooled = [compute_upper_quantiles(y[mask], LEAF_LEVELS) for mask in masks]
        expected.append(compute_upper_quantiles(pooled, QUANTILE_LEVELS))
    forest = Forest.from_sklearn(regressor)
    forest = forest.replace_values(compute_leaf_quantiles(forest, X, y))
    np.testing.assert_array_equal(predict_leaf_quantiles(forest, test_X, QUANTILE_LEVELS), expected)


def test_widen_quantile_levels_adds_5_percent_for_ten_years():
    np.testing.assert_allclose(widen_quantile_levels(10), [0.08, 0.2375, 0.5, 0.7625, 0.92])
