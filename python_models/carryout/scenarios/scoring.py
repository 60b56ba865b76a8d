"""Scoring one day of a spread with and without changes to its balance sheets."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl
from numpy.typing import NDArray

from carryout.outlook.model import OutlookModel
from carryout.outlook.quantiles import QUANTILE_COLUMNS
from carryout.outlook.specs import CARRYOUT_MODEL, FUNDAMENTALS_MODEL, ModelSpec
from carryout.scenarios.balance_sheet import BalanceSheet
from carryout.scenarios.changes import UNITED_STATES, Change, ScenarioError
from carryout.scenarios.propagation import ChangedReport, apply_changes
from carryout.scenarios.validation import format_number, format_value, is_number_between
from carryout.spreads.dataset import DAYS_TO_EXPIRY, FRONT_PRICE, get_max_days_to_expiry
from carryout.spreads.deciles import DECILES

# A front price that differs from the settle by a larger factor is assumed to be in another unit.
MAX_FRONT_PRICE_FACTOR = 5
IS_CHANGED = pl.col("published") != pl.col("scenario")
SHEET_SCHEMA = {
    **dict.fromkeys(["sheet", "commodity", "region"], pl.String),
    "market_year": pl.Int32,
    **dict.fromkeys(["line", "label", "unit"], pl.String),
    **dict.fromkeys(["published", "scenario"], pl.Float64),
}
SUMMARY_SCHEMA = {
    **dict.fromkeys(QUANTILE_COLUMNS, pl.Float64),
    "is_outside_training": pl.Boolean,
    "published_p50": pl.Float64,
    "is_affected": pl.Boolean,
    **dict.fromkeys(["published_us_ratio", "us_ratio"], pl.Float64),
    **dict.fromkeys(["changes", "note", "error"], pl.String),
}


@dataclass(frozen=True, repr=False)
class ScenarioScores:
    """The outputs of a model for one scenario, each computed on first use.

    Each frame has a `published` and a `scenario` column.

    Attributes
    ----------
    samples : DataFrame with two rows
        The published sample, and the scenario's.
    us_sheet : BalanceSheet or None
        The US sheet of the spread's commodity and crop year.
    """

    model: OutlookModel
    samples: pl.DataFrame
    report: ChangedReport
    us_sheet: BalanceSheet | None

    @cached_property
    def board_band(self) -> pl.DataFrame:
        """One row per quantile of the `carryout` model, which `spread_board` shows."""
        return _make_comparison(self._quantiles[CARRYOUT_MODEL], quantile=QUANTILE_COLUMNS)

    @cached_property
    def band(self) -> pl.DataFrame:
        """One row per quantile of the `fundamentals` model, which has no price input."""
        return _make_comparison(self._quantiles[FUNDAMENTALS_MODEL], quantile=QUANTILE_COLUMNS)

    @cached_property
    def deciles(self) -> pl.DataFrame:
        """One row per decile, with its bounds and probabilities."""
        lower, upper = self.model.compute_decile_bounds()
        probabilities = self.model.predict_deciles(self.samples)
        return _make_comparison(probabilities, decile=DECILES, lower=lower, upper=upper)

    @cached_property
    def inputs(self) -> pl.DataFrame:
        """One row per feature that has a value, and one for the front price.

        `is_outside_training` compares the scenario's value with `training_min` and `training_max`.
        `is_used` is true for an input of `board_band`.
        """
        ranges = self.model.training_ranges
        names = ranges["feature"].to_list()
        return (
            _make_comparison(self.samples.select(names).to_numpy(), feature=names)
            .with_columns(ranges["training_min"], ranges["training_max"])
            .with_columns(
                is_outside_training=pl.Series(self.model.is_out_of_range(self.samples).row(1)),
                is_used=pl.col("feature").is_in(self._used_features),
            )
            .filter(pl.col("published").is_not_nan())
        )

    @cached_property
    def sheets(self) -> pl.DataFrame:
        """One row per line of `us_sheet` and of each changed sheet, in USDA's units."""
        changed_sheets = [
            *(applied.sheet for applied in self.report.applied_changes),
            *(sheet for sheet in self.report.sheets if sheet.is_changed),
        ]
        rows = [
            (sheet.name, sheet.row["commodity"], sheet.region, sheet.market_year, *line)
            for sheet in dict.fromkeys([self.us_sheet, *changed_sheets])
            if sheet
            for line in sheet.list_lines()
        ]
        return pl.DataFrame(rows, SHEET_SCHEMA, orient="row")

    @property
    def changes(self) -> list[str]:
        """Each change as text, with its sheet and its units."""
        return [applied.description for applied in self.report.applied_changes]

    @property
    def us_stocks_change_mmt(self) -> float:
        """The change in US ending stocks of the spread's commodity and crop year."""
        return self.us_sheet.get_change_mmt("ending_stocks") if self.us_sheet else 0.0

    @property
    def is_affected(self) -> bool:
        """True if the scenario changes an input of `board_band`."""
        return not self.inputs.filter(IS_CHANGED, "is_used").is_empty()

    @property
    def is_outside_training(self) -> bool:
        """True if an input of `board_band`, or a changed feature, is outside its training range."""
        return bool(self.inputs.filter(IS_CHANGED | pl.col("is_used"))["is_outside_training"].any())

    @cached_property
    def note(self) -> str | None:
        """A sentence for each change that the model does not use, or that a later one replaces."""
        market_year = self.samples["market_year"][0]
        sentences = [
            *_describe_unused_changes(self.report, self._used_features, market_year),
            *_describe_replaced_values(self.report),
        ]
        return " ".join(dict.fromkeys(sentences)) or None

    @property
    def conclusion(self) -> str | None:
        """A sentence on the move of the median of `board_band`. None without any change."""
        _, published, scenario = self.board_band.filter(quantile="p50").row(0)
        if not self.is_affected:
            return "The scenario changes no input of the band." if self.changes else None
        if f"{published:.2f}" == f"{scenario:.2f}" or not round(scenario - published, 2):
            return f"The band's median stays at {published:.2f}: it is flat over this change."
        return (
            f"The band's median moves by {scenario - published:+.2f}, from {published:.2f} to "
            f"{scenario:.2f}."
        )

    def summarize(self) -> dict[str, Any]:
        """Return the scenario's `board_band` and flags, with the keys of `SUMMARY_SCHEMA`."""
        published, scenario = (
            dict(self.board_band["quantile", column].rows()) for column in ("published", "scenario")
        )
        return {
            **scenario,
            "is_outside_training": self.is_outside_training,
            "published_p50": published["p50"],
            "is_affected": self.is_affected,
            "published_us_ratio": self.us_sheet and self.us_sheet.row["ratio"],
            "us_ratio": self.us_sheet and self.us_sheet.ratio,
            "changes": "; ".join(self.changes),
            "note": self.note,
        }

    @cached_property
    def _quantiles(self) -> Mapping[ModelSpec, NDArray[Any]]:
        return self.model.predict_quantiles(self.samples, [CARRYOUT_MODEL, FUNDAMENTALS_MODEL])

    @cached_property
    def _used_features(self) -> list[str]:
        return self.model.get_input_names(CARRYOUT_MODEL)


def score_scenario(
    model: OutlookModel,
    sample: pl.DataFrame,
    balance_sheets: pl.DataFrame,
    changes: Iterable[Change],
    days_to_expiry: int | None = None,
    front_price: float | None = None,
) -> ScenarioScores:
    """Apply `changes` to the inputs of `sample`.

    Parameters
    ----------
    model : OutlookModel
        Must have the forests in `SCENARIO_FORESTS`.
    sample : DataFrame with one row
        A pivoted row of `spread_samples`.
    balance_sheets : DataFrame
        The rows of `study_balance_sheets` for the sample's study and report.
    changes : iterable of Change
    days_to_expiry, front_price : optional
        Replace the sample's values in the scenario.

    Returns
    -------
    ScenarioScores

    Raises
    ------
    ScenarioError
        If a change, `days_to_expiry` or `front_price` is invalid.
    """
    market_year = sample["market_year"].item()
    commodity = balance_sheets["study_commodity"][0]
    report = apply_changes(balance_sheets, changes, commodity, market_year)
    sheets = [sheet for sheet in report.sheets if sheet.market_year == market_year]
    overrides = {
        sheet.row["feature"]: sheet.ratio
        for sheet in sheets
        if sheet.row["feature"] and sheet.is_changed
    }
    if days_to_expiry is not None:
        _validate_days_to_expiry(days_to_expiry, get_max_days_to_expiry(sample))
        overrides[DAYS_TO_EXPIRY] = float(days_to_expiry)
    if front_price is not None:
        _validate_front_price(front_price, sample[FRONT_PRICE].item())
        overrides[FRONT_PRICE] = float(front_price)
    scenario = sample.with_columns(pl.lit(value).alias(name) for name, value in overrides.items())
    us_sheets = (
        sheet
        for sheet in sheets
        if (sheet.row["commodity"], sheet.region) == (commodity, UNITED_STATES)
    )
    return ScenarioScores(model, pl.concat([sample, scenario]), report, next(us_sheets, None))


def summarize_scenario(
    model: OutlookModel,
    sample: pl.DataFrame,
    balance_sheets: pl.DataFrame,
    changes: Iterable[Change],
) -> dict[str, Any]:
    """Return a row of `SUMMARY_SCHEMA`. If the scenario does not apply, it has only `error`."""
    try:
        return score_scenario(model, sample, balance_sheets, changes).summarize()
    except ScenarioError as error:
        return {"error": str(error)}


def _validate_days_to_expiry(days_to_expiry: int, max_days_to_expiry: int) -> None:
    if not is_number_between(days_to_expiry, 0, max_days_to_expiry):
        raise ScenarioError(
            f"Invalid days_to_expiry={format_value(days_to_expiry)}: it must be between 0 and "
            f"{max_days_to_expiry}, the study's max_days_to_expiry."
        )


def _validate_front_price(front_price: float, settle: float) -> None:
    minimum, maximum = sorted([settle / MAX_FRONT_PRICE_FACTOR, settle * MAX_FRONT_PRICE_FACTOR])
    if not is_number_between(front_price, minimum, maximum):
        raise ScenarioError(
            f"Invalid front_price={format_value(front_price)}: it must be a number from "
            f"{format_number(minimum)} to {format_number(maximum)}, in the unit of that day's "
            f"settle of {format_number(settle)}."
        )


def _describe_unused_changes(
    report: ChangedReport, used_features: Collection[str], market_year: int
) -> Iterator[str]:
    for applied in report.applied_changes:
        name = applied.sheet.name
        sheets = [sheet for sheet in applied.affected_sheets if sheet.market_year == market_year]
        used_sheets = [sheet for sheet in sheets if sheet.row["feature"] in used_features]
        if not sheets:
            yield (
                f"The spread follows crop year {market_year} on this day, so the change to {name} "
                "has no effect on it."
            )
        elif not used_sheets:
            yield f"The model does not use the stocks/use of {name}, so that change has no effect."
        elif applied.sheet.row["feature"] not in used_features:
            yield (
                f"The model does not use the stocks/use of {name}, so that change acts only "
                f"through {' and '.join(sheet.region for sheet in used_sheets)}."
            )


def _describe_replaced_values(report: ChangedReport) -> Iterator[str]:
    keys_by_sheet: dict[BalanceSheet, set[str]] = {}
    for applied in report.applied_changes:
        earlier_keys = keys_by_sheet.setdefault(applied.sheet, set())
        for key in applied.change.get_values():
            is_replacement = earlier_keys if key == "ratio" else key in earlier_keys
            if is_replacement and applied.change.is_level(key):
                yield f"A later {key} for {applied.sheet.name} replaces an earlier change to it."
        earlier_keys.update(applied.change.get_values())


def _make_comparison(values: NDArray[Any], **key_columns: Any) -> pl.DataFrame:
    """Make a frame whose `published` and `scenario` columns are the two rows of `values`."""
    return pl.DataFrame({**key_columns, "published": values[0], "scenario": values[1]})
