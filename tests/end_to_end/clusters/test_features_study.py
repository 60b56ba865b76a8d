from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from statsmodels.formula.api import ols
from statsmodels.tsa.stattools import acf

from tests.helpers.cluster_references import extract_tsfresh_features, scale_min_max

DYNAMICS_TSFRESH_PARAMETERS = {
    "mean_abs_change": None,
    "cid_ce": [{"normalize": True}],
    "autocorrelation": [{"lag": 1}, {"lag": 6}],
    "linear_trend": [{"attr": "rvalue"}],
}


def read_feature_matrix(workspace, study):
    rows = workspace.read_rows("series_features", study)
    return rows.pivot(index="series", columns="feature", values="value")


def standardise_features(features):
    non_constant = features.loc[:, features.nunique() > 1]
    return (non_constant - non_constant.mean()) / non_constant.std(ddof=0)


def test_default_features_match_tsfresh(workspace):
    expected = extract_tsfresh_features(scale_min_max(workspace.get_input_prices("metals")))

    actual = read_feature_matrix(workspace, "metals")

    assert set(actual) == set(expected) and actual.shape == (7, 21)
    assert_allclose(actual[expected.columns], expected, rtol=0, atol=1e-9)


def test_window_features_use_only_window_prices(workspace):
    prices = workspace.get_input_prices("metals")
    windows = workspace.read_rows("intermediate.int_panel_windows", "metals").set_index("window_id")
    features = workspace.read_rows("intermediate.int_window_features", "metals")

    for window_id in windows.index[::10]:
        expected = extract_tsfresh_features(scale_min_max(prices.loc[windows["dates"][window_id]]))
        actual = features[features["window_id"] == window_id].pivot(
            index="series", columns="feature"
        )
        assert_allclose(actual["value"][expected.columns], expected, rtol=0, atol=1e-9)


def compute_seasonality(changes):
    months = pd.DataFrame({"change": changes, "month": changes.index.month})
    return ols("change ~ C(month)", months).fit().rsquared


def test_dynamics_features_match_tsfresh_pandas_and_statsmodels(workspace):
    prices = workspace.get_input_prices("dynamics")
    changes = prices.diff().dropna()
    expected = extract_tsfresh_features(scale_min_max(prices), DYNAMICS_TSFRESH_PARAMETERS).assign(
        volatility=np.log(prices).diff().std() * 12**0.5,
        max_drawdown=(1 - prices / prices.cummax()).max(),
        momentum=changes.apply(lambda x: acf(x, adjusted=True, nlags=1)[1]),
        seasonality=changes.apply(compute_seasonality),
    )

    actual = read_feature_matrix(workspace, "dynamics")

    assert actual.shape[1] == 21 + expected.shape[1]
    assert_allclose(actual[expected.columns], expected, rtol=0, atol=1e-9)


def test_pca_excludes_and_reports_constant_and_undefined_features(workspace):
    study = "custom features"

    assert set(workspace.read_rows("pca_loadings", study)["feature"]) == {"mean", "skewness"}
    workspace.assert_issue(study, "info", "panel_feature_undefined", "volatility", "metal/recent")
    workspace.assert_issue(study, "info", "panel_feature_constant", "ratio_beyond_r_sigma__r_5")
    assert set(workspace.read_rows("clusters", study)["cluster"]) == {1, 2}


def test_price_correlations_match_pandas(workspace):
    actual = workspace.read_rows("price_correlations", "metals").pivot(
        index="series", columns="other_series"
    )

    assert_allclose(actual, workspace.get_input_prices("metals").corr(), atol=1e-12)


def test_pca_matches_eigendecomposition_of_feature_correlations(workspace):
    features = standardise_features(read_feature_matrix(workspace, "metals"))
    eigenvalues = np.linalg.eigvalsh(features.corr())[::-1]

    variance = workspace.read_rows("pca_variance", "metals")
    scores = workspace.read_rows("pca_scores", "metals").pivot(
        index="series", columns="component", values="score"
    )
    loadings = workspace.read_rows("pca_loadings", "metals").pivot(
        index="feature", columns="component"
    )

    assert_allclose(variance["variance_ratio"], eigenvalues[:6] / eigenvalues.sum())
    assert_allclose(scores.var(ddof=0), eigenvalues[:6])
    assert_allclose(loadings["loading"], scores.apply(features.corrwith), atol=1e-9)
    assert variance["is_kept"].sum() == 1 + (variance["cumulative_ratio"] < 0.8).sum()


@pytest.mark.parametrize("k", [2, 3])
def test_distortion_equals_brute_force_minimum(workspace, k):
    is_retained = workspace.read_rows("pca_variance", "metals")["is_kept"].to_numpy()
    scores = workspace.read_rows("pca_scores", "metals").pivot(index="series", columns="component")
    points = scores.to_numpy()[:, is_retained]

    def compute_distortion(labels):
        clusters = (points[np.equal(labels, label)] for label in set(labels))
        return sum(len(cluster) * cluster.var(axis=0).sum() for cluster in clusters)

    expected = min(map(compute_distortion, product(range(k), repeat=len(points))))

    distortions = workspace.read_rows("cluster_elbow", "metals").set_index("k")["distortion"]
    assert distortions[k] == pytest.approx(expected)


def test_last_expanding_window_matches_study_clusters(workspace):
    history = workspace.read_rows("cluster_history", "metals")
    clusters = workspace.read_rows("clusters", "metals")

    last_window = history[history["window_end"] == "2020-12-01"]

    assert list(last_window["cluster"]) == list(clusters["cluster"])
