"""The tasks and the output schema of `int_risk_scores`: one task per spread and horizon."""

from collections.abc import Iterator

import polars as pl

from carryout.risk.scoring import compute_losses
from carryout_dbt.tasks.base import Task, TaskSchema

RISK_SCORE_SCHEMA = TaskSchema(
    key={"commodity": pl.String, "spread": pl.String, "horizon": pl.String},
    outputs={
        "scores": {
            "finish_date": pl.Date,
            "baseline": pl.String,
            **dict.fromkeys(["year", "day_count", "inside_80_count", "inside_90_count"], pl.Int32),
            **dict.fromkeys(["loss", "baseline_loss"], pl.Float64),
        }
    },
)


def iter_risk_score_tasks(outcomes: pl.DataFrame) -> Iterator[Task]:
    """Yield a task whose hash changes when one of the spread's contracts reaches first notice."""
    key_columns = list(RISK_SCORE_SCHEMA.key)
    groups = outcomes.partition_by(key_columns, include_key=False, as_dict=True)
    for key in sorted(groups):
        arguments = (groups.pop(key).sort("contract_year", "origin_date"),)
        yield Task(dict(zip(key_columns, key, strict=True)), compute_risk_score_outputs, arguments)


def compute_risk_score_outputs(outcomes: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Sum the losses per contract and calendar year, over the days that each baseline has."""
    losses, move = compute_losses(outcomes), pl.col("move")
    scores = pl.concat(
        losses.drop_nulls(baseline)
        .group_by(finish_date="date", year=pl.col("origin_date").dt.year(), maintain_order=True)
        .agg(
            baseline=pl.lit(baseline),
            day_count=pl.len(),
            inside_80_count=move.is_between("p10", "p90").sum(),
            inside_90_count=move.is_between("p05", "p95").sum(),
            # The order of a plain sum's terms depends on the thread count.
            loss=pl.col("loss").cum_sum().last(),
            baseline_loss=pl.col(baseline).cum_sum().last(),
        )
        for baseline in ("ewma", "seasonal")
    )
    return {"scores": scores}
