"""The World Bank's World Development Indicators: one row per country, one column per year."""

import re

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.dates import parse_date
from carryout_ingest.parsing.grid import Grid
from carryout_ingest.readers.base import EmptyInputError, ReadContext, ReadResult
from carryout_ingest.readers.generic.reader import extract_quotes
from carryout_ingest.readers.generic.table import InstrumentColumns, Table


def read_wdi(grid: Grid, context: ReadContext) -> ReadResult | None:
    """Read one series per country code, or return None if `grid` is not a WDI table."""
    if re.match("Metadata_(Country|Indicator)_", context.file_stem):
        raise EmptyInputError("The file contains only World Bank metadata.")
    code_header = grid.find_label("country code")
    if not code_header:
        return None
    years_by_column = {
        column: cell[:4]
        for column, cell in enumerate(grid.head_rows[code_header.row])
        if re.fullmatch(r"\d{4}(?: \[YR\d{4}\])?", cell)
    }
    if not years_by_column:
        return None
    start_row = code_header.row + 1
    country_codes = grid.get_column(code_header.column, start_row).fill_null("").str.strip_chars()
    if (country_codes == "").all():
        raise EmptyInputError("The table has a header but no data rows.")
    if country_codes.filter(country_codes != "").is_duplicated().any():
        raise InputError(
            "The file contains several indicators.",
            hint="Download one file per indicator, and ingest each with a different --group.",
        )
    values = pl.DataFrame([grid.get_column(column, start_row) for column in years_by_column])
    years = pl.Series("year", list(years_by_column.values()))
    transposed_grid = Grid(values.transpose().insert_column(0, years))
    table = Table(
        transposed_grid,
        start_row=0,
        date_column=0,
        header=[""],
        symbol_parser=context.symbol_parser,
    )
    instruments = [
        InstrumentColumns(code, column) for column, code in enumerate(country_codes, 1) if code
    ]
    rows = extract_quotes(table, instruments, context)
    source_rows = {code: row for row, code in enumerate(country_codes, start_row + 1)}
    rows = rows.with_columns(row=pl.col("instrument").cast(pl.String).replace_strict(source_rows))
    publication_date = None
    if position := grid.find_label("last updated date"):
        publication_date = parse_date("".join(grid.head_rows[position.row][position.column + 1 :]))
    labels = {}
    if name_header := grid.find_label("country name"):
        names = grid.get_column(name_header.column, start_row)
        labels = {code: name for code, name in zip(country_codes, names, strict=True) if name}
    return ReadResult(
        "WDI", rows, publisher="wdi", published_date=publication_date, series_labels=labels
    )
