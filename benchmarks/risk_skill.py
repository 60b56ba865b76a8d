"""Workspaces with only the risk models built, and the skill of their forecasts."""

from pathlib import Path

import duckdb
import polars as pl

from benchmarks.harness import THREAD_COUNT
from carryout.risk.scoring import compute_losses
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import run_command

FIRST_YEAR, LAST_YEAR = 2011, 2025
MAX_DAYS_TO_EXPIRY = 365
HORIZONS = pl.Enum(["1w", "1m", "3m", "first_notice"])
OUTCOMES_QUERY = """
    select outcomes.*, forecasts.day_count, forecasts.method, prices.days_to_expiry
    from intermediate.int_risk_outcomes as outcomes
    inner join (select * rename (date as origin_date) from intermediate.int_risk_forecasts)
        as forecasts using (commodity, spread, contract_year, origin_date, horizon)
    inner join (select * rename (date as origin_date) from intermediate.int_spread_prices)
        as prices using (commodity, spread, contract_year, origin_date)
    order by contract_year, origin_date"""


def run_models(home: Path, *selectors: str) -> None:
    """Rebuild the selected dbt models without their tests, and refit their tasks."""
    options = ["--full-refresh", "--threads", THREAD_COUNT, "--select", *selectors]
    run_command("dbt", "build", "--indirect-selection", "empty", *options, home=home)


def query_working_database(home: Path, sql: str) -> pl.DataFrame:
    with duckdb.connect(Workspace(home).working_database, read_only=True) as connection:
        return connection.sql(sql).pl()


def print_skill(name: str, outcomes: pl.DataFrame) -> None:
    """Print each commodity's mean skill over its spreads, and its coverage, on two sets of days."""
    groups = outcomes.partition_by("commodity", "spread", "horizon")
    losses = pl.concat(map(compute_losses, groups)).filter(
        pl.col("origin_date").dt.year().is_between(FIRST_YEAR, LAST_YEAR)
    )
    near_losses = losses.filter(pl.col("days_to_expiry") <= MAX_DAYS_TO_EXPIRY)
    for days, rows in {"within a year of expiry": near_losses, "on all days": losses}.items():
        print(f"\n{name}, {FIRST_YEAR} to {LAST_YEAR}, {days}\n")
        with pl.Config(tbl_rows=-1, tbl_formatting="MARKDOWN", float_precision=3):
            print(_summarize_losses(rows), end="\n\n")


def _summarize_losses(losses: pl.DataFrame) -> pl.DataFrame:
    fractions = {
        "coverage_80": pl.col("move").is_between("p10", "p90"),
        "coverage_90": pl.col("move").is_between("p05", "p95"),
        "baseline_days": pl.col("method") != "model",
    }
    skills = {
        name: 1 - pl.col("loss").filter(pl.col(name).is_not_null()).sum() / pl.col(name).sum()
        for name in ["seasonal", "ewma"]
    }
    return (
        losses.group_by("commodity", "spread", pl.col("horizon").cast(HORIZONS))
        .agg(pl.len(), **skills, **{name: flag.sum() for name, flag in fractions.items()})
        .group_by("commodity", "horizon")
        .agg(pl.col(*skills).mean(), pl.col(*fractions).sum() / pl.col("len").sum())
        .sort("commodity", "horizon")
    )
