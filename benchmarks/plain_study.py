"""One spread's study, with shap, woodelf and a prediction per permutation for carryout's kernels.

The fits, and everything that those libraries lack (such as the quantile bands), use carryout's own
code, and no result is stored. Both choices favour this script in the comparison.
"""

from itertools import pairwise
from typing import Any
from unittest.mock import patch

import numpy as np
import polars as pl
import shap
from woodelf.pdp import woodelf_pdp, woodelf_pdp_joint

from carryout.drivers.effects import MAX_SHAP_SAMPLES, make_tuned_regressor
from carryout.drivers.importance import compute_feature_importance
from carryout.outlook.walk_forward import iter_walk_forward_splits
from carryout.trees.forest import LEAF, Forest
from carryout_dbt.tasks.drivers import iter_driver_tasks
from carryout_dbt.tasks.outlook_fits import compute_fit_outputs
from carryout_dbt.tasks.outlook_predictions import compute_prediction_outputs

GRID_POINT_COUNT = 50


def run_drivers(spread_samples: pl.DataFrame, study_features: pl.DataFrame) -> pl.DataFrame:
    """Return the importances. woodelf computes only the fingerprint's curves and surfaces."""
    [task] = iter_driver_tasks(spread_samples, study_features)
    samples, features = task.arguments
    with (
        patch("carryout.drivers.importance.shap_values", _compute_shap_values),
        patch("carryout.drivers.held_out_importance.predict_permuted", _predict_permuted),
    ):
        result = compute_feature_importance(samples, features)
    X = samples[result.main_features].to_pandas()
    regressor = make_tuned_regressor(samples, result.main_features).fit(X, samples["value"])
    woodelf_pdp(regressor, X, GRID_POINT_COUNT, centered=False, verbose=False)
    woodelf_pdp_joint(regressor, X, GRID_POINT_COUNT, verbose=False)
    _compute_shap_values(regressor, X[:: len(X) // MAX_SHAP_SAMPLES + 1])
    return result.importance


def run_outlook(
    spread_samples: pl.DataFrame, study_features: pl.DataFrame, report_steps: pl.DataFrame
) -> pl.DataFrame:
    """Run the walk-forward evaluation, and return the contributions of every sample."""
    frames = []
    with patch("carryout.outlook.explanation.shap_values", _compute_shap_values):
        for key, training, test, features, _ in iter_walk_forward_splits(
            spread_samples, study_features
        ):
            fit = compute_fit_outputs(training, features)
            forest_rows = fit["scenario_forests"], fit["other_forests"]
            outputs = compute_prediction_outputs(
                training, features, test, report_steps.filter(**key), *forest_rows
            )
            frames.append(outputs["contributions"].with_columns(contract_year=key["contract_year"]))
    return pl.concat(frames)


def _compute_shap_values(model: Any, X: Any, n_jobs: int = 1) -> np.ndarray:
    if isinstance(model, Forest):
        model = {"trees": _convert_to_shap_trees(model), "input_dtype": np.float32}
    return shap.TreeExplainer(model).shap_values(X, check_additivity=False)


def _convert_to_shap_trees(forest: Forest) -> list[dict[str, np.ndarray]]:
    nodes, trees = forest.nodes, []
    for start, stop in pairwise(nodes.starts):
        left, right = (
            np.maximum(children[start:stop] - start, LEAF) for children in (nodes.left, nodes.right)
        )
        trees.append(
            {
                "children_left": left,
                "children_right": right,
                "children_default": np.where(nodes.missing_left[start:stop], left, right),
                "features": nodes.feature[start:stop],
                "thresholds": nodes.threshold[start:stop],
                "values": nodes.value[start:stop] / forest.n_trees,
                "node_sample_weight": nodes.cover[start:stop],
            }
        )
    return trees


def _predict_permuted(
    model: Any, X: np.ndarray, permuted_X: list[np.ndarray], group_ids: list[int], n_jobs: int
) -> list[np.ndarray]:
    # The last mask matches no group, and so gives the unpermuted prediction.
    masks = np.equal.outer(range(max(group_ids) + 2), group_ids)
    return [
        np.array([model.predict(np.where(mask, repeat, X)) for mask in masks])
        for repeat in permuted_X
    ]
