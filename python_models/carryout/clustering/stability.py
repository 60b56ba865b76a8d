"""Comparison of a study's clustering with the clusterings of its trial and history windows."""

from collections.abc import Sequence

import numpy as np

from carryout.typing import FloatArray, IntArray, LabelArray

# The label of a series that cannot be clustered in a window.
UNASSIGNED_LABEL = 0


def compute_coassignment_rates(
    trial_labels: LabelArray, first_indices: IntArray, second_indices: IntArray
) -> FloatArray:
    """Compute the fraction of trials that assign each pair of series to the same cluster.

    Parameters
    ----------
    trial_labels : ndarray of shape (n_trials, n_series)
    first_indices, second_indices : ndarray of shape (n_pairs,)
        Series indices of each pair.

    Returns
    -------
    ndarray of shape (n_pairs,)
        Counts only the trials in which both series are assigned. NaN if there is none.
    """
    trial_counts, coassignment_counts = np.zeros((2, len(first_indices)))
    for labels in trial_labels:
        first_labels, second_labels = labels[first_indices], labels[second_indices]
        are_assigned = (first_labels != UNASSIGNED_LABEL) & (second_labels != UNASSIGNED_LABEL)
        trial_counts += are_assigned
        coassignment_counts += are_assigned & (first_labels == second_labels)
    return _divide_or_nan(coassignment_counts, trial_counts)


def compute_confidences(labels: LabelArray, trial_labels: LabelArray) -> FloatArray:
    """Compute each series' co-assignment rate with the other members of its cluster.

    Parameters
    ----------
    labels : ndarray of shape (n_series,)
        The study's clustering.
    trial_labels : ndarray of shape (n_trials, n_series)

    Returns
    -------
    ndarray of shape (n_series,)
        Pooled over the trials and members that are assigned; NaN if there is none. For a
        singleton cluster, the fraction of trials in which the series is also a singleton.
    """
    is_singleton = np.bincount(labels)[labels] == 1
    match_counts, comparison_counts = np.zeros((2, len(labels)))
    for trial in trial_labels:
        contingency = _compute_contingency_matrix(labels, trial)
        is_assigned = trial != UNASSIGNED_LABEL
        is_trial_singleton = contingency.sum(axis=0)[trial] == 1
        coassigned_counts = contingency[labels, trial] - 1
        assigned_counts = contingency[:, 1:].sum(axis=1)[labels] - 1
        match_counts += np.where(is_singleton, is_trial_singleton, coassigned_counts) * is_assigned
        comparison_counts += np.where(is_singleton, 1, assigned_counts) * is_assigned
    return _divide_or_nan(match_counts, comparison_counts)


def align_cluster_labels(
    history_labels: Sequence[LabelArray], final_labels: LabelArray
) -> list[LabelArray]:
    """Renumber each window's clusters to maximise their overlap with the next window's.

    Parameters
    ----------
    history_labels : sequence of ndarray of shape (n_series,)
        One clustering per window, oldest first.
    final_labels : ndarray of shape (n_series,)
        The clustering to which the last window is aligned.

    Returns
    -------
    list of ndarray of shape (n_series,)
        In the order of `history_labels`. `UNASSIGNED_LABEL` is preserved.
    """
    from scipy.optimize import linear_sum_assignment

    aligned = [final_labels]
    for labels in reversed(history_labels):
        overlaps = _compute_contingency_matrix(labels, aligned[0])[1:, 1:]
        _, matched_indices = linear_sum_assignment(overlaps, maximize=True)
        aligned.insert(0, np.append(UNASSIGNED_LABEL, matched_indices + 1)[labels])
    return aligned[:-1]


def _compute_contingency_matrix(row_labels: LabelArray, column_labels: LabelArray) -> IntArray:
    """Count the series per pair of labels, in a square matrix that includes `UNASSIGNED_LABEL`."""
    size = max(row_labels.max(), column_labels.max()) + 1
    return np.bincount(row_labels * size + column_labels, minlength=size**2).reshape(size, size)


def _divide_or_nan(numerators: FloatArray, denominators: FloatArray) -> FloatArray:
    return numerators / np.where(denominators > 0, denominators, np.nan)
