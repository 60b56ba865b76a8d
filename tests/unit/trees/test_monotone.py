import itertools

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from carryout.trees.forest import Forest
from carryout.trees.monotone import compute_envelopes


@pytest.mark.parametrize(
    ("features", "direction", "expected"),
    [
        (["x0"], -1, [[9, 2, 2, 1], [9, 4, 4, 1]]),
        (["x0"], 1, [[1, 1, 1, 1], [9, 9, 9, 9]]),
        (["other"], -1, [[9, 2, 4, 1], [9, 2, 4, 1]]),
    ],
)
def test_envelopes_of_one_feature_are_running_extremes(features, direction, expected):
    X = np.arange(4.0)[:, None]
    tree = Forest.from_sklearn(DecisionTreeRegressor().fit(X, [9, 2, 4, 1]))
    envelopes = compute_envelopes(tree, features, direction)
    assert [tree.replace_values(values).predict(X).tolist() for values in envelopes] == expected


@pytest.mark.parametrize("direction", [-1, 1])
@pytest.mark.parametrize("estimator_class", [ExtraTreesRegressor, RandomForestRegressor])
@pytest.mark.parametrize("seed", range(3))
def test_envelopes_equal_brute_force_closure_on_grid(estimator_class, direction, seed):
    """The grid has a point in every cell that the thresholds define, and missing values."""
    rng = np.random.default_rng(seed)
    X = rng.choice([0, 1, 2, 3, np.nan], (60, 3))
    estimator = estimator_class(1, min_samples_leaf=3, random_state=seed)
    forest = Forest.from_sklearn(estimator.fit(X, rng.normal(size=60)))
    nodes = forest.nodes
    thresholds = nodes.threshold.clip(max=9)
    axes = [[-1, *thresholds[nodes.feature == index] + 1e-5, np.nan] for index in range(3)]
    grid = np.array(list(itertools.product(*axes)))
    grid[grid > 9] = 9  # No finite value exceeds an infinite threshold.
    leaves = forest.apply(grid)[:, 0]
    source, target = grid[:, None], grid[None]
    is_equal = np.isclose(source, target, 0, 0, equal_nan=True)
    can_move = (is_equal | (source < target) & [True, False, True]).all(axis=2)
    precedes = np.zeros((len(nodes.feature),) * 2, bool)
    precedes[*leaves[np.array(np.nonzero(can_move))]] = True
    precedes = np.linalg.matrix_power(precedes, 64)
    is_at_least = (precedes if direction < 0 else precedes.T)[leaves]
    is_at_most = (precedes.T if direction < 0 else precedes)[leaves]

    lower, upper = compute_envelopes(forest, ["x0", "x2"], direction)

    values = nodes.value[:, 0]
    np.testing.assert_equal(upper[leaves, 0], np.where(is_at_least, values, -np.inf).max(axis=1))
    np.testing.assert_equal(lower[leaves, 0], np.where(is_at_most, values, np.inf).min(axis=1))
