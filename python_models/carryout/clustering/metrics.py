"""Silhouettes, medoids and label order of one clustering."""

import numpy as np
from numpy.typing import NDArray

from carryout.typing import FloatArray, IntArray, LabelArray

# The largest cluster count that is evaluated when a study does not set k.
MAX_CANDIDATE_K = 10


def compute_silhouettes(distances: FloatArray, labels: LabelArray) -> FloatArray:
    """Compute Rousseeuw's silhouette coefficient of each series.

    Parameters
    ----------
    distances : ndarray of shape (n_series, n_series)
    labels : ndarray of shape (n_series,)
        Consecutive integers from 1.

    Returns
    -------
    ndarray of shape (n_series,)
        0 for a singleton cluster. All NaN if there is only one cluster.
    """
    if labels.max() == 1:
        return np.full(len(labels), np.nan)
    distance_sums = _sum_distances_by_cluster(distances, labels)
    is_member = _encode_one_hot(labels)
    cluster_sizes = is_member.sum(axis=0)
    other_member_counts = cluster_sizes[labels - 1] - 1
    intra_cluster = distance_sums[is_member] / np.maximum(other_member_counts, 1)
    nearest_cluster = np.where(is_member, np.inf, distance_sums / cluster_sizes).min(axis=1)
    silhouettes = (nearest_cluster - intra_cluster) / np.maximum(intra_cluster, nearest_cluster)
    return np.where(other_member_counts > 0, silhouettes, 0)


def compute_mean_silhouette(distances: FloatArray, labels: LabelArray) -> float | None:
    """Return the mean of `compute_silhouettes`, or None if there is only one cluster."""
    return float(compute_silhouettes(distances, labels).mean()) if labels.max() > 1 else None


def find_medoids(distances: FloatArray, labels: LabelArray) -> IntArray:
    """Find the member of each cluster with the smallest total distance to the other members.

    Parameters
    ----------
    distances : ndarray of shape (n_series, n_series)
    labels : ndarray of shape (n_series,)
        Consecutive integers from 1.

    Returns
    -------
    ndarray of shape (n_clusters,)
        Series indices, in label order.
    """
    distance_sums = _sum_distances_by_cluster(distances, labels)
    return np.where(_encode_one_hot(labels), distance_sums, np.inf).argmin(axis=0)


def relabel_by_mean(values: FloatArray, labels: LabelArray) -> LabelArray:
    """Renumber clusters from 1 by ascending mean of `values`, then by index of the first member.

    Parameters
    ----------
    values : ndarray of shape (n_series,)
    labels : ndarray of shape (n_series,)
        Arbitrary integers.

    Returns
    -------
    ndarray of shape (n_series,)
    """
    _, first_members, cluster_indices = np.unique(labels, return_index=True, return_inverse=True)
    means = np.bincount(cluster_indices, values) / np.bincount(cluster_indices)
    return np.argsort(np.lexsort((first_members, means)))[cluster_indices] + 1


def _sum_distances_by_cluster(distances: FloatArray, labels: LabelArray) -> FloatArray:
    """Sum each series' distances to each cluster's members, as (n_series, n_clusters)."""
    sums = [distances[labels == label].sum(axis=0) for label in range(1, labels.max() + 1)]
    return np.stack(sums, axis=1)


def _encode_one_hot(labels: LabelArray) -> NDArray[np.bool_]:
    return np.eye(labels.max(), dtype=bool)[labels - 1]
