"""The tasks and the output schema of `int_scenario_scores`: one task per spread on the board."""

import json
from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from carryout.outlook.model import OutlookModel
from carryout.outlook.walk_forward import iter_walk_forward_splits
from carryout.scenarios.changes import Change
from carryout.scenarios.scoring import SUMMARY_SCHEMA, summarize_scenario
from carryout.spreads.dataset import FeatureSet
from carryout_dbt.tasks.base import CachedOutput, Task, TaskSchema
from carryout_dbt.tasks.forest_storage import deserialize_forests
from carryout_dbt.tasks.outlook_fits import FIT_SCHEMA

SCORE_COLUMNS = {"scenario": pl.String, "date": pl.Date, **SUMMARY_SCHEMA}
SCENARIO_SCHEMA = TaskSchema(key=FIT_SCHEMA.key, outputs={"scores": SCORE_COLUMNS})


def parse_scenarios(settings_json: str) -> dict[str, list[Change]]:
    """Return the changes of each named scenario in a study's settings."""
    return {
        name: [Change.from_settings(values) for values in changes]
        for name, changes in json.loads(settings_json).get("scenarios", {}).items()
    }


def iter_scenario_tasks(
    board_rows: pl.DataFrame,
    spread_samples: pl.DataFrame,
    study_features: pl.DataFrame,
    balance_sheets: pl.DataFrame,
    fits: pl.DataFrame,
) -> Iterator[Task]:
    """Yield a task per row of `board_rows`, which is `spread_board` with the study's `settings`."""
    for split in iter_walk_forward_splits(spread_samples, study_features):
        for row in board_rows.filter(**split.key).iter_rows(named=True):
            arguments = (
                split.training,
                split.features,
                split.test.filter(date=row["date"]),
                balance_sheets.filter(study=row["study"], report_date=row["report_date"]),
                parse_scenarios(row["settings"]),
                CachedOutput(fits.filter(**split.key)["task_hash"].item(), "scenario_forests"),
            )
            yield Task(split.key, compute_scenario_outputs, arguments)


def compute_scenario_outputs(
    training: pl.DataFrame,
    features: FeatureSet,
    sample: pl.DataFrame,
    balance_sheets: pl.DataFrame,
    scenarios: Mapping[str, Sequence[Change]],
    forest_rows: pl.DataFrame,
) -> dict[str, pl.DataFrame]:
    """Compute the outputs in `SCENARIO_SCHEMA` for one spread."""
    model = OutlookModel(training, features, deserialize_forests(forest_rows))
    rows = [
        {"scenario": name, "date": sample["date"].item()}
        | summarize_scenario(model, sample, balance_sheets, changes)
        for name, changes in scenarios.items()
    ]
    return {"scores": pl.DataFrame(rows, SCORE_COLUMNS)}
