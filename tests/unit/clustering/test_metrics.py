import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_samples

from carryout.clustering.metrics import compute_silhouettes, find_medoids, relabel_by_mean


@pytest.mark.parametrize("seed", range(5))
def test_silhouettes_match_sklearn(seed):
    generator = np.random.default_rng(seed)
    points = generator.normal(size=(30, 3))
    labels = np.append([1, 2, 3, 4], generator.integers(1, 4, size=26))

    silhouettes = compute_silhouettes(squareform(pdist(points)), labels)

    assert_allclose(silhouettes, silhouette_samples(points, labels), atol=1e-12)


def test_relabel_by_mean_orders_clusters_by_mean():
    values = np.array([9.0, 1, 8, 2, 4, 6])

    labels = relabel_by_mean(values, np.array([0, 5, 0, 5, 5, 0]))

    assert labels.tolist() == [2, 1, 2, 1, 1, 2]


def test_find_medoids_returns_central_members():
    values, labels = np.array([9.0, 1, 8, 2, 4, 6]), np.array([2, 1, 2, 1, 1, 2])

    assert values[find_medoids(abs(values[:, None] - values), labels)].tolist() == [2, 8]
