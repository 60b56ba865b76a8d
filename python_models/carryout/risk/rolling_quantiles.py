"""Exact quantiles of a sample whose members each count for an interval of days."""

import numpy as np

from carryout.trees.kernels import compile_kernel
from carryout.typing import FloatArray, IntArray


def compute_rolling_quantiles(
    values: FloatArray,
    first_days: IntArray,
    last_days: IntArray,
    days: IntArray,
    levels: FloatArray,
) -> FloatArray:
    """Compute, for each day, linear quantiles of the values whose interval contains it.

    A Fenwick tree over the ranks of `values` makes an update or a quantile O(log n_values).

    Parameters
    ----------
    values, first_days, last_days : ndarray of shape (n_values,)
        Both bounds are inclusive.
    days : ndarray of shape (n_days,)
        In ascending order.
    levels : ndarray of shape (n_levels,)

    Returns
    -------
    ndarray of shape (n_days, n_levels)
        NaN on a day with no values.
    """
    rows = np.flatnonzero((first_days <= last_days) & (last_days >= days[0]))
    rows = rows[np.argsort(values[rows])]
    # Event i inserts the value of rank i, and event n + i removes it.
    event_days = np.concatenate([first_days[rows], last_days[rows] + 1])
    events = np.argsort(event_days)
    event_counts = np.searchsorted(event_days[events], days, side="right")
    counts = np.zeros(1 << len(rows).bit_length(), np.intp)
    quantiles = np.full((len(days), len(levels)), np.nan)
    _sweep_events(values[rows], events, event_counts, levels, counts, quantiles)
    return quantiles


@compile_kernel
def _sweep_events(
    sorted_values: FloatArray,
    events: IntArray,
    event_counts: IntArray,
    levels: FloatArray,
    counts: IntArray,
    quantiles: FloatArray,
) -> None:
    """Write row i of `quantiles` after applying the first `event_counts[i]` events to `counts`."""
    value_count, sample_size, applied_count = len(sorted_values), 0, 0
    for row in range(len(event_counts)):
        for event in events[applied_count : event_counts[row]]:
            change = 1 if event < value_count else -1
            node = 1 + (event if event < value_count else event - value_count)
            while node < len(counts):
                counts[node] += change
                node += node & -node
            sample_size += change
        applied_count = event_counts[row]
        for column in range(len(levels) if sample_size else 0):
            position = levels[column] * (sample_size - 1)
            index = int(position)
            lower = sorted_values[_find_rank(counts, index)]
            upper = sorted_values[_find_rank(counts, min(index + 1, sample_size - 1))]
            quantiles[row, column] = lower + (position - index) * (upper - lower)


@compile_kernel
def _find_rank(counts: IntArray, index: int) -> int:
    """Return the rank of the sample's member `index`, in ascending order from 0."""
    rank, step = 0, len(counts) // 2
    while step:
        count = counts[rank + step]
        is_below = count <= index
        index -= count * is_below
        rank += step * is_below
        step //= 2
    return rank
