"""The tasks and the output schema of `int_outlook_predictions`: one task per fit."""

from collections.abc import Iterable, Iterator

import polars as pl

from carryout.outlook.explanation import (
    REPORT_DAY_COLUMNS,
    REPORT_EFFECT_COLUMNS,
    compute_contributions,
    compute_decile_curves,
    compute_report_effects,
    find_nearest_years,
)
from carryout.outlook.model import OutlookModel
from carryout.outlook.quantiles import QUANTILE_COLUMNS
from carryout.outlook.specs import MODEL_SPECS, PRICE_ONLY_SPECS, ModelSpec
from carryout.outlook.walk_forward import iter_walk_forward_splits
from carryout.spreads.dataset import FeatureSet, pivot_features
from carryout.spreads.deciles import expand_by_decile
from carryout_dbt.tasks.base import CachedOutput, Outputs, Task, TaskSchema
from carryout_dbt.tasks.forest_storage import deserialize_forests
from carryout_dbt.tasks.outlook_fits import FIT_SCHEMA

PREDICTION_SCHEMA = TaskSchema(
    key=FIT_SCHEMA.key,
    outputs={
        "bands": {
            "date": pl.Date,
            "model": pl.String,
            **dict.fromkeys(QUANTILE_COLUMNS, pl.Float64),
            "is_outside_training": pl.Boolean,
        },
        "deciles": {
            "date": pl.Date,
            "decile": pl.Int32,
            **dict.fromkeys(["lower", "upper", "probability", "seasonal_probability"], pl.Float64),
        },
        "contributions": {
            "date": pl.Date,
            "feature": pl.String,
            **dict.fromkeys(["feature_value", "contribution"], pl.Float64),
            **dict.fromkeys(["training_min", "training_max"], pl.Float64),
            "is_outside_training": pl.Boolean,
        },
        "report_effects": {
            "date": pl.Date,
            "feature": pl.String,
            **dict.fromkeys([*REPORT_EFFECT_COLUMNS, *REPORT_DAY_COLUMNS], pl.Float64),
        },
        "closest_years": {
            "date": pl.Date,
            "rank": pl.Int32,
            "past_year": pl.Int32,
            "past_date": pl.Date,
            **dict.fromkeys(["distance", "past_value"], pl.Float64),
        },
        "decile_curves": {
            "date": pl.Date,
            "feature": pl.String,
            "feature_value": pl.Float64,
            "decile": pl.Int32,
            "probability": pl.Float64,
        },
    },
)


def iter_prediction_tasks(
    spread_samples: pl.DataFrame,
    study_features: pl.DataFrame,
    report_steps: pl.DataFrame,
    fits: pl.DataFrame,
) -> Iterator[Task]:
    """Yield a task for each contract year, which reads the forests of its row in `fits`."""
    key_names = list(FIT_SCHEMA.key)
    fits_by_key = fits.rows_by_key(key_names, named=True, unique=True)
    steps_by_key = report_steps.partition_by(key_names, as_dict=True)
    for split in iter_walk_forward_splits(spread_samples, study_features):
        key = tuple(split.key[name] for name in key_names)
        fit_hash = fits_by_key[key]["task_hash"]
        arguments = (
            split.training,
            split.features,
            split.test,
            steps_by_key[key] if key in steps_by_key else report_steps.clear(),
            CachedOutput(fit_hash, "scenario_forests"),
            CachedOutput(fit_hash, "other_forests"),
        )
        # A daily update rescores only the live years, in less time than processes take to start.
        yield Task(
            split.key, compute_prediction_outputs, arguments, prefers_process=not split.is_live
        )


def compute_prediction_outputs(
    training: pl.DataFrame,
    features: FeatureSet,
    samples: pl.DataFrame,
    report_steps: pl.DataFrame,
    *forest_rows: pl.DataFrame,
) -> Outputs:
    """Compute the outputs in `PREDICTION_SCHEMA` for one contract year."""
    model = OutlookModel(training, features, deserialize_forests(pl.concat(forest_rows)))
    if features.is_price_only:
        return {"bands": _make_quantile_table(model, samples, PRICE_ONLY_SPECS)}
    return {
        "bands": _make_quantile_table(model, samples, MODEL_SPECS),
        "deciles": _make_decile_table(model, samples),
        "contributions": _make_contribution_table(model, samples),
        "report_effects": compute_report_effects(
            model, samples, pivot_features(report_steps, features)
        ),
        "closest_years": find_nearest_years(model, samples),
        "decile_curves": compute_decile_curves(model, samples.tail(1)),
    }


def _make_quantile_table(
    model: OutlookModel, samples: pl.DataFrame, specs: Iterable[ModelSpec]
) -> pl.DataFrame:
    is_outside = model.is_out_of_range(samples)
    return pl.concat(
        pl.DataFrame(quantiles, QUANTILE_COLUMNS, orient="row").with_columns(
            samples["date"],
            model=pl.lit(spec.name),
            is_outside_training=is_outside[model.get_input_names(spec)].to_numpy().any(axis=1),
        )
        for spec, quantiles in model.predict_quantiles(samples, specs).items()
    )


def _make_decile_table(model: OutlookModel, samples: pl.DataFrame) -> pl.DataFrame:
    lower, upper = model.compute_decile_bounds()
    return expand_by_decile(
        samples.select("date"),
        lower=lower,
        upper=upper,
        probability=model.predict_deciles(samples),
        seasonal_probability=model.predict_seasonal_deciles(samples),
    )


def _make_contribution_table(model: OutlookModel, samples: pl.DataFrame) -> pl.DataFrame:
    is_outside = model.is_out_of_range(samples)
    inputs = _unpivot_features(samples[is_outside.columns], samples, "feature_value").with_columns(
        is_outside_training=is_outside.to_numpy().T.ravel()
    )
    return (
        _unpivot_features(compute_contributions(model, samples), samples, "contribution")
        .join(inputs, ["date", "feature"], "left", maintain_order="left")
        .join(model.training_ranges, "feature", "left", maintain_order="left")
        .with_columns(pl.col("is_outside_training").fill_null(False))
    )


def _unpivot_features(values: pl.DataFrame, samples: pl.DataFrame, name: str) -> pl.DataFrame:
    dated_values = values.with_columns(samples["date"])
    return dated_values.unpivot(index="date", variable_name="feature", value_name=name)
