"""Maintenance of the working database: recovery from corruption, and removal of obsolete tables."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

import duckdb

from carryout_workspace.database import quote_identifier
from carryout_workspace.errors import UserError

# DuckDB raises the same exception types for corruption and for other causes, such as permissions.
CORRUPTION_PATTERN = re.compile(
    "Corrupt (database|WAL) file|not a valid DuckDB database file|Could not read enough bytes"
    "|data may be corrupt|Serialization Error"
)
IN_USE_PATTERN = re.compile("Could not set lock.*Conflicting lock|already open", re.DOTALL)
# Only dbt creates relations in these schemas.
INTERNAL_SCHEMAS = ["staging", "intermediate", "seeds"]


def set_aside_corrupt_database(path: Path) -> None:
    """Rename a corrupt database to `<path>.corrupt`, so that the build creates a new one.

    Raises
    ------
    UserError
        If the database does not open for any other reason. The file is then unchanged.
    """
    try:
        duckdb.connect(path).close()
    except duckdb.Error as error:
        if IN_USE_PATTERN.search(str(error)):
            raise UserError(
                f"{path} is open in another program. Close it there, and run the command again."
            ) from None
        if not CORRUPTION_PATTERN.search(str(error)):
            raise UserError(f"{path} could not be opened, and is unchanged. {error}") from None
        new_name = f"{path.name}.corrupt"
        # The log first, because it must never be replayed into the new database.
        for old_path in [*path.parent.glob(f"{path.name}.wal*"), path]:
            old_path.replace(old_path.with_name(old_path.name.replace(path.name, new_name)))
        print(f"{path} is corrupt. It is renamed to {new_name}, and rebuilt.", file=sys.stderr)


def drop_obsolete_relations(
    connection: duckdb.DuckDBPyConnection, current_relations: Iterable[str]
) -> None:
    """Drop the tables and views of `INTERNAL_SCHEMAS` whose `schema.name` is not listed."""
    obsolete_relations = connection.execute(
        """select if(table_type = 'VIEW', 'view', 'table'), table_schema, table_name
        from information_schema.tables
        where table_catalog = current_database() and list_contains(?, table_schema)
            and not list_contains(?, lower(table_schema || '.' || table_name))""",
        [INTERNAL_SCHEMAS, [relation.lower() for relation in current_relations]],
    ).fetchall()
    for kind, schema, name in obsolete_relations:
        connection.execute(f"drop {kind} {schema}.{quote_identifier(name)}")


def read_task_hashes(connection: duckdb.DuckDBPyConnection) -> set[str]:
    """Return the values of every `task_hash` column."""
    tables = connection.execute(
        """select schema_name, table_name from duckdb_columns
        where database_name = current_database() and column_name = 'task_hash'"""
    ).fetchall()
    return {
        task_hash
        for table in tables
        for (task_hash,) in connection.execute(
            f"select task_hash from {'.'.join(map(quote_identifier, table))}"
        ).fetchall()
    }
