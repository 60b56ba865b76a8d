import numpy as np
import pytest
from sklearn import inspection
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import carryout
from carryout.trees.permuted_prediction import predict_permuted

X = np.random.default_rng(0).normal(size=(1200, 4)).astype(np.float32)


def test_permutation_importance_matches_sklearn(fitted_case):
    model, X, y = fitted_case
    actual = carryout.permutation_importance(model, X, y, n_repeats=3, random_state=7)
    expected = inspection.permutation_importance(model, X, y, n_repeats=3, random_state=7)
    for name in expected:
        np.testing.assert_allclose(actual[name], expected[name], atol=1e-12, strict=True)


def test_permutation_importance_matches_sklearn_with_scorers_and_weights():
    y = X[:, 0] * X[:, 1] > 0
    model = RandomForestClassifier(5, max_depth=6, random_state=0).fit(X, y)
    scoring = ["neg_log_loss", "roc_auc"]
    options = {"scoring": scoring, "sample_weight": X[:, 3] ** 2, "n_repeats": 2, "random_state": 0}
    actual = carryout.permutation_importance(model, X, y, **options)
    expected = inspection.permutation_importance(model, X, y, **options)
    for name in scoring:
        np.testing.assert_allclose(actual[name].importances, expected[name].importances, atol=1e-12)


def test_predict_permuted_replaces_group_together():
    model = RandomForestRegressor(5, random_state=0).fit(X, X.sum(axis=1))
    group_ids, permuted_X = np.array([1, 0, 1, 2]), X[::-1]
    [actual] = predict_permuted(model, X, [permuted_X], group_ids, n_jobs=2)
    expected = [model.predict(np.where(group_ids == group, permuted_X, X)) for group in range(4)]
    np.testing.assert_array_equal(actual, expected)


def test_permutation_importance_rejects_target_length_mismatch():
    model = RandomForestRegressor(1).fit(X, X[:, 0])
    with pytest.raises(ValueError, match="X has 1200 rows, but y has 3"):
        carryout.permutation_importance(model, X, [1, 2, 3])
