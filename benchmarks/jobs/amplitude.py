"""Amplitude clustering: distances, distances of distances, and single linkage."""

from collections.abc import Iterator

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

from benchmarks.harness import Case, Peer
from carryout.clustering.amplitude import PathClusteringMethod
from carryout.clustering.hierarchy import compute_linkage

# Series count, day count and target speedup over scipy.
SHAPES = [(3000, 500, 5), (300, 500, None), (1000, 5000, None), (5000, 60, None)]


def iter_cases() -> Iterator[Case]:
    for series_count, day_count, target_speedup in SHAPES:
        yield _build_case(series_count, day_count, target_speedup)


def _build_case(series_count: int, day_count: int, target_speedup: float | None) -> Case:
    log_returns = np.random.default_rng(0).normal(0, 0.02, (series_count, day_count))
    paths = np.exp(log_returns.cumsum(axis=1))

    def run_carryout() -> np.ndarray:
        _, distance_of_distances = PathClusteringMethod("amplitude").compute_distances(paths)
        return compute_linkage(distance_of_distances, "single")

    def run_scipy() -> np.ndarray:
        return linkage(pdist(squareform(pdist(paths))), "single")

    peer = Peer("scipy pdist twice, then linkage", run_scipy, target_ratio=target_speedup)
    return Case(f"{series_count:,} series x {day_count:,}", run_carryout, [peer])
