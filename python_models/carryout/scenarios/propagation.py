"""Applying changes to one WASDE report: to their sheets, the world totals and later crop years."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import polars as pl

from carryout.scenarios.balance_sheet import DECIMAL_COUNT, MILLION_TONNES, BalanceSheet, Unit
from carryout.scenarios.changes import CROP_LEVELS, UNITED_STATES, US_NAMES, Change, ScenarioError
from carryout.scenarios.validation import (
    convert_ratio_pct,
    format_number,
    format_value,
    validate_change,
    validate_sheet,
)

WORLD = "World"
WORLD_LESS_CHINA = "World Less China"
CHINA = "China"


class AppliedChange(NamedTuple):
    """A change, its text with units, its own sheet, and every sheet that it applies to."""

    change: Change
    description: str
    sheet: BalanceSheet
    affected_sheets: list[BalanceSheet]


class ChangedReport(NamedTuple):
    """All sheets of a report after `applied_changes`, which omits the changes that set nothing."""

    sheets: list[BalanceSheet]
    applied_changes: list[AppliedChange]


def apply_changes(
    balance_sheets: pl.DataFrame, changes: Iterable[Change], commodity: str, market_year: int
) -> ChangedReport:
    """Apply `changes` in order. Only the final sheets must be possible.

    Parameters
    ----------
    balance_sheets : DataFrame
        The rows of `study_balance_sheets` for one study and report.
    changes : iterable of Change
    commodity : str
        The default of `Change.commodity`.
    market_year : int
        The default of `Change.market_year`. Ending stocks are carried forward up to this year.

    Returns
    -------
    ChangedReport

    Raises
    ------
    ScenarioError
        If a change is invalid, or if a resulting sheet is impossible.
    """
    sheets = [BalanceSheet(row) for row in balance_sheets.iter_rows(named=True)]
    targets = [(change, _find_sheet(sheets, change, commodity, market_year)) for change in changes]
    last_year = max([market_year, *(sheet.market_year for _, sheet in targets)])
    applied_changes = []
    units_by_sheet: dict[BalanceSheet, Unit] = {}
    for requested_change, sheet in targets:
        change = convert_ratio_pct(requested_change)
        values = change.get_values()
        # A ratio needs no unit, even if the commodity has no default one.
        has_quantity = change.unit or sheet.row["unit"] or values.keys() - {"ratio"}
        unit = sheet.resolve_unit(change.unit) if has_quantity else MILLION_TONNES
        if not values:
            continue
        related_sheets = [
            other
            for other in sheets
            if other.row["commodity"] == sheet.row["commodity"]
            and sheet.market_year <= other.market_year <= last_year
        ]
        world_use_mmt = max(other.row["total_use_mmt"] for other in related_sheets)
        validate_change(change, sheet, unit, world_use_mmt)
        affected_sheets = _apply_change(change, sheet, unit, related_sheets)
        units_by_sheet |= dict.fromkeys(affected_sheets, unit)
        description = _describe_change(change, sheet, unit)
        applied_changes.append(AppliedChange(change, description, sheet, affected_sheets))
    for sheet, unit in units_by_sheet.items():
        validate_sheet(sheet, unit)
    return ChangedReport(sheets, applied_changes)


def _find_sheet(
    sheets: Sequence[BalanceSheet], change: Change, commodity: str, market_year: int
) -> BalanceSheet:
    if not isinstance(change, Change):
        raise ScenarioError(f"Invalid change {change!r}: pass each Change as its own argument.")
    commodity = str(change.commodity or commodity).lower()
    market_year = market_year if change.market_year is None else change.market_year
    commodity_sheets = [sheet for sheet in sheets if sheet.row["commodity"] == commodity]
    matches = [sheet for sheet in commodity_sheets if sheet.market_year == market_year]
    if not matches:
        commodities = sorted({sheet.row["commodity"] for sheet in sheets})
        years = sorted({str(sheet.market_year) for sheet in commodity_sheets or sheets})
        raise ScenarioError(
            f"The study has no balance sheet for commodity={commodity!r}, "
            f"crop_year={format_value(market_year)} in that day's report. Its commodities are "
            f"{', '.join(commodities)}, and its crop years {', '.join(years)}."
        )
    region = str(change.region).lower()
    for sheet in matches:
        if sheet.region.lower() == (UNITED_STATES.lower() if region in US_NAMES else region):
            return sheet
    regions = ", ".join(sheet.region for sheet in matches)
    raise ScenarioError(f"Unknown region={change.region!r}. Use one of: {regions}.")


def _apply_change(
    change: Change, sheet: BalanceSheet, unit: Unit, related_sheets: Sequence[BalanceSheet]
) -> list[BalanceSheet]:
    """Apply `change` to `sheet` and to those of `related_sheets` that depend on it.

    The stocks of the other countries are constant, so they consume any additional net exports.
    That consumption, and a change to World, are assumed to be outside China.
    """
    lines = ("ending_stocks", "use_total", "imports", "other_supply", "other_use", "exports")
    previous = {line: sheet.get_change_mmt(line) for line in lines}
    _set_lines(change, sheet, unit)
    stocks, use, imports, other_supply, other_use, exports = (
        sheet.get_change_mmt(line) - previous[line] for line in lines
    )
    carried_stocks = stocks - (other_supply - other_use)
    affected_sheets = [sheet]
    for other in related_sheets:
        if other is sheet or other.region not in (sheet.region, WORLD, WORLD_LESS_CHINA):
            continue
        includes_region = (sheet.region, other.region) != (CHINA, WORLD_LESS_CHINA)
        if other.market_year > sheet.market_year:
            if not (includes_region and round(carried_stocks, DECIMAL_COUNT)):
                continue
            other.changes_mmt["beginning_stocks"] += carried_stocks
        elif includes_region:
            other.add_totals(stocks, use - imports)
        elif exports != imports:
            other.add_totals(0, exports - imports)
        else:
            continue
        affected_sheets.append(other)
    return affected_sheets


def _set_lines(change: Change, sheet: BalanceSheet, unit: Unit) -> None:
    for key, value in change.get_values().items():
        amount_mmt = float(value) / unit.per_mmt
        if key in CROP_LEVELS:
            sheet.set_level(key, float(value))
        elif key == "ratio":
            stocks_mmt = sheet.row["ending_stocks_mmt"] + sheet.get_change_mmt("ending_stocks")
            sheet.add_totals(value * sheet.total_use_mmt - stocks_mmt, 0)
        elif key == "stocks":
            sheet.add_totals(amount_mmt, 0)
        elif key == "use":
            sheet.add_totals(0, amount_mmt)
        elif change.as_levels:
            sheet.set_level(key, amount_mmt * sheet.unit.per_mmt)
        else:
            sheet.changes_mmt[key] += amount_mmt


def _describe_change(change: Change, sheet: BalanceSheet, unit: Unit) -> str:
    def describe_value(key: str, value: float) -> str:
        if key == "ratio":
            return f"stocks/use set to {format_number(100 * value)}%"
        label = sheet.get_unit_label(key) if key in CROP_LEVELS else unit.label
        if change.is_level(key):
            return f"{key} set to {format_number(value)} {label}"
        return f"{key} {format_number(value, '+')} {label}"

    parts = (describe_value(key, float(value)) for key, value in change.get_values().items())
    return f"{sheet.name}: {', '.join(parts)}"
