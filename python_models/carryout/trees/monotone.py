"""The monotone envelopes of a forest's leaf values.

The trees are fitted without constraints. Leaf a precedes leaf b if a sample can move from a to b by
increasing only the monotone features, or if a precedes a leaf that precedes b. A leaf's upper
envelope is the maximum over itself and the leaves that it precedes, and its lower envelope is the
minimum over itself and those that precede it. Both are non-increasing in the features, as is any
weighted mean of the two, and both equal a tree that is non-increasing already.

scikit-learn's `monotonic_cst` constrains the splits instead. That stops the growth of extra trees
early, and constrains only the mean of a leaf.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryout.trees.forest import LEAF, Forest, Nodes
from carryout.trees.kernels import compile_kernel
from carryout.trees.paths import NO_NODE, Paths, compute_paths
from carryout.typing import FloatArray


class Envelopes(NamedTuple):
    """Bounds of the leaf values, each of shape (n_nodes, n_outputs)."""

    lower: FloatArray
    upper: FloatArray


class SearchBuffers(NamedTuple):
    """The memory of `_find_predecessors`."""

    conditions: NDArray[np.int32]  # For each feature, the node whose condition bounds the leaf.
    stack: NDArray[np.int32]
    predecessors: NDArray[np.int32]


def compute_envelopes(forest: Forest, features: Collection[str], direction: int) -> Envelopes:
    """Compute the tightest monotone lower and upper bounds of each output of each tree.

    Parameters
    ----------
    forest : Forest
        Its nodes are in depth-first order, as scikit-learn builds them without `max_leaf_nodes`.
    features : collection of str
        The monotone features. A name that the forest lacks is ignored.
    direction : {-1, 1}
        -1 for non-increasing bounds, and 1 for non-decreasing bounds.

    Returns
    -------
    Envelopes
        The rows of splits are those of `forest.nodes.value`.
    """
    nodes = forest.nodes
    is_monotone = np.array([name in features for name in forest.features])
    lower, upper = -direction * nodes.value, -direction * nodes.value
    if is_monotone.any():
        sizes = len(is_monotone), len(nodes.feature), len(nodes.feature)
        buffers = SearchBuffers(*(np.empty(size, np.int32) for size in sizes))
        _propagate_bounds(nodes, compute_paths(nodes), is_monotone, buffers, lower, upper)
    return Envelopes(lower, upper) if direction < 0 else Envelopes(-upper, -lower)


@compile_kernel
def _propagate_bounds(
    nodes: Nodes,
    paths: Paths,
    is_monotone: NDArray[np.bool_],
    buffers: SearchBuffers,
    lower: FloatArray,
    upper: FloatArray,
) -> None:
    """Update the bounds in place. A predecessor has a smaller index, so one pass each suffices."""
    predecessors, output_count = buffers.predecessors, lower.shape[1]
    for leaf in range(len(lower)):
        for index in range(_find_predecessors(nodes, paths, is_monotone, leaf, buffers)):
            for output in range(output_count):
                lower[leaf, output] = min(lower[leaf, output], lower[predecessors[index], output])
    for leaf in range(len(upper) - 1, -1, -1):
        for index in range(_find_predecessors(nodes, paths, is_monotone, leaf, buffers)):
            other = predecessors[index]
            for output in range(output_count):
                upper[other, output] = max(upper[other, output], upper[leaf, output])


@compile_kernel
def _find_predecessors(
    nodes: Nodes, paths: Paths, is_monotone: NDArray[np.bool_], leaf: int, buffers: SearchBuffers
) -> int:
    """Write the leaves that precede `leaf` directly to `buffers`, and return their count."""
    if nodes.feature[leaf] != LEAF:
        return 0
    conditions, stack, predecessors = buffers
    for feature in range(len(conditions)):
        conditions[feature] = 0  # A root, whose condition is always satisfied.
    node, stack_size, count = leaf, 0, 0
    while paths.parent[node] != NO_NODE:
        parent, feature = paths.parent[node], paths.feature[node]
        conditions[feature] = max(conditions[feature], node)
        if is_monotone[feature] and node == nodes.right[parent]:
            stack[stack_size] = nodes.left[parent]
            stack_size += 1
        node = parent
    while stack_size:
        stack_size -= 1
        node = stack[stack_size]
        feature = paths.feature[node]
        if not _can_move(paths, node, conditions[feature], is_monotone[feature]):
            continue
        if nodes.feature[node] == LEAF:
            predecessors[count] = node
            count += 1
        else:
            stack[stack_size], stack[stack_size + 1] = nodes.left[node], nodes.right[node]
            stack_size += 2
    return count


@compile_kernel
def _can_move(paths: Paths, source: int, target: int, can_increase: bool) -> bool:
    """Return True if a value can satisfy the condition of `source`, then that of `target`."""
    if paths.allows_missing[source] and paths.allows_missing[target]:
        return True
    minimum = max(paths.lower[source], paths.lower[target])
    if can_increase:
        return bool(paths.lower[source] < paths.upper[source] and minimum < paths.upper[target])
    return bool(minimum < min(paths.upper[source], paths.upper[target]))
