"""Permutation importance with five repeats, against scikit-learn."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import sklearn
from sklearn.inspection import permutation_importance

import carryout
from benchmarks.forests import iter_datasets
from benchmarks.harness import THREAD_COUNT, Case, Peer, assert_close


def iter_cases() -> Iterator[Case]:
    for dataset in iter_datasets():
        inputs = (dataset.regressor, dataset.X, dataset.y)
        run_carryout, run_sklearn = (
            partial(function, *inputs, n_repeats=5, random_state=0, n_jobs=THREAD_COUNT)
            for function in (carryout.permutation_importance, permutation_importance)
        )
        peer = Peer(
            f"scikit-learn {sklearn.__version__}", run_sklearn, _check_importances, target_ratio=5
        )
        yield Case(dataset.name, run_carryout, [peer])


def _check_importances(actual: Any, expected: Any) -> None:
    assert_close(actual.importances, expected.importances)
