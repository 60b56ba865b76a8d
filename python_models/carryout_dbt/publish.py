"""Publishing: write the marts to a new database file, then rename it over the published one."""

import shutil
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

import duckdb

from carryout_workspace.atomic_io import replace_atomic
from carryout_workspace.database import quote_identifier, quote_literal
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

# Older DuckDB clients must be able to open the results.
STORAGE_VERSION = "v1.4.0"
# Most marts are too small for DuckDB to parallelise a single copy.
PUBLISH_THREAD_COUNT = 2
NO_ROWS = "false"


class Mart(TypedDict):
    """A table to publish, with the descriptions that become its comments."""

    name: str
    description: str
    column_descriptions: dict[str, str]


def publish_marts(
    connection: duckdb.DuckDBPyConnection,
    workspace: Workspace,
    marts: Iterable[Mart],
    changed_rows: Mapping[str, str] | None = None,
) -> None:
    """Atomically replace the published database with `marts`, read through `connection`.

    `changed_rows` maps a mart's name to the SQL condition on its rows that can differ from the
    published ones. If it has any, the new file starts as a copy of the published one.
    """
    target = workspace.published_database
    temporary_directory = workspace.work_directory / "publish"
    shutil.rmtree(temporary_directory, ignore_errors=True)
    try:
        temporary_directory.mkdir()
        temporary_path = temporary_directory / target.name
        if changed_rows:
            shutil.copyfile(target, temporary_path)
        _write_database(connection, temporary_path, list(marts), changed_rows or {})
        # A client that opened the old file for writing may have left a log valid only for it.
        target.with_suffix(".duckdb.wal").unlink(missing_ok=True)
        replace_atomic(temporary_path, target)
    except PermissionError:
        raise UserError(
            f"{target} could not be replaced, so it keeps the old results. "
            "Close any program that has it open, and build again."
        ) from None
    except (OSError, duckdb.Error) as error:
        raise UserError(f"{target} keeps the old results: {error}") from None
    finally:
        shutil.rmtree(temporary_directory, ignore_errors=True)


def _write_database(
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    marts: list[Mart],
    changed_rows: Mapping[str, str],
) -> None:
    # An incomplete file is discarded, so it needs no write-ahead log.
    options = f"storage_version '{STORAGE_VERSION}', recovery_mode no_wal_writes"
    connection.execute(f"attach {quote_literal(path)} as output ({options})")
    table_names = connection.sql(
        "select table_name from duckdb_tables where database_name = 'output'"
    )
    for (name,) in table_names.fetchall():
        if name not in changed_rows:
            connection.execute(f"drop table output.{quote_identifier(name)}")

    def write_mart(mart: Mart) -> None:
        if (condition := changed_rows.get(mart["name"])) is None:
            _copy_mart(connection.cursor(), mart)
        elif condition != NO_ROWS:
            _replace_rows(connection.cursor(), quote_identifier(mart["name"]), condition)

    with ThreadPoolExecutor(PUBLISH_THREAD_COUNT) as pool:
        list(pool.map(write_mart, marts))
    connection.execute("checkpoint output; detach output")


def _replace_rows(connection: duckdb.DuckDBPyConnection, name: str, condition: str) -> None:
    connection.execute(
        f"delete from output.{name} where {condition};"
        f"insert into output.{name} from carryout.main.{name} where {condition}"
    )


def _copy_mart(connection: duckdb.DuckDBPyConnection, mart: Mart) -> None:
    name = quote_identifier(mart["name"])
    connection.execute(f"create table output.{name} as from carryout.main.{name}")
    # dbt accepts YAML that describes a column which the model does not have.
    column_names = {column.lower() for column in connection.sql(f"from output.{name}").columns}
    statements = [
        f"comment on table output.{name} is {quote_literal(mart['description'])}",
        *(
            f"comment on column output.{name}.{quote_identifier(column)} is {quote_literal(text)}"
            for column, text in mart["column_descriptions"].items()
            if column.lower() in column_names
        ),
    ]
    connection.execute(";".join(statements))
