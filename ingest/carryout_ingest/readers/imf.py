"""The IMF's primary commodity prices: code, description, unit and frequency rows, then months."""

import re

from carryout_ingest.parsing.grid import Grid
from carryout_ingest.readers.base import ReadContext, ReadResult
from carryout_ingest.readers.generic.date_column import find_date_column
from carryout_ingest.readers.generic.reader import extract_quotes
from carryout_ingest.readers.generic.table import InstrumentColumns, Table


def read_imf(grid: Grid, context: ReadContext) -> ReadResult | None:
    """Read one series per commodity code, or return None if `grid` is not the IMF's table."""
    position = grid.find_label("commodity.description")
    if not position or not 0 < position.row < len(grid.head_rows) - 1:
        return None
    date_column, start_row = find_date_column(grid)
    codes, descriptions, units = grid.head_rows[position.row - 1 : position.row + 2]
    columns_by_name: dict[str, int] = {}
    for column, code in enumerate(codes):
        # Some columns have no code, and crude oil uses one code for an index and a price.
        if column != date_column and (name := code.upper() or descriptions[column]):
            unique_name = f"{name} ({units[column]})" if name in columns_by_name else name
            columns_by_name[unique_name] = column
    instruments = [InstrumentColumns(name, column) for name, column in columns_by_name.items()]
    if not instruments:
        return None
    table = Table(grid, start_row, date_column, descriptions, context.symbol_parser)
    rows = extract_quotes(table, instruments, context)
    labels = {
        name: re.split("[,;]", descriptions[column])[0] for name, column in columns_by_name.items()
    }
    return ReadResult("IMF", rows, publisher="imf", series_labels=labels)
