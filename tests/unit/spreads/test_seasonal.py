import numpy as np

from carryout.spreads.seasonal import (
    compute_seasonal_decile_frequencies,
    compute_seasonal_mask,
    compute_seasonal_quantiles,
)


def test_seasonal_mask_selects_rows_within_15_days_or_else_nearest_rows():
    mask = compute_seasonal_mask(np.array([0.0, 15, 16, 31]), np.array([0.0, 100]))
    assert mask.tolist() == [[True, True, False, False], [False, False, True, True]]


def test_seasonal_decile_frequencies_count_only_masked_rows():
    mask = np.array([[True, True, True, True, False]])
    frequencies = compute_seasonal_decile_frequencies(np.array([1, 1, 1, 10, 5]), mask)
    assert frequencies.tolist() == [[0.75, *[0] * 8, 0.25]]


def test_seasonal_quantiles_equal_numpy_quantiles():
    rng = np.random.default_rng(0)
    values, levels = rng.normal(size=50).round(1), np.array([0.1, 0.25, 0.5, 0.9])
    mask = np.vstack([rng.random((9, 50)) < 0.3, np.arange(50) == 7])
    expected = [np.quantile(values[row_mask], levels) for row_mask in mask]
    np.testing.assert_allclose(
        compute_seasonal_quantiles(values, mask, levels), expected, atol=1e-14
    )
