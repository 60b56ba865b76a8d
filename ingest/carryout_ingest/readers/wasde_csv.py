"""USDA's consolidated WASDE CSV files: one row per value in the report."""

import re
from datetime import date

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.dates import parse_date
from carryout_ingest.parsing.grid import Grid
from carryout_ingest.parsing.header_aliases import normalize_header
from carryout_ingest.parsing.numbers import is_missing, parse_numbers
from carryout_ingest.readers.base import (
    ReadContext,
    ReadResult,
    cast_to_schema,
    resolve_decimal_mark,
)
from carryout_ingest.readers.wasde_completeness import (
    reject_incomplete_reports,
    reject_truncated_row,
)

# Internal column names, by USDA header.
REQUIRED_COLUMNS = {
    "ReportTitle": "report_title",
    "Attribute": "attribute",
    "Commodity": "commodity",
    "Region": "region",
    "MarketYear": "market_year",
    "Value": "text",
    "ReleaseDate": "release_text",
}
OPTIONAL_COLUMNS = {
    "ReportDate": "month_text",
    "AnnualQuarterFlag": "period",
    "ReliabilityProjection": "reliability",
    "Unit": "unit",
}
HEADER_SEARCH_ROW_COUNT, HEADER_SEARCH_COLUMN_COUNT = 20, 40


def read_wasde_csv(grid: Grid, context: ReadContext) -> ReadResult | None:
    """Read one or more reports, or return None if `grid` is not a WASDE CSV."""
    records = _load_records(grid)
    if records is None:
        return None
    decimal_mark = resolve_decimal_mark(records["text"], grid, context)
    records = _restore_market_years(records)
    rows = parse_wasde_values(records, decimal_mark, pl.format("row {}", "row"), context)
    rows = _add_release_dates(rows, context)
    report_months = rows.select("release_text", "report_month").unique("release_text")
    records = records.drop_nulls("report_title")
    reject_incomplete_reports(records.join(report_months, "release_text", maintain_order="left"))
    return ReadResult("WASDE CSV", cast_to_schema(rows, "wasde"), table="wasde")


def parse_wasde_values(
    records: pl.DataFrame, decimal_mark: str, location: pl.Expr, context: ReadContext
) -> pl.DataFrame:
    """Parse `text` into `value`, and drop the other rows, reporting invalid ones by `location`."""
    rows = records.with_columns(value=parse_numbers(records["text"], decimal_mark))
    if rows["value"].null_count() > rows["text"].null_count():
        non_numeric_rows = rows.filter(rows["value"].is_null() & ~is_missing(rows["text"]))
        context.warn_if_any(
            "non_numeric_wasde_value",
            "Non-numeric values were dropped",
            non_numeric_rows.select(pl.format("{}: '{}'", location, "text")).to_series(),
        )
    return rows.drop_nulls("value")


def _load_records(grid: Grid) -> pl.DataFrame | None:
    """Return the data rows with internal column names, or None if there is no WASDE header."""
    for header_row, header in enumerate(grid.head_rows[:HEADER_SEARCH_ROW_COUNT]):
        keys = [normalize_header(cell) for cell in header[:HEADER_SEARCH_COLUMN_COUNT]]
        if "wasdenumber" in keys or {"reporttitle", "marketyear"} <= set(keys):
            start_row = header_row + 1
            reject_truncated_row(grid, keys, start_row)
            _validate_required_columns(grid, keys, start_row)
            columns = {
                name: grid.get_column(keys.index(usda_header.lower()), start_row)
                for usda_header, name in (REQUIRED_COLUMNS | OPTIONAL_COLUMNS).items()
                if usda_header.lower() in keys
            }
            return pl.DataFrame(columns).with_row_index("row", offset=start_row + 1)
    return None


def _validate_required_columns(grid: Grid, header_keys: list[str], start_row: int) -> None:
    """Raise InputError if a required column is absent, or blank in all data rows."""
    has_data_rows = any(map(any, grid.head_rows[start_row:]))
    missing_headers = [
        usda_header
        for usda_header in REQUIRED_COLUMNS
        if (key := usda_header.lower()) not in header_keys
        or (
            has_data_rows
            and not grid.get_column(header_keys.index(key), start_row).str.contains(r"\S").any()
        )
    ]
    if missing_headers:
        raise InputError(
            f"Required WASDE columns are missing or blank: {', '.join(missing_headers)}.",
            hint="Download the file again.",
        )


def _restore_market_years(rows: pl.DataFrame) -> pl.DataFrame:
    """Undo Excel's conversion of a marketing year to a month, such as 2010/11 to Nov-10."""
    replacements = {
        label: f"{month:%Y/%m}"
        for label in rows["market_year"].drop_nulls().unique()
        if not re.match(r"\s*\d{4}\b", label) and (month := parse_date(label))
    }
    return rows.with_columns(pl.col("market_year").replace(replacements)) if replacements else rows


def _add_release_dates(rows: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Add `date` and `report_month`, parsing once per run of rows with equal date cells."""
    if "month_text" not in rows:
        rows = rows.with_columns(month_text=pl.col("release_text"))
    requested_order = context.options.date_order
    orders: list[str] = [requested_order] if requested_order else ["mdy", "dmy"]
    months, releases = rows["month_text"], rows["release_text"]
    is_run_start = ((months != months.shift()) | (releases != releases.shift())).fill_null(True)
    run_starts = rows.select("row", "month_text", "release_text")[is_run_start.arg_true()]
    release_dates = pl.Series(
        [_parse_release_date(*cells, orders=orders) for cells in run_starts.fill_null("").rows()],
        dtype=pl.Date,
    )
    run_indices = is_run_start.cum_sum() - 1
    return rows.with_columns(
        date=release_dates.gather(run_indices),
        report_month=release_dates.dt.month_start().gather(run_indices),
    )


def _parse_release_date(
    row_number: int, month_text: str, release_text: str, *, orders: list[str]
) -> date:
    """Parse `release_text` in the first of `orders` that puts it in the report's month."""
    for order in orders:
        release_date = parse_date(release_text, order)
        month = parse_date(month_text or release_text, order)
        if release_date and month and release_date.replace(day=1) == month.replace(day=1):
            return release_date
    raise InputError(
        f"ReleaseDate '{release_text}' is not a date in the report's month, '{month_text}'.",
        row=row_number,
        hint="Correct it, or download the file again.",
    )
