"""Inference of the header of a table that has none, from the values in its columns."""

import re

import polars as pl

from carryout_ingest.parsing.grid import Grid, NoTableError, Row
from carryout_ingest.parsing.numbers import is_text_label, parse_numbers
from carryout_ingest.readers.base import ReadContext, resolve_decimal_mark

BAR_FIELDS = ["open", "high", "low", "close"]
COUNT_FIELDS = ["volume", "open interest"]
TIME_OF_DAY_PATTERN = re.compile(r"\d\d?:\d\d.*|0{4,6}")
# The settle of a rarely traded contract can be outside the range of its trades.
MIN_VALID_BAR_FRACTION = 0.8
# Two prices of one instrument and day differ by less than this fraction.
MAX_PRICE_DIFFERENCE = 0.2


def infer_header(
    grid: Grid, date_column: int, start_row: int, name: str, context: ReadContext
) -> Row:
    """Return the header of daily bars, or of a contract's closes, with optional counts.

    Parameters
    ----------
    grid : Grid
    date_column, start_row : int
        The position of the first date.
    name : str
        The instrument name that the titles or the file name give.
    context : ReadContext

    Raises
    ------
    NoTableError
        If the values do not determine which column is the close.
    """
    samples = [grid.sample_column(column, start_row) for column in range(grid.cells.width)]
    header = [f"column {column + 1}" if cells else "" for column, cells in enumerate(samples)]
    header[date_column] = "date"
    if date_column and samples[0] and is_text_label(samples[0][0]):
        header[0], name = "symbol", samples[0][0]
    columns = [column for column in range(date_column + 1, len(header)) if samples[column]]
    if columns and all(map(TIME_OF_DAY_PATTERN.fullmatch, samples[columns[0]])):
        header[columns.pop(0)] = "time"
    options = context.options
    is_contract = context.symbol_parser.parse_symbol(options.contract or options.name or name)
    values = _parse_columns(grid, columns, start_row, context)
    if not (fields := _infer_fields(values, is_contract=bool(is_contract))):
        raise NoTableError(
            "The first data row has no header above it, and the columns after the date are "
            "neither open, high, low and close, nor a contract's close, followed only by volume "
            "and open interest.",
            row=start_row + 1,
            hint="Add a header such as `date,price`.",
        )
    for column, field in zip(columns, fields, strict=False):
        header[column] = field
    context.add_info(
        "header_inferred",
        f"The table has no header, and was read as: {', '.join(filter(None, header))}.",
    )
    return header


def _parse_columns(
    grid: Grid, columns: list[int], start_row: int, context: ReadContext
) -> list[pl.Series]:
    cells = [grid.get_column(column, start_row) for column in columns]
    if not cells:
        return []
    decimal_mark = resolve_decimal_mark(pl.concat(cells), grid, context)
    return [parse_numbers(column_cells, decimal_mark) for column_cells in cells]


def _infer_fields(values: list[pl.Series], *, is_contract: bool) -> list[str]:
    """Return the fields of the leading columns of `values`, or an empty list if ambiguous."""
    if len(values) >= len(BAR_FIELDS) and _are_bars(*values[: len(BAR_FIELDS)]):
        price_fields = BAR_FIELDS
    elif is_contract and 1 <= len(values) <= 1 + len(COUNT_FIELDS):
        price_fields = ["close"]
    else:
        return []
    closes, *counts = values[len(price_fields) - 1 :]
    if not closes.count() or not all(_is_count(column, closes) for column in counts):
        return []
    # Further counts are totals over all contracts, in an order that depends on the vendor.
    return price_fields + (COUNT_FIELDS if len(counts) <= len(COUNT_FIELDS) else [])


def _are_bars(opens: pl.Series, highs: pl.Series, lows: pl.Series, closes: pl.Series) -> bool:
    """Return True if the high and the low enclose the other prices on most days with a range."""
    is_valid = opens.is_between(lows, highs) & closes.is_between(lows, highs)
    is_valid &= highs - lows <= MAX_PRICE_DIFFERENCE * closes.abs()
    if (has_range := highs != lows).any():
        is_valid = is_valid.filter(has_range)
    return bool(is_valid.count()) and is_valid.sum() >= MIN_VALID_BAR_FRACTION * is_valid.count()


def _is_count(values: pl.Series, closes: pl.Series) -> bool:
    """Return True if `values` are whole numbers that do not track `closes`, as a price would."""
    is_price = (values - closes).abs() <= MAX_PRICE_DIFFERENCE * closes.abs()
    return ((values % 1 == 0) & (values >= 0)).all() and 2 * is_price.sum() <= len(is_price)
