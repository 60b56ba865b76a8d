"""The `carryout` command.

A command imports its heavy dependencies (DuckDB, polars, dbt, numba, Streamlit) when it runs,
so that `carryout --help` and `carryout status` start quickly.
"""

from carryout_app.cli.application import app, main

__all__ = ["app", "main"]
