"""The exact fingerprint of all pairs, against woodelf's joint partial dependence at 50 points."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib.metadata import version
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from woodelf.pdp import woodelf_pdp_joint

import carryout
from benchmarks.forests import iter_datasets, select_first_trees
from benchmarks.harness import THREAD_COUNT, Case, Peer, assert_close
from carryout.trees.effects import Fingerprint

GRID_RESOLUTION = 50
# Each brute-force point is one prediction of all samples, so only a random subset is checked.
BRUTE_FORCE_POINTS_PER_PAIR = 5
# woodelf differs from brute force by about 1e-4 on the wide dataset. Comparing with it shows only
# that both sides are timed on the same quantity; brute force checks carryout's accuracy.
WOODELF_TOLERANCE = 1e-3
# woodelf's time is linear in the tree count, plus a constant that matters only on the wide dataset.
PEER_TREE_COUNTS = {
    "corn NZ": 10,
    "synthetic narrow": 10,
    "synthetic wide": 50,
    "synthetic long": 1,
}


def iter_cases() -> Iterator[Case]:
    for dataset in iter_datasets():
        peer_model = select_first_trees(dataset.regressor, PEER_TREE_COUNTS[dataset.kind])
        peer = Peer(
            f"woodelf-explainer {version('woodelf-explainer')}",
            partial(woodelf_pdp_joint, peer_model, dataset.X, GRID_RESOLUTION, verbose=False),
            partial(_check_surfaces, peer_model, dataset.X),
            target_ratio=200,
            work_fraction=peer_model.n_estimators / dataset.tree_count,
        )
        run_carryout = partial(
            carryout.fingerprint, dataset.regressor, dataset.X, n_jobs=THREAD_COUNT
        )
        yield Case(dataset.name, run_carryout, [peer])


def _check_surfaces(model: Any, X: pd.DataFrame, _effects: Any, woodelf_result: Any) -> None:
    """Check the surfaces at woodelf's points, since woodelf does not compute the effects."""
    woodelf_surfaces, first_values, second_values = woodelf_result
    fingerprint = Fingerprint(carryout.Forest.from_sklearn(model), X, THREAD_COUNT)
    generator = np.random.default_rng(0)
    for columns in combinations(range(X.shape[1]), 2):
        pair = tuple(X.columns[list(columns)])
        points = np.column_stack([first_values[pair], second_values[pair]])
        grids, cells = zip(
            *(np.unique(axis, return_inverse=True) for axis in points.T), strict=True
        )
        actual = fingerprint.compute_surface(columns, grids)[0][cells]
        indices = generator.choice(len(points), BRUTE_FORCE_POINTS_PER_PAIR)
        expected = [_compute_mean_prediction(model, X, pair, point) for point in points[indices]]
        assert_close(actual[indices], expected)
        np.testing.assert_allclose(actual, woodelf_surfaces[pair], atol=WOODELF_TOLERANCE)


def _compute_mean_prediction(
    model: Any, X: pd.DataFrame, features: Sequence[str], values: Sequence[float]
) -> float:
    """Compute partial dependence by brute force, with `features` set to `values` in every row."""
    return model.predict(X.assign(**dict(zip(features, values, strict=True)))).mean()
