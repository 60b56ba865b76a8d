"""The tasks and the output schema of `int_risk_fits`: one task per model group and horizon."""

from collections.abc import Iterator

import polars as pl

from carryout.risk.model import RiskSamples, fit_yearly_models
from carryout_dbt.tasks.base import Task, TaskSchema

# A smaller task takes less time than it would wait for a worker process.
MIN_PROCESS_ROWS = 10_000
COEFFICIENT_COLUMNS = ["scale_coefficients", "shift_coefficients", "skew_coefficients"]
RISK_FIT_SCHEMA = TaskSchema(
    key={
        "commodity": pl.String,
        "model_group": pl.String,
        "is_deferred": pl.Boolean,
        "horizon": pl.String,
    },
    outputs={
        "models": {
            "fit_year": pl.Int32,
            "offsets": pl.List(pl.Float64),
            **dict.fromkeys(COEFFICIENT_COLUMNS, pl.List(pl.Float32)),
        }
    },
)


def iter_risk_fit_tasks(model_groups: pl.DataFrame, samples: pl.DataFrame) -> Iterator[Task]:
    """Yield a task per row of `model_groups`. Its hash changes with the first price of a year."""
    for key in model_groups.sort(pl.all()).iter_rows(named=True):
        rows = samples.filter(**key).sort("date", "origin_date", "spread", "contract_year")
        term_count = len(rows["terms"][0]) if len(rows) else 1
        arrays = RiskSamples(
            rows["terms"].list.to_array(term_count).to_numpy(),
            rows.select("move", "lowest_move", "highest_move").to_numpy(order="c"),
            rows["shock_scale"].to_numpy(),
            rows["day_count"].to_numpy(),
            rows["origin_date"].dt.year().to_numpy(),
            rows["date"].dt.year().to_numpy(),
        )
        yield Task(key, compute_risk_fit_outputs, (arrays,), len(rows) >= MIN_PROCESS_ROWS)


def compute_risk_fit_outputs(samples: RiskSamples) -> dict[str, pl.DataFrame]:
    """Compute the outputs in `RISK_FIT_SCHEMA` for every year."""
    rows = [
        (
            year,
            model.offsets.tolist(),
            *([None] * 3 if model.coefficients is None else model.coefficients.tolist()),
        )
        for year, model in fit_yearly_models(samples).items()
    ]
    return {"models": pl.DataFrame(rows, dict(RISK_FIT_SCHEMA.outputs["models"]), orient="row")}
