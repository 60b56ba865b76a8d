"""The pairwise effect: the mean of |joint surface - both curves|, with each term centred.

A leaf with a condition on only one of the two features cancels out. A leaf with conditions on both
adds a rectangle to the surface and an interval to each curve. A sweep over the grid's rows computes
the sum without storing the surface, so it can cover all N x N combinations of values. Each row
is cut into `LANE_COUNT` segments, whose cumulative sums advance together in SIMD lanes.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryout.trees.boxes import SampleCounts, get_sample_count
from carryout.trees.kernels import compile_kernel
from carryout.trees.simd import LANE_COUNT, compute_absolute, load_vector, store_vector
from carryout.typing import FloatArray, IntArray

END_OF_LIST = -1
# The first or last edge of a leaf's rectangle, in a linked list per grid row: its column range,
# and the increments of the surface and of the row feature's curve.
EDGE_DTYPE = np.dtype(
    [("next", "i8"), ("start", "i4"), ("stop", "i4"), ("surface", "f8"), ("curve", "f8")]
)


class FeatureAxis(NamedTuple):
    """One axis of the grid: the sorted distinct values of a feature.

    Attributes
    ----------
    slots : ndarray of shape (n_leaves,)
        The feature's row of `LeafBoxes.slots`.
    ranges : ndarray of shape (n_leaves, 2)
        The half-open index range of the values inside each leaf's box.
    cumulative_weights : ndarray of shape (n_values + 1,)
        The fraction of observations below each value, followed by 1.
    """

    slots: NDArray[np.int16]
    ranges: NDArray[np.int32]
    cumulative_weights: FloatArray


def compute_pairwise_effect(
    row_axis: FeatureAxis,
    column_axis: FeatureAxis,
    counts: SampleCounts,
    value_per_sample: FloatArray,
) -> float:
    """Compute the mean absolute interaction of two features over all pairs of observed values.

    Parameters
    ----------
    row_axis, column_axis : FeatureAxis
    counts : SampleCounts
    value_per_sample : ndarray of shape (n_leaves,)
        One output of `LeafBoxes.value_per_sample`.

    Returns
    -------
    float
    """
    edges = np.empty(2 * len(value_per_sample), EDGE_DTYPE)
    list_heads = np.full(len(row_axis.cumulative_weights), END_OF_LIST)
    differences = np.zeros(len(column_axis.cumulative_weights))
    is_boundary = np.zeros(len(column_axis.cumulative_weights), np.bool_)
    _collect_edges(
        row_axis, column_axis, counts, value_per_sample, edges, list_heads, differences, is_boundary
    )
    # Adjacent columns that no rectangle separates are merged into one cell.
    is_boundary[0] = is_boundary[-1] = True
    cell_differences = _split_into_lanes(differences[is_boundary])
    cell_weights = np.append(np.diff(column_axis.cumulative_weights[is_boundary]), 0)
    lanes, steps = np.divmod(np.arange(cell_differences.size), len(cell_differences))
    cell_indices = np.zeros(len(is_boundary), np.intp)
    cell_indices[is_boundary] = (steps * LANE_COUNT + lanes)[: len(cell_weights)]
    return _sweep_rows(
        row_axis.cumulative_weights,
        _split_into_lanes(cell_weights),
        cell_indices,
        edges,
        list_heads,
        cell_differences,
        cell_differences.sum(axis=0),
        np.zeros(LANE_COUNT),
    )


def _split_into_lanes(values: FloatArray) -> FloatArray:
    """Pad `values` with zeros, and return its `LANE_COUNT` consecutive segments as columns."""
    padded = np.append(values, np.zeros(-len(values) % LANE_COUNT))
    return padded.reshape(LANE_COUNT, -1).T.copy()


@compile_kernel
def _collect_edges(
    row_axis: FeatureAxis,
    column_axis: FeatureAxis,
    counts: SampleCounts,
    value_per_sample: FloatArray,
    edges: NDArray[Any],
    list_heads: IntArray,
    differences: FloatArray,
    is_boundary: NDArray[np.bool_],
) -> None:
    """Convert the leaves to rectangle edges, writing to the last four arguments.

    Parameters
    ----------
    edges : ndarray of shape (2 * n_leaves,)
    list_heads : ndarray of shape (n_rows + 1,)
        The index in `edges` of each row's first edge.
    differences : ndarray of shape (n_columns + 1,)
        The terms that are common to all rows, as a difference array.
    is_boundary : ndarray of shape (n_columns + 1,)
        True where a rectangle starts or stops.
    """
    row_weights, column_weights = row_axis.cumulative_weights, column_axis.cumulative_weights
    edge_count = 0
    for leaf in range(len(value_per_sample)):
        row_slot, column_slot = row_axis.slots[leaf], column_axis.slots[leaf]
        low_slot, high_slot = min(row_slot, column_slot), max(row_slot, column_slot)
        value = value_per_sample[leaf]
        if low_slot == 0:
            continue
        surface = value * get_sample_count(counts, leaf, low_slot, high_slot)
        row_curve = value * get_sample_count(counts, leaf, 0, row_slot)
        column_curve = value * get_sample_count(counts, leaf, 0, column_slot)
        start, stop = column_axis.ranges[leaf, 0], column_axis.ranges[leaf, 1]
        height = row_weights[row_axis.ranges[leaf, 1]] - row_weights[row_axis.ranges[leaf, 0]]
        width = column_weights[stop] - column_weights[start]
        differences[0] += row_curve * height + column_curve * width - surface * height * width
        differences[start] -= column_curve
        differences[stop] += column_curve
        is_boundary[start] = is_boundary[stop] = True
        for side in range(2):
            edge, row, sign = edges[edge_count], row_axis.ranges[leaf, side], 1 - 2 * side
            edge.next, edge.start, edge.stop = list_heads[row], start, stop
            edge.surface, edge.curve = sign * surface, sign * row_curve
            list_heads[row], edge_count = edge_count, edge_count + 1


@compile_kernel
def _sweep_rows(
    row_weights: FloatArray,
    cell_weights: FloatArray,
    cell_indices: IntArray,
    edges: NDArray[Any],
    list_heads: IntArray,
    differences: FloatArray,
    lane_sums: FloatArray,
    scratch: FloatArray,
) -> float:
    """Return the weighted sum of the absolute interaction over all rows and cells.

    Parameters
    ----------
    row_weights : ndarray of shape (n_rows + 1,)
        Cumulative weights.
    cell_weights : ndarray of shape (n_steps, LANE_COUNT)
    cell_indices : ndarray of shape (n_columns + 1,)
        For a column at which a cell starts, the cell's flat index in `cell_weights`.
    edges, list_heads : ndarray
        As written by `_collect_edges`.
    differences : ndarray of shape (n_steps, LANE_COUNT)
        The current row as a difference array. Updated in place.
    lane_sums : ndarray of shape (LANE_COUNT,)
        The column sums of `differences`. Updated in place.
    scratch : ndarray of shape (LANE_COUNT,)
        Zeros.
    """
    total, row_deviation, zeros = 0.0, 0.0, load_vector(scratch)
    for row in range(len(row_weights) - 1):
        index = list_heads[row]
        while index != END_OF_LIST:
            edge = edges[index]
            _add_difference(differences, lane_sums, 0, -edge.curve)
            _add_difference(differences, lane_sums, cell_indices[edge.start], edge.surface)
            _add_difference(differences, lane_sums, cell_indices[edge.stop], -edge.surface)
            index = edge.next
        if row == 0 or list_heads[row] != END_OF_LIST:
            offset = 0.0
            for lane in range(LANE_COUNT):
                scratch[lane], offset = offset, offset + lane_sums[lane]
            interactions, deviations = load_vector(scratch), zeros
            for step in range(len(differences)):
                interactions = interactions + load_vector(differences[step])
                weights = load_vector(cell_weights[step])
                deviations = deviations + weights * compute_absolute(interactions)
            store_vector(scratch, deviations)
            row_deviation = 0.0
            for lane in range(LANE_COUNT):
                row_deviation += scratch[lane]
        total += (row_weights[row + 1] - row_weights[row]) * row_deviation
    return total


@compile_kernel
def _add_difference(
    differences: FloatArray, lane_sums: FloatArray, cell_index: int, value: float
) -> None:
    step, lane = cell_index // LANE_COUNT, cell_index % LANE_COUNT
    differences[step, lane] += value
    lane_sums[lane] += value
