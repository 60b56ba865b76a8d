"""SHAP values of every row, against shap. Constructing shap's explainer is not timed."""

import inspect
from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd
import shap

import carryout
from benchmarks.forests import iter_datasets
from benchmarks.harness import THREAD_COUNT, Case, Peer, assert_close

HAS_EXPERIMENTAL = "enable_experimental" in inspect.signature(shap.TreeExplainer).parameters


def iter_cases() -> Iterator[Case]:
    for dataset in iter_datasets():
        for model_name, model, experimental_target, default_target in [
            ("regressor", dataset.regressor, 5, 30),
            ("ten classes", dataset.classifier, 3, 15),
        ]:
            peers = [_make_shap_peer(model, dataset.X, 50, default_target)]
            if HAS_EXPERIMENTAL:
                peers.append(
                    _make_shap_peer(
                        model, dataset.X, 20, experimental_target, enable_experimental=True
                    )
                )
            run_carryout = partial(carryout.shap_values, model, dataset.X, n_jobs=THREAD_COUNT)
            yield Case(f"{dataset.name}, {model_name}", run_carryout, peers)


def _make_shap_peer(model: Any, X: pd.DataFrame, step: int, target: float, **options: bool) -> Peer:
    """Run shap on every `step`-th row. It uses one thread, regardless of `--threads`."""
    explainer, samples = shap.TreeExplainer(model, **options), X[::step]
    return Peer(
        " ".join(["shap", shap.__version__, *options]),
        partial(explainer.shap_values, samples, check_additivity=False),
        lambda actual, expected: assert_close(actual[::step], expected),
        target,
        work_fraction=len(samples) / len(X),
    )
