import numpy as np
import pytest
from scipy.spatial.distance import cdist

from carryout.clustering.kmeans import build_elbow_table, fit_elbow_candidates


def select_k(points, k=None):
    labels_by_k = fit_elbow_candidates(points, k, n_init=10)
    elbow = build_elbow_table(points, cdist(points, points), labels_by_k, k)
    return elbow.filter("is_chosen")["k"].item()


@pytest.mark.parametrize(
    "centres", [[0, 10], [0, 10, 25], [0, 3, 20, 40], [0, 4, 20, 24, 50], [0, 5, 10, 15, 20, 25]]
)
def test_elbow_selects_planted_cluster_count(centres):
    noise = np.random.default_rng(0).normal(0, 0.2, (6 * len(centres), 2))

    assert select_k(np.repeat(centres, 6)[:, None] + noise) == len(centres)


def test_elbow_uses_requested_k_up_to_distinct_point_count():
    points = np.repeat(np.arange(12.0), 2)[:, None]

    assert [select_k(points, k) for k in (1, 11, 20)] == [1, 11, 12]
