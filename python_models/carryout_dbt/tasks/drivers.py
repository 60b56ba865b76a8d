"""The tasks and the output schema of `int_driver_fits`: one task per spread."""

from collections.abc import Iterator

import polars as pl

from carryout.drivers.cross_validation import MIN_DRIVER_YEARS
from carryout.drivers.effects import CURVE_COLUMNS, compute_feature_effects
from carryout.drivers.importance import compute_feature_importance
from carryout.spreads.dataset import FeatureSet, iter_spread_samples, select_features_by_coverage
from carryout.trees.effects import EFFECT_SCHEMA
from carryout_dbt.tasks.base import Outputs, Task, TaskSchema

_BIN_COLUMNS = ["feature_value", "lower", "upper"]
DRIVER_SCHEMA = TaskSchema(
    key={"study": pl.String, "spread": pl.String},
    outputs={
        "gain": {"gain": pl.Float64, "std_error": pl.Float64},
        "importance": {
            "method": pl.String,
            "feature": pl.String,
            "importance": pl.Float64,
            "std_error": pl.Float64,
            "rank": pl.Int32,
        },
        "taus": {"method": pl.String, "tau": pl.Float64},
        "consensus": {
            "feature": pl.String,
            "mean_rank": pl.Float64,
            "rank": pl.Int32,
            "cluster": pl.Int32,
            "is_main": pl.Boolean,
            "is_significant": pl.Boolean,
        },
        "effects": EFFECT_SCHEMA,
        "curves": {"feature": pl.String, **dict.fromkeys(CURVE_COLUMNS, pl.Float64)},
        "surfaces": {
            "feature": pl.String,
            "other_feature": pl.String,
            **dict.fromkeys(
                [*_BIN_COLUMNS, *(f"other_{name}" for name in _BIN_COLUMNS)], pl.Float64
            ),
            "prediction": pl.Float64,
            "interaction": pl.Float64,
        },
        "swarm": {
            "feature": pl.String,
            "contract_year": pl.Int32,
            "date": pl.Date,
            "feature_value": pl.Float64,
            "shap_value": pl.Float64,
            "base_value": pl.Float64,
        },
    },
)


def iter_driver_tasks(spread_samples: pl.DataFrame, study_features: pl.DataFrame) -> Iterator[Task]:
    """Yield a task for each spread that has at least `MIN_DRIVER_YEARS` expired contract years.

    The arguments contain expired years only, so a new settle of a live year invalidates no task.
    """
    expired_samples = spread_samples.filter("is_expired", pl.col("value").is_not_null())
    for key, samples, features in iter_spread_samples(expired_samples, study_features):
        names = select_features_by_coverage(samples, features.names)
        # With no WASDE table and no series, days to expiry is the only feature to rank.
        if samples["contract_year"].n_unique() >= MIN_DRIVER_YEARS and len(names) > 1:
            arguments = (
                samples.select("contract_year", "date", "target_date", "value", *names),
                FeatureSet(tuple(names), features.always_included, features.pinned),
            )
            yield Task(key, compute_driver_outputs, arguments, prefers_process=True)


def compute_driver_outputs(samples: pl.DataFrame, features: FeatureSet) -> Outputs:
    """Compute the outputs in `DRIVER_SCHEMA` for one spread."""
    importance = compute_feature_importance(samples, features)
    effects = compute_feature_effects(samples, importance.main_features, features.always_included)
    return {
        "gain": pl.DataFrame([importance.gain], ["gain", "std_error"], orient="row"),
        "importance": importance.importance,
        "taus": importance.taus,
        "consensus": importance.consensus,
        "effects": effects.effects,
        "curves": effects.curves,
        "surfaces": effects.surfaces,
        "swarm": effects.shap_values,
    }
