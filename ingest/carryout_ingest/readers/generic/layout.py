"""Layout detection: the tables in a grid, and the price column of each instrument."""

import re
from dataclasses import replace
from itertools import pairwise

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.dates import MONTH_NUMBERS, is_date
from carryout_ingest.parsing.grid import Grid, NoTableError, Row
from carryout_ingest.parsing.header_aliases import (
    find_best_column,
    find_matching_columns,
    normalize_header,
)
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.generic import headers
from carryout_ingest.readers.generic.date_column import (
    SEARCH_COLUMN_COUNT,
    find_date_column,
    is_unambiguous_date,
)
from carryout_ingest.readers.generic.headerless import infer_header
from carryout_ingest.readers.generic.row_names import find_row_names
from carryout_ingest.readers.generic.single_name import find_explicit_name, infer_single_name
from carryout_ingest.readers.generic.stacked_tables import find_stacked_names
from carryout_ingest.readers.generic.table import InstrumentColumns, Table, TableLayout

DATE_PART_SEARCH_ROW_COUNT = 20
SUBANNUAL_PERIOD_ALIASES = ["month", "quarter", "period"]
# Headers of row numbers and date parts, which are not series of a wide table.
NON_SERIES_HEADER_PATTERN = re.compile(
    r"(?i:unnamed: \d+|index|__index_level_\d+__|year|month|week|quarter)|Day|#"
)
MAX_MONTH_NAME_HEADERS = 6
MAX_HEADERS_IN_HINT = 20


def merge_date_part_columns(grid: Grid) -> Grid:
    """Replace separate year, month and optional day columns with one date column."""
    for header_row in range(min(len(grid.head_rows), DATE_PART_SEARCH_ROW_COUNT)):
        if columns := _find_date_part_columns(grid, header_row):
            names = [grid.cells.columns[column] for column in columns]
            dates = pl.concat_str(names, separator="-", ignore_nulls=True)
            dates = pl.when(pl.row_index() == header_row).then(pl.lit("date")).otherwise(dates)
            return replace(grid, cells=grid.cells.select(dates, pl.exclude(names)))
    return grid


def _find_date_part_columns(grid: Grid, header_row: int) -> list[int]:
    """Return the year, month and optional day columns, or none if a column has complete dates."""
    keys = [normalize_header(cell) for cell in grid.head_rows[header_row][:SEARCH_COLUMN_COUNT]]
    month_column = find_best_column(keys, SUBANNUAL_PERIOD_ALIASES)
    if "year" not in keys or month_column is None:
        return []
    columns = [keys.index("year"), month_column, *find_matching_columns(keys, ["day"])]
    has_complete_dates = find_best_column(keys, header_aliases.DATE) not in columns or any(
        is_date(cell)
        for column in columns[1:]
        for cell in grid.sample_column(column, header_row + 1)[:1]
    )
    return [] if has_complete_dates else columns


def split_side_by_side_tables(grid: Grid) -> list[Grid]:
    """Return one grid per date column, for side-by-side tables such as Bloomberg's BDH output."""
    date_column, start_row = find_date_column(grid)
    rows_above = reversed(grid.head_rows[:start_row])
    blank_row = [""] * grid.cells.width
    header = next((row for row in rows_above if normalize_header(row[date_column])), blank_row)
    boundaries = [
        column - date_column
        for column in range(date_column + 2, len(header))
        if _are_equivalent_date_headers(header[date_column], header[column])
        if _starts_with_dates(header[column], grid.sample_column(column, start_row))
    ]
    if not boundaries:
        return [grid]
    column_ranges = pairwise([0, *boundaries, len(header)])
    return [replace(grid, cells=grid.cells[:, start:end]) for start, end in column_ranges]


def _starts_with_dates(header: str, cells: list[str]) -> bool:
    """Return True if one of the first three `cells` is a date. Numeric dates need a `header`."""
    if normalize_header(header):
        return any(map(is_date, cells[:3]))
    return any(is_unambiguous_date(cell, column=1) for cell in cells[:3])


def _are_equivalent_date_headers(date_header: str, other_header: str) -> bool:
    """Match `Date` to `Date.1` and `Corn date` to `Wheat date`, but not `Date` to `Expiry date`."""
    date_key, other_key = (
        re.sub(r"\d+$", "", normalize_header(header)) for header in (date_header, other_header)
    )
    if date_key in header_aliases.DATE or "date" not in date_key:
        return date_key == other_key
    return "date" in other_key and not header_aliases.SECONDARY_DATE_PATTERN.search(other_key)


def detect_layout(grid: Grid, context: ReadContext) -> TableLayout:
    """Classify a grid with one date column as one instrument, long, wide or in blocks."""
    date_column, start_row = find_date_column(grid)
    # Copied because `find_field_row` mutates its result.
    rows_above = [row.copy() for row in grid.head_rows[:start_row]]
    candidate_rows = [row for row in rows_above if any(row[:date_column] + row[date_column + 1 :])]
    if not candidate_rows:
        stem = context.file_stem
        name = find_explicit_name(grid, rows_above, context)
        name = name or context.symbol_parser.find_root_and_month(stem) or stem
        header = infer_header(grid, date_column, start_row, name, context)
        table = Table(grid, start_row, date_column, header, context.symbol_parser)
        return _detect_layout_from_fields(table, rows_above, context)
    field_row = headers.find_field_row(candidate_rows, date_column)
    header = field_row or headers.find_wide_header(candidate_rows, date_column)
    table = Table(grid, start_row, date_column, header, context.symbol_parser)
    title_rows = [row for row in rows_above if row is not header]
    if field_row:
        name_row = headers.find_name_row(title_rows, field_row, date_column, context.symbol_parser)
        if name_row:
            return _build_block_layout(table, name_row, context)
        if not headers.has_repeated_price_field(field_row):
            return _detect_layout_from_fields(table, title_rows, context)
    if compound_header := headers.split_compound_header(header, date_column):
        table = replace(table, header=compound_header.fields)
        return _build_block_layout(table, compound_header.names, context)
    return _detect_layout_from_cells(table, context)


def _detect_layout_from_fields(
    table: Table, title_rows: list[Row], context: ReadContext
) -> TableLayout:
    """Classify a table whose header names fields as long, stacked or as one instrument."""
    long_names = find_row_names(table, context)
    name = "" if long_names else infer_single_name(table, title_rows, context)
    all_columns = list(range(len(table.header)))
    instrument = _select_instrument_columns(table, name, all_columns, context)
    if instrument is None:
        raise _make_no_price_column_error(table, context)
    if long_names:
        layout_name, row_names = "long", long_names.names
    elif (stacked_names := find_stacked_names(table, title_rows, instrument)) is not None:
        layout_name, row_names = "block per instrument", stacked_names
    else:
        return TableLayout("one instrument", table, [instrument])
    instrument = replace(instrument, row_names=row_names)
    if (is_contract := table.mark_contract_rows(row_names)).any() and not context.options.column:
        columns = find_matching_columns(table.header_keys, header_aliases.FUTURES_PRICE)
        futures_column = next(
            (column for column in columns if table.has_values(column, is_contract)), None
        )
        instrument = replace(instrument, futures_price_column=futures_column)
    return TableLayout(layout_name, table, [instrument])


def _build_block_layout(table: Table, name_row: Row, context: ReadContext) -> TableLayout:
    """Assign to each name in `name_row` the columns from its own up to the next name's."""
    start_columns = [
        column for column, name in enumerate(name_row) if name and column != table.date_column
    ]
    columns_by_name: dict[str, list[int]] = {}
    for start, end in pairwise([*start_columns, len(name_row)]):
        name = context.symbol_parser.normalize_month_number(name_row[start])
        columns_by_name.setdefault(name, []).extend(range(start, end))
    instruments_by_name = {
        name: _select_instrument_columns(table, name, columns, context)
        for name, columns in columns_by_name.items()
    }
    instruments = list(filter(None, instruments_by_name.values()))
    if not instruments:
        raise _make_no_price_column_error(table, context)
    _reject_unassigned_price_columns(table, instruments)
    context.warn_if_any(
        "missing_price_column",
        "Instruments without a price column were dropped",
        [name for name, instrument in instruments_by_name.items() if not instrument],
    )
    return TableLayout("block per instrument", table, instruments)


def _reject_unassigned_price_columns(table: Table, instruments: list[InstrumentColumns]) -> None:
    price_columns = {instrument.price_column for instrument in instruments}
    price_keys = {table.header_keys[column] for column in price_columns}
    for column, key in enumerate(table.header_keys):
        is_assigned = column in price_columns or column == table.date_column
        if key in price_keys and not is_assigned and table.has_values(column):
            raise InputError(
                f"Column {column + 1} ({table.header[column]}) has prices but no instrument name.",
                hint="Put each instrument's name above the first of its columns.",
            )


def _select_instrument_columns(
    table: Table, name: str, columns: list[int], context: ReadContext
) -> InstrumentColumns | None:
    """Select the price, volume and open interest among `columns`, or None if there is no price."""
    options = context.options
    columns = [column for column in columns if column != table.date_column]
    keys = [table.header_keys[column] for column in columns]
    volume_column, open_interest_column = (
        None if (index := find_best_column(keys, aliases)) is None else columns[index]
        for aliases in (header_aliases.VOLUME, header_aliases.OPEN_INTEREST)
    )
    contract = context.symbol_parser.parse_symbol(options.contract or options.name or name)
    if options.column:
        price_aliases = [normalize_header(options.column)]
    elif contract or open_interest_column is not None:
        price_aliases = header_aliases.FUTURES_PRICE
    else:
        price_aliases = header_aliases.STOCK_PRICE
    candidates = [columns[index] for index in find_matching_columns(keys, price_aliases)]
    if not candidates:
        return None
    price_column = next(filter(table.has_values, candidates[:-1]), candidates[-1])
    return InstrumentColumns(
        name, price_column, volume_column, open_interest_column, field_columns=tuple(columns)
    )


def _detect_layout_from_cells(table: Table, context: ReadContext) -> TableLayout:
    """Classify a table whose header names no known fields as wide or long."""
    row_names = find_row_names(table, context, may_be_wide=True)
    symbol_columns = row_names.columns if row_names else ()
    columns = _select_value_columns(table, symbol_columns, context)
    if not columns or (symbol_columns and len(columns) > 1):
        raise _make_no_price_column_error(table, context)
    if row_names:
        instrument = InstrumentColumns("", columns[0], row_names=row_names.names)
        return TableLayout("long", table, [instrument])
    month_count = sum(table.header_keys[column] in MONTH_NUMBERS for column in columns)
    if month_count > MAX_MONTH_NAME_HEADERS:
        raise InputError(
            "The table has one row per year and one column per month.",
            hint="Unpivot it to one row per month.",
        )
    normalize_symbol = context.symbol_parser.normalize_month_number
    instruments = [
        InstrumentColumns(normalize_symbol(table.header[column]), column) for column in columns
    ]
    return TableLayout("wide", table, instruments)


def _select_value_columns(
    table: Table, symbol_columns: tuple[int, ...], context: ReadContext
) -> list[int]:
    """Return the columns that --column names, or else all numeric columns with a series name."""
    headers_by_column = {
        column: header
        for column, header in enumerate(table.header)
        if column not in (table.date_column, *symbol_columns)
    }
    if requested_header := context.options.column:
        return [
            column
            for column, header in headers_by_column.items()
            if header.lower() == requested_header.lower()
        ]
    named_columns = [
        column
        for column, header in headers_by_column.items()
        if header and not NON_SERIES_HEADER_PATTERN.fullmatch(header)
    ]
    if text_columns := list(filter(table.is_text_column, named_columns)):
        text_headers = ", ".join(table.header[column] for column in text_columns)
        context.add_info("text_columns_skipped", f"Text columns were skipped: {text_headers}.")
    context.warn_if_any(
        "missing_column_header",
        "Columns without a header were dropped",
        [
            f"column {column + 1}"
            for column, header in headers_by_column.items()
            if column > table.date_column and not header and table.has_values(column)
        ],
    )
    return [column for column in named_columns if column not in text_columns]


def _make_no_price_column_error(table: Table, context: ReadContext) -> NoTableError:
    if context.options.column:
        reason = f"The table has no column {context.options.column!r}."
    else:
        reason = "The table has no unambiguous price column."
    unique_headers = list(dict.fromkeys(filter(None, table.header)))[:MAX_HEADERS_IN_HINT]
    return NoTableError(reason, hint=f"Pass --column with one of: {', '.join(unique_headers)}.")
