"""Exact path-dependent SHAP values, by Gauss-Legendre quadrature.

For a leaf with value v, let z_j be the cover fraction of the splits on feature j along its path,
let o_j be 1 if the sample satisfies all those splits and 0 otherwise, and let
q_j(t) = z_j (1 - t) + o_j t. The leaf's contribution to feature i is the integral over [0, 1] of
v (o_i - z_i) / q_i(t) times the product of all q_j(t). With d features on the path, the integrand
is a polynomial of degree d - 1, so ceil(d / 2) quadrature points are exact.

The products are computed from the root down and their sums from the leaves up, for one block of
samples at a time, so that the innermost loops vectorise.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryout.trees.forest import LEAF, Nodes, convert_to_forest
from carryout.trees.kernels import allocate_aligned, compile_kernel, map_in_threads
from carryout.trees.paths import NO_NODE, Paths, compute_paths
from carryout.typing import FeatureMatrix, FloatArray

BLOCK_SIZE = 64
SAMPLES_PER_TASK = 16 * BLOCK_SIZE


class TraversalStack(NamedTuple):
    """The state of a traversal for one block. The two nodes at depth n use slots 2n and 2n + 1.

    Attributes
    ----------
    indicators : ndarray of shape (n_slots, BLOCK_SIZE)
        o of the parent's split feature.
    products : ndarray of shape (n_slots, n_points, BLOCK_SIZE)
        The product of all q from the root to the node.
    subtree_sums : ndarray of shape (n_slots, n_outputs, n_points, BLOCK_SIZE)
        The sum of value * product over the node's leaves.
    coefficients : ndarray of shape (2, n_points, BLOCK_SIZE)
        The weight of each child's subtree sum in the SHAP value of the current split feature.
    """

    indicators: FloatArray
    products: FloatArray
    subtree_sums: FloatArray
    coefficients: FloatArray


class SplitState(NamedTuple):
    """z and o of a split's feature. Before the split, o equals `o_left + o_right`."""

    z_before: float
    z_left: float
    z_right: float
    o_left: FloatArray
    o_right: FloatArray


def shap_values(forest: Any, X: Any, *, n_jobs: int | None = -1) -> FloatArray:
    """Compute the result of `shap.TreeExplainer(forest).shap_values(X)`.

    Parameters
    ----------
    forest : Forest or estimator
        A fitted decision tree, random forest or extra-trees model.
    X : array-like or DataFrame of shape (n_samples, n_features) or (n_features,)
    n_jobs : int or None, default=-1
        The number of threads; -1 means one per core.

    Returns
    -------
    ndarray of shape (n_samples, n_features) or (n_samples, n_features, n_outputs)
        A sample's values sum to its prediction minus `expected_value(forest)`. Classifiers and
        multi-target regressors have the output axis. A 1-D `X` gives no sample axis.
    """
    forest = convert_to_forest(forest)
    if np.ndim(X) == 1:
        return shap_values(forest, X.to_frame().T if hasattr(X, "iloc") else [X])[0]
    samples, paths = forest.validate_samples(X), compute_paths(forest.nodes)
    scales = _compute_scales(forest.nodes, paths)
    values = np.empty((*samples.shape, scales.shape[1]))

    def compute_batch(start: int) -> None:
        batch = slice(start, start + SAMPLES_PER_TASK)
        totals = _sum_over_trees(forest.nodes, paths, scales, samples[batch])
        values[batch] = totals / forest.n_trees

    map_in_threads(compute_batch, range(0, len(samples), SAMPLES_PER_TASK), n_jobs)
    return forest.squeeze_outputs(values)


def expected_value(forest: Any) -> FloatArray:
    """Compute the base value of the SHAP values: the cover-weighted mean of the leaf values.

    Parameters
    ----------
    forest : Forest or estimator
        A fitted decision tree, random forest or extra-trees model.

    Returns
    -------
    float or ndarray of shape (n_outputs,)
        Each tree's mean prediction over its training samples, averaged over the trees.
    """
    forest = convert_to_forest(forest)
    nodes = forest.nodes
    root_cover = np.repeat(nodes.cover[nodes.starts[:-1]], np.diff(nodes.starts))
    leaf_weights = np.where(nodes.feature == LEAF, nodes.cover / root_cover, 0)
    totals = (leaf_weights[:, None] * nodes.value).sum(axis=0)
    return forest.squeeze_outputs(totals / forest.n_trees)[()]


def _compute_scales(nodes: Nodes, paths: Paths) -> FloatArray:
    """Compute the factor by which each node's product or subtree sum is multiplied.

    Returns
    -------
    ndarray of shape (n_nodes, n_outputs)
        A leaf's value. For a split, 1, or 0 if the output is 0 in all its leaves and is skipped.
    """
    scales = nodes.value.copy()
    for depth in range(paths.depth.max(), -1, -1):
        splits = np.flatnonzero((paths.depth == depth) & (nodes.feature != LEAF))
        scales[splits] = np.logical_or(scales[nodes.left[splits]], scales[nodes.right[splits]])
    return scales


def _sum_over_trees(
    nodes: Nodes, paths: Paths, scales: FloatArray, samples: FeatureMatrix
) -> FloatArray:
    """Return the sum of all trees' SHAP values, of shape (n_samples, n_features, n_outputs)."""
    sample_count, feature_count = samples.shape
    slot_count, output_count = 2 * int(paths.depth.max()) + 2, scales.shape[1]
    padded = np.pad(samples, [(0, -sample_count % BLOCK_SIZE), (0, 0)])
    blocks = np.ascontiguousarray(
        padded.reshape(-1, BLOCK_SIZE, feature_count).transpose(0, 2, 1), np.float64
    )
    totals = np.zeros((len(blocks), feature_count, output_count, BLOCK_SIZE))
    roots = nodes.starts[:-1]
    point_counts = (np.maximum.reduceat(paths.distinct_feature_count, roots) + 1) // 2
    for point_count in np.unique(point_counts[point_counts > 0]).tolist():
        stack = TraversalStack(
            _allocate_aligned_ones(slot_count, BLOCK_SIZE),
            _allocate_aligned_ones(slot_count, point_count, BLOCK_SIZE),
            _allocate_aligned_ones(slot_count, output_count, point_count, BLOCK_SIZE),
            _allocate_aligned_ones(2, point_count, BLOCK_SIZE),
        )
        quadrature = _compute_quadrature(point_count)
        selected_roots = roots[point_counts == point_count]
        _traverse_trees(nodes, paths, scales, selected_roots, quadrature, blocks, stack, totals)
    return totals.transpose(0, 3, 1, 2).reshape(-1, feature_count, output_count)[:sample_count]


def _allocate_aligned_ones(*shape: int) -> FloatArray:
    ones = allocate_aligned(shape, np.float64)
    ones.fill(1)
    return ones


@cache
def _compute_quadrature(point_count: int) -> FloatArray:
    """Return the Gauss-Legendre points in [0, 1] and their weights, of shape (point_count, 2)."""
    points, weights = np.polynomial.legendre.leggauss(point_count)
    return np.column_stack([(points + 1) / 2, weights / 2])


@compile_kernel
def _traverse_trees(
    nodes: Nodes,
    paths: Paths,
    scales: FloatArray,
    roots: NDArray[np.int32],
    quadrature: FloatArray,
    blocks: FloatArray,
    stack: TraversalStack,
    totals: FloatArray,
) -> None:
    """Add the SHAP values of the trees at `roots` to `totals`, visiting splits depth first.

    Parameters
    ----------
    scales : ndarray of shape (n_nodes, n_outputs)
    quadrature : ndarray of shape (n_points, 2)
    blocks : ndarray of shape (n_blocks, n_features, BLOCK_SIZE)
        The feature values.
    totals : ndarray of shape (n_blocks, n_features, n_outputs, BLOCK_SIZE)
        Updated in place.
    """
    indicators, products, subtree_sums, coefficients = stack
    for task in range(len(roots) * len(blocks)):
        node, block, previous_node = roots[task // len(blocks)], task % len(blocks), NO_NODE
        while node != NO_NODE:
            left, right, feature = nodes.left[node], nodes.right[node], nodes.feature[node]
            slot, left_slot = _get_slot(nodes, paths, node), 2 * paths.depth[node] + 2
            right_slot = left_slot + 1
            ancestor, z = paths.previous_condition[left], paths.cover_fraction
            split = SplitState(
                z[ancestor], z[left], z[right], indicators[left_slot], indicators[right_slot]
            )
            if previous_node < node:
                _route_samples(
                    split,
                    indicators[_get_slot(nodes, paths, ancestor)],
                    blocks[block, feature],
                    nodes.threshold[node],
                    nodes.missing_left[node],
                )
                _compute_child_products(
                    split, quadrature, products[slot], products[left_slot], products[right_slot]
                )
            if previous_node < node and nodes.left[left] != LEAF:
                node, previous_node = left, node
            elif previous_node != right and nodes.left[right] != LEAF:
                node, previous_node = right, node
            else:
                _compute_coefficients(split, quadrature, coefficients)
                for output in range(scales.shape[1]):
                    if scales[node, output]:
                        _accumulate_children(
                            scales[left, output],
                            products[left_slot]
                            if nodes.left[left] == LEAF
                            else subtree_sums[left_slot, output],
                            scales[right, output],
                            products[right_slot]
                            if nodes.left[right] == LEAF
                            else subtree_sums[right_slot, output],
                            coefficients,
                            subtree_sums[slot, output],
                            totals[block, feature, output],
                        )
                node, previous_node = paths.parent[node], node


@compile_kernel
def _get_slot(nodes: Nodes, paths: Paths, node: int) -> int:
    """Return the index of `node` in the arrays of `TraversalStack`."""
    return 2 * paths.depth[node] + (nodes.right[paths.parent[node]] == node)


@compile_kernel
def _route_samples(
    split: SplitState, o_before: FloatArray, x: FloatArray, threshold: float, missing_left: bool
) -> None:
    """Set `split.o_left` and `split.o_right` from the split feature's values `x`."""
    for sample in range(BLOCK_SIZE):
        goes_left = (x[sample] <= threshold) | missing_left & (x[sample] != x[sample])
        indicator = o_before[sample]
        split.o_left[sample] = indicator if goes_left else 0.0
        split.o_right[sample] = 0.0 if goes_left else indicator


@compile_kernel
def _compute_child_products(
    split: SplitState,
    quadrature: FloatArray,
    products: FloatArray,
    left_products: FloatArray,
    right_products: FloatArray,
) -> None:
    """Multiply `products` by q_child / q_before, which is linear in `o_left` and `o_right`."""
    z_before, z_left, z_right, o_left, o_right = split
    left_ratio, right_ratio = z_left / z_before, z_right / z_before
    for point in range(len(quadrature)):
        t = quadrature[point, 0]
        slope = t / (z_before * (1 - t) + t)
        for sample in range(BLOCK_SIZE):
            left_term, right_term = slope * o_left[sample], slope * o_right[sample]
            product = products[point, sample]
            remainder = 1 - left_term - right_term
            left_products[point, sample] = product * (left_ratio * remainder + left_term)
            right_products[point, sample] = product * (right_ratio * remainder + right_term)


@compile_kernel
def _compute_coefficients(
    split: SplitState, quadrature: FloatArray, coefficients: FloatArray
) -> None:
    """Compute the quadrature weight times the change in (o - z) / q = (o / q - 1) / (1 - t)."""
    z_before, z_left, z_right, o_left, o_right = split
    for point in range(len(quadrature)):
        t, weight = quadrature[point, 0], quadrature[point, 1] / (1 - quadrature[point, 0])
        before = weight / (z_before * (1 - t) + t)
        left_change = weight / (z_left * (1 - t) + t) - before
        right_change = weight / (z_right * (1 - t) + t) - before
        for sample in range(BLOCK_SIZE):
            in_left, in_right = o_left[sample], o_right[sample]
            coefficients[0, point, sample] = left_change * in_left - before * in_right
            coefficients[1, point, sample] = right_change * in_right - before * in_left


@compile_kernel
def _accumulate_children(
    left_scale: float,
    left_sums: FloatArray,
    right_scale: float,
    right_sums: FloatArray,
    coefficients: FloatArray,
    subtree_sums: FloatArray,
    feature_totals: FloatArray,
) -> None:
    """Write the children's scaled sum to `subtree_sums`, and add the split's SHAP contribution."""
    for point in range(len(subtree_sums)):
        for sample in range(BLOCK_SIZE):
            left = left_scale * left_sums[point, sample]
            right = right_scale * right_sums[point, sample]
            feature_totals[sample] = (
                feature_totals[sample]
                + left * coefficients[0, point, sample]
                + right * coefficients[1, point, sample]
            )
            subtree_sums[point, sample] = left + right
