"""Agglomerative clustering of a distance matrix: linkage, flat clusters and dendrogram."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from carryout.clustering.metrics import MAX_CANDIDATE_K, compute_mean_silhouette
from carryout.typing import FloatArray, IntArray, LabelArray

WELL_SEPARATED_SILHOUETTE = 0.5
# Series that merge at or below this height are duplicates.
MAX_DUPLICATE_HEIGHT = 1e-9


def compute_linkage(distances: FloatArray, linkage_method: str) -> FloatArray:
    """Compute scipy's linkage matrix from a square distance matrix.

    Parameters
    ----------
    distances : ndarray of shape (n_series, n_series)
    linkage_method : {"single", "complete", "average", "ward"}

    Returns
    -------
    ndarray of shape (n_series - 1, 4)
        Left node ID, right node ID, height and series count of each merge.
    """
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    # scipy would read a square matrix as observations and compute distances between its rows.
    return linkage(squareform(distances, checks=False), linkage_method)


def cut_tree(linkage_matrix: FloatArray, k: int) -> LabelArray:
    """Form `k` clusters by undoing the last `k - 1` merges, even if their heights are tied.

    Parameters
    ----------
    linkage_matrix : ndarray of shape (n_series - 1, 4)
    k : int

    Returns
    -------
    ndarray of shape (n_series,)
        Labels from 1. Duplicate series are never split, so there may be fewer than `k` clusters.
    """
    from scipy.cluster.hierarchy import fcluster

    merge_count = len(linkage_matrix)
    split_count = min(k - 1, int(np.sum(linkage_matrix[:, 2] > MAX_DUPLICATE_HEIGHT)))
    steps = np.arange(1.0, merge_count + 1)
    labels = fcluster(linkage_matrix, merge_count - split_count, "monocrit", monocrit=steps)
    return labels.astype(np.int64)


def cut_single_linkage(distances: NDArray[Any], k: int, tolerance: float) -> LabelArray | None:
    """Form the `k` single-linkage clusters of inexact distances, if their error cannot change them.

    Prim's algorithm visits each cluster's members consecutively, so the clusters are the runs
    between the `k - 1` longest edges.

    Parameters
    ----------
    distances : ndarray of shape (n_series, n_series)
    k : int
        From 2 to n_series - 1.
    tolerance : float
        A bound on the error of the squared distances, as a fraction of the largest one.

    Returns
    -------
    ndarray of shape (n_series,) or None
        Labels from 1, or None if the merges on either side of the cut are within that error.
    """
    order, heights = np.zeros(len(distances), np.intp), np.zeros(len(distances))
    # `visited` is infinite at the series in the tree, which removes them from `nearest`.
    visited, nearest = np.zeros_like(distances[0]), np.full_like(distances[0], np.inf)
    for step in range(1, len(distances)):
        visited[order[step - 1]] = np.inf
        np.minimum(nearest, distances[order[step - 1]], out=nearest)
        nearest += visited
        order[step] = nearest.argmin()
        heights[step] = nearest[order[step]]
    max_height_below_cut, min_height_above_cut = np.sort(heights)[[-k, 1 - k]]
    min_gap = 2 * tolerance * float(distances.max()) ** 2
    if (
        min_height_above_cut**2 - max_height_below_cut**2 <= min_gap
        or min_height_above_cut <= MAX_DUPLICATE_HEIGHT
    ):
        return None
    return np.cumsum(heights >= min_height_above_cut)[np.argsort(order)] + 1


def select_k_by_silhouette(linkage_matrix: FloatArray, distances: FloatArray) -> int:
    """Select the k from 2 to `MAX_CANDIDATE_K` whose cut has the highest mean silhouette.

    Cuts with at least two non-singleton clusters and a mean silhouette above
    `WELL_SEPARATED_SILHOUETTE` take precedence. Otherwise the cut that isolates one distant
    outlier would score highest, and leave every other series in one cluster.

    Parameters
    ----------
    linkage_matrix : ndarray of shape (n_series - 1, 4)
    distances : ndarray of shape (n_series, n_series)

    Returns
    -------
    int
    """

    def score_cut(k: int) -> tuple[bool, float]:
        labels = cut_tree(linkage_matrix, k)
        silhouette = compute_mean_silhouette(distances, labels) or 0
        non_singleton_count = np.count_nonzero(np.bincount(labels) > 1)
        return bool(non_singleton_count > 1 and silhouette > WELL_SEPARATED_SILHOUETTE), silhouette

    return max(range(2, min(MAX_CANDIDATE_K, len(distances)) + 1), key=score_cut)


def compute_leaf_positions(linkage_matrix: FloatArray) -> IntArray:
    """Return each series' 1-based index in the leaf order, which quasi-diagonalises distances."""
    from scipy.cluster.hierarchy import leaves_list

    return np.argsort(leaves_list(linkage_matrix)) + 1


def build_dendrogram_table(linkage_matrix: FloatArray) -> pl.DataFrame:
    """Build one row per merge, with the plot coordinates of its two child nodes.

    Parameters
    ----------
    linkage_matrix : ndarray of shape (n_series - 1, 4)

    Returns
    -------
    DataFrame of n_series - 1 rows
        A leaf is at its leaf position and height 0. An internal node is at the midpoint of its
        children's positions.
    """
    left_ids, right_ids = linkage_matrix[:, :2].astype(np.int64).T
    positions = compute_leaf_positions(linkage_matrix).tolist()
    for left_id, right_id in zip(left_ids, right_ids, strict=True):
        positions.append((positions[left_id] + positions[right_id]) / 2)
    node_positions = np.array(positions)
    node_heights = np.concatenate([np.zeros(len(linkage_matrix) + 1), linkage_matrix[:, 2]])
    return pl.DataFrame(
        {
            "step": np.arange(1, len(linkage_matrix) + 1),
            "left_id": left_ids,
            "right_id": right_ids,
            "height": linkage_matrix[:, 2],
            "series_count": linkage_matrix[:, 3],
            "left_position": node_positions[left_ids],
            "right_position": node_positions[right_ids],
            "left_height": node_heights[left_ids],
            "right_height": node_heights[right_ids],
        }
    )
