"""The output tables that every clustering method has: members, pairs and history."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np
import polars as pl

from carryout.clustering.metrics import compute_silhouettes, find_medoids
from carryout.clustering.stability import (
    UNASSIGNED_LABEL,
    align_cluster_labels,
    compute_coassignment_rates,
    compute_confidences,
)
from carryout.typing import FloatArray, IntArray, LabelArray

# A row of the windows table: window_id, purpose, first_position and last_position.
type WindowRow = Mapping[str, Any]
# Labels of shape (n_series,) by window_id.
type WindowLabels = Mapping[int, LabelArray]

NEIGHBOUR_COUNT = 10


def cluster_windows(
    windows: pl.DataFrame,
    purpose: Literal["trial", "history"],
    cluster_window: Callable[[WindowRow], LabelArray],
) -> WindowLabels:
    """Call `cluster_window` on each row of `windows` that has this `purpose`."""
    rows = windows.filter(purpose=purpose).iter_rows(named=True)
    return {window["window_id"]: cluster_window(window) for window in rows}


def build_members_table(
    series: pl.Series, labels: LabelArray, distances: FloatArray, trial_labels: WindowLabels
) -> pl.DataFrame:
    """Build one row per series, with its cluster, silhouette, confidence and medoid flag."""
    return pl.DataFrame(
        {
            "series": series,
            "cluster": labels,
            "silhouette": compute_silhouettes(distances, labels),
            "confidence": compute_confidences(labels, np.stack(list(trial_labels.values()))),
            "is_typical": np.isin(np.arange(len(labels)), find_medoids(distances, labels)),
        }
    ).fill_nan(None)


def build_pairs_table(
    series: pl.Series,
    distances: FloatArray,
    distance_of_distances: FloatArray | None,
    trial_labels: WindowLabels,
    include_all_pairs: bool,
) -> pl.DataFrame:
    """Build one row per ordered pair of series, with its distances and co-assignment rate.

    Parameters
    ----------
    series : Series of length n_series
    distances : ndarray of shape (n_series, n_series)
        Determines `neighbour_rank`.
    distance_of_distances : ndarray of shape (n_series, n_series) or None
    trial_labels : mapping of int to ndarray of shape (n_series,)
    include_all_pairs : bool
        If false, each series is paired only with its `NEIGHBOUR_COUNT` nearest neighbours.

    Returns
    -------
    DataFrame
        Ordered by series and `neighbour_rank`. Rank 0 pairs a series with itself.
    """
    series_count = len(series)
    rank_count = series_count if include_all_pairs else min(NEIGHBOUR_COUNT + 1, series_count)
    rows = np.repeat(np.arange(series_count), rank_count)
    columns = np.concatenate(
        [_find_nearest_neighbours(distances, index, rank_count) for index in range(series_count)]
    )
    return pl.DataFrame(
        {
            "series": series.gather(rows),
            "other_series": series.gather(columns),
            "neighbour_rank": np.tile(np.arange(rank_count), series_count),
            "distance": distances[rows, columns],
            "distance_of_distances": (
                None if distance_of_distances is None else distance_of_distances[rows, columns]
            ),
            "together_share": compute_coassignment_rates(
                np.stack(list(trial_labels.values())), rows, columns
            ),
        }
    ).fill_nan(None)


def build_history_table(
    series: pl.Series, labels: LabelArray, history_labels: WindowLabels
) -> pl.DataFrame:
    """Build one row per history window and assigned series, with clusters aligned to `labels`."""
    aligned_labels = align_cluster_labels(list(history_labels.values()), labels)
    return pl.concat(
        pl.DataFrame({"window_id": window_id, "series": series, "cluster": window_labels})
        for window_id, window_labels in zip(history_labels, aligned_labels, strict=True)
    ).filter(pl.col("cluster") != UNASSIGNED_LABEL)


def _find_nearest_neighbours(distances: FloatArray, series_index: int, count: int) -> IntArray:
    """Return `count` indices: `series_index`, then the others by distance, with ties by index."""
    # A duplicate series is also at distance 0, and must rank after the series itself.
    sort_keys = distances[series_index].copy()
    sort_keys[series_index] = -1
    candidates = np.flatnonzero(sort_keys <= np.partition(sort_keys, count - 1)[count - 1])
    return candidates[np.argsort(sort_keys[candidates], kind="stable")[:count]]
