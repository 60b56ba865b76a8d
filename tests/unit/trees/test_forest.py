import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.ensemble import BaggingRegressor, GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from carryout.trees.forest import Forest

FRAME = pd.DataFrame({"a": [1.0, 2.0, np.nan, 4.0], "b": [0.0, 1.0, 0.0, 1.0]})
TARGET = [10.0, 20.0, 30.0, 40.0]


def test_forest_leaves_and_predictions_match_sklearn(fitted_case):
    model, X, _ = fitted_case
    forest = Forest.from_sklearn(model)
    leaves = forest.apply(X) - forest.nodes.starts[:-1]
    np.testing.assert_array_equal(leaves, model.apply(X).reshape(len(X), -1))
    predict = getattr(model, "predict_proba", model.predict)
    np.testing.assert_array_equal(forest.predict(X), predict(X))
    np.testing.assert_allclose(forest.predict_trees(X).mean(axis=1), predict(X))


def test_forest_round_trips_through_shuffled_table(fitted_case):
    model, X, _ = fitted_case
    forest = Forest.from_sklearn(model)
    stored = duckdb.from_arrow(forest.to_frame().to_arrow()).order("hash(node)").pl()
    restored = Forest.from_frame(stored, forest.features, forest.classes)
    np.testing.assert_array_equal(restored.predict(X), forest.predict(X))


@pytest.mark.parametrize(
    "X", [FRAME, FRAME.convert_dtypes(), FRAME.to_numpy(), pl.from_pandas(FRAME.convert_dtypes())]
)
def test_forest_predict_accepts_arrays_and_frames(X):
    forest = Forest.from_sklearn(DecisionTreeRegressor().fit(FRAME, TARGET))
    assert forest.predict(X).tolist() == TARGET


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (FRAME[["a"]], r"shape \(4, 1\), but the model requires \(n_samples, 2\)"),
        ([1.0, 2.0], r"shape \(2,\)"),
        (FRAME[["b", "a"]], r"fitted on \['a', 'b'\]"),
        (FRAME.assign(b="wet"), "not a numeric matrix.*'wet'"),
        ([[np.inf, 0.0]], "infinite"),
    ],
)
def test_forest_predict_rejects_invalid_input(X, message):
    forest = Forest.from_sklearn(DecisionTreeRegressor().fit(FRAME, TARGET))
    with pytest.raises(ValueError, match=message):
        forest.predict(X)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (RandomForestRegressor(), "not fitted"),
        (GradientBoostingRegressor(), "GradientBoostingRegressor is not supported"),
        (BaggingRegressor(), "BaggingRegressor is not supported"),
        (DecisionTreeClassifier().fit([[0], [1]], [[0, 1], [1, 0]]), "has 2 targets"),
    ],
)
def test_from_sklearn_rejects_unsupported_model(model, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Forest.from_sklearn(model)
