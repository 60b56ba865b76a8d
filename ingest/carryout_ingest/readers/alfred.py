"""ALFRED downloads: the values of a FRED series as they were published on each vintage date."""

import re
from datetime import date

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.date_columns import parse_dates
from carryout_ingest.parsing.dates import parse_date
from carryout_ingest.parsing.grid import Grid
from carryout_ingest.parsing.header_aliases import find_best_column, normalize_header
from carryout_ingest.parsing.numbers import parse_numbers
from carryout_ingest.readers.base import ReadContext, ReadResult
from carryout_ingest.readers.generic.reader import extract_quotes
from carryout_ingest.readers.generic.table import InstrumentColumns, Table

DATE_KEYS = ["observationdate", "periodstartdate", "date"]
START_KEYS = ["realtimestart", "realtimestartdate"]
END_KEYS = ["realtimeend", "realtimeenddate"]
SERIES_KEYS = ["seriesid", "series"]
VINTAGE_HEADER_PATTERN = re.compile(r"([A-Z][A-Z0-9_]*)_((?:19|20)\d{6})")
HEADER_SEARCH_ROW_COUNT, DATE_SEARCH_COLUMN_COUNT = 20, 10


def read_alfred(grid: Grid, context: ReadContext) -> ReadResult | None:
    """Read each date's latest value and its vintages, or return None if `grid` has no vintages."""
    for start_row, header in enumerate(grid.head_rows[:HEADER_SEARCH_ROW_COUNT], 1):
        keys = [normalize_header(cell) for cell in header[:DATE_SEARCH_COLUMN_COUNT]]
        if (date_column := find_best_column(keys, DATE_KEYS)) is None:
            continue
        table = Table(grid, start_row, date_column, header, context.symbol_parser)
        if (start_column := find_best_column(keys, START_KEYS)) is not None:
            rows = _read_real_time_periods(table, start_column, context)
            is_snapshot = _is_snapshot(table, start_column)
        elif vintages_by_column := _match_vintage_headers(table):
            rows, is_snapshot = _read_vintage_columns(table, vintages_by_column, context), False
        else:
            return None
        quotes = _collect_vintages(rows)
        return ReadResult(
            "ALFRED",
            quotes.drop("vintages") if is_snapshot else quotes,
            publisher="fred",
            published_date=rows.select(pl.col("vintage_date").max()).item(),
        )
    return None


def _read_real_time_periods(table: Table, start_column: int, context: ReadContext) -> pl.DataFrame:
    """Read the long form: one row per date and value, with the day on which it was published."""
    value_column = _find_value_column(table)
    series_id = table.header[value_column]
    if normalize_header(series_id) == "value":
        id_match = re.match(r"[A-Z][A-Z0-9]+(?![a-z])", context.file_stem)
        series_id = id_match[0] if id_match else context.file_stem
    series_column = find_best_column(table.header_keys, SERIES_KEYS)
    row_names = None if series_column is None else table.join_columns((series_column,))
    instrument = InstrumentColumns(series_id.upper(), value_column, row_names=row_names)
    rows = extract_quotes(table, [instrument], context)
    cells = table.get_column(start_column).gather(rows["row"] - table.start_row - 1)
    vintage_dates = parse_dates(cells, context.options.date_order)
    if len(invalid_indices := vintage_dates.is_null().arg_true()):
        index = invalid_indices[0]
        raise InputError(
            f"The {table.header[start_column]} value {cells[index] or ''!r} is not a date.",
            row=rows["row"][index],
            hint="Correct it, or download the file again.",
        )
    return rows.with_columns(vintage_date=vintage_dates)


def _find_value_column(table: Table) -> int:
    """Return the column `value`, or else the only column whose header is a series ID."""
    other_keys = {"", *DATE_KEYS, *START_KEYS, *END_KEYS, *SERIES_KEYS}
    columns = [column for column, key in enumerate(table.header_keys) if key not in other_keys]
    if "value" in table.header_keys:
        return table.header_keys.index("value")
    if len(columns) != 1:
        raise InputError(
            "The table of vintages has no unambiguous value column.",
            hint="Give the column of values the header `value`.",
        )
    return columns[0]


def _is_snapshot(table: Table, start_column: int) -> bool:
    """Return True for the FRED API's default reply, whose real-time period is the request's day."""
    end_column = find_best_column(table.header_keys, END_KEYS)
    if end_column is None:
        return False
    periods = pl.DataFrame([table.get_column(start_column), table.get_column(end_column)])
    return [start == end for start, end in periods.unique().rows() if start] == [True]


def _match_vintage_headers(table: Table) -> dict[int, tuple[str, date]]:
    """Map each column to its series ID and vintage date, if all headers are ID_YYYYMMDD.

    Under ALFRED's own date header, they may be retyped, and stand beside columns of text.
    """
    is_alfred = table.header_keys[table.date_column] == DATE_KEYS[0]
    vintages_by_column = {}
    for column, header in enumerate(table.header):
        if not header or column == table.date_column:
            continue
        match = VINTAGE_HEADER_PATTERN.fullmatch(
            header.upper().replace(" ", "_") if is_alfred else header
        )
        vintage_date = parse_date(match[2]) if match else None
        if match and vintage_date and not table.symbol_parser.parse_symbol(match[1]):
            vintages_by_column[column] = match[1], vintage_date
        elif not is_alfred or parse_numbers(table.get_column(column)).count():
            return {}
    return vintages_by_column


def _read_vintage_columns(
    table: Table, vintages_by_column: dict[int, tuple[str, date]], context: ReadContext
) -> pl.DataFrame:
    """Read the wide form: one column per series and vintage date."""
    instruments = [InstrumentColumns(table.header[column], column) for column in vintages_by_column]
    ids = {table.header[column]: vintage[0] for column, vintage in vintages_by_column.items()}
    dates = {table.header[column]: vintage[1] for column, vintage in vintages_by_column.items()}
    header = pl.col("instrument").cast(pl.String)
    return extract_quotes(table, instruments, context).with_columns(
        instrument=header.replace(ids).cast(pl.Categorical),
        vintage_date=header.replace_strict(dates, return_dtype=pl.Date),
    )


def _collect_vintages(rows: pl.DataFrame) -> pl.DataFrame:
    """Group by series and date. A vintage that repeats the previous value is omitted."""
    keys, value = ["instrument", "date"], pl.col("value")
    rows = rows.sort("date", "vintage_date", maintain_order=True)
    rows = rows.filter(value.ne_missing(value.shift().over(keys)))
    conflicts = rows.filter(pl.len().over(*keys, "vintage_date") > 1)
    if conflicts.height:
        conflict = conflicts.row(0, named=True)
        raise InputError(
            f"Series '{conflict['instrument']}' has two values for {conflict['date']} in the "
            f"vintage of {conflict['vintage_date']}.",
            row=conflict["row"],
            hint="Put each series in a separate file, or add a `series_id` column.",
        )
    return rows.group_by(keys, maintain_order=True).agg(
        pl.col("row", "value").last(), vintages=pl.struct("vintage_date", "value")
    )
