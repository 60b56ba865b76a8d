"""Reading a workbook in which several sheets have generic price tables."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.dates import MONTH_NUMBERS, is_date
from carryout_ingest.parsing.grid import Grid, NoTableError
from carryout_ingest.readers.base import EmptyInputError, ReadContext, ReadResult, concat_results
from carryout_ingest.readers.generic.reader import read_price_table

# A year, a range of years, a quarter or a month, within a sheet's name.
PERIOD_PATTERN = re.compile(
    r"(?i)(?:(?<![a-z])[fcm]y ?(?:\d\d){1,2}|(?<!\d)(?:19|20)\d\d)(?:s\b|[-_.]\d{1,4})?(?!\d)"
    rf"|(?<![a-z])(?:q[1-4]|{'|'.join(MONTH_NUMBERS)})(?![a-z])(?:[ '-]?\d\d(?!\d))?"
)
GENERIC_SHEET_NAMES = {"", "year", "data", "price", "prices", "sheet", "to"}
# Consecutive periods may repeat a few days at their boundaries.
MIN_DISTINCT_DATE_FRACTION = 0.8


class Sheet(NamedTuple):
    """A sheet and the quotes that were read from it."""

    grid: Grid
    result: ReadResult


def read_sheets(grids: list[Grid], context: ReadContext) -> ReadResult:
    """Read every sheet that has a price table, and skip the others.

    A single instrument is named after its sheet. It is named after the file if only one sheet has
    prices, or if the sheets are consecutive periods, such as `2023` and `2024`.
    """
    sheets = []
    for grid in grids:
        try:
            result = read_price_table(grid, replace(context, file_stem=str(grid.sheet)))
            sheets.append(Sheet(grid, result))
        except (NoTableError, EmptyInputError) as error:
            context.add_info("sheet_skipped", f"Sheet {grid.sheet!r} was skipped. {error.reason}")
        except InputError as error:
            error.sheet = grid.sheet
            raise
    if not sheets:
        raise NoTableError(
            "No sheet has both a date column and a price column.",
            hint="Pass --sheet to select one.",
        )
    if len(sheets) == 1:
        return _read_with_name(sheets[0].grid, context.file_stem, context)
    names = _name_period_sheets(sheets, context)
    return concat_results(
        [
            _read_with_name(grid, names[grid.sheet], context) if grid.sheet in names else result
            for grid, result in sheets
        ]
    )


def _read_with_name(grid: Grid, name: str, context: ReadContext) -> ReadResult:
    """Read a sheet again, without repeating the diagnostics of the first pass."""
    return read_price_table(grid, replace(context, file_stem=name, diagnostics=[]))


def _name_period_sheets(sheets: list[Sheet], context: ReadContext) -> dict[str | None, str]:
    """Map the name of each sheet that holds one period of an instrument to the instrument's."""
    sheets_by_name = defaultdict(list)
    for sheet in sheets:
        title = str(sheet.grid.sheet)
        is_named_after_sheet = (sheet.result.rows["instrument"] == title).all()
        if is_named_after_sheet and not context.symbol_parser.parse_symbol(title):
            name = "" if is_date(title) else PERIOD_PATTERN.sub("", title).strip(" _-.,()")
            is_generic = name != title and name.lower() in GENERIC_SHEET_NAMES
            sheets_by_name[context.file_stem if is_generic else name].append(sheet)
    return {
        sheet.grid.sheet: name
        for name, group in sheets_by_name.items()
        if len(group) > 1 and _have_distinct_dates(group)
        for sheet in group
    }


def _have_distinct_dates(sheets: list[Sheet]) -> bool:
    """Return False for concurrent sheets, whose names are delivery months or stock codes."""
    dates = pl.concat(sheet.result.rows["date"].unique() for sheet in sheets)
    return dates.n_unique() >= MIN_DISTINCT_DATE_FRACTION * len(dates)
