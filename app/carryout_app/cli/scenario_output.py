"""Printing the result of `carryout whatif`."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from carryout.scenarios.scoring import IS_CHANGED
from carryout_app.cli.output import print_table
from carryout_app.formatting import escape_control_characters, format_count
from carryout_app.what_if import ScenarioResult

COMPARED_COLUMNS = ("published", "scenario")
# USDA's own precision. Every other unit has two decimals.
DECIMAL_COUNTS = {
    **dict.fromkeys(["million bushels", "million pounds", "thousand short tons"], 0),
    "pounds per acre": 0,
    "bushels per acre": 1,
}

type Table = tuple[list[str], Sequence[Sequence[str]]]


def print_scenario(result: ScenarioResult, reactions: pl.DataFrame, is_synthetic: bool) -> None:
    """Print the changes, the sheets and the outlook before and after them, and the warnings."""
    day = result.day
    heading = (
        f"{day['label']} ({day['study']}{', synthetic data' if is_synthetic else ''}) on "
        f"{day['date']}, with the WASDE of {day['report_date']}. "
        f"{day['expression'] or 'Near minus far'}, in {day['price_unit']}."
    )
    for line in [heading, *(f"Change to {text}." for text in result.changes)]:
        print(escape_control_characters(line))
    tables = [
        *_make_sheet_tables(result),
        _make_input_table(result),
        _make_band_table("carryout (the board's band)", result.board_band),
        _make_band_table("fundamentals", result.band),
        _make_decile_table(result),
    ]
    for header, rows in tables:
        if rows:
            print()
            print_table(header, rows)
    for paragraph in _iter_conclusions(result, reactions):
        print(f"\n{escape_control_characters(paragraph)}")


def _make_sheet_tables(result: ScenarioResult) -> Iterator[Table]:
    for (name,), lines in result.sheets.group_by("sheet", maintain_order=True):
        if result.changes and lines.filter(IS_CHANGED).is_empty():
            continue
        rows = []
        for label, unit, published, scenario in lines["label", "unit", *COMPARED_COLUMNS].rows():
            spec = f",.{DECIMAL_COUNTS.get(unit, 2)}f"
            change = "" if scenario == published else format(scenario - published, f"+z{spec}")
            rows.append(
                (label, format(published, spec), format(scenario, f"z{spec}"), change, unit)
            )
        yield [str(name), *COMPARED_COLUMNS, "change", "unit"], rows


def _make_input_table(result: ScenarioResult) -> Table:
    def format_row(row: dict[str, Any]) -> list[str]:
        spec = ".2%" if row["kind"] == "ratio" else "g"
        notes = [] if row["is_used"] else ["not an input of the band"]
        if row["is_outside_training"]:
            bounds = f"{row['training_min']:{spec}} to {row['training_max']:{spec}}"
            notes.append(f"outside its training range, {bounds}")
        values = [format(row[column], spec) for column in COMPARED_COLUMNS]
        return [row["label"], *values, "; ".join(notes)]

    inputs = result.inputs.filter(IS_CHANGED | (pl.col("is_used") & pl.col("is_outside_training")))
    return ["input", *COMPARED_COLUMNS, ""], list(map(format_row, inputs.to_dicts()))


def _make_band_table(title: str, band: pl.DataFrame) -> Table:
    rows = [
        (quantile, f"{published:.2f}", f"{scenario:.2f}")
        for quantile, published, scenario in band.iter_rows()
    ]
    return [title, *COMPARED_COLUMNS], rows


def _make_decile_table(result: ScenarioResult) -> Table:
    rows = [
        (f"{decile:2}: {lower:.2f} to {upper:.2f}", f"{published:.0%}", f"{scenario:.0%}")
        for decile, lower, upper, published, scenario in result.deciles.iter_rows()
    ]
    return ["decile", *COMPARED_COLUMNS], rows


def _iter_conclusions(result: ScenarioResult, reactions: pl.DataFrame) -> Iterator[str]:
    yield from filter(None, [result.conclusion, result.note])
    if result.is_outside_training:
        yield (
            "Warning: an input is outside its training range. No training year was like this, so "
            "the band may understate the move."
        )
    if result.us_stocks_change_mmt:
        yield "This compares levels; it does not forecast the move on a report day. " + (
            "No earlier report revised US stocks by a similar amount."
            if reactions.is_empty()
            else f"On {format_count(len(reactions), 'earlier day')} with a US revision of half to "
            f"twice this size, the spread's median move was {reactions.median()['move'][0]:+.2f}."
        )
