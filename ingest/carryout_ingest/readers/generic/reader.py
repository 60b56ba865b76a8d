"""Extraction of quotes from a price table, and reporting of its invalid rows."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.date_columns import parse_dates
from carryout_ingest.parsing.grid import Grid
from carryout_ingest.parsing.header_aliases import SETTLE_PATTERN, find_matching_columns
from carryout_ingest.parsing.numbers import is_missing, parse_numbers
from carryout_ingest.readers.base import (
    IS_COMPLETE_QUOTE,
    ReadContext,
    ReadResult,
    WarningCode,
    concat_results,
    resolve_decimal_mark,
)
from carryout_ingest.readers.generic.evening_bars import shift_evening_bars
from carryout_ingest.readers.generic.layout import (
    detect_layout,
    merge_date_part_columns,
    split_side_by_side_tables,
)
from carryout_ingest.readers.generic.non_futures import rename_non_futures
from carryout_ingest.readers.generic.security_classes import (
    reject_unnamed_classes,
    select_ordinary_shares,
)
from carryout_ingest.readers.generic.table import InstrumentColumns, Table, TableLayout

NON_NUMERIC_COUNT_CODES: dict[str, WarningCode] = {
    "volume": "non_numeric_volume",
    "open_interest": "non_numeric_open_interest",
}
# Exceeding both thresholds indicates an unsupported date format rather than typing errors.
MAX_INVALID_DATE_COUNT, MAX_INVALID_DATE_FRACTION = 3, 0.1
MAX_EXAMPLE_LENGTH = 120


def read_price_table(grid: Grid, context: ReadContext) -> ReadResult:
    """Read dated prices in any generic layout: one instrument, long, wide or in blocks."""
    grids = split_side_by_side_tables(merge_date_part_columns(grid))
    if len(grids) == 1:
        return _read_single_table(grids[0], context)
    results = []
    for table_grid in grids:
        # The first cell of each table is its default instrument name.
        title = next(filter(None, table_grid.head_rows[0]), context.file_stem)
        results.append(_read_single_table(table_grid, replace(context, file_stem=title)))
    return concat_results(results)


def _read_single_table(grid: Grid, context: ReadContext) -> ReadResult:
    layout = detect_layout(grid, context)
    rows = extract_quotes(layout.table, layout.instruments, context)
    rows = select_ordinary_shares(rows, layout.table, context)
    rows = shift_evening_bars(rows, layout.table, context)
    rows = rename_non_futures(rows, layout, context)
    reject_unnamed_classes(rows, layout.table)
    symbols = set(layout.table.select_contract_symbols(rows["instrument"]))
    contracts = [
        instrument
        for instrument in layout.instruments
        if context.options.contract
        or instrument.name in symbols
        or (symbols and instrument.row_names is not None)
    ]
    _report_missing_settles(layout.table, contracts, context)
    price_column = _describe_price_columns(layout, contracts)
    return ReadResult(layout.name, rows, price_column=price_column, has_contracts=bool(contracts))


def _describe_price_columns(layout: TableLayout, contracts: list[InstrumentColumns]) -> str | None:
    """Return the value of `ReadResult.price_column`."""
    table = layout.table
    columns = [contract.contract_price_column for contract in contracts]
    columns = columns or [instrument.price_column for instrument in layout.instruments]
    price_headers = dict.fromkeys(table.header[column] for column in columns)
    if layout.name == "wide":
        is_settle = contracts and all(map(SETTLE_PATTERN.search, price_headers))
        return "settlement" if is_settle else None
    if contracts and not any(map(SETTLE_PATTERN.search, price_headers)):
        for column in find_matching_columns(table.header_keys, header_aliases.PRICE_TYPE):
            price_types = table.get_column(column).drop_nulls().unique()
            if len(price_types) and all(map(SETTLE_PATTERN.search, price_types)):
                return "settlement"
    return ", ".join(price_headers)


def _report_missing_settles(
    table: Table, contracts: list[InstrumentColumns], context: ReadContext
) -> None:
    """Warn about the rows of `contracts` that have a close but no settle."""
    examples: list[str] = []
    for contract in contracts:
        settle_column = contract.contract_price_column
        close_columns = [
            column
            for column in contract.field_columns
            if table.header_keys[column] in header_aliases.CLOSE + header_aliases.VALUE
        ]
        if table.header_keys[settle_column] not in header_aliases.SETTLE or not close_columns:
            continue
        closes = table.get_column(close_columns[0])
        is_dropped = is_missing(table.get_column(settle_column)) & closes.str.contains("[1-9]")
        if contract.row_names is not None:
            is_dropped &= table.mark_contract_rows(contract.row_names)
        rows = pl.DataFrame({"close": closes}).with_row_index("row", table.start_row + 1)
        description = pl.format("{} is {}", pl.lit(table.header[close_columns[0]]), "close")
        examples.extend(_format_row_examples(rows.filter(is_dropped), table, description))
    context.warn_if_any("missing_settle", "Rows without a settle were dropped", examples)


def extract_quotes(
    table: Table, instruments: list[InstrumentColumns], context: ReadContext
) -> pl.DataFrame:
    """Unpivot and parse the price cells of `instruments`, and report the invalid ones.

    Returns
    -------
    DataFrame
        One row per valid price, with `row` (the 1-based source row), `instrument`, `date` and
        `value`, plus `volume` and `open_interest` if the table has them.
    """
    cells = _unpivot_instruments(table, instruments, context)
    count_names = [name for name in NON_NUMERIC_COUNT_CODES if name in cells]
    numeric_cells = pl.concat(cells[name] for name in ["text", *count_names])
    decimal_mark = resolve_decimal_mark(numeric_cells, table.grid, context)
    cells = cells.with_columns(value=parse_numbers(cells["text"], decimal_mark))
    rows = cells.filter(IS_COMPLETE_QUOTE)
    _report_invalid_rows(cells.filter(~IS_COMPLETE_QUOTE), table, context)
    _reject_rows_with_extra_cells(table, rows["row"])
    for name in count_names:
        counts = parse_numbers(rows[name], decimal_mark).round().cast(pl.Int64, strict=False)
        if counts.null_count() > rows[name].null_count():
            non_numeric_rows = rows.filter(counts.is_null() & ~is_missing(rows[name]))
            context.warn_if_any(
                NON_NUMERIC_COUNT_CODES[name],
                f"Non-numeric {name} cells were set to null",
                _format_row_examples(non_numeric_rows, table, name),
            )
        rows = rows.with_columns(counts)
    return rows.drop("text")


def _unpivot_instruments(
    table: Table, instruments: list[InstrumentColumns], context: ReadContext
) -> pl.DataFrame:
    """Return one row per non-null price cell, with the unparsed price in `text`."""
    row_count = table.grid.cells.height - table.start_row
    dates = parse_dates(table.get_column(table.date_column), context.options.date_order)

    def concat_columns(columns: Sequence[int | None]) -> pl.Series:
        nulls = pl.repeat(None, row_count, dtype=pl.String, eager=True)
        return pl.concat(
            nulls if column is None else table.get_column(column) for column in columns
        )

    price_cells = concat_columns([instrument.price_column for instrument in instruments])
    row_names, futures_column = instruments[0].row_names, instruments[0].futures_price_column
    if row_names is not None and futures_column is not None:
        is_contract = table.mark_contract_rows(row_names)
        price_cells = table.get_column(futures_column).zip_with(is_contract, price_cells)
    cell_indices = price_cells.is_not_null().arg_true()
    row_indices = cell_indices % row_count
    if row_names is not None:
        names = row_names.gather(cell_indices)
    else:
        names = pl.Series([instrument.name for instrument in instruments], dtype=pl.Categorical)
        names = names.gather(cell_indices // row_count)
    output_columns = {
        "row": row_indices + table.start_row + 1,
        "instrument": names,
        "date": dates.gather(row_indices),
        "text": price_cells.gather(cell_indices),
    }
    count_columns = {
        "volume": [instrument.volume_column for instrument in instruments],
        "open_interest": [instrument.open_interest_column for instrument in instruments],
    }
    for name, columns in count_columns.items():
        if any(column is not None for column in columns):
            output_columns[name] = concat_columns(columns).gather(cell_indices)
    return pl.DataFrame(output_columns)


def _report_invalid_rows(invalid_rows: pl.DataFrame, table: Table, context: ReadContext) -> None:
    """Warn about price cells that lack a date, name or number, or reject a malformed table."""
    invalid_rows = invalid_rows.filter(~is_missing(invalid_rows["text"]))
    if invalid_rows.is_empty():
        return
    date_cells = table.grid.get_column(table.date_column, 0).gather(invalid_rows["row"] - 1)
    invalid_rows = invalid_rows.with_columns(date_cell=date_cells.fill_null(""))
    has_date = pl.col("date").is_not_null()
    priced_rows = invalid_rows.drop_nulls("value").unique("row", maintain_order=True)
    undated_rows = priced_rows.filter(~has_date)
    _reject_unsupported_date_format(undated_rows, table)
    _reject_second_table(invalid_rows, table)
    non_numeric_rows = invalid_rows.filter(has_date, pl.col("value").is_null())
    price_description = pl.format("{} has '{}'", pl.col("instrument").fill_null("?"), "text")
    context.warn_if_any(
        "non_numeric_price",
        "Non-numeric prices were dropped",
        _format_row_examples(non_numeric_rows, table, price_description),
    )
    date_description = pl.format("'{}'", "date_cell").replace("''", "blank")
    context.warn_if_any(
        "missing_row_date",
        "Rows without a valid date were dropped",
        _format_row_examples(undated_rows, table, date_description),
    )
    context.warn_if_any(
        "missing_instrument_name",
        "Rows without an instrument name were dropped",
        _format_row_examples(priced_rows.filter(has_date), table, "text"),
    )


def _format_row_examples(rows: pl.DataFrame, table: Table, description: pl.Expr | str) -> pl.Series:
    """Format each of `rows` as its sheet and row number, followed by `description`."""
    prefix = f"sheet {table.grid.sheet} row" if table.grid.sheet else "row"
    example = pl.format("{} {}: {}", pl.lit(prefix), "row", description)
    return rows.select(example.str.head(MAX_EXAMPLE_LENGTH)).to_series()


def _reject_unsupported_date_format(undated_rows: pl.DataFrame, table: Table) -> None:
    invalid_dates = undated_rows.filter(pl.col("date_cell").str.contains(r"\d"))
    date_count = table.get_column(table.date_column).count()
    if invalid_dates.height > max(MAX_INVALID_DATE_COUNT, MAX_INVALID_DATE_FRACTION * date_count):
        raise InputError(
            f"The date '{invalid_dates['date_cell'][0]}' is one of {invalid_dates.height:,} "
            "in an unsupported format.",
            row=invalid_dates["row"][0],
            hint="Write dates in the format 2024-01-31.",
        )


def _reject_second_table(invalid_rows: pl.DataFrame, table: Table) -> None:
    """Raise InputError on a different header among the data rows. A repeated header is valid."""
    if date_header := table.header[table.date_column]:
        for row_number in invalid_rows.filter(date_cell=date_header)["row"].unique().sort():
            if table.grid.get_row(row_number - 1) != table.header:
                raise InputError(
                    "A second table with a different header starts here.",
                    row=row_number,
                    hint="Put each table in a separate file or sheet.",
                )


def _reject_rows_with_extra_cells(table: Table, row_numbers: pl.Series) -> None:
    """Raise InputError on a number beyond the last header: an unquoted 1,234.5 shifts its row."""
    named_columns = [column for column, cell in enumerate(table.header) if cell]
    header_width = max([*named_columns, table.date_column]) + 1
    if table.grid.delimiter == "," and header_width < table.grid.cells.width:
        extra_cells = table.grid.get_column(header_width, 0).gather(row_numbers - 1)
        invalid_row_numbers = row_numbers.filter(extra_cells.str.contains(r"^-?\d"))
        if len(invalid_row_numbers):
            raise InputError(
                "The row has more cells than the header.",
                row=min(invalid_row_numbers),
                hint="Give every column a header, and quote any value that contains a comma.",
            )
