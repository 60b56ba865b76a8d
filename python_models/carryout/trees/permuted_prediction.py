"""Predictions with one feature group at a time replaced by its values in a permuted row.

Each sample traverses each tree once, on its baseline path. A second, permuted traversal starts at
the first split where a group's permuted value selects the other child. For every group without such
a split, the sample reaches its baseline leaf.

The CPU cannot predict the direction of a split, so all samples advance one level at a time, in
queues that are updated without branches. Advancing and compacting a queue are separate loops, so
that no load waits for a store.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carryout.trees.forest import LEAF, Nodes, convert_to_forest
from carryout.trees.kernels import compile_kernel, map_in_threads
from carryout.typing import FeatureMatrix, FloatArray

SAMPLES_PER_TASK = 256
# This bit is set in the index of a child that is a leaf.
LEAF_FLAG = 2**31
# `value_offset` locates the tested value within a sample's values, and the permuted value follows
# it. `children` is (right, left), so that the result of `value <= threshold` indexes it.
SPLIT_DTYPE = np.dtype(
    [("threshold", "f4"), ("value_offset", "u4"), ("group", "u4"), ("children", "u4", 2)]
)
# The state of one traversal. `offset` is the start of the sample in both `values` and `leaves`,
# plus the group ID in a permuted traversal.
CURSOR_DTYPE = np.dtype([("node", "u4"), ("offset", "u4")])

type NodeIndices = NDArray[np.uint32]
type RecordArray = NDArray[Any]


def predict_permuted(
    model: Any,
    X: FeatureMatrix,
    permuted_X: Iterable[FeatureMatrix],
    group_ids: Sequence[int],
    n_jobs: int | None,
) -> Iterator[FloatArray]:
    """Predict `X` with each feature group in turn taken from a permuted copy.

    Parameters
    ----------
    model : Forest or estimator
    X : ndarray of shape (n_samples, n_features)
    permuted_X : iterable of ndarray of shape (n_samples, n_features)
        One row-permuted copy of `X` per repeat.
    group_ids : sequence of int of length n_features
        The group of each feature, numbered from 0. A group's features are replaced together.
    n_jobs : int or None
        The number of threads.

    Yields
    ------
    ndarray of shape (n_groups + 1, n_samples) or (n_groups + 1, n_samples, n_outputs)
        For each repeat, the predictions with each group permuted, followed by those of `X`.
    """
    forest = convert_to_forest(model)
    splits = _pack_splits(forest.nodes, group_ids)
    sum_batch = partial(_sum_over_trees, forest.nodes, splits, max(group_ids) + 2)
    for permuted in permuted_X:
        value_pairs = np.stack([X, permuted], axis=-1)
        batches = np.split(value_pairs, range(SAMPLES_PER_TASK, len(X), SAMPLES_PER_TASK))
        totals = np.concatenate(map_in_threads(sum_batch, batches, n_jobs), axis=1)
        yield forest.squeeze_outputs(totals / forest.n_trees)


def _pack_splits(nodes: Nodes, group_ids: Sequence[int]) -> RecordArray:
    """Pack the nodes as `SPLIT_DTYPE` for branchless traversal, with a leaf as its own child."""
    is_leaf, feature = nodes.feature == LEAF, nodes.feature.clip(0)
    splits = np.empty(len(feature), SPLIT_DTYPE)
    # A threshold that is rounded down to float32 partitions float32 values as the original does.
    rounded = nodes.threshold.astype(np.float32)
    is_rounded_up = rounded > nodes.threshold
    splits["threshold"] = np.where(is_rounded_up, np.nextafter(rounded, -np.inf), rounded)
    splits["value_offset"] = 4 * feature + 2 * nodes.missing_left
    splits["group"] = np.array(group_ids)[feature]
    children = np.where(is_leaf, np.arange(len(feature)), [nodes.right, nodes.left]).T
    splits["children"] = children + LEAF_FLAG * is_leaf[children]
    return splits


def _sum_over_trees(
    nodes: Nodes, splits: RecordArray, case_count: int, value_pairs: FeatureMatrix
) -> FloatArray:
    """Sum the leaf values of all trees for one batch of samples.

    Parameters
    ----------
    nodes : Nodes
    splits : ndarray of shape (n_nodes,)
    case_count : int
        The number of groups, plus 1 for the baseline.
    value_pairs : ndarray of shape (n_samples, n_features, 2)
        The original and the permuted value of each feature.

    Returns
    -------
    ndarray of shape (case_count, n_samples, n_outputs)
    """
    sample_count, feature_count, _ = value_pairs.shape
    # The stride is a power of two, so that a bit mask extracts the group ID from a cursor's offset.
    values = np.empty((sample_count, 1 << (feature_count - 1).bit_length(), 4), np.float32)
    # Four values per feature: the pair with NaN, which goes right, then with -inf, which goes left.
    missing_left_pairs = np.where(np.isnan(value_pairs), -np.inf, value_pairs)
    values[:, :feature_count] = np.dstack([value_pairs, missing_left_pairs])
    leaves = np.zeros(values.size, np.uint32)
    queues = np.empty((2, sample_count * case_count), CURSOR_DTYPE)
    totals = np.zeros((nodes.value.shape[1], sample_count, case_count))
    _traverse_trees(splits, nodes.starts[:-1], nodes.value, values.ravel(), queues, leaves, totals)
    return totals.T


@compile_kernel
def _traverse_trees(
    splits: RecordArray,
    roots: NDArray[np.int32],
    node_values: FloatArray,
    values: FeatureMatrix,
    queues: RecordArray,
    leaves: NodeIndices,
    totals: FloatArray,
) -> None:
    """Add the leaf values to `totals` in scikit-learn's tree order, so that class ties match."""
    output_count, sample_count, case_count = totals.shape
    stride, baseline_queue, permuted_queue = len(values) // sample_count, queues[0], queues[1]
    for root in roots:
        for sample in range(sample_count):
            baseline_queue[sample].node, baseline_queue[sample].offset = root, sample * stride
        baseline_count, permuted_count = sample_count, 0
        while baseline_count:
            cursors = baseline_queue[:baseline_count]
            new_cursors = permuted_queue[permuted_count : permuted_count + baseline_count]
            _advance_baseline(splits, values, cursors, new_cursors, leaves)
            permuted_count += _compact_queue(new_cursors, leaves)
            baseline_count = _compact_queue(cursors, leaves[case_count - 1 :])
        while permuted_count:
            cursors = permuted_queue[:permuted_count]
            _advance_permuted(splits, values, cursors, np.uint32(stride - 1))
            permuted_count = _compact_queue(cursors, leaves)
        for sample in range(sample_count):
            sample_leaves = leaves[sample * stride : sample * stride + case_count]
            baseline_leaf = sample_leaves[case_count - 1]
            for output in range(output_count):
                for case in range(case_count):
                    leaf = (sample_leaves[case] or baseline_leaf) & (LEAF_FLAG - 1)
                    totals[output, sample, case] += node_values[leaf, output]
            for case in range(case_count):
                sample_leaves[case] = 0


@compile_kernel
def _advance_baseline(
    splits: RecordArray,
    values: FeatureMatrix,
    cursors: RecordArray,
    new_cursors: RecordArray,
    leaves: NodeIndices,
) -> None:
    """Advance each cursor one level, and write a permuted cursor: at node 0 unless one starts."""
    for index in range(len(cursors)):
        split, sample_offset = splits[cursors[index].node], cursors[index].offset
        value_index, group_offset = sample_offset + split.value_offset, sample_offset + split.group
        child = split.children[np.uintp(values[value_index] <= split.threshold)]
        permuted_value = values[value_index + np.uint32(1)]
        permuted_child = split.children[np.uintp(permuted_value <= split.threshold)]
        is_new = (child != permuted_child) & (leaves[group_offset] == 0)
        cursors[index].node = child
        new_cursors[index].node, new_cursors[index].offset = permuted_child * is_new, group_offset


@compile_kernel
def _advance_permuted(
    splits: RecordArray, values: FeatureMatrix, cursors: RecordArray, group_mask: np.uint32
) -> None:
    """Advance each cursor one level, with the permuted value at splits on the cursor's group."""
    for index in range(len(cursors)):
        split, offset = splits[cursors[index].node], cursors[index].offset
        group = offset & group_mask
        value = values[offset - group + split.value_offset + np.uint32(split.group == group)]
        cursors[index].node = split.children[np.uintp(value <= split.threshold)]


@compile_kernel
def _compact_queue(cursors: RecordArray, leaves: NodeIndices) -> int:
    """Record each cursor's node in `leaves`, move the active ones first, and return their count."""
    active_count = 0
    for index in range(len(cursors)):
        node, offset = cursors[index].node, cursors[index].offset
        leaves[offset] = max(leaves[offset], node)  # Node indices increase along a path.
        destination = cursors[np.uintp(active_count)]
        destination.node, destination.offset = node, offset
        active_count += (node > 0) & (node < LEAF_FLAG)
    return active_count
