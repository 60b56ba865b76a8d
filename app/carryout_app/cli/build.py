"""The commands that run dbt: build and demo."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from carryout_app.cli.options import HomeOption
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace


def run_build(
    dbt_arguments: Annotated[
        list[str] | None,
        typer.Argument(help="Passed to dbt: --log-format text shows its own log, for example."),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Run `dbt build` on the workspace, and publish the results if everything passes."""
    from carryout_app.cli.status import get_publish_time, print_published_studies
    from carryout_dbt.publication import is_up_to_date

    workspace = Workspace.locate(home)
    previous_publish_time = get_publish_time(workspace)
    if not dbt_arguments and is_up_to_date(workspace):
        print(f"Up to date: {workspace.home} was published at {previous_publish_time:%F %R}.\n")
        print_published_studies(workspace)
        return
    _run_dbt_build(workspace, dbt_arguments or [])
    if get_publish_time(workspace) != previous_publish_time:
        print()
        print_published_studies(workspace)


def run_demo(
    home: Annotated[
        Path | None,
        typer.Option(help="The demo's directory; never $CARRYOUT_HOME.", show_default="./demo"),
    ] = None,
) -> None:
    """Build a synthetic sample in a separate workspace, and show the studies' findings."""
    from carryout_app.cli.demo import ingest_sample, print_findings

    home = home or Path("demo")
    workspace = Workspace.locate(home)
    if not workspace.is_synthetic and any(workspace.home.glob("*")):
        raise UserError(
            f"{workspace.home} contains other files, and synthetic data must not mix with them. "
            "Pass --home with a new directory."
        )
    workspace.create(synthetic=True)
    print(f"Writing and ingesting synthetic files in {workspace.home}", flush=True)
    ingest_sample(workspace)
    _run_dbt_build(workspace, [])
    print_findings(workspace)
    option = f"--home {shlex.quote(str(home))}"
    print(f"\nTo explore: `carryout report {option}`, `carryout sql {option} 'show tables'`")
    if sys.stdin.isatty() and sys.stdout.isatty():
        from carryout_app.report.server import serve_report

        serve_report(workspace)


def _run_dbt_build(workspace: Workspace, dbt_arguments: Sequence[str]) -> None:
    """Run `dbt build` with a progress display. If it fails, exit with its status."""
    from carryout_app.cli.build_log import print_build_log
    from carryout_dbt.runner import build_workspace

    print(f"Building {workspace.home}", flush=True)
    exit_status = build_workspace(workspace, dbt_arguments, print_build_log)
    if exit_status < 0:
        typer.echo(
            f"dbt was killed by signal {-exit_status}. Check that there is enough free memory.",
            err=True,
        )
    if exit_status:
        raise typer.Exit(max(exit_status, 1))
