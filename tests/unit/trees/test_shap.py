import numpy as np
import pandas as pd
import pytest
import shap
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

import carryout


def test_shap_values_match_tree_explainer(fitted_case):
    model, X, _ = fitted_case
    explainer = shap.TreeExplainer(model)
    expected = explainer.shap_values(X, check_additivity=False)
    np.testing.assert_allclose(carryout.shap_values(model, X), expected, atol=1e-9, strict=True)
    np.testing.assert_allclose(carryout.expected_value(model), explainer.expected_value, atol=1e-9)


def test_shap_values_accept_one_dimensional_sample():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 2)), columns=["a", "b"])
    model = DecisionTreeRegressor().fit(frame, frame.prod(axis=1))
    expected = shap.TreeExplainer(model).shap_values(frame.iloc[3])
    for row in frame.iloc[3], frame.to_numpy()[3], frame.iloc[3].tolist():
        np.testing.assert_allclose(carryout.shap_values(model, row), expected, strict=True)


def test_shap_values_are_additive_on_path_with_80_features():
    X = np.eye(81, 80)
    model = DecisionTreeRegressor(random_state=0).fit(X, np.r_[1 + np.arange(80) / 80, 0])
    assert model.get_depth() == 80
    total = carryout.shap_values(model, X).sum(axis=1) + carryout.expected_value(model)
    np.testing.assert_allclose(total, model.predict(X), atol=1e-12)


@pytest.mark.parametrize("rows", [slice(0), slice(1500, 1501), slice(None, None, -1)])
def test_shap_values_are_independent_of_batch_and_thread_count(rows):
    X = np.random.default_rng(0).normal(size=(2500, 3))
    model = RandomForestRegressor(3, max_depth=5, random_state=0).fit(X, X.prod(axis=1))
    np.testing.assert_array_equal(
        carryout.shap_values(model, X[rows], n_jobs=3),
        carryout.shap_values(model, X, n_jobs=1)[rows],
    )
