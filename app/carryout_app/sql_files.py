"""Running the statements in `sql/`."""

from importlib.resources import files
from typing import TYPE_CHECKING

import duckdb

if TYPE_CHECKING:
    import polars as pl


def read_sql_file(name: str) -> str:
    """Return `sql/<name>.sql`, whose header comment lists its positional parameters."""
    return files("carryout_app").joinpath("sql", f"{name}.sql").read_text("utf-8")


def run_sql_file(
    connection: duckdb.DuckDBPyConnection, name: str, *parameters: object
) -> pl.DataFrame:
    """Run the statement of `read_sql_file`."""
    return connection.sql(read_sql_file(name), params=list(parameters)).pl()
