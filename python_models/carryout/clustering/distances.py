"""Pairwise distances from matrix products, which are many times faster than a loop over pairs."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from carryout.typing import FloatArray

# A squared distance below this fraction of the two squared norms has lost 6 of its 16 significant
# digits to cancellation, and is recomputed from the coordinate differences.
CANCELLATION_THRESHOLD = 1e-6
BLOCK_ELEMENT_COUNT = 32_768
MAX_CENTRE_SAMPLE_SIZE = 16


def compute_euclidean_distances(
    points: NDArray[Any], dtype: DTypeLike = np.float64
) -> NDArray[Any]:
    """Compute pairwise distances as |a - b|^2 = |a|^2 + |b|^2 - 2 a.b, on centred points.

    Parameters
    ----------
    points : ndarray of shape (n_points, n_dimensions)
    dtype : dtype, default=np.float64
        The precision of the matrix product and of the result.

    Returns
    -------
    ndarray of shape (n_points, n_points)
        Symmetric, with a zero diagonal.
    """
    # Centre on a median: one outlier would shift the mean and inflate every other point's norm.
    centred = points - np.median(points[:: len(points) // MAX_CENTRE_SAMPLE_SIZE + 1], axis=0)
    centred = centred.astype(dtype, copy=False)
    centred *= 2**0.5
    distances = centred @ centred.T
    squared_norms = distances.diagonal() / 2
    np.fill_diagonal(distances, -np.inf)
    # Overwrite the matrix one block of rows at a time, so that each block fits in the CPU cache.
    block_row_count = max(BLOCK_ELEMENT_COUNT // len(points), 1)
    for start in range(0, len(points), block_row_count):
        block = distances[start : start + block_row_count]
        block_norms = squared_norms[start : start + block_row_count]
        norm_sums = squared_norms + block_norms[:, None]
        np.subtract(norm_sums, block, out=block)
        # Close points have similar norms, so a row's own norm rules out cancellation in most rows.
        for row in np.flatnonzero(block.min(axis=1) <= 4 * CANCELLATION_THRESHOLD * block_norms):
            is_close = block[row] <= CANCELLATION_THRESHOLD * norm_sums[row]
            block[row, is_close] = np.square(points[is_close] - points[start + row]).sum(axis=1)
        np.sqrt(block, out=block)
    np.fill_diagonal(distances, 0)
    return distances


def compute_correlation_distances(paths: FloatArray, dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """Compute sqrt((1 - correlation) / 2), as half the distance between centred unit vectors.

    Parameters
    ----------
    paths : ndarray of shape (n_series, n_periods)
        No row may be constant.
    dtype : dtype, default=np.float64

    Returns
    -------
    ndarray of shape (n_series, n_series)
    """
    centred = paths - paths.mean(axis=1, keepdims=True)
    norms = np.linalg.norm(centred, axis=1, keepdims=True)
    return compute_euclidean_distances(centred / (2 * norms), dtype)
