"""Walk-forward risk for the nine corn spreads, against GARCH(1, 1) from arch: time and skill.

Both refit each January on the previous 25 years, and forecast every day and horizon since 1959.
"""

import json
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import arch
import duckdb
import numpy as np
import polars as pl

from benchmarks import corn
from benchmarks.harness import THREAD_COUNT, Case, Peer
from benchmarks.risk_skill import OUTCOMES_QUERY, print_skill, query_working_database, run_models
from carryout.risk.model import RISK_COLUMNS, RISK_LEVELS, TRAINING_YEARS
from carryout_dbt.tasks.risk_fits import iter_risk_fit_tasks
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import REFERENCE_DATA

KEY = ["spread", "contract_year", "origin_date", "horizon"]
MIN_TRAINING_DAYS = 250
# A zero mean, as with the baselines. Student's t errors give the fat tails.
make_garch = partial(arch.arch_model, mean="Zero", dist="t", rescale=False)
CHANGES_QUERY = """
    select spread, contract_year, date as origin_date, days_to_expiry,
        value - lag(value) over (partition by spread, contract_year order by date) as change
    from intermediate.int_spread_prices
    semi join study_spreads using (spread)
    semi join intermediate.int_risk_features using (spread, contract_year, date)
    qualify change is not null
    order by contract_year, date"""


def iter_cases() -> Iterator[Case]:
    if REFERENCE_DATA.is_dir():
        home = corn.copy_workspace(corn.get_ingested_home())
        run_models(home, "+int_risk_outcomes")
        outcomes = query_working_database(home, OUTCOMES_QUERY)
        peer = Peer(
            f"arch {arch.__version__}",
            partial(_forecast_garch, query_working_database(home, CHANGES_QUERY), outcomes),
            partial(_print_skills, outcomes),
            target_ratio=2,
        )
        yield Case("nine corn spreads", partial(_forecast_risk, home), [peer])


def _forecast_risk(home: Path) -> None:
    """Run the compiled models and the fits from the settles on, without starting dbt."""
    nodes = json.loads(Path(f"{home}-target/manifest.json").read_bytes())["nodes"]
    with duckdb.connect(Workspace(home).working_database) as connection:
        connection.execute(f"set threads = {THREAD_COUNT}; set schema = 'intermediate'")
        for name in ["int_risk_features", "int_risk_samples", "int_risk_forecasts"]:
            sql = nodes[f"model.carryout.{name}"]["compiled_code"]
            connection.execute(f"create or replace table {name} as {sql}")
        # The forecasts have read the stored results of these same fits.
        tables = (connection.table(name) for name in ["int_risk_model_groups", "int_risk_samples"])
        for task in iter_risk_fit_tasks(*(table.pl() for table in tables)):
            task.function(*task.arguments)


def _forecast_garch(changes: pl.DataFrame, outcomes: pl.DataFrame) -> pl.DataFrame:
    """Return the quantiles of the move for the rows of `outcomes` that have a model."""
    forecasts, year = [], pl.col("origin_date").dt.year()
    for (spread,), spread_changes in changes.group_by("spread"):
        for (fit_year,), requests in outcomes.filter(spread=spread).group_by(year):
            # One series with a change a day: each contract's last year, end to end.
            training = spread_changes.filter(
                year.is_between(fit_year - TRAINING_YEARS, fit_year - 1),
                pl.col("days_to_expiry") <= 365,
            )
            if len(training) >= MIN_TRAINING_DAYS:
                with warnings.catch_warnings(action="ignore"):
                    fit = make_garch(training["change"].to_numpy()).fit(disp="off")
                known_changes = spread_changes.filter(year <= fit_year)
                forecasts += [
                    _forecast_contract(fit, known_changes.filter(contract_year=key[0]), rows)
                    for key, rows in requests.group_by("contract_year")
                ]
    return pl.concat(forecasts)


def _forecast_contract(fit, changes: pl.DataFrame, requests: pl.DataFrame) -> pl.DataFrame:
    """Scale the fitted t distribution by the root of the summed daily variance forecasts."""
    requests = requests.join(changes.select("origin_date").with_row_index(), "origin_date")
    quantiles = np.empty((0, len(RISK_LEVELS)))
    if len(requests):
        start = requests["index"].min()
        model = make_garch(changes["change"].to_numpy()).fix(fit.params)
        variances = model.forecast(horizon=requests["day_count"].max(), start=start).variance
        totals = variances.to_numpy().cumsum(axis=1)
        deviations = np.sqrt(totals[requests["index"] - start, requests["day_count"] - 1])
        quantiles = deviations[:, None] * fit.model.distribution.ppf(
            RISK_LEVELS, [fit.params["nu"]]
        )
    return requests.select(KEY).hstack(pl.DataFrame(quantiles, RISK_COLUMNS, orient="row"))


def _print_skills(outcomes: pl.DataFrame, _: None, garch_quantiles: pl.DataFrame) -> None:
    """Score both on the same days."""
    join_options = {"on": KEY, "maintain_order": "left"}
    print_skill("carryout", outcomes.join(garch_quantiles, how="semi", **join_options))
    print_skill("GARCH", outcomes.drop(RISK_COLUMNS).join(garch_quantiles, **join_options))
