import numpy as np
import pandas as pd
import polars as pl
import pytest
import shap
from scipy.sparse import csr_array
from sklearn.ensemble import (
    BaggingRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    IsolationForest,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor

import carryout

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 3)), columns=["a", "b", "c"])
FRAME_WITH_NAN = FRAME.mask(np.random.default_rng(1).random(FRAME.shape) < 0.1)
TARGET = (FRAME["a"] + FRAME["b"] * FRAME["c"]).to_numpy()
TWO_CLASSES = np.where(TARGET > 0, "up", "down")
THREE_CLASSES = np.digitize(TARGET, [-0.5, 0.5]) + 1
CATEGORICAL_FRAME = FRAME.assign(c=THREE_CLASSES)

each_backend = pytest.mark.parametrize(
    "model",
    [RandomForestRegressor(3, random_state=0), HistGradientBoostingRegressor(max_iter=3)],
    ids=["kernel", "tree_explainer"],
)


def assert_explanations_close(actual, expected):
    for name in ["values", "base_values", "data"]:
        np.testing.assert_allclose(
            getattr(actual, name), getattr(expected, name), atol=1e-9, strict=True, err_msg=name
        )


def assert_additive(explanation, predictions):
    totals = explanation.base_values + explanation.values.sum(axis=1)
    np.testing.assert_allclose(totals, predictions, atol=1e-9, strict=True)


def test_explain_matches_tree_explainer_on_forests(fitted_case):
    model, X, _ = fitted_case
    expected = shap.TreeExplainer(model)(X, check_additivity=False)
    assert_explanations_close(carryout.explain(model, X), expected)


def test_explain_sums_to_stored_forest_prediction(fitted_case):
    model, X, _ = fitted_case
    explanation = carryout.explain(carryout.Forest.from_sklearn(model), X)
    assert_additive(explanation, getattr(model, "predict_proba", model.predict)(X))


def test_explain_uses_kernel_for_forests(monkeypatch):
    monkeypatch.delattr(shap, "TreeExplainer")
    model = RandomForestRegressor(3, random_state=0).fit(FRAME, TARGET)
    assert_additive(carryout.explain(model, FRAME), model.predict(FRAME))


@pytest.mark.parametrize(
    ("model", "X", "y", "expected_output_names"),
    [
        (GradientBoostingRegressor(n_estimators=5), FRAME, TARGET, None),
        (GradientBoostingClassifier(n_estimators=5), FRAME, TWO_CLASSES, "up"),
        (HistGradientBoostingRegressor(max_iter=5), FRAME_WITH_NAN, TARGET, None),
        (HistGradientBoostingClassifier(max_iter=5), FRAME_WITH_NAN, TWO_CLASSES, "up"),
        (HistGradientBoostingClassifier(max_iter=5), FRAME, THREE_CLASSES, ["1", "2", "3"]),
    ],
)
def test_explain_matches_tree_explainer_and_raw_score_on_boosting(
    model, X, y, expected_output_names
):
    explanation = carryout.explain(model.fit(X, y), X)
    assert_explanations_close(explanation, shap.TreeExplainer(model)(X))
    assert_additive(explanation, getattr(model, "decision_function", model.predict)(X))
    assert explanation.output_names == expected_output_names


def test_explain_matches_tree_explainer_on_isolation_forest():
    model = IsolationForest(n_estimators=3, random_state=0).fit(FRAME)
    assert_explanations_close(carryout.explain(model, FRAME), shap.TreeExplainer(model)(FRAME))


@pytest.mark.parametrize("sample_count", [1, 3, 120])  # 3 equals the feature and class counts.
def test_explain_indexes_by_feature_and_class_name(sample_count):
    model = RandomForestClassifier(3, random_state=0).fit(FRAME, THREE_CLASSES)
    explanation = carryout.explain(model, FRAME[:sample_count])
    expected = shap.TreeExplainer(model).shap_values(FRAME[:sample_count])
    assert explanation.output_names == ["1", "2", "3"]
    np.testing.assert_allclose(explanation[:, :, "3"].values, expected[:, :, 2], atol=1e-9)
    np.testing.assert_allclose(explanation[:, "b"].values, expected[:, 1], atol=1e-9)


@each_backend
@pytest.mark.parametrize(
    "X",
    [
        FRAME_WITH_NAN.to_numpy(),
        FRAME_WITH_NAN.to_numpy().tolist(),
        csr_array(FRAME_WITH_NAN.to_numpy()),
        FRAME_WITH_NAN.convert_dtypes(),
        pl.from_pandas(FRAME_WITH_NAN),
    ],
    ids=["numpy", "list", "sparse", "nullable_pandas", "polars"],
)
def test_explain_accepts_arrays_and_frames(model, X):
    explanation = carryout.explain(model.fit(FRAME_WITH_NAN, TARGET), X)
    assert_explanations_close(explanation, shap.TreeExplainer(model)(FRAME_WITH_NAN))
    assert explanation.feature_names == ["a", "b", "c"]


@each_backend
@pytest.mark.parametrize(
    ("X", "expected"), [(FRAME.to_numpy(), ["x0", "x1", "x2"]), (FRAME, ["a", "b", "c"])]
)
def test_explain_names_features_of_model_fitted_on_array(model, X, expected):
    assert carryout.explain(model.fit(FRAME.to_numpy(), TARGET), X).feature_names == expected


@each_backend
@pytest.mark.parametrize(
    ("X", "message"),
    [
        (FRAME[["b", "a", "c"]], r"fitted on \['a', 'b', 'c'\]"),
        (FRAME.to_numpy()[:, :2], r"shape \(120, 2\)"),
        (FRAME.to_numpy()[0], r"shape \(3,\)"),
    ],
)
def test_explain_rejects_mismatched_columns(model, X, message):
    with pytest.raises(ValueError, match=message):
        carryout.explain(model.fit(FRAME, TARGET), X)


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (LinearRegression(), TARGET),
        (BaggingRegressor(n_estimators=2), TARGET),
        (make_pipeline(DecisionTreeRegressor()), TARGET),
        (GradientBoostingClassifier(n_estimators=2), THREE_CLASSES),
    ],
)
def test_explain_rejects_unsupported_model(model, y):
    with pytest.raises(TypeError, match=f"TreeExplainer supports this {type(model).__name__}"):
        carryout.explain(model.fit(FRAME, y), FRAME)


@pytest.mark.parametrize("model", [RandomForestRegressor(), GradientBoostingRegressor()])
def test_explain_rejects_unfitted_model(model):
    with pytest.raises(ValueError, match="not fitted"):
        carryout.explain(model, FRAME)


@pytest.mark.parametrize("model_class", [DecisionTreeRegressor, HistGradientBoostingRegressor])
def test_explain_rejects_categorical_splits(model_class):
    model = model_class(categorical_features=[2]).fit(CATEGORICAL_FRAME, TARGET)
    with pytest.raises(ValueError, match="has categorical features"):
        carryout.explain(model, CATEGORICAL_FRAME)
