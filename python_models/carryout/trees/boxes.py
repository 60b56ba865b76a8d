"""Leaves as axis-aligned boxes, and the sample count of each box when some features are free.

A sample can reach a leaf for some value of the free features if it satisfies the box's conditions
on all other features. The samples that satisfy a condition form a bitset, so a count takes a few
ANDs and popcounts.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryout.trees.forest import LEAF, Forest
from carryout.trees.kernels import allocate_aligned, compile_kernel, map_in_threads
from carryout.trees.paths import NO_NODE, FeatureConditions, Paths, compute_paths
from carryout.trees.simd import LANE_COUNT, count_bits, load_vector, store_vector
from carryout.typing import FloatArray, IntArray

WORDS_PER_BITSET = LANE_COUNT
SAMPLES_PER_BATCH = 64 * WORDS_PER_BITSET
LEAVES_PER_TASK = 8192

type Bitset = NDArray[np.uint64]


class SampleCounts(NamedTuple):
    """One packed triangular matrix of sample counts per leaf, indexed by two omitted slots.

    Attributes
    ----------
    starts : ndarray of shape (n_leaves + 1,)
        The offset of each leaf's matrix in `entries`, followed by `n_entries`.
    entries : ndarray of shape (n_entries,)
    """

    starts: IntArray
    entries: NDArray[np.int32]


class LeafBoxes:
    """The box of every leaf, with sample counts for up to two omitted conditions.

    Parameters
    ----------
    forest : Forest
    samples : ndarray of shape (n_samples, n_features)
    n_jobs : int or None
        The number of threads.
    free_features : sequence of int, optional
        The only set of features that `count_samples` will be called with. Their conditions all take
        slot 1 and the other conditions take none, which makes the count matrices smaller.

    Attributes
    ----------
    paths : Paths
    conditions : ndarray of shape (n_features, n_leaves)
        The node whose condition bounds the box on that feature, or 0 if it is unbounded.
    slots : ndarray of shape (n_features, n_leaves)
        The position 1, 2, ... of that condition among the leaf's conditions. Slot 0 denotes no
        condition, so omitting it omits nothing.
    value_per_sample : ndarray of shape (n_leaves, n_outputs)
        The leaf value divided by `n_trees * n_samples`.
    counts : SampleCounts
    """

    def __init__(
        self,
        forest: Forest,
        samples: NDArray[np.floating],
        n_jobs: int | None,
        free_features: Sequence[int] | None = None,
    ) -> None:
        if not len(samples):
            raise ValueError("X has no rows. Partial dependence requires at least one sample.")
        leaves = np.flatnonzero(forest.nodes.feature == LEAF)
        self.paths = compute_paths(forest.nodes)
        self._feature_conditions = [
            FeatureConditions(self.paths, feature) for feature in range(samples.shape[1])
        ]
        self.conditions = _find_leaf_conditions(self.paths, leaves, samples.shape[1])
        self.value_per_sample = forest.nodes.value[leaves] / (forest.n_trees * len(samples))

        self.slots = (self.conditions > 0).astype(np.int16)
        if free_features is None:
            self.slots *= self.slots.cumsum(axis=0, dtype=np.int16)
        else:
            self.slots[~np.isin(range(samples.shape[1]), free_features)] = 0
        entry_counts = _get_entry_index(0, self.slots.max(axis=0).astype(np.intp) + 1)
        starts = np.r_[0, entry_counts.cumsum()]
        self.counts = SampleCounts(starts, np.zeros(starts[-1], np.int32))
        bitset_count = min(len(samples), SAMPLES_PER_BATCH) + 2
        bitsets = allocate_aligned((samples.shape[1], bitset_count, WORDS_PER_BITSET), np.uint64)
        for start in range(0, len(samples), SAMPLES_PER_BATCH):
            self._add_batch(samples[start : start + SAMPLES_PER_BATCH], bitsets, n_jobs)

    def count_samples(self, free_features: Sequence[int]) -> NDArray[np.int32]:
        """Count the samples that satisfy each leaf's conditions on all but `free_features`.

        Parameters
        ----------
        free_features : sequence of int
            One or two feature indices, or the set that was passed to the constructor.

        Returns
        -------
        ndarray of shape (n_leaves,)
        """
        slots = self.slots[list(free_features)].astype(np.intp)
        low_slots, high_slots = slots.min(axis=0), slots.max(axis=0)
        offsets = _get_entry_index(low_slots * (low_slots < high_slots), high_slots)
        return self.counts.entries[self.counts.starts[:-1] + offsets]

    def find_ranges(self, feature: int, sorted_values: FloatArray) -> NDArray[np.int32]:
        """Find the index range of a feature's values that lies inside each leaf's box.

        Parameters
        ----------
        feature : int
        sorted_values : ndarray of shape (n_values,)

        Returns
        -------
        ndarray of shape (n_leaves, 2)
            Half-open ranges of indices into `sorted_values`.
        """
        conditions = self._feature_conditions[feature]
        node_ranges = np.empty((len(self.paths.feature), 2), np.int32)
        nodes = conditions.nodes
        node_ranges[nodes, 0], node_ranges[nodes, 1] = conditions.find_ranges(sorted_values)
        return node_ranges.take(self.conditions[feature], axis=0)

    def _add_batch(
        self, samples: NDArray[np.floating], bitsets: Bitset, n_jobs: int | None
    ) -> None:
        """Add at most `SAMPLES_PER_BATCH` samples to `counts`, overwriting the buffer `bitsets`."""
        bitset_indices = np.zeros((len(self.paths.feature), 3), np.int16)
        bitset_indices[:, 2] = self.paths.allows_missing * (bitsets.shape[1] - 1)
        for conditions, column, sets in zip(
            self._feature_conditions, samples.T, bitsets, strict=True
        ):
            order = np.argsort(column)
            _write_prefix_bitsets(order, np.count_nonzero(~np.isnan(column)), sets)
            start, stop = conditions.find_ranges(column[order])
            bitset_indices[conditions.nodes, 0], bitset_indices[conditions.nodes, 1] = start, stop

        def count_leaf_range(first_leaf: int) -> None:
            _accumulate_counts(
                self.conditions,
                self.slots,
                bitsets,
                bitset_indices,
                first_leaf,
                self.counts.starts[first_leaf : first_leaf + LEAVES_PER_TASK + 1],
                allocate_aligned((2, len(bitsets) + 1, WORDS_PER_BITSET), np.uint64),
                self.counts.entries,
            )

        leaf_count = self.conditions.shape[1]
        map_in_threads(count_leaf_range, range(0, leaf_count, LEAVES_PER_TASK), n_jobs)


def _find_leaf_conditions(paths: Paths, leaves: IntArray, feature_count: int) -> NDArray[np.int32]:
    """Return `LeafBoxes.conditions`, by ascending from all leaves to their roots at once."""
    conditions = np.zeros((feature_count, len(leaves)), np.int32)
    leaf_indices, nodes = np.arange(len(leaves)), leaves
    while (has_parent := paths.parent[nodes] != NO_NODE).any():
        leaf_indices, nodes = leaf_indices[has_parent], nodes[has_parent]
        index = paths.feature[nodes], leaf_indices
        # The deepest node has the greatest index, and its condition implies its ancestors'.
        conditions[index] = np.maximum(conditions[index], nodes)
        nodes = paths.parent[nodes]
    return conditions


def _get_entry_index(low_slot: Any, high_slot: Any) -> Any:
    """Return the offset of `low_slot < high_slot` in a count matrix, in which (0, 0) is first."""
    return high_slot * (high_slot - 1) // 2 + low_slot + (high_slot > 0)


_get_entry_index_kernel = compile_kernel(_get_entry_index)


@compile_kernel
def get_sample_count(counts: SampleCounts, leaf: int, low_slot: int, high_slot: int) -> int:
    """Return a leaf's sample count when its conditions in `low_slot < high_slot` are omitted."""
    return counts.entries[counts.starts[leaf] + _get_entry_index_kernel(low_slot, high_slot)]


@compile_kernel
def _write_prefix_bitsets(order: IntArray, non_missing_count: int, bitsets: Bitset) -> None:
    """Write the bitsets from which the samples in any value range follow by one XOR.

    Parameters
    ----------
    order : ndarray of shape (n_samples,)
        The indices that sort the samples by one feature, with NaN last.
    non_missing_count : int
    bitsets : ndarray of shape (n_bitsets, WORDS_PER_BITSET)
        Has at least n_samples + 2 rows, of which the first is zero. Row k marks the samples with
        the k smallest values. The last row marks those with NaN.
    """
    for index in range(len(bitsets) - 2):
        store_vector(bitsets[index + 1], load_vector(bitsets[index]))
        if index < len(order):
            bitsets[index + 1, order[index] >> 6] |= np.uint64(1) << np.uint64(order[index] & 63)
    store_vector(bitsets[-1], load_vector(bitsets[-2]) ^ load_vector(bitsets[non_missing_count]))


@compile_kernel
def _accumulate_counts(
    conditions: NDArray[np.int32],
    slots: NDArray[np.int16],
    bitsets: Bitset,
    bitset_indices: NDArray[np.int16],
    first_leaf: int,
    starts: IntArray,
    scratch: Bitset,
    entries: NDArray[np.int32],
) -> None:
    """Add one batch of samples to the count matrices of a range of leaves.

    Parameters
    ----------
    conditions, slots : ndarray of shape (n_features, n_leaves)
    bitsets : ndarray of shape (n_features, n_bitsets, WORDS_PER_BITSET)
        The prefix bitsets of each feature.
    bitset_indices : ndarray of shape (n_nodes, 3)
        The rows of `bitsets` for a condition's range start, range stop and missing values.
    first_leaf : int
    starts : ndarray of shape (n_task_leaves + 1,)
        The offsets in `entries` of the leaves from `first_leaf` on.
    scratch : ndarray of shape (2, n_features + 1, WORDS_PER_BITSET)
    entries : ndarray of shape (n_entries,)
        Updated in place.
    """
    # Bitsets of the samples that satisfy: slot i (`matches[i]`), all slots below i (`prefix[i]`),
    # all slots above `high_slot` (`suffix`), and those plus the slots between the two (`rest`).
    matches, prefix = scratch[0], scratch[1]
    for index in range(len(starts) - 1):
        slot_count, never_omitted = 0, load_vector(bitsets[0, -2])
        for feature in range(len(conditions)):
            node, slot = conditions[feature, first_leaf + index], slots[feature, first_leaf + index]
            if node > 0:
                sets, slot_count = bitsets[feature], max(slot_count, slot)
                start, stop = bitset_indices[node, 0], bitset_indices[node, 1]
                in_range = load_vector(sets[start]) ^ load_vector(sets[stop])
                satisfied = in_range | load_vector(sets[bitset_indices[node, 2]])
                store_vector(matches[slot], satisfied)
                if slot == 0:
                    never_omitted = never_omitted & satisfied
        store_vector(matches[0], never_omitted)
        suffix = rest = never_omitted
        for slot in range(slot_count):
            store_vector(prefix[slot], rest)
            rest = rest & load_vector(matches[slot])
        entry = starts[index + 1] - 1
        for high_slot in range(slot_count, 0, -1):
            rest = suffix
            for low_slot in range(high_slot - 1, -1, -1):
                entries[entry] += count_bits(load_vector(prefix[low_slot]) & rest)
                rest = rest & load_vector(matches[low_slot])
                entry -= 1
            suffix = suffix & load_vector(matches[high_slot])
        entries[entry] += count_bits(suffix)
