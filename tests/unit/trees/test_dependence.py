import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import inspection
from sklearn.ensemble import RandomForestRegressor

import carryout

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(4500, 3)), columns=["a", "b", "c"])


@pytest.fixture(scope="module")
def model():
    return RandomForestRegressor(4, random_state=0).fit(FRAME, FRAME.prod(axis=1))


@pytest.mark.parametrize("features", [[0], [3], [2, 1], [3, 0, 1]])
def test_partial_dependence_matches_brute_force(fitted_case, features):
    model, X, _ = fitted_case
    # The first rows contain thresholds. The grid is unsorted, with a duplicate and a NaN.
    grid_size = {1: 30, 2: 3, 3: 1}[len(features)]
    grids = {feature: np.r_[X[:grid_size, feature], np.nan, X[0, feature]] for feature in features}
    actual = carryout.partial_dependence(model, X, features, custom_values=grids)
    expected = inspection.partial_dependence(
        model, X, features, custom_values=grids, method="brute"
    )
    np.testing.assert_allclose(actual.average, expected.average, atol=1e-9, strict=True)


@pytest.mark.parametrize("X", [FRAME, pl.from_pandas(FRAME)], ids=["pandas", "polars"])
def test_partial_dependence_default_grid_matches_sklearn(model, X):
    options = {"features": ["c", "a"], "grid_resolution": 4, "percentiles": (0.1, 0.8)}
    actual = carryout.partial_dependence(model, X, **options)
    expected = inspection.partial_dependence(model, FRAME, method="brute", **options)
    np.testing.assert_array_equal(actual["grid_values"], expected["grid_values"])
    np.testing.assert_allclose(actual["average"], expected["average"], atol=1e-9)


def test_partial_dependence_accepts_boolean_mask(model):
    options = {"features": [False, True, True], "grid_resolution": 2, "method": "brute"}
    actual = carryout.partial_dependence(model, FRAME, **options)
    expected = inspection.partial_dependence(model, FRAME, **options)
    np.testing.assert_allclose(actual.average, expected.average, atol=1e-9)


@pytest.mark.parametrize("options", [{"method": "recursion"}, {"kind": "individual"}])
def test_partial_dependence_rejects_unsupported_method_or_kind(model, options):
    with pytest.raises(ValueError, match=r"use sklearn\.inspection"):
        carryout.partial_dependence(model, FRAME, "a", **options)


@pytest.mark.parametrize(
    ("X", "features", "message"),
    [
        (FRAME, "d", "'d' is neither the name nor the index"),
        (FRAME, [3], "3 is neither"),
        (FRAME, ["a", 0], "empty or has duplicates"),
        (FRAME, [], "empty or has duplicates"),
        (FRAME.assign(a=np.nan), "a", "only missing values"),
    ],
)
def test_partial_dependence_rejects_invalid_features(model, X, features, message):
    with pytest.raises(ValueError, match=message):
        carryout.partial_dependence(model, X, features)
