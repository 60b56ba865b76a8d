import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import ExtraTreesRegressor, RandomForestClassifier, RandomForestRegressor

from carryout.trees import fitting
from carryout.trees.forest import Forest

ESTIMATORS = {
    "regressor": RandomForestRegressor(6, max_features="sqrt", min_samples_leaf=5, random_state=1),
    "classifier": RandomForestClassifier(6, min_samples_leaf=20, random_state=2),
    "extra_trees": ExtraTreesRegressor(6, max_features=1 / 3, min_samples_leaf=9, random_state=3),
    "weighted": RandomForestClassifier(6, min_weight_fraction_leaf=0.1, random_state=4),
}


@pytest.mark.parametrize("release", [fitting.VERIFIED_SKLEARN_RELEASE, "0."])
@pytest.mark.parametrize("missing_fraction", [0, 0.2])
@pytest.mark.parametrize("name", ESTIMATORS)
def test_fit_trees_equals_sklearn_fit(monkeypatch, name, missing_fraction, release):
    monkeypatch.setattr(fitting, "VERIFIED_SKLEARN_RELEASE", release)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 7)).round(1)
    y = 3 * np.round(X[:, 0] + rng.normal(size=300)).astype(int)
    X[:, :3][rng.random((300, 3)) < missing_fraction] = np.nan
    weights = rng.integers(1, 20, 300) if name == "weighted" else None
    estimator = clone(ESTIMATORS[name]).fit(X, y, weights)
    expected = Forest.from_sklearn(estimator)

    fitted = fitting.fit_trees(clone(estimator), X, y, weights)

    actual = fitted.to_forest(expected.features)
    np.testing.assert_equal(tuple(actual.nodes), tuple(expected.nodes))
    np.testing.assert_equal(actual.classes, expected.classes)
    np.testing.assert_array_equal(
        fitted.compute_impurity_importances(),
        [tree.feature_importances_ for tree in estimator.estimators_],
    )


def test_fit_trees_rejects_infinite_feature_value():
    X = np.array([[1.0], [np.inf]])
    with pytest.raises(ValueError, match="infinity"):
        fitting.fit_trees(clone(ESTIMATORS["regressor"]), X, np.zeros(2))
