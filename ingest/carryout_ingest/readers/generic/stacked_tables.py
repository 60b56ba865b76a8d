"""Detection of several instruments' tables, one below the other, each under its own title."""

import re
from itertools import groupby

import polars as pl

from carryout_ingest.parsing.dates import is_date
from carryout_ingest.parsing.grid import Row
from carryout_ingest.readers.generic.headers import find_name_in_titles
from carryout_ingest.readers.generic.table import InstrumentColumns, Table
from carryout_workspace.settings.markets import MONTH_CODES

FUTURES_TICKER_PATTERN = re.compile(rf"[A-Z]{{1,3}}[{MONTH_CODES}]\d{{1,4}}")
# A page heading, or the footer of a concatenated export, does not name an instrument.
NON_TITLE_PATTERN = re.compile(r"(?i)\b(?:page|continued|downloaded|source|copyright)\b")


def find_stacked_names(
    table: Table, title_rows: list[Row], instrument: InstrumentColumns
) -> pl.Series | None:
    """Return the instrument name of each data row, or None unless a title changes the name."""
    first_title = _get_title(title_rows)
    names_by_index = {}
    for index, rows in _find_text_sections(table, instrument.price_column):
        has_header = table.header in rows
        rows_above = rows[: rows.index(table.header)] if has_header else rows
        title = _get_title(rows_above)
        if name := find_name_in_titles(rows_above, table.symbol_parser):
            names_by_index[index] = name
        elif title and ((has_header and first_title) or FUTURES_TICKER_PATTERN.search(title)):
            names_by_index[index] = title
    if set(names_by_index.values()) <= {first_title, instrument.name}:
        return None
    is_named = table.symbol_parser.parse_symbol(instrument.name) or find_name_in_titles(
        title_rows, table.symbol_parser
    )
    first_name = instrument.name if is_named else first_title or instrument.name
    names_by_index = {0: first_name} | names_by_index
    names = pl.repeat(None, len(table.get_column(table.date_column)), dtype=pl.String, eager=True)
    names = names.scatter(list(names_by_index), list(names_by_index.values()))
    return names.forward_fill().cast(pl.Categorical)


def _find_text_sections(table: Table, price_column: int) -> list[tuple[int, list[Row]]]:
    """Return each run of rows without a date or a price that precedes a price.

    A run is identified by the index of its first row among the data rows.
    """
    has_price = table.get_column(price_column).str.contains(r"^\W*\d").fill_null(False)
    if not has_price.any():
        return []
    unpriced_indices = (~has_price.head(has_price.arg_true()[-1])).arg_true()
    date_cells = table.get_column(table.date_column).gather(unpriced_indices)
    indices = [
        index
        for index, cell in zip(unpriced_indices, date_cells, strict=True)
        if not (cell and is_date(cell.strip()))
    ]
    runs = (
        [index for _, index in run]
        for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0])
    )
    return [
        (run[0], [table.grid.get_row(table.start_row + index) for index in run]) for run in runs
    ]


def _get_title(rows: list[Row]) -> str | None:
    """Return the only cell of the last non-blank row, if it can be the name of an instrument."""
    cells = list(filter(None, next(filter(any, reversed(rows)), [])))
    return cells[0] if len(cells) == 1 and not NON_TITLE_PATTERN.search(cells[0]) else None
