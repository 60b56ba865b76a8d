"""Detection of a truncated WASDE CSV, as opposed to one that a user has filtered."""

import re
from typing import NamedTuple, NoReturn

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.grid import Grid


class TableOrder(NamedTuple):
    """One order of USDA's rows: patterns of the first titles, and its first and last rows."""

    opening_titles: list[str]
    opening_row: dict[str, str]
    closing_row: dict[str, str]


# Each of USDA's reports from 2010-04 to 2026-06 is sorted by title, or is in page order.
TABLE_ORDERS = [
    TableOrder(
        ["mexico sugar", "reliability of (?!united)", "reliability of united", r"u\.s\. cotton"],
        {"report_title": "mexico sugar"},
        {"report_title": "world wheat"},
    ),
    TableOrder(
        [
            r"world and u\.s supply.*grains",
            r"world and u\.s\. supply.*grains",
            "world and.*cotton",
            "world and.*oilseeds",
        ],
        {"attribute": "output"},
        {
            "report_title": "reliability of united",
            "commodity": "milk",
            "reliability": "above_final",
        },
    ),
]
# Keys of the columns that follow Value, and are constant within a report.
RELEASE_KEYS = {"releasedate", "releasetime", "forecastyear", "forecastmonth"}
WORLD_TITLE_PATTERN = r"(?i)^world [^.]*supply and use"
# A report lists three market years. The May report, 4 months into the year, adds the newest.
MARKET_YEAR_COUNT, MARKET_YEAR_OFFSET = 3, "-4mo"


def reject_truncated_row(grid: Grid, header_keys: list[str], start_row: int) -> None:
    """Raise InputError if the last row is an incomplete copy of the previous row's structure."""
    if grid.cells.height - start_row < 2:
        return
    previous, last = (grid.get_row(grid.cells.height - offset) for offset in (2, 1))
    is_footer = not any(last[1:]) and not last[0].isdigit()
    # Between reports, a prefix is valid: ForecastMonth 1 follows 12.
    is_same_report = last[:2] == previous[:2]
    is_incomplete = any(
        cell != previous_cell and previous_cell.startswith(cell) and (is_same_report or not cell)
        for key, previous_cell, cell in zip(header_keys, previous, last, strict=False)
        if key in RELEASE_KEYS
    )
    if is_incomplete and not is_footer:
        _raise_truncated("its last row is incomplete", grid.cells.height)


def reject_incomplete_reports(records: pl.DataFrame) -> None:
    """Raise InputError if a report lacks its closing tables, or the end of a world table.

    Parameters
    ----------
    records : DataFrame
        The rows in file order, with `report_month`, including those without a numeric value.
    """
    _reject_incomplete_world_tables(records)
    titles = pl.col("report_title").unique(maintain_order=True).str.to_lowercase()
    is_unclosed_by_order = pl.concat_list(
        _has_row(records, order.opening_row) & ~_has_row(records, order.closing_row)
        for order in TABLE_ORDERS
    )
    reports = records.group_by("report_month", maintain_order=True).agg(
        titles, pl.col("row").max(), is_unclosed=is_unclosed_by_order
    )
    for report_month, report_titles, last_row, is_unclosed in reports.rows():
        order = _find_table_order(report_titles)
        if order and is_unclosed[TABLE_ORDERS.index(order)]:
            _raise_truncated(f"the report of {report_month:%B %Y} lacks its last rows", last_row)
    if reports.height > 1:
        (_, previous_titles, *_), (report_month, last_titles, last_row, _) = reports.tail(2).rows()
        if last_titles == previous_titles[:-1][: len(last_titles)]:
            _raise_truncated(
                f"the report of {report_month:%B %Y} ends before the table "
                f"'{previous_titles[len(last_titles)]}', which the previous report has",
                last_row,
            )


def _find_table_order(titles: list[str]) -> TableOrder | None:
    """Return the order that `titles` start in, or None if a filter has removed opening tables."""
    for order in TABLE_ORDERS:
        if all(map(re.match, order.opening_titles, titles, strict=False)):
            return order
    return None


def _has_row(records: pl.DataFrame, prefixes_by_column: dict[str, str]) -> pl.Expr:
    conditions = (
        pl.col(name).str.contains(f"(?i)^{prefix}")
        for name, prefix in prefixes_by_column.items()
        if name in records
    )
    return pl.all_horizontal(conditions).any()


def _reject_incomplete_world_tables(records: pl.DataFrame) -> None:
    """Require the newest market year in full: without it, features fall back on an older year.

    A table of one region and a later year than the oldest is a selection, never a truncation.
    """
    year, cell_count = pl.col("year"), pl.col("cell_count")
    expected_year = pl.col("report_month").dt.offset_by(MARKET_YEAR_OFFSET).dt.year()
    table_keys = ["report_month", "report_title"]
    years = (
        records.filter(pl.col("report_title").str.contains(WORLD_TITLE_PATTERN))
        .with_columns(year=pl.col("market_year").str.extract(r"^\s*(\d{4})").cast(pl.Int32))
        .drop_nulls("year")
        .group_by(*table_keys, year)
        .agg(
            pl.col("row").max(),
            cell_count=pl.struct("region", "attribute").n_unique(),
            region_count=pl.col("region").n_unique(),
        )
        .with_columns(expected_year=expected_year)
    )
    tables = years.group_by(*table_keys, "expected_year").agg(
        pl.col("row", "region_count").max(),
        oldest_year=year.min(),
        newest_count=cell_count.filter(year >= pl.col("expected_year")).sum(),
        expected_count=cell_count.filter(year < pl.col("expected_year")).min(),
    )
    is_selection = (pl.col("region_count") == 1) & (
        pl.col("oldest_year") != pl.col("expected_year") - (MARKET_YEAR_COUNT - 1)
    )
    tables = tables.filter(pl.col("newest_count") < pl.col("expected_count"), ~is_selection)
    if tables.height:
        table = tables.sort("row").row(0, named=True)
        first_year = table["expected_year"]
        _raise_truncated(
            f"the table '{table['report_title']}' of {table['report_month']:%B %Y} has "
            f"{table['newest_count']} of {table['expected_count']} rows for its newest market "
            f"year, {first_year}/{(first_year + 1) % 100:02}",
            table["row"],
        )


def _raise_truncated(evidence: str, row_number: int) -> NoReturn:
    raise InputError(
        f"The WASDE file is truncated: {evidence}.",
        row=row_number,
        hint="Download it again. If you filter it, keep all rows of the newest market year.",
    )
