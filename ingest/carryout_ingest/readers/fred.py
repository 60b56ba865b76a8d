"""FRED downloads: a date column, then one column per series ID."""

import re
from dataclasses import replace

import polars as pl

from carryout_ingest.parsing.grid import Grid
from carryout_ingest.parsing.header_aliases import ALL_FIELDS, normalize_header
from carryout_ingest.readers.alfred import read_alfred
from carryout_ingest.readers.base import ReadContext, ReadResult
from carryout_ingest.readers.generic.reader import read_price_table


def read_fred(grid: Grid, context: ReadContext) -> ReadResult | None:
    """Read one series per ID, or return None if `grid` is not a FRED or ALFRED download."""
    if vintage_result := read_alfred(grid, context):
        return vintage_result
    position = grid.find_label("observation_date") or grid.find_label("date")
    if not position:
        return None
    header = grid.head_rows[position.row]
    date_header = header[position.column]
    series_ids = [cell for cell in header if cell and cell != date_header]
    if not series_ids or not all(_is_valid_series_id(cell, context) for cell in series_ids):
        return None
    if not _is_fred_download(date_header, series_ids, context.file_stem):
        return None
    result = read_price_table(grid, context)
    names = pl.col("instrument").cast(pl.String).str.to_uppercase().cast(pl.Categorical)
    return replace(result, layout="FRED", rows=result.rows.with_columns(names), publisher="fred")


def _is_valid_series_id(header: str, context: ReadContext) -> bool:
    return (
        bool(re.fullmatch(r"[A-Za-z]\w+", header))
        and normalize_header(header) not in ALL_FIELDS
        and not context.symbol_parser.parse_symbol(header)
    )


def _is_fred_download(date_header: str, series_ids: list[str], file_stem: str) -> bool:
    """Return True if the date header, the series IDs or the file name identify FRED.

    Before 2025 FRED's date header was `DATE`, which other sources also use.
    """
    if normalize_header(date_header) == "observationdate" or "fredgraph" in file_stem:
        return True
    if all(re.fullmatch("P[A-Z]+USD[MQA]", series_id.upper()) for series_id in series_ids):
        return True  # FRED's IDs of commodity prices
    has_fred_name = re.search(rf"(?i:(?<![a-z])fred)|^{series_ids[0]}(?![A-Za-z0-9])", file_stem)
    return date_header == "DATE" and series_ids[0].isupper() and bool(has_fred_name)
