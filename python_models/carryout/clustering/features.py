"""Feature-based clustering: PCA of the series' features, then k-means on the retained components.

Follows "Assessing Behavior Similarity of Mineral Raw Material Prices through a Feature-Based
Clustering Approach".
"""

import numpy as np
import polars as pl

from carryout.clustering import summary
from carryout.clustering.distances import compute_euclidean_distances
from carryout.clustering.kmeans import build_elbow_table, fit_elbow_candidates, fit_kmeans
from carryout.clustering.stability import UNASSIGNED_LABEL
from carryout.decomposition import (
    PrincipalComponents,
    compute_principal_components,
    select_informative_features,
)
from carryout.typing import LabelArray

# On the minerals study at k = 4, one initialisation reaches the optimum for only 18% of seeds.
KMEANS_N_INIT = 100
TRIAL_KMEANS_N_INIT = 20
STUDY_WINDOW_ID = 0


def cluster_features(
    features: pl.DataFrame, windows: pl.DataFrame, requested_k: int | None, include_all_pairs: bool
) -> dict[str, pl.DataFrame]:
    """Cluster a panel by its features, and repeat the clustering on each of its windows.

    Parameters
    ----------
    features : DataFrame with columns window_id, series, feature and value
        Sorted by the first three columns.
    windows : DataFrame with columns window_id and purpose
    requested_k : int or None
        If None, k is selected by the elbow method.
    include_all_pairs : bool
        If false, the pairs table has only nearest neighbours.

    Returns
    -------
    dict of str to DataFrame
        The tables members, pairs, history, elbow, variance, scores and loadings, or no table if
        no feature is informative. Clusters are numbered from 1 by ascending first component.
    """
    pivoted_features = features.pivot("feature", index=["window_id", "series"], values="value")
    series, feature_matrix = _select_window_features(pivoted_features, STUDY_WINDOW_ID)
    if not feature_matrix.width:
        return {}
    components = compute_principal_components(feature_matrix)
    points = components.retained_scores
    distances = compute_euclidean_distances(points)
    labels_by_k = fit_elbow_candidates(points, requested_k, KMEANS_N_INIT)
    elbow = build_elbow_table(points, distances, labels_by_k, requested_k)
    k = elbow.filter("is_chosen")["k"].item()
    labels = labels_by_k[k]

    def cluster_window(window: summary.WindowRow) -> LabelArray:
        return _cluster_window_features(pivoted_features, window, series, k)

    trial_labels = summary.cluster_windows(windows, "trial", cluster_window)
    history_labels = summary.cluster_windows(windows, "history", cluster_window)
    members = summary.build_members_table(series, labels, distances, trial_labels)
    return {
        "members": members.with_columns(leaf_position=None),
        "pairs": summary.build_pairs_table(
            series, distances, None, trial_labels, include_all_pairs
        ),
        "history": summary.build_history_table(series, labels, history_labels),
        "elbow": elbow,
        **_build_component_tables(series, components),
    }


def _select_window_features(
    pivoted_features: pl.DataFrame, window_id: int
) -> tuple[pl.Series, pl.DataFrame]:
    """Return the series of one window, and their informative feature columns."""
    rows = pivoted_features.filter(window_id=window_id)
    feature_matrix = rows.drop("window_id", "series")
    return rows["series"], feature_matrix.select(select_informative_features(feature_matrix))


def _cluster_window_features(
    pivoted_features: pl.DataFrame, window: summary.WindowRow, series: pl.Series, k: int
) -> LabelArray:
    """Cluster one window. A trial first resamples its features, seeded by its `window_id`."""
    window_series, feature_matrix = _select_window_features(pivoted_features, window["window_id"])
    is_trial = window["purpose"] == "trial"
    if is_trial:
        feature_matrix = _resample_columns(feature_matrix, seed=window["window_id"])
    labels = np.full(len(series), UNASSIGNED_LABEL)
    if feature_matrix.width:
        points = compute_principal_components(feature_matrix).retained_scores
        n_init = TRIAL_KMEANS_N_INIT if is_trial else KMEANS_N_INIT
        labels[series.is_in(window_series.implode()).to_numpy()] = fit_kmeans(points, k, n_init)
    return labels


def _resample_columns(frame: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Sample `frame.width` columns with replacement, and name them by index."""
    names = np.random.default_rng(seed).choice(frame.columns, frame.width)
    return frame.select(pl.col(name).alias(str(index)) for index, name in enumerate(names))


def _build_component_tables(
    series: pl.Series, components: PrincipalComponents
) -> dict[str, pl.DataFrame]:
    component_numbers = np.arange(1, len(components.variance_ratios) + 1)
    component_keys = pl.DataFrame({"component": component_numbers})
    score_keys = series.to_frame().join(component_keys, how="cross", maintain_order="left_right")
    loading_keys = pl.DataFrame({"feature": components.feature_names}).join(
        component_keys, how="cross", maintain_order="left_right"
    )
    return {
        "variance": component_keys.with_columns(
            variance_ratio=components.variance_ratios,
            is_kept=component_numbers <= components.retained_count,
        ),
        "scores": score_keys.with_columns(score=components.scores.ravel()),
        "loadings": loading_keys.with_columns(loading=components.loadings.ravel()),
    }
