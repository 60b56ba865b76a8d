"""Validation of a change and of the resulting balance sheet, with errors in the user's units."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from numbers import Real

from carryout.scenarios.balance_sheet import DECIMAL_COUNT, BalanceSheet, Unit
from carryout.scenarios.changes import (
    CROP_LEVELS,
    SUPPLY_LINES,
    USE_LINES,
    Change,
    ScenarioError,
)

# A larger stocks/use ratio is assumed to be a percentage that was passed as a fraction.
MAX_RATIO = 3
# A yield or an area above this multiple of USDA's is assumed to be in another unit.
MAX_CROP_LEVEL_MULTIPLE = 2
# Up to this magnitude, the arithmetic of a sheet retains whole units.
MAX_REPORTED_QUANTITY = 1e12
# Each key determines a line that would overwrite the effect of the listed keys.
_OVERWRITTEN_KEYS = {
    "ratio": ("ending stocks", ("stocks", *CROP_LEVELS, *SUPPLY_LINES)),
    "production": ("production", ("yield",)),
}


def format_number(value: float, sign: str = "") -> str:
    """Format `value` with thousands separators and at most 6 significant digits."""
    return f"{value:{sign},.6g}"


def is_number_between(value: object, minimum: float, maximum: float) -> bool:
    """Return True if `value` is a real number in the closed interval. Text and NaN are not."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and minimum <= value <= maximum  # type: ignore[operator]


def format_value(value: object) -> str:
    """Format a rejected value, which may be text or an integer that no float can represent."""
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{Decimal(value):.6g}"
    return f"{value:g}" if isinstance(value, float) else repr(value)


def convert_ratio_pct(change: Change) -> Change:
    """Return `change` with its `ratio_pct` as `ratio`, or raise `ScenarioError` in percent."""
    if change.ratio_pct is None:
        return change
    if change.ratio is not None:
        raise ScenarioError("Both ratio and ratio_pct are set. Set only one of them.")
    if not is_number_between(change.ratio_pct, 0, 100 * MAX_RATIO):
        raise ScenarioError(
            f"Invalid stocks/use of {format_value(change.ratio_pct)}%: it must be a number from "
            f"0% to {MAX_RATIO:.0%}."
        )
    return replace(change, ratio=change.ratio_pct / 100, ratio_pct=None)


def validate_change(change: Change, sheet: BalanceSheet, unit: Unit, world_use_mmt: float) -> None:
    """Raise `ScenarioError` unless `sheet` has the lines of `change`, and its values are in range.

    No quantity may exceed `world_use_mmt`, the world's total use of the commodity.
    """
    values = change.get_values()
    for key, value in values.items():
        _validate_line(key, change.is_level(key), sheet)
        if key == "ratio":
            _validate_ratio(value)
        elif key in CROP_LEVELS:
            _validate_crop_level(key, value, sheet)
        else:
            _validate_quantity(key, value, change.is_level(key), unit, world_use_mmt)
    _validate_combination(values, change.as_levels)


def validate_sheet(sheet: BalanceSheet, unit: Unit) -> None:
    """Raise `ScenarioError`, with quantities in `unit`, if the changed `sheet` is impossible."""

    def describe_line(line: str) -> str:
        scale = unit.per_mmt / sheet.unit.per_mmt
        value, published = sheet.get_value(line) * scale, sheet.published[line] * scale
        return (
            f"{line} would be {format_number(value)} {unit.label}, against USDA's "
            f"{format_number(published)}"
        )

    def is_negative(line: str) -> bool:
        # USDA's feed and residual can be negative.
        return round(sheet.get_value(line), DECIMAL_COUNT) < min(sheet.published[line], 0)

    prefix = f"The scenario gives {sheet.name}"
    for line in (*SUPPLY_LINES, *USE_LINES):
        if line in sheet.published and is_negative(line):
            raise ScenarioError(
                f"{prefix} a negative line: {describe_line(line)}. Use a smaller reduction."
            )
    if min(sheet.total_use_mmt, sheet.get_value("use_total")) <= 0:
        raise ScenarioError(
            f"{prefix} non-positive use: {describe_line('use_total')}. Use a smaller reduction."
        )
    # The US and world tables differ by rounding, so stocks of exactly 0 in either one are valid.
    stocks_mmt = sheet.row["ending_stocks_mmt"] + sheet.get_change_mmt("ending_stocks")
    if is_negative("ending_stocks") and round(stocks_mmt, DECIMAL_COUNT) < 0:
        raise ScenarioError(
            f"{prefix} negative stocks: {describe_line('ending_stocks')}. Use a smaller reduction, "
            "or reduce a line of use too, such as exports."
        )
    if round(sheet.ratio, DECIMAL_COUNT) > max(MAX_RATIO, sheet.row["ratio"]):
        raise ScenarioError(
            f"{prefix} a stocks/use of {format_number(100 * sheet.ratio)}%, above the limit of "
            f"{MAX_RATIO:.0%}: {describe_line('ending_stocks')}. A quantity is an amount to add, "
            "not a level."
        )
    if {"planted", "harvested"} <= sheet.published.keys():
        planted, harvested = sheet.get_value("planted"), sheet.get_value("harvested")
        if harvested > planted:
            raise ScenarioError(
                f"{prefix} harvested={harvested:g} million acres, which exceeds "
                f"planted={planted:g}. Set planted too."
            )


def _validate_line(key: str, is_level: bool, sheet: BalanceSheet) -> None:
    if key in ("stocks", "use", "ratio"):
        return
    if sheet.region.startswith("World") and key in ("imports", "exports"):
        raise ScenarioError(f"Invalid {key} for {sheet.name}: set region to a country.")
    if key in CROP_LEVELS:
        required_lines = ("production", "harvested", "yield", key)
        has_line = all(sheet.us_lines.get(line, 0) > 0 for line in required_lines)
    else:
        has_line = key in sheet.us_lines or not (sheet.us_lines or is_level)
    if has_line:
        return
    if not sheet.us_lines:
        raise ScenarioError(
            f"Invalid {key} for {sheet.name}: a level requires USDA's US table, and this sheet "
            "has only totals. Give an amount to add, such as a change in production."
        )
    keys = [line for line in (*CROP_LEVELS, *SUPPLY_LINES, *USE_LINES) if sheet.us_lines.get(line)]
    raise ScenarioError(
        f"The sheet of {sheet.name} has no {key} line to change. "
        f"Use one of: {', '.join([*keys, 'stocks', 'use', 'ratio'])}."
    )


def _validate_ratio(ratio: float) -> None:
    if not is_number_between(ratio, 0, MAX_RATIO):
        percentage = ratio if is_number_between(ratio, MAX_RATIO, 100 * MAX_RATIO) else 9
        raise ScenarioError(
            f"Invalid ratio={format_value(ratio)}: it must be a fraction from 0 to {MAX_RATIO}, "
            f"which is 0% to {MAX_RATIO:.0%}. {percentage:g}% is {percentage / 100:g}."
        )


def _validate_crop_level(key: str, level: float, sheet: BalanceSheet) -> None:
    published = sheet.published[key]
    minimum, maximum = published / 100, published * MAX_CROP_LEVEL_MULTIPLE
    if not is_number_between(level, minimum, maximum):
        raise ScenarioError(
            f"Invalid {key}={format_value(level)}: it is a level, and must be a number from "
            f"{format_number(minimum)} to {format_number(maximum)} {sheet.get_unit_label(key)}. "
            f"USDA has {format_number(published)} for {sheet.name}."
        )


def _validate_quantity(
    key: str, value: float, is_level: bool, unit: Unit, world_use_mmt: float
) -> None:
    maximum = round(world_use_mmt * unit.per_mmt)
    minimum = 0 if is_level else -maximum
    if key == "stocks" and is_number_between(value, -MAX_REPORTED_QUANTITY, 0):
        return  # `validate_sheet` rejects a large reduction, and names the stocks that it exceeds.
    if not is_number_between(value, minimum, maximum):
        raise ScenarioError(
            f"Invalid {key}={format_value(value)}: it must be a finite number from {minimum:,} to "
            f"{maximum:,} {unit.label}, which is the world's total use."
        )


def _validate_combination(values: Mapping[str, float], as_levels: bool) -> None:
    for key, (line, overwritten_keys) in _OVERWRITTEN_KEYS.items():
        for other_key in overwritten_keys:
            if key in values and other_key in values:
                setting = (
                    f"a stocks/use of {format_number(100 * values[key])}%"
                    if key == "ratio"
                    else f"{key}={values[key]:g}"
                )
                raise ScenarioError(
                    f"Both {other_key}={values[other_key]:g} and {setting} determine {line}. "
                    "Set only one of them."
                )
    for key in ("stocks", "use"):
        if as_levels and key in values:
            raise ScenarioError(
                f"Invalid {key}={values[key]:g} with as_levels: {key} is always an amount to add. "
                "Put it in a separate change."
            )
