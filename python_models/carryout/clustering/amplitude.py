"""Amplitude and hierarchical risk parity (HRP) clustering of indexed price paths.

Follows Shirota and Chakraborty, "Amplitude-Based Time Series Data Clustering Method".
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import DTypeLike

from carryout.clustering import hierarchy, summary
from carryout.clustering.distances import compute_correlation_distances, compute_euclidean_distances
from carryout.clustering.metrics import relabel_by_mean
from carryout.clustering.stability import UNASSIGNED_LABEL
from carryout.typing import FloatArray, LabelArray

# A path whose range is at most this value is constant up to rounding error.
CONSTANT_RANGE_TOLERANCE = 1e-12
# The windows of a larger panel are first clustered in float32, whose products take half the time.
MAX_FLOAT64_SERIES_COUNT = 500
# The error of squared float32 distances, as a fraction of the largest, with a safety factor.
FLOAT32_TOLERANCE = 1e-5
# The distances of distances between paths with larger values could overflow float32.
MAX_FLOAT32_PATH_VALUE = 1e9


@dataclass(frozen=True)
class PathClusteringMethod:
    """The method `amplitude` or `hrp`, with its study's settings."""

    name: str
    linkage: str = "single"
    distance: str = "distance_of_distances"
    hrp_on: str = "levels"

    def transform_paths(self, paths: FloatArray) -> FloatArray:
        """Return the log returns of `paths` for HRP on returns, and otherwise `paths`."""
        uses_returns = self.name == "hrp" and self.hrp_on == "returns"
        return np.diff(np.log(paths)) if uses_returns else paths

    def compute_distances(
        self, paths: FloatArray, dtype: DTypeLike = np.float64
    ) -> tuple[FloatArray, FloatArray]:
        """Compute the distances between paths, and the matrix to pass to the linkage.

        Parameters
        ----------
        paths : ndarray of shape (n_series, n_periods)
        dtype : dtype, default=np.float64

        Returns
        -------
        path_distances : ndarray of shape (n_series, n_series)
            Euclidean distances for `amplitude`, and correlation distances for `hrp`.
        linkage_distances : ndarray of shape (n_series, n_series)
            Euclidean distances between the rows of `path_distances`, or `path_distances` itself
            if `distance` is "plain".
        """
        metric = (
            compute_correlation_distances if self.name == "hrp" else compute_euclidean_distances
        )
        path_distances = metric(self.transform_paths(paths), dtype)
        if self.distance == "plain":
            return path_distances, path_distances
        return path_distances, compute_euclidean_distances(path_distances, dtype)


def cluster_paths(
    panel: pl.DataFrame,
    windows: pl.DataFrame,
    requested_k: int | None,
    include_all_pairs: bool,
    method: PathClusteringMethod,
) -> dict[str, pl.DataFrame]:
    """Cluster a panel of indexed paths, and repeat the clustering on each of its windows.

    Parameters
    ----------
    panel : DataFrame with columns series and path
        Each path is a list of n_periods prices, indexed to 1 on the first.
    windows : DataFrame with columns window_id, purpose, first_position and last_position
        Positions are 1-based and inclusive.
    requested_k : int or None
        If None, k is selected by mean silhouette.
    include_all_pairs : bool
        If false, the pairs table has only nearest neighbours.
    method : PathClusteringMethod

    Returns
    -------
    dict of str to DataFrame
        The tables members, pairs, history and dendrogram. Clusters are numbered from 1 by
        descending mean growth.
    """
    series = panel["series"]
    paths = panel["path"].explode().to_numpy().reshape(len(series), -1)
    path_distances, linkage_distances = method.compute_distances(paths)
    linkage_matrix = hierarchy.compute_linkage(linkage_distances, method.linkage)
    k = requested_k or hierarchy.select_k_by_silhouette(linkage_matrix, linkage_distances)
    labels = relabel_by_mean(-paths[:, -1], hierarchy.cut_tree(linkage_matrix, k))

    def cluster_window(window: summary.WindowRow) -> LabelArray:
        window_paths = paths[:, window["first_position"] - 1 : window["last_position"]]
        if window_paths.shape == paths.shape:
            return labels
        return _cluster_window_paths(window_paths, k, method)

    trial_labels = summary.cluster_windows(windows, "trial", cluster_window)
    history_labels = summary.cluster_windows(windows, "history", cluster_window)
    members = summary.build_members_table(series, labels, linkage_distances, trial_labels)
    leaf_positions = hierarchy.compute_leaf_positions(linkage_matrix)
    distance_of_distances = None if method.distance == "plain" else linkage_distances
    return {
        "members": members.with_columns(leaf_position=leaf_positions),
        "pairs": summary.build_pairs_table(
            series, path_distances, distance_of_distances, trial_labels, include_all_pairs
        ),
        "history": summary.build_history_table(series, labels, history_labels),
        "dendrogram": hierarchy.build_dendrogram_table(linkage_matrix),
    }


def _cluster_window_paths(paths: FloatArray, k: int, method: PathClusteringMethod) -> LabelArray:
    """Index `paths` to their first period and cluster them.

    A series that is constant in the window, or whose first value is not positive, is unassigned.
    """
    has_variation = np.ptp(method.transform_paths(paths), axis=1) > CONSTANT_RANGE_TOLERANCE
    is_valid = (paths[:, 0] > 0) & has_variation
    labels = np.full(len(paths), UNASSIGNED_LABEL)
    if is_valid.sum() >= 2:
        labels[is_valid] = _compute_labels(paths[is_valid] / paths[is_valid, :1], k, method)
    return labels


def _compute_labels(paths: FloatArray, k: int, method: PathClusteringMethod) -> LabelArray:
    if (
        method.linkage == "single"
        and len(paths) > MAX_FLOAT64_SERIES_COUNT
        and 1 < k < len(paths)
        and np.abs(paths).max() < MAX_FLOAT32_PATH_VALUE
    ):
        distances = method.compute_distances(paths, np.float32)[1]
        if (labels := hierarchy.cut_single_linkage(distances, k, FLOAT32_TOLERANCE)) is not None:
            return labels
    distances = method.compute_distances(paths)[1]
    return hierarchy.cut_tree(hierarchy.compute_linkage(distances, method.linkage), k)
