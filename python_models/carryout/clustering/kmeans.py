"""Deterministic k-means, and the selection of k by the elbow method."""

from collections.abc import Mapping
from functools import cache

import numpy as np
import polars as pl
from threadpoolctl import ThreadpoolController

from carryout.clustering.metrics import MAX_CANDIDATE_K, compute_mean_silhouette, relabel_by_mean
from carryout.typing import FloatArray, LabelArray

ELBOW_OVERRIDE_SILHOUETTE = 0.7


def fit_kmeans(points: FloatArray, k: int, n_init: int) -> LabelArray:
    """Fit k-means with a fixed seed.

    Parameters
    ----------
    points : ndarray of shape (n_series, n_components)
    k : int
        Reduced to the number of distinct points, if that is smaller.
    n_init : int
        Number of initialisations. The one with the lowest distortion is returned.

    Returns
    -------
    ndarray of shape (n_series,)
        Labels from 1, by ascending cluster mean of the first coordinate.
    """
    from sklearn.cluster import KMeans

    model = KMeans(min(k, _count_distinct_points(points)), n_init=n_init, tol=0, random_state=0)
    # With several threads, the order in which the centres are summed is not deterministic.
    with _get_threadpool_controller().limit(limits=1, user_api="openmp"):
        return relabel_by_mean(points[:, 0], model.fit_predict(points))


def fit_elbow_candidates(
    points: FloatArray, requested_k: int | None, n_init: int
) -> dict[int, LabelArray]:
    """Return the k-means labels for each k from 1 to `MAX_CANDIDATE_K`, and for `requested_k`."""
    distinct_count = _count_distinct_points(points)
    candidates = {
        min(k, distinct_count) for k in [*range(1, MAX_CANDIDATE_K + 1), requested_k or 1]
    }
    return {k: fit_kmeans(points, k, n_init) for k in sorted(candidates)}


def build_elbow_table(
    points: FloatArray,
    distances: FloatArray,
    labels_by_k: Mapping[int, LabelArray],
    requested_k: int | None,
) -> pl.DataFrame:
    """Score each candidate k, and select one.

    Parameters
    ----------
    points : ndarray of shape (n_series, n_components)
    distances : ndarray of shape (n_series, n_series)
    labels_by_k : mapping of int to ndarray of shape (n_series,)
        The result of `fit_elbow_candidates`.
    requested_k : int or None
        If None, k is selected from the distortions and silhouettes.

    Returns
    -------
    DataFrame with columns k, distortion, silhouette and is_chosen
        `is_chosen` is true in exactly one row.
    """
    candidates = labels_by_k.values()
    scores = pl.DataFrame(
        {
            "k": list(labels_by_k),
            "distortion": [_compute_distortion(points, labels) for labels in candidates],
            "silhouette": [compute_mean_silhouette(distances, labels) for labels in candidates],
        },
        schema_overrides={"silhouette": pl.Float64},
    )
    selected_k = min(requested_k, max(labels_by_k)) if requested_k else _select_k_by_elbow(scores)
    return scores.with_columns(is_chosen=pl.col("k") == selected_k)


def _select_k_by_elbow(scores: pl.DataFrame) -> int:
    """Select the k whose distortion is farthest below the chord of the distortion curve.

    If that k or a larger one has a mean silhouette above `ELBOW_OVERRIDE_SILHOUETTE`, select the
    highest such silhouette instead. Splitting two compact clusters that are close to each other
    removes little of the total distortion, so the chord criterion alone merges them.
    """
    k_values, distortions = scores["k"].to_numpy(), scores["distortion"].to_numpy()
    chord = np.interp(k_values, k_values[[0, -1]], distortions[[0, -1]])
    elbow_k = k_values[np.argmax(chord - distortions)]
    overrides = scores.filter(
        pl.col("k") >= elbow_k, pl.col("silhouette") > ELBOW_OVERRIDE_SILHOUETTE
    )
    return overrides.sort("silhouette")["k"][-1] if len(overrides) else int(elbow_k)


@cache
def _get_threadpool_controller() -> ThreadpoolController:
    return ThreadpoolController()


def _count_distinct_points(points: FloatArray) -> int:
    return len(np.unique(points.round(6), axis=0))


def _compute_distortion(points: FloatArray, labels: LabelArray) -> float:
    """Sum the squared distances from each point to its cluster's centre."""
    clusters = (points[labels == label] for label in np.unique(labels))
    return sum(np.square(cluster - cluster.mean(axis=0)).sum() for cluster in clusters)
