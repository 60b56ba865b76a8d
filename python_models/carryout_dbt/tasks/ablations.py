"""The tasks and the output schema of `int_series_ablations`: one task per expired outlook fit."""

from collections.abc import Iterator

import polars as pl

from carryout.drivers.ablation import predict_ablations
from carryout.outlook.model import OutlookModel
from carryout.outlook.quantiles import QUANTILE_COLUMNS
from carryout.outlook.walk_forward import iter_walk_forward_splits
from carryout.spreads.dataset import FeatureSet
from carryout_dbt.tasks.base import CachedOutput, Outputs, Task, TaskSchema
from carryout_dbt.tasks.forest_storage import deserialize_forests
from carryout_dbt.tasks.outlook_fits import FIT_SCHEMA

ABLATION_SCHEMA = TaskSchema(
    key=FIT_SCHEMA.key,
    outputs={
        "bands": {
            "feature": pl.String,
            "date": pl.Date,
            "model": pl.String,
            "has_series": pl.Boolean,
            **dict.fromkeys(["actual", *QUANTILE_COLUMNS], pl.Float64),
        }
    },
)


def iter_ablation_tasks(
    spread_samples: pl.DataFrame, study_features: pl.DataFrame, fits: pl.DataFrame
) -> Iterator[Task]:
    """Yield a task for each expired contract year in `fits` whose study lists a series."""
    studies = study_features.filter(kind="series")["study"].to_list()
    samples = spread_samples.filter(pl.col("study").is_in(studies))
    for split in iter_walk_forward_splits(samples, study_features):
        if not split.is_live:
            fit_hash = fits.filter(**split.key)["task_hash"].item()
            arguments = (
                split.training,
                split.features,
                split.test,
                CachedOutput(fit_hash, "scenario_forests"),
                CachedOutput(fit_hash, "other_forests"),
            )
            yield Task(split.key, compute_ablation_outputs, arguments, prefers_process=True)


def compute_ablation_outputs(
    training: pl.DataFrame, features: FeatureSet, samples: pl.DataFrame, *forest_rows: pl.DataFrame
) -> Outputs:
    """Compute the outputs in `ABLATION_SCHEMA` for one contract year."""
    model = OutlookModel(training, features, deserialize_forests(pl.concat(forest_rows)))
    tables = [
        pl.DataFrame(ablation.quantiles, QUANTILE_COLUMNS, orient="row").with_columns(
            samples["date"],
            feature=pl.lit(ablation.feature),
            model=pl.lit(ablation.model),
            has_series=ablation.has_series,
            actual=samples["value"],
        )
        for ablation in predict_ablations(model, samples)
    ]
    return {"bands": pl.concat(tables) if tables else None}
