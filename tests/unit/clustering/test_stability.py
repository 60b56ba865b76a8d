import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from carryout.clustering.stability import (
    align_cluster_labels,
    compute_coassignment_rates,
    compute_confidences,
)

# Four series in four trials. The second series is unassigned in the last one.
TRIAL_LABELS = np.array([[1, 1, 1, 2], [2, 2, 1, 1], [1, 2, 2, 2], [1, 0, 1, 2]])


def test_coassignment_rates_ignore_trials_with_unassigned_series():
    rates = compute_coassignment_rates(TRIAL_LABELS, np.array([0, 0, 0, 2]), np.array([1, 2, 3, 3]))

    assert_allclose(rates, [2 / 3, 2 / 4, 0, 2 / 4])


def test_confidence_equals_coassignment_rate():
    assert_allclose(
        compute_confidences(np.array([1, 1, 1, 2]), TRIAL_LABELS), [4 / 7, 4 / 6, 4 / 7, 2 / 4]
    )


def test_align_cluster_labels_matches_final_clusters():
    history = [np.array([3, 3, 1, 1, 1, 2, 0]), np.array([2, 2, 2, 3, 3, 1, 1])]

    aligned = align_cluster_labels(history, final_labels=np.array([1, 1, 1, 2, 2, 3, 3]))

    assert_array_equal(aligned, [[1, 1, 2, 2, 2, 3, 0], [1, 1, 1, 2, 2, 3, 3]])
