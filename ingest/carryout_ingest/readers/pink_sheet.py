"""The World Bank's Pink Sheet: name, unit and optional code rows, then monthly prices."""

import re

import polars as pl

from carryout_ingest.parsing.dates import parse_date
from carryout_ingest.parsing.grid import Grid
from carryout_ingest.readers.base import ReadContext, ReadResult
from carryout_ingest.readers.generic.reader import read_price_table

TITLE_PREFIXES = ["world bank commodity price data", "monthly prices"]


def read_pink_sheet(grid: Grid, context: ReadContext) -> ReadResult | None:
    """Read the sheet of monthly prices, or return None if `grid` is any other sheet."""
    if not all(map(grid.find_label, TITLE_PREFIXES)):
        return None
    rows = read_price_table(grid, context).rows
    names = pl.col("instrument").cast(pl.String).str.strip_chars_end("* ")  # footnote markers
    rows = rows.with_columns(names.cast(pl.Categorical))
    publication_date = None
    if position := grid.find_label("updated on"):
        cell = grid.head_rows[position.row][position.column]
        publication_date = parse_date(re.sub("(?i)updated on", "", cell))
    return ReadResult("Pink Sheet", rows, publisher="worldbank", published_date=publication_date)
