"""The datasets and fitted forests of the tree benchmarks."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from benchmarks import corn
from carryout.spreads.dataset import iter_spread_samples, select_features_by_coverage
from carryout.spreads.deciles import assign_deciles
from carryout.spreads.estimators import make_decile_classifier, make_spread_regressor
from tests.helpers.commands import REFERENCE_DATA


@dataclass(frozen=True)
class Dataset:
    """Features and a target, with carryout's regressor and decile classifier fitted on them."""

    kind: str
    X: pd.DataFrame
    y: np.ndarray
    tree_count: int

    @property
    def name(self) -> str:
        return f"{self.kind} {len(self.X):,} x {self.X.shape[1]}, {self.tree_count} trees"

    @cached_property
    def regressor(self) -> Any:
        return make_spread_regressor(self.tree_count).fit(self.X, self.y)

    @cached_property
    def classifier(self) -> Any:
        return make_decile_classifier(self.tree_count).fit(self.X, assign_deciles(self.y))


def iter_datasets() -> Iterator[Dataset]:
    if REFERENCE_DATA.is_dir():
        yield _load_corn_dataset()
    yield _generate_dataset("narrow", 4_000, 5, tree_count=50)
    yield _generate_dataset("wide", 1_000, 40, tree_count=50)
    yield _generate_dataset("long", 40_000, 15, tree_count=5)


def select_first_trees(model: Any, count: int) -> Any:
    """Return a shallow copy of a scikit-learn forest with only its first `count` trees."""
    subforest = copy.copy(model)
    subforest.estimators_, subforest.n_estimators = model.estimators_[:count], count
    return subforest


@cache
def _load_corn_dataset() -> Dataset:
    [(_, samples, features)] = iter_spread_samples(
        corn.read_table("spread_samples"), corn.read_table("study_features")
    )
    samples = samples.drop_nulls("value")
    X = samples[select_features_by_coverage(samples, features.names)].to_pandas()
    return Dataset(f"corn {corn.SPREAD}", X, samples["value"].to_numpy(), tree_count=100)


@cache
def _generate_dataset(kind: str, row_count: int, feature_count: int, tree_count: int) -> Dataset:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(row_count, feature_count))
    y = X[:, 0] + X[:, 1] * X[:, 2] + np.sin(2 * X[:, 3]) + rng.normal(0, 0.5, row_count)
    return Dataset(f"synthetic {kind}", pd.DataFrame(X).add_prefix("x"), y, tree_count)
