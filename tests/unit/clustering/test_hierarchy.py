import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy as scipy_hierarchy
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score

from carryout.clustering import hierarchy
from carryout.clustering.distances import compute_correlation_distances, compute_euclidean_distances


def generate_random_paths(seed):
    generator = np.random.default_rng(seed)
    shape = generator.integers(3, 60, size=2)
    return np.exp(generator.normal(0, 0.05, shape).cumsum(axis=1))


@pytest.mark.parametrize("seed", range(10))
def test_euclidean_distances_match_scipy_with_duplicates_and_outlier(seed):
    paths = generate_random_paths(seed)
    paths = np.vstack([paths, paths[0], paths[1] + 1e-9, paths[2] * 10.0**seed])

    distances = compute_euclidean_distances(paths)

    assert_allclose(distances, squareform(pdist(paths)), rtol=1e-9, atol=0)
    assert_array_equal(distances, distances.T)


@pytest.mark.parametrize("seed", range(5))
def test_correlation_distances_match_hrp_formula(seed):
    paths = generate_random_paths(seed)

    assert_allclose(
        compute_correlation_distances(paths) ** 2, (1 - np.corrcoef(paths)) / 2, atol=1e-12
    )


@pytest.mark.parametrize("linkage", ["single", "complete", "average", "ward"])
@pytest.mark.parametrize("seed", range(3))
def test_linkage_cuts_and_dendrogram_match_scipy(seed, linkage):
    paths = generate_random_paths(seed)
    expected = scipy_hierarchy.linkage(paths, linkage)
    expected_dendrogram = scipy_hierarchy.dendrogram(expected, no_plot=True)

    linkage_matrix = hierarchy.compute_linkage(compute_euclidean_distances(paths), linkage)
    dendrogram = hierarchy.build_dendrogram_table(linkage_matrix)

    assert_allclose(linkage_matrix, expected, rtol=1e-9)
    for k in range(1, len(paths) + 1):
        expected_labels = scipy_hierarchy.cut_tree(expected, k).ravel()
        assert adjusted_rand_score(hierarchy.cut_tree(linkage_matrix, k), expected_labels) == 1
    assert (
        hierarchy.compute_leaf_positions(linkage_matrix).argsort().tolist()
        == expected_dendrogram["leaves"]
    )
    # scipy plots leaves at x = 5, 15, 25, ..., and does not list the merges in height order.
    x, y = (
        (np.array(expected_dendrogram["icoord"]) + 5) / 10,
        np.array(expected_dendrogram["dcoord"]),
    )
    height_order = y[:, 1].argsort()
    assert_allclose(
        dendrogram.select("left_position", "right_position"), x[height_order][:, [0, 3]]
    )
    assert_allclose(dendrogram.select("left_height", "right_height"), y[height_order][:, [0, 3]])


def cluster_scalars(points, k):
    distances = compute_euclidean_distances(np.array(points, dtype=float)[:, None])
    linkage_matrix = hierarchy.compute_linkage(distances, "single")
    return hierarchy.cut_tree(
        linkage_matrix, k or hierarchy.select_k_by_silhouette(linkage_matrix, distances)
    )


def test_cut_tree_returns_k_clusters_with_tied_heights():
    assert len(set(cluster_scalars([0, 1, 2, 3, 4], k=3))) == 3


def test_cut_tree_never_splits_duplicates():
    assert adjusted_rand_score(cluster_scalars([0, 0, 7, 7], k=3), [1, 1, 2, 2]) == 1


def test_select_k_finds_separated_clusters():
    labels = cluster_scalars([0, 1, 2, 20, 21, 40, 41, 42], k=None)

    assert adjusted_rand_score(labels, [1, 1, 1, 2, 2, 3, 3, 3]) == 1


def test_select_k_finds_clusters_despite_outlier():
    labels = cluster_scalars([0, 1, 2, 20, 21, 22, 1000], k=None)

    assert adjusted_rand_score(labels, [1, 1, 1, 2, 2, 2, 3]) == 1


def test_select_k_separates_outlier_from_single_cluster():
    labels = cluster_scalars([0, 1, 2, 3.1, 4.1, 5.1, 1000], k=None)

    assert adjusted_rand_score(labels, [1, 1, 1, 1, 1, 1, 2]) == 1
