"""The inputs of a scenario: a named one, and the user's changes on top of it."""

import re
from collections.abc import Callable, Generator
from dataclasses import replace
from itertools import count
from typing import Any

import polars as pl

from carryout_app.formatting import format_column_name, format_crop_year
from carryout_app.report.blocks import Block
from carryout_app.report.context import PageContext
from carryout_app.report.selections import ContractSelection
from carryout_app.what_if import Change, ScoredDay
from carryout_dbt.tasks.scenarios import parse_scenarios

US_REGION = Change().region
LEVEL_LABELS = {"yield": "Yield", "planted": "Planted, m acres", "harvested": "Harvested, m acres"}
# Each amount that can be added, and the column of the sheet that has its level.
AMOUNTS = {
    "production": None,
    "exports": None,
    "stocks": "ending_stocks_mmt",
    "use": "total_use_mmt",
}
SCENARIO_KEY_PATTERN = re.compile(
    rf"scenario|unit|days|price|sheet_\w+|({'|'.join(['ratio', *LEVEL_LABELS, *AMOUNTS])})\d*"
)


def read_changes(
    context: PageContext, selection: ContractSelection, scored_day: ScoredDay
) -> Generator[Block, None, list[Change]]:
    """Read and return the changes. Each yielded empty block starts a new row of inputs."""
    scenarios = parse_scenarios(selection.settings)
    options = {"": "None"} | {name: name for name in scenarios}
    changes = [*scenarios.get(context.select_option("scenario", "Named scenario", options), [])]
    sheets = scored_day.balance_sheets
    selectors: list[tuple[str, str, object, Callable[[Any], str]]] = [
        ("commodity", "Balance sheet", scored_day.wasde_commodity, format_column_name),
        ("market_year", "Crop year", scored_day.day["market_year"], format_crop_year),
    ]
    for column, label, default, format_option in selectors:
        values = sheets.sort(pl.col(column) != default, column)[column]
        options = {str(value): format_option(value) for value in values}
        chosen = context.select_option(f"sheet_{column}", label, options)
        sheets = sheets.filter(pl.col(column).cast(str) == chosen)
    regions = sorted(sheets["region"], key=lambda name: name != US_REGION)
    us_unit = sheets["unit"][0]
    units = {"mbu" if sheets["bushels_per_tonne"][0] else "": us_unit} if us_unit else {}
    unit = context.select_option("unit", "Unit", units | {"mmt": "million tonnes"})
    context.render_reset_button("Reset", filter(SCENARIO_KEY_PATTERN.fullmatch, context.choices))
    for number in count(1):
        yield []
        suffix, options = ("", {}) if number == 1 else (str(number), {"": "None"})
        label = "Another region" if suffix else "Region"
        options |= {name: name for name in regions}
        if not (region := context.select_option(f"sheet_region{suffix}", label, options)):
            break
        sheet = sheets.row(by_predicate=pl.col("region") == region, named=True)
        changes.append(_read_change(context, sheet, unit, suffix))
    return changes


def _read_change(context: PageContext, sheet: dict[str, Any], unit: str, suffix: str) -> Change:
    """Read the change to `sheet` from the keys that end in `suffix`."""
    lines = {entry["line"]: entry["value"] for entry in sheet["us_lines"] or []}
    values = {
        key: context.read_number(key + suffix, label, 1, f"{lines[key]:g}")
        for key, label in LEVEL_LABELS.items()
        if key in lines
    }
    factor, step = (1, 1) if unit == "mmt" else (sheet["units_per_mmt"], 50)
    for key, column in AMOUNTS.items():
        level = sheet[column] * factor if column else 0
        placeholder = f"of {level:,.{int(level < 100)}f}" if column else "0"
        values[key] = context.read_number(key + suffix, f"Change in {key}", step, placeholder)
    placeholder = f"{100 * sheet['ratio']:.1f}"
    percent = context.read_number(f"ratio{suffix}", "Or set stocks/use, %", 0.5, placeholder)
    settings = {key: value for key, value in values.items() if value is not None}
    settings |= {key: sheet[key] for key in ("region", "commodity", "market_year")}
    return replace(Change.from_settings(settings | {"unit": unit or None}), ratio_pct=percent)
