"""The Typer application and its entry point."""

import sys
from typing import Annotated

import typer

from carryout_app.cli.build import run_build, run_demo
from carryout_app.cli.check import check_workspace
from carryout_app.cli.data import (
    fetch_data,
    ingest_paths,
    initialize_workspace,
    remove_data,
    show_status,
)
from carryout_app.cli.options import HomeOption
from carryout_app.cli.query import run_query
from carryout_app.cli.report import export_report, start_report_server
from carryout_app.cli.risk import show_risk, show_rolls
from carryout_app.cli.what_if import ScenarioCommand, run_scenario
from carryout_workspace.errors import UserError

# dbt's options, and a query that starts with a comment, are arguments that begin with dashes.
ALLOW_DASHED_ARGUMENTS = {"ignore_unknown_options": True}

app = typer.Typer(
    help="A commodity-price research warehouse.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("demo")(run_demo)
app.command("init")(initialize_workspace)
app.command("ingest")(ingest_paths)
app.command("fetch")(fetch_data)
app.command("remove")(remove_data)
app.command("build", context_settings=ALLOW_DASHED_ARGUMENTS)(run_build)
app.command("status")(show_status)
app.command("check")(check_workspace)
app.command("sql", context_settings=ALLOW_DASHED_ARGUMENTS)(run_query)
app.command("whatif", cls=ScenarioCommand)(run_scenario)
app.command("risk")(show_risk)
app.command("roll")(show_rolls)
app.command("report")(start_report_server)
app.command("export")(export_report)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        print(f"carryout {version('carryout')}")
        raise typer.Exit


VersionOption = Annotated[
    bool, typer.Option("--version", callback=_print_version, help="Show the version.")
]


@app.callback()
def _apply_global_options(
    context: typer.Context, home: HomeOption = None, _: VersionOption = False
) -> None:
    """Make a --home that precedes the command the default of the command's own --home."""
    context.default_map = {str(context.invoked_subcommand): {"home": home}}


def main() -> None:
    """Run the application, and report user and OS errors without a traceback."""
    # On Windows, writing to a pipe would fail on a character that the code page lacks.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:
        path_prefix = f"{error.filename}: " if error.filename else ""
        sys.exit(f"{path_prefix}{error.strerror or error}.")
