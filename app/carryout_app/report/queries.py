"""Read access to the published marts. Every statement is a file in `sql/`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import duckdb
import polars as pl

from carryout_workspace.database import open_marts
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

SQL_DIRECTORY = Path(__file__).parent / "sql"
LOAD_ADVICE = (
    "Load your files with `carryout ingest` or download data with `carryout fetch`, then run "
    "`carryout build`. `carryout demo` shows the report on synthetic data."
)


class NoDataError(UserError):
    """A page has no data. The message gives the cause, or the commands that load data."""


class QueryScope(Protocol):
    """A selection, or the page context before anything is selected."""

    @property
    def connection(self) -> duckdb.DuckDBPyConnection: ...


@contextmanager
def open_report_connection(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection]:
    """Connect to the results of one build, unaffected by a build that publishes meanwhile."""
    if not workspace.published_database.exists():
        raise NoDataError(f"{workspace.home} has no results yet. {LOAD_ADVICE}")
    with open_marts(workspace) as connection:
        yield connection


def run_query(name: str, scope: QueryScope, /, **parameters: object) -> pl.DataFrame:
    """Run `sql/<name>.sql`, binding each `$parameter` from `parameters` or else `scope`."""
    sql = (SQL_DIRECTORY / f"{name}.sql").read_text("utf-8")
    [statement] = scope.connection.extract_statements(sql)
    available = vars(scope) | parameters
    bound = {key: available[key] for key in sorted(statement.named_parameters)}
    return _execute_query(scope.connection, sql, **bound)


def query_row(name: str, scope: QueryScope, /, **parameters: object) -> dict[str, Any]:
    """Return the first row of a query, or an empty dict if it has no rows."""
    return next(run_query(name, scope, **parameters).iter_rows(named=True), {})


def describe_issues(scope: QueryScope, *predicates: pl.Expr, **constraints: object) -> list[str]:
    """Return a line for each error or warning in `data_issues` that passes the filter."""
    issues = run_query("data_issues", scope).filter(
        pl.col("severity") != "info", *predicates, **constraints
    )
    return [
        text if text.startswith(subject) else f"{subject}: {text}"
        for subject, text in issues["issue_subject", "message"].rows()
    ]


def make_no_data_error(scope: QueryScope, study_kind: str, text: str) -> NoDataError:
    """Make an error from `text` and the errors of the studies of `study_kind`."""
    causes = describe_issues(scope, severity="error", _study_kind=study_kind)
    return NoDataError("\n".join([f"{text} {LOAD_ADVICE}", *causes]))


# An export repeats the selectors' queries for each page. A connection's tables never change.
@lru_cache(maxsize=64)
def _execute_query(
    connection: duckdb.DuckDBPyConnection, sql: str, /, **bound: object
) -> pl.DataFrame:
    return connection.sql(sql, params=bound).pl()
