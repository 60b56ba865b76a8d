"""The float32 clustering of a large panel's windows, against scipy in float64."""

import numpy as np
import polars as pl
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score

from carryout.clustering import amplitude
from carryout.clustering.hierarchy import cut_single_linkage

WINDOWS = pl.DataFrame(
    {"window_id": [1, 2], "purpose": ["trial", "history"], "first_position": 1, "last_position": 30}
)


@pytest.mark.parametrize("scale", [1, 1e30])
@pytest.mark.parametrize("k", [1, 2, 7, 60])
@pytest.mark.parametrize("name", ["amplitude", "hrp"])
def test_window_clusters_equal_scipy_single_linkage(monkeypatch, name, k, scale):
    monkeypatch.setattr(amplitude, "MAX_FLOAT64_SERIES_COUNT", 10)
    paths = np.exp(np.random.default_rng(k).normal(0, 0.05, (60, 40)).cumsum(axis=1))
    paths /= paths[:, :1]
    paths[:, 1:] *= scale
    panel = pl.DataFrame({"series": [f"s{index}" for index in range(60)], "path": paths.tolist()})
    window = paths[:, :30]
    distances = np.sqrt(pdist(window, "correlation") / 2) if name == "hrp" else pdist(window)
    expected = fcluster(linkage(pdist(squareform(distances)), "single"), k, "maxclust")

    method = amplitude.PathClusteringMethod(name)
    history = amplitude.cluster_paths(panel, WINDOWS, k, False, method)["history"]

    assert adjusted_rand_score(history["cluster"], expected) == 1


@pytest.mark.parametrize(
    ("points", "expected"),
    [([0, 9, 1, 10], [1, 2, 1, 2]), ([0, 5, 10.00001, 11], None), ([3, 3, 3, 3], None)],
)
def test_cut_single_linkage_returns_none_if_merges_are_within_tolerance(points, expected):
    labels = cut_single_linkage(np.abs(np.subtract.outer(points, points)) * 1.0, 2, 1e-5)
    np.testing.assert_equal(labels, expected)
