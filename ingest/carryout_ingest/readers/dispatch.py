"""Selection of the reader that matches a file."""

import codecs
import re
from dataclasses import replace

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.dates import is_date
from carryout_ingest.parsing.file_formats import load_grids
from carryout_ingest.parsing.grid import Grid, NoTableError
from carryout_ingest.readers.base import (
    EmptyInputError,
    ReadContext,
    Reader,
    ReadResult,
    concat_results,
)
from carryout_ingest.readers.cftc import read_cftc
from carryout_ingest.readers.databento import read_databento
from carryout_ingest.readers.fred import read_fred
from carryout_ingest.readers.generic.reader import read_price_table
from carryout_ingest.readers.imf import read_imf
from carryout_ingest.readers.pink_sheet import read_pink_sheet
from carryout_ingest.readers.quotes import normalize_quotes
from carryout_ingest.readers.sheets import read_sheets
from carryout_ingest.readers.wasde_csv import read_wasde_csv
from carryout_ingest.readers.wasde_xml import read_wasde_xml
from carryout_ingest.readers.wdi import read_wdi

# The first reader that returns a result is used.
PUBLISHER_READERS: list[Reader] = [
    read_wasde_csv,
    read_pink_sheet,
    read_imf,
    read_wdi,
    read_cftc,
    read_fred,
    read_databento,
]
PREFIX_BYTE_COUNT = 200
# A last row is truncated if it is shorter than each of this many rows before it.
COMPLETE_ROW_COUNT = 20
HTML_TAG_PATTERN = re.compile(rb"<(?:!doctype html|html|head|body|table)\b")


def read_file(data: bytes, context: ReadContext) -> ReadResult:
    """Detect a file's layout and read its rows.

    Parameters
    ----------
    data : bytes
        The content of a delimited text, workbook, Parquet or WASDE XML file.
    context : ReadContext
        Receives the diagnostics.

    Returns
    -------
    ReadResult
        At least one row, with the columns of `RAW_TABLE_SCHEMAS[result.table]`.

    Raises
    ------
    EmptyInputError
        If the file contains no data.
    InputError
        If the file is invalid or ambiguous. The message does not name the file.
    """
    try:
        result = _read_bytes(data, context)
    except MemoryError:
        raise InputError(
            "There is not enough memory to read the file.", hint="Export it in smaller parts."
        ) from None
    if result.rows.is_empty():
        if warnings := [note.message for note in context.diagnostics if note.severity == "warning"]:
            raise InputError(f"The file has no valid values. {warnings[0]}")
        raise EmptyInputError("The file has no values.")
    if result.table == "quotes":
        result.rows = normalize_quotes(result.rows, result.publisher, context)
        if result.rows.is_empty():
            raise InputError(
                "The file has no positive prices.", hint="Check the export, or pass --column."
            )
    return result


def _read_bytes(data: bytes, context: ReadContext) -> ReadResult:
    prefix = data[:PREFIX_BYTE_COUNT].removeprefix(codecs.BOM_UTF8).lstrip().lower()
    if not prefix and len(data) <= PREFIX_BYTE_COUNT:
        raise EmptyInputError("The file is empty.")
    if prefix.startswith(b"<") and HTML_TAG_PATTERN.search(prefix):
        raise InputError(
            "The file is a web page, not a data file.",
            hint="Download it again, or save its table as CSV.",
        )
    if prefix.startswith((b"<?xml", b"<report")):
        return read_wasde_xml(data, context)
    try:
        return _read_grids(load_grids(data, context.options.sheet), context)
    except NoTableError:
        if "wasde" in context.file_stem.lower() or re.search(rb"WASDE ?- ?\d{3}", data[:1_000_000]):
            raise InputError(
                "The file appears to be a WASDE report in an unsupported format: PDF, text or xls.",
                hint="Ingest its XML file or USDA's oce-wasde-report-data CSV, "
                "or run `carryout fetch wasde`.",
            ) from None
        raise


def _read_grids(grids: list[Grid], context: ReadContext) -> ReadResult:
    grids = [grid for grid in grids if any(map(any, grid.head_rows))]
    if not grids:
        raise EmptyInputError("The file is empty.")
    if results := [result for grid in grids if (result := _read_publisher_layout(grid, context))]:
        return concat_results([result for result in results if result.layout == results[0].layout])
    if len(grids) == 1:
        return read_price_table(_drop_truncated_cell(grids[0], context), context)
    return read_sheets(grids, context)


def _read_publisher_layout(grid: Grid, context: ReadContext) -> ReadResult | None:
    return next(filter(None, (reader(grid, context) for reader in PUBLISHER_READERS)), None)


def _drop_truncated_cell(grid: Grid, context: ReadContext) -> Grid:
    """Blank the last cell of a file that ends in the middle of a row: 44 may be cut from 447.5."""
    if not grid.ends_inside_cell:
        return grid
    rows = grid.cells.tail(COMPLETE_ROW_COUNT + 1).rows()
    *widths, last_width = (
        max((number for number, cell in enumerate(row, 1) if cell), default=0) for row in rows
    )
    has_date = any(is_date(cell) for cell in rows[-1][: last_width - 1] if cell)
    if not (has_date and last_width < min(widths, default=0)):
        return grid
    context.warn_if_any(
        "incomplete_row",
        "The file ends in the middle of a row, so its last cell was dropped",
        [f"row {grid.cells.height}: '{rows[-1][last_width - 1]}'"],
    )
    column = grid.cells.to_series(last_width - 1).clone().scatter(grid.cells.height - 1, None)
    return replace(grid, cells=grid.cells.with_columns(column))
