"""Connections to the published database, and quoting for statements that take no parameters."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace


def connect_published(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    """Open a read-only connection to the latest published results.

    The file is attached to an in-memory database, because `duckdb.connect(path)` would serve the
    replaced file for as long as another connection to that file is open.
    """
    path = workspace.published_database
    if not path.exists():
        raise UserError(f"{workspace.home} has no results yet. Run `carryout build`.")
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    try:
        connection.execute(f"attach {quote_literal(path)} as carryout (read_only)")
    except duckdb.Error as error:
        raise UserError(f"{error}\nRun `carryout build` to publish the results again.") from None
    connection.execute("use carryout")
    return connection


@contextmanager
def open_marts(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection]:
    """Connect for carryout's own queries, which fail on the results of another version."""
    with connect_published(workspace) as connection:
        try:
            yield connection
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise UserError(
                "The published results lack a table or column that this version of carryout "
                f"reads. Run `carryout build`.\n{str(error).splitlines()[0]}"
            ) from None


def quote_literal(text: object) -> str:
    """Return `text` as a SQL string literal."""
    return "'" + str(text).replace("'", "''") + "'"


def quote_identifier(name: str) -> str:
    """Return `name` as a quoted SQL identifier."""
    return '"' + name.replace('"', '""') + '"'
