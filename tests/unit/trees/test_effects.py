from itertools import combinations, product

import numpy as np
import polars as pl
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import carryout


def compute_brute_force_effects(predict, X):
    """Compute the effects from their definitions, with one term per observed value or pair."""
    observed = [column[~np.isnan(column)] for column in X.T]

    def compute_centred_dependence(*features):
        points = np.array(list(product(*(observed[feature] for feature in features))))
        rows = np.tile(X, (len(points), 1, 1))
        rows[:, :, features] = points[:, None]
        means = predict(rows.reshape(-1, X.shape[1])).reshape(len(points), -1).mean(axis=1)
        return (means - means.mean()).reshape([len(observed[feature]) for feature in features])

    curves = [compute_centred_dependence(feature) for feature in range(X.shape[1])]
    effects = {}
    for feature, (values, curve) in enumerate(zip(observed, curves, strict=True)):
        line = np.polyval(np.polyfit(values, curve, 1), values)
        effects["linear", f"x{feature}", None] = np.abs(line).mean()
        effects["nonlinear", f"x{feature}", None] = np.abs(line - curve).mean()
    for a, b in combinations(range(X.shape[1]), 2):
        residual = compute_centred_dependence(a, b) - curves[a][:, None] - curves[b]
        effects["pairwise", f"x{a}", f"x{b}"] = np.abs(residual).mean()
    return effects


def index_effects(frame):
    return {row[:3]: row[3] for row in frame.rows()}


def test_fingerprint_matches_brute_force(fitted_case):
    model, X, y = fitted_case
    X = X[:100:5]
    if hasattr(model, "classes_"):
        target, predict = model.classes_[-1], lambda rows: model.predict_proba(rows)[:, -1]
    elif y.ndim == 2:
        target, predict = 1, lambda rows: model.predict(rows)[:, 1]
    else:
        target, predict = None, model.predict
    actual = index_effects(carryout.fingerprint(model, X, target=target))
    assert actual == pytest.approx(compute_brute_force_effects(predict, X), abs=1e-9)


def test_fingerprint_of_stumps_has_no_pairwise_effect():
    X = np.random.default_rng(0).normal(size=(200, 3))
    model = RandomForestRegressor(20, max_depth=1, max_features=1, random_state=0)
    effects = carryout.fingerprint(model.fit(X, X.prod(axis=1)), X)
    assert effects.filter(effect="pairwise")["value"].to_list() == [0, 0, 0]
    assert effects.filter(effect="linear")["value"].min() > 0


def test_fingerprint_of_sign_product_has_only_pairwise_effect():
    frame = pl.DataFrame({"a": [-1, -1, 1, 1], "b": [-1, 1, -1, 1], "constant": 7, "missing": None})
    frame = frame.cast(pl.Float64)
    model = DecisionTreeRegressor().fit(frame.to_numpy(), frame["a"] * frame["b"])
    effects = index_effects(carryout.fingerprint(model, frame))
    assert effects.pop(("pairwise", "a", "b")) == pytest.approx(1)
    assert list(effects.values()) == pytest.approx([0] * 13)


@pytest.mark.parametrize("target", [None, "sideways"])
def test_fingerprint_rejects_missing_or_unknown_class(target):
    model = DecisionTreeClassifier().fit([[0], [1]], ["down", "up"])
    with pytest.raises(ValueError, match=rf"target={target!r} .* one of \['down', 'up'\]"):
        carryout.fingerprint(model, [[0]], target=target)
