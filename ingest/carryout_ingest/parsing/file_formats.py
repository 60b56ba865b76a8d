"""Conversion of delimited text, workbooks and Parquet to grids, without type inference."""

import csv
import io
import re
import struct
import zipfile
import zlib
from collections import Counter, defaultdict
from xml.parsers import expat

import fastexcel
import polars as pl
import pyarrow as pa
from bs4.dammit import UnicodeDammit

from carryout_ingest.errors import InputError
from carryout_ingest.limits import MAX_TEXT_CELLS_PER_BYTE, check_cell_count, check_limit
from carryout_ingest.parsing.grid import HEAD_ROW_COUNT, Grid, NoTableError
from carryout_ingest.parsing.parquet import load_parquet
from carryout_ingest.parsing.workbook_extents import check_workbook_extents
from carryout_ingest.parsing.xls_probe import probe_xls

ZIP_MAGIC, XLS_MAGIC, PARQUET_MAGIC = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
# zipfile raises these on a corrupt or encrypted archive, or an unsupported compression method.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
CORRUPTION_ERRORS = (
    *ZIP_ERRORS,
    csv.Error,
    expat.ExpatError,
    fastexcel.FastExcelError,
    pa.ArrowException,
    pl.exceptions.PolarsError,
    struct.error,
)
# The comma loses ties: alongside another delimiter it is a decimal mark or thousands separator.
DELIMITERS = "\t;|,"


def load_grids(data: bytes, sheet_name: str | None = None) -> list[Grid]:
    """Return the grid of a file, or of each visible sheet, or of the sheet `sheet_name`.

    The format is detected from the magic bytes, because file suffixes are unreliable.
    """
    try:
        if data.startswith((ZIP_MAGIC, XLS_MAGIC)):
            return _load_workbook(data, sheet_name)
        return [load_parquet(data) if data.startswith(PARQUET_MAGIC) else _load_text(data)]
    except BaseException as error:
        # Each Rust extension defines its own PanicException, and fastexcel does not export it.
        if not isinstance(error, CORRUPTION_ERRORS) and type(error).__name__ != "PanicException":
            raise
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"The file is corrupt or truncated ({cause}).", hint="Export it again."
        ) from None


def _load_workbook(data: bytes, sheet_name: str | None) -> list[Grid]:
    if data.startswith(ZIP_MAGIC):
        check_workbook_extents(zipfile.ZipFile(io.BytesIO(data)), len(data))
    else:
        probe_xls(data)
    workbook = fastexcel.read_excel(data)
    if sheet_name and sheet_name not in workbook.sheet_names:
        raise InputError(
            f"The workbook has no sheet {sheet_name!r}.",
            hint=f"Pass --sheet with one of: {', '.join(workbook.sheet_names)}.",
        )
    sheets = (
        workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        for name in ([sheet_name] if sheet_name else workbook.sheet_names)
    )
    return [_load_sheet(sheet) for sheet in sheets if sheet_name or sheet.visible == "visible"]


def _load_sheet(sheet: fastexcel.ExcelSheet) -> Grid:
    """Convert a sheet, with `#ERROR!` for each formula error except #N/A.

    fastexcel returns null for a formula error, which the readers would not report.
    """
    batch, cell_errors = sheet.to_arrow_with_errors()
    columns = pl.DataFrame(batch).get_columns()
    error_rows_by_column = defaultdict(list)
    for error in cell_errors.errors if cell_errors else []:
        if "Error(NA)" not in error.detail:
            row, column = error.offset_position
            error_rows_by_column[column].append(row)
    for column, rows in error_rows_by_column.items():
        columns[column].scatter(sorted(rows), "#ERROR!")
    return Grid(pl.DataFrame(columns), sheet.name)


def _load_text(data: bytes) -> Grid:
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text[:20] or text.startswith("%PDF"):
        raise NoTableError(
            "The file is not CSV, TSV, xlsx, xls, Parquet or zip.",
            hint="Export it in one of those formats.",
        )
    if "\r\r" in text[:100_000] or "\n" not in text:
        text = text.replace("\r\r\n", "\n").replace("\r", "\n")
    head_lines = re.split("\r\n?|\n", text[:1_000_000], maxsplit=HEAD_ROW_COUNT)[:HEAD_ROW_COUNT]
    delimiter = max(DELIMITERS, key=lambda candidate: _count_uniform_rows(head_lines, candidate))
    column_count = max(map(len, csv.reader(head_lines, delimiter=delimiter)), default=1) or 1
    cells = _split_cells(text, delimiter, column_count)
    return Grid(cells, delimiter=delimiter, ends_inside_cell=text[-1:] not in f'\r\n"{delimiter}')


def _count_uniform_rows(lines: list[str], delimiter: str) -> int:
    """Count the lines that `delimiter` splits into the most common number of cells above one."""
    rows = csv.reader((line for line in lines if delimiter in line), delimiter=delimiter)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _split_cells(text: str, delimiter: str, column_count: int) -> pl.DataFrame:
    line_count = text.count("\n")
    check_limit("columns", column_count)
    check_cell_count(column_count * line_count, len(text), MAX_TEXT_CELLS_PER_BYTE)
    head = text[:100_000]
    is_padded = f'{delimiter} "' in head or 2 * head.count(f"{delimiter} ") > head.count(delimiter)
    if not is_padded:
        try:
            return pl.read_csv(
                text.encode(),
                has_header=False,
                separator=delimiter,
                schema=_make_text_schema(column_count),
                missing_columns="insert",
                null_values="",
                raise_if_empty=False,
            )
        except pl.exceptions.PolarsError:
            pass
    # polars is many times faster than csv, but does not support an unescaped quote, a space
    # after the delimiter, or a row with more than `column_count` cells.
    stream = io.StringIO(text, newline=None)
    rows = list(csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True))
    column_count = max(map(len, rows))
    check_cell_count(column_count * line_count, len(text), MAX_TEXT_CELLS_PER_BYTE)
    padded_rows = [row + [""] * (column_count - len(row)) for row in rows]
    return pl.DataFrame(padded_rows, _make_text_schema(column_count), orient="row")


def _make_text_schema(column_count: int) -> dict[str, type[pl.String]]:
    return dict.fromkeys(map(str, range(column_count)), pl.String)
