"""Fitted models of every supported kind, with samples at the split thresholds."""

import numpy as np
import pytest
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

# Each estimator, with a function that derives its target from a noisy signal.
MODELS = {
    "forest": (RandomForestRegressor(5, min_samples_leaf=3), lambda y: y),
    "extra trees": (ExtraTreesRegressor(5, max_features=2), lambda y: y),
    "deep tree": (DecisionTreeRegressor(), lambda y: 1.2 ** y.argsort().argsort() / 1e11),
    "best first": (RandomForestRegressor(5, max_leaf_nodes=12), lambda y: y),
    "single leaf": (DecisionTreeRegressor(min_samples_split=1000), lambda y: y),
    "two targets": (RandomForestRegressor(3, max_depth=5), lambda y: np.c_[y, y**2]),
    "two classes": (DecisionTreeClassifier(), lambda y: np.where(y > 0, "up", "down")),
    "five classes": (
        RandomForestClassifier(5, min_samples_leaf=2),
        lambda y: y.round().clip(-2, 2),
    ),
    "extra classes": (ExtraTreesClassifier(4), lambda y: y.round().clip(-1, 1).astype(int)),
}


@pytest.fixture(params=[0.0, 0.15], ids=["complete", "missing"])
def missing_fraction(request):
    return request.param


@pytest.fixture(params=MODELS)
def fitted_case(request, missing_fraction):
    """Return (model, X, y), where X has values at thresholds and one float32 ULP to either side."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 5))
    X[:, 3] = rng.integers(0, 4, len(X))
    model, make_target = MODELS[request.param]
    signal = X[:, 0] + X[:, 1] * X[:, 2] + (X[:, 3] - 1.5) / 2
    y = make_target(signal + rng.normal(0, 0.3, len(X)))
    X[:, 1:][rng.random((len(X), 4)) < missing_fraction] = np.nan
    model.set_params(random_state=0).fit(X, y, sample_weight=rng.uniform(0.5, 2, len(X)))

    tree = getattr(model, "estimators_", [model])[0].tree_
    splits = np.flatnonzero((tree.feature >= 0) & np.isfinite(tree.threshold))[:30]
    for row, node in enumerate(splits):
        rounded = np.float32(tree.threshold[node])
        neighbours = [np.nextafter(rounded, np.inf), np.nextafter(rounded, -np.inf)]
        X[3 * row : 3 * row + 3, tree.feature[node]] = [tree.threshold[node], *neighbours]
    X[rng.random(len(X)) < missing_fraction, 0] = np.nan  # Feature 0 has no NaN in training.
    return model, X, y
