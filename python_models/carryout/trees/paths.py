"""The conditions that the path from the root imposes on a sample, for every node."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryout.trees.forest import LEAF, Nodes
from carryout.trees.kernels import compile_kernel
from carryout.typing import FloatArray, IntArray

NO_NODE = -1
NO_FEATURE = -1


class Paths(NamedTuple):
    """Each node's condition: the conjunction of its path's splits on its parent's split feature.

    A value satisfies the condition if `lower < value <= upper`, or if it is NaN and
    `allows_missing` is True. Every sample satisfies a root's condition. All arrays have shape
    (n_nodes,).

    Attributes
    ----------
    parent : ndarray
        The parent's index, or `NO_NODE` for a root.
    previous_condition : ndarray
        The nearest ancestor with a condition on the same feature, else the root.
    feature : ndarray
        The parent's split feature, or `NO_FEATURE` for a root.
    depth : ndarray
    distinct_feature_count : ndarray
        The number of distinct split features on the path.
    lower, upper : ndarray
    cover_fraction : ndarray
        The product of child cover / parent cover over the condition's splits.
    allows_missing : ndarray
    """

    parent: NDArray[np.int32]
    previous_condition: NDArray[np.int32]
    feature: NDArray[np.int32]
    depth: NDArray[np.int32]
    distinct_feature_count: NDArray[np.int32]
    lower: FloatArray
    upper: FloatArray
    cover_fraction: FloatArray
    allows_missing: NDArray[np.bool_]


class FeatureConditions:
    """The conditions on one feature.

    Attributes
    ----------
    nodes : ndarray of shape (n_conditions,)
        The first root, which is unbounded, and the nodes whose condition is on the feature.
    """

    def __init__(self, paths: Paths, feature: int) -> None:
        self.nodes = np.r_[0, np.flatnonzero(paths.feature == feature)]
        # Searching for sorted, distinct keys is several times faster.
        self._bounds, self._bound_indices = np.unique(
            [paths.lower[self.nodes], paths.upper[self.nodes]], return_inverse=True
        )

    def find_ranges(self, sorted_values: NDArray[np.floating]) -> tuple[IntArray, IntArray]:
        """Find the index range of the values that satisfy each condition.

        Parameters
        ----------
        sorted_values : ndarray of shape (n_values,)
            Values of the feature, in ascending order.

        Returns
        -------
        start, stop : ndarray of shape (n_conditions,)
            Half-open ranges of indices into `sorted_values`.
        """
        rounded_values = sorted_values.astype(np.float32).astype(np.float64)
        start, stop = rounded_values.searchsorted(self._bounds, "right").take(self._bound_indices)
        # `lower` can exceed `upper` in a node that only missing values reach.
        return start, np.maximum(start, stop)


def compute_paths(nodes: Nodes) -> Paths:
    """Compute the path condition of every node."""
    node_count = len(nodes.feature)
    paths = Paths(
        parent=np.full(node_count, NO_NODE, np.int32),
        previous_condition=np.full(node_count, NO_NODE, np.int32),
        feature=np.full(node_count, NO_FEATURE, np.int32),
        depth=np.zeros(node_count, np.int32),
        distinct_feature_count=np.zeros(node_count, np.int32),
        lower=np.full(node_count, -np.inf),
        upper=np.full(node_count, np.inf),
        cover_fraction=np.ones(node_count),
        allows_missing=np.ones(node_count, np.bool_),
    )
    _fill_paths(nodes, paths)
    return paths


@compile_kernel
def _fill_paths(nodes: Nodes, paths: Paths) -> None:
    parent, previous, feature, depth, feature_count, lower, upper, fraction, allows_missing = paths
    for node in range(len(parent)):
        if nodes.feature[node] == LEAF:
            continue
        ancestor = node
        while parent[ancestor] != NO_NODE and feature[ancestor] != nodes.feature[node]:
            ancestor = parent[ancestor]
        left, right = nodes.left[node], nodes.right[node]
        for child in (left, right):
            parent[child], previous[child], feature[child] = node, ancestor, nodes.feature[node]
            depth[child] = depth[node] + 1
            feature_count[child] = feature_count[node] + (parent[ancestor] == NO_NODE)
            lower[child], upper[child] = lower[ancestor], upper[ancestor]
            fraction[child] = fraction[ancestor] * nodes.cover[child] / nodes.cover[node]
            receives_missing = nodes.missing_left[node] == (child == left)
            allows_missing[child] = allows_missing[ancestor] and receives_missing
        upper[left] = min(upper[left], nodes.threshold[node])
        lower[right] = max(lower[right], nodes.threshold[node])
