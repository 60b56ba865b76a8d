"""Printing the prices that validation rejected, the probable splits, and how to confirm them."""

import json
from contextlib import suppress

import duckdb

from carryout_app.formatting import escape_control_characters
from carryout_workspace.database import connect_published
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

MAX_LISTED_REJECTIONS = 5
MAX_LISTED_SPLITS = 3
COUNTS_QUERY = "select reason_code, count(*) from rejected_prices group by 1 order by 2 desc, 1"
# One row per series, so that a run of rejected days does not hide the other series.
RECENT_REJECTIONS_QUERY = """
    select series, date, value, reason_code, source_file, source_row, expected_value
    from rejected_prices
    qualify row_number() over (partition by series order by date desc, source_file) = 1
    order by date desc, series
    limit ?"""
SPLITS_QUERY = r"""
    select subject, message
    from data_issues
    where issue_code = 'probable_split'
    order by list_max(regexp_extract_all(message, '\d{4}-\d\d-\d\d')) desc, subject"""


def print_rejections(workspace: Workspace) -> None:
    """Print the totals and the latest cases. A database without these tables prints nothing."""
    lines = []
    with suppress(UserError, duckdb.Error), connect_published(workspace) as connection:
        lines += _describe_rejected_prices(connection)
        lines += _describe_probable_splits(connection)
    for line in lines:
        print(escape_control_characters(line))


def _describe_rejected_prices(connection: duckdb.DuckDBPyConnection) -> list[str]:
    counts_by_reason = dict(connection.sql(COUNTS_QUERY).fetchall())
    if not counts_by_reason:
        return []
    totals = ", ".join(f"{count:,} {reason}" for reason, count in counts_by_reason.items())
    lines = [
        "",
        f"Rejected prices: {sum(counts_by_reason.values()):,} ({totals}). No result uses them.",
        "To confirm or correct one, paste its line under `price_overrides:` in studies.yml, with "
        "the true value. The latest:",
    ]
    rows = connection.execute(RECENT_REJECTIONS_QUERY, [MAX_LISTED_REJECTIONS]).fetchall()
    for series, date, value, reason_code, source_file, source_row, expected_value in rows:
        location = source_file if source_row is None else f"{source_file}, row {source_row}"
        expectation = "" if expected_value is None else f", expected about {expected_value:.6g}"
        quoted_series = json.dumps(series, ensure_ascii=False)
        lines.append(
            f"  - {{series: {quoted_series}, date: {date}, value: {value}}}"
            f"  # {reason_code}{expectation}; {location}"
        )
    return [*lines, '`carryout sql "from rejected_prices order by date desc"` lists them all.']


def _describe_probable_splits(connection: duckdb.DuckDBPyConnection) -> list[str]:
    rows = connection.sql(SPLITS_QUERY).fetchall()
    if not rows:
        return []
    return [
        "",
        f"Probable splits: {len(rows):,}. The latest:",
        *(f"  {subject}: {message}" for subject, message in rows[:MAX_LISTED_SPLITS]),
        "`carryout sql \"from data_issues where issue_code = 'probable_split'\"` lists them all.",
    ]
