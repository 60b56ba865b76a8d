"""The sql command, which queries the published results."""

from typing import Annotated, Literal

import typer

from carryout_app.cli.options import HomeOption
from carryout_app.cli.output import (
    print_relation_csv,
    print_relation_json,
    print_relation_table,
)
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

PRINTERS_BY_FORMAT = {
    "table": print_relation_table,
    "csv": print_relation_csv,
    "json": print_relation_json,
}


def run_query(
    query: Annotated[
        str | None,
        typer.Argument(
            help='DuckDB SQL such as "show tables", a .sql file, or the name of an analysis.',
            show_default="standard input",
        ),
    ] = None,
    output_format: Annotated[
        Literal["table", "csv", "json"], typer.Option("--format", help="The output format.")
    ] = "table",
    home: HomeOption = None,
) -> None:
    """Query the published results."""
    import duckdb

    from carryout_app.cli.query_text import load_query
    from carryout_workspace.database import connect_published

    sql = load_query(query)
    workspace = Workspace.locate(home)
    with connect_published(workspace) as connection:
        try:
            if (relation := connection.sql(sql)) is not None:
                PRINTERS_BY_FORMAT[output_format](relation)
        except duckdb.Error as error:
            # The lines after the second repeat the query.
            raise UserError("\n".join(str(error).splitlines()[:2]).strip()) from None
    if workspace.is_synthetic:
        typer.echo("(synthetic data)", err=True)
