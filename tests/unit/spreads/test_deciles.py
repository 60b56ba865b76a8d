import numpy as np

from carryout.spreads.deciles import assign_deciles, smooth_probabilities


def test_assign_deciles_gives_equal_values_the_same_label():
    values = np.array([0.0] * 5 + [1, 2, 3, 4, 5])
    assert assign_deciles(values).tolist() == [1] * 5 + [6, 7, 8, 9, 10]


def test_smooth_probabilities_gives_absent_classes_positive_probability():
    probabilities = smooth_probabilities(np.array([[0.5, 0.5]]), np.array([1, 10]))
    np.testing.assert_allclose(probabilities, [[0.42, *[0.02] * 8, 0.42]])
