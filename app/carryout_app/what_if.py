"""The Python interface to balance-sheet scenarios, for one spread or for all of a study."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Self

import duckdb
import polars as pl

from carryout.scenarios.changes import Change
from carryout.scenarios.scoring import SUMMARY_SCHEMA, summarize_scenario
from carryout_app.scored_day import ScenarioResult, ScoredDay
from carryout_app.sql_files import run_sql_file
from carryout_dbt.tasks.scenarios import parse_scenarios
from carryout_workspace.database import open_marts
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

__all__ = ["Change", "ScenarioResult", "ScoredDay", "ScoredStudy", "what_if", "what_if_board"]


@dataclass(frozen=True)
class ScoredStudy:
    """A study's spreads that have a band on one day. Load it once to score many scenarios.

    Attributes
    ----------
    quotes
        The `study`, `spread`, `contract_year`, `date`, `label` and `value` of each spread.
    days
        The `ScoredDay` of each row of `quotes`.
    scenarios
        The changes of each named scenario, as published.
    """

    quotes: pl.DataFrame
    days: list[ScoredDay]
    scenarios: dict[str, list[Change]]

    @classmethod
    def load(
        cls,
        connection: duckdb.DuckDBPyConnection,
        study: str | None = None,
        as_of: date | None = None,
    ) -> Self:
        """Load the study's latest day up to `as_of`. See `what_if_board`."""
        rows = run_sql_file(connection, "scenario_board_days", study, as_of)
        studies = rows["study"].unique(maintain_order=True)
        if studies.is_empty():
            raise UserError(
                f"No spread has a band from balance sheets for study={study}, as_of={as_of}. "
                "See band_model and no_band_reason in spread_board."
            )
        if len(studies) > 1:
            raise UserError(
                f"Several studies have bands. Set study to one of: {', '.join(studies)}."
            )
        keys = rows.select("spread", "study", "contract_year", "date").rows()
        return cls(
            quotes=rows.drop("settings"),
            days=[ScoredDay.load(connection, *key) for key in keys],
            scenarios=parse_scenarios(rows["settings"][0]),
        )

    def score(self, *changes: Change) -> pl.DataFrame:
        """Score `changes` for each spread. See `what_if_board`."""
        rows = [
            summarize_scenario(day.model, day.row, day.balance_sheets, changes) for day in self.days
        ]
        if all("error" in row for row in rows):
            raise UserError(rows[0]["error"])
        return self.quotes.hstack(pl.DataFrame(rows, SUMMARY_SCHEMA))


def what_if(
    spread: str,
    *changes: Change,
    days_to_expiry: int | None = None,
    front_price: float | None = None,
    study: str | None = None,
    contract_year: int | None = None,
    as_of: date | None = None,
    home: Path | str | None = None,
) -> ScenarioResult:
    """Score a published day of a spread with and without changes to its balance sheets.

    Parameters
    ----------
    spread : str
        The month codes of the two legs, such as "NZ", or a structure's name, in any letter case.
    *changes : Change
        Applied in order.
    days_to_expiry : int, optional
        Replaces the day's value in the scenario. From 0 to the study's `max_days_to_expiry`.
    front_price : float, optional
        Replaces the near leg's settle in the scenario. Only `board_band` uses it.
    study : str, optional
        Required if several studies contain `spread`.
    contract_year : int, optional
        The first leg's year. Defaults to the one that is nearest to first notice.
    as_of : date, optional
        Score the latest day up to this date. Defaults to the latest published day.
    home : Path or str, optional
        The workspace directory. Defaults to that of the command line.

    Returns
    -------
    ScenarioResult

    Raises
    ------
    UserError
        If no single outlook matches the arguments, or if the scenario is invalid.
    """
    with open_marts(Workspace.locate(Path(home) if home else None)) as connection:
        scored_day = ScoredDay.load(connection, spread, study, contract_year, as_of)
    return scored_day.score(*changes, days_to_expiry=days_to_expiry, front_price=front_price)


def what_if_board(
    *changes: Change,
    study: str | None = None,
    as_of: date | None = None,
    home: Path | str | None = None,
) -> pl.DataFrame:
    """Score `changes` for every spread that has a band on a study's latest day.

    Parameters
    ----------
    *changes : Change
        Applied in order. Without a `market_year`, to the crop year that each spread follows.
    study : str, optional
        Required if several studies have bands.
    as_of, home
        As for `what_if`.

    Returns
    -------
    DataFrame
        One row per spread, with the columns of `scenario_board` except `scenario`. If the changes
        do not apply to a spread, its `error` has the reason and its results are null.

    Raises
    ------
    UserError
        If no single study matches the arguments, or if the changes apply to no spread.
    """
    with open_marts(Workspace.locate(Path(home) if home else None)) as connection:
        scored_study = ScoredStudy.load(connection, study, as_of)
    return scored_study.score(*changes)
