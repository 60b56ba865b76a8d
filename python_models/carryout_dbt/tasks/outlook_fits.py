"""The tasks and the output schema of `int_outlook_fits`: one task per spread and contract year."""

from collections.abc import Iterator

import polars as pl

from carryout.outlook.model import OutlookModel, find_low_coverage_features
from carryout.outlook.specs import SCENARIO_FORESTS
from carryout.outlook.walk_forward import iter_walk_forward_splits
from carryout.spreads.dataset import FeatureSet
from carryout_dbt.tasks.base import Task, TaskSchema
from carryout_dbt.tasks.forest_storage import FOREST_SCHEMA, serialize_forests

FIT_SCHEMA = TaskSchema(
    key={"study": pl.String, "spread": pl.String, "contract_year": pl.Int32},
    outputs={
        "scenario_forests": FOREST_SCHEMA,
        "other_forests": FOREST_SCHEMA,
        "low_coverage_features": {"feature": pl.String, "coverage": pl.Float64},
    },
)


def iter_fit_tasks(spread_samples: pl.DataFrame, study_features: pl.DataFrame) -> Iterator[Task]:
    """Yield a task for each contract year. No later settle, report or expiry changes its hash."""
    for split in iter_walk_forward_splits(spread_samples, study_features):
        arguments = (split.training, split.features)
        yield Task(split.key, compute_fit_outputs, arguments, prefers_process=True)


def compute_fit_outputs(training: pl.DataFrame, features: FeatureSet) -> dict[str, pl.DataFrame]:
    """Compute the outputs in `FIT_SCHEMA` for one contract year."""
    forests = OutlookModel.fit(training, features).forests
    # A price-only outlook has no scenarios.
    scenario_specs = () if features.is_price_only else SCENARIO_FORESTS
    other_specs = [spec for spec in forests if spec not in scenario_specs]
    return {
        "scenario_forests": serialize_forests(forests, scenario_specs),
        "other_forests": serialize_forests(forests, other_specs),
        "low_coverage_features": find_low_coverage_features(training, features),
    }
