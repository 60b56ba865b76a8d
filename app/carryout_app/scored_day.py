"""One published day of a spread, loaded with its stored forests to score scenarios."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, Self

import duckdb
import polars as pl

from carryout.outlook.explanation import compute_decile_curves
from carryout.outlook.model import OutlookModel
from carryout.scenarios.changes import Change, ScenarioError
from carryout.scenarios.scoring import ScenarioScores, score_scenario
from carryout.spreads.dataset import (
    FRONT_PRICE,
    FeatureSet,
    get_max_days_to_expiry,
    make_samples,
    select_training_rows,
)
from carryout_app.sql_files import run_sql_file
from carryout_dbt.tasks.forest_storage import deserialize_forests
from carryout_workspace.errors import UserError

FRONT_PRICE_LABEL = pl.DataFrame({"feature": FRONT_PRICE, "label": "Front price", "kind": "price"})


@dataclass(frozen=True, repr=False)
class ScenarioResult(ScenarioScores):
    """A scenario's scores. `day` is the scored row of `spread_samples`, with its `label`."""

    day: dict[str, Any]
    features: pl.DataFrame

    @cached_property
    def inputs(self) -> pl.DataFrame:
        """`ScenarioScores.inputs`, with each feature's `label` and `kind`."""
        labels = pl.concat([self.features.select(FRONT_PRICE_LABEL.columns), FRONT_PRICE_LABEL])
        return super().inputs.join(labels, "feature", maintain_order="left")


@dataclass(frozen=True)
class ScoredDay:
    """One published day of a spread, with the model and the rows needed to score scenarios."""

    day: dict[str, Any]
    row: pl.DataFrame
    model: OutlookModel
    balance_sheets: pl.DataFrame
    features: pl.DataFrame

    @classmethod
    def load(
        cls,
        connection: duckdb.DuckDBPyConnection,
        spread: str,
        study: str | None = None,
        contract_year: int | None = None,
        as_of: date | None = None,
    ) -> Self:
        """Load the latest day with an outlook that matches the arguments. See `what_if`."""
        day = _find_day(connection, spread, study, contract_year, as_of)
        key = (day["study"], day["spread"], day["contract_year"])
        study_features = run_sql_file(connection, "scenario_features", day["study"])
        features = FeatureSet.from_frame(study_features, day["monotonic_direction"])
        samples = make_samples(run_sql_file(connection, "scenario_samples", *key), features)
        training = select_training_rows(samples, day["contract_year"])
        forests = deserialize_forests(run_sql_file(connection, "scenario_forests", *key))
        balance_sheets = run_sql_file(
            connection, "scenario_balance_sheets", day["study"], day["report_date"]
        )
        return cls(
            day=day,
            row=samples.filter(contract_year=day["contract_year"], date=day["date"]),
            model=OutlookModel(training, features, forests),
            balance_sheets=balance_sheets,
            features=study_features,
        )

    @property
    def wasde_commodity(self) -> str:
        """The WASDE commodity of the spread."""
        return self.features.filter(kind="ratio", is_always_kept=True)["commodity"][0]

    @cached_property
    def decile_curves(self) -> pl.DataFrame:
        """The decile curves of this day, with the value columns of the `decile_curves` mart."""
        return compute_decile_curves(self.model, self.row)

    def score(
        self, *changes: Change, days_to_expiry: int | None = None, front_price: float | None = None
    ) -> ScenarioResult:
        """Score this day with and without `changes` and the overrides. See `what_if`."""
        try:
            scores = score_scenario(
                self.model, self.row, self.balance_sheets, changes, days_to_expiry, front_price
            )
        except ScenarioError as error:
            raise UserError(str(error)) from None
        return ScenarioResult(**vars(scores), day=self.day, features=self.features)

    def get_report_reactions(
        self, connection: duckdb.DuckDBPyConnection, result: ScenarioResult
    ) -> pl.DataFrame:
        """Return the spread's moves on earlier report days with a similar US stocks revision."""
        return run_sql_file(
            connection,
            "scenario_report_reactions",
            self.day["commodity"],
            self.day["commodity_spread"],
            self.day["date"],
            get_max_days_to_expiry(self.row),
            result.us_stocks_change_mmt,
        )


def _find_day(
    connection: duckdb.DuckDBPyConnection,
    spread: str,
    study: str | None,
    contract_year: int | None,
    as_of: date | None,
) -> dict[str, Any]:
    filters = {"spread": spread, "study": study, "contract_year": contract_year, "as_of": as_of}
    matches = run_sql_file(connection, "scenario_day", *filters.values())
    if matches.is_empty():
        commodities = run_sql_file(connection, "scenario_price_only", spread, study)["commodity"]
        if len(commodities):
            raise UserError(
                f"spread={spread} has no scenarios: there is no WASDE table for "
                f"{', '.join(commodities)}, so its band is price-only. See spread_board for it."
            )
        arguments = ", ".join(
            f"{name}={value}" for name, value in filters.items() if value is not None
        )
        raise UserError(
            f"There is no outlook for {arguments}. See spread_board.no_band_reason for the cause."
        )
    if len(matches) > 1:
        raise UserError(
            f"Several studies contain spread={spread}. "
            f"Set study to one of: {', '.join(matches['study'])}."
        )
    return matches.row(0, named=True)
