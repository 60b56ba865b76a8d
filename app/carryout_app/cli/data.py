"""The commands that manage a workspace's inputs: init, ingest, fetch, remove and status."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from carryout_app.cli.options import DATE_FORMATS, HomeOption
from carryout_app.formatting import escape_control_characters, format_count
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace


def initialize_workspace(home: HomeOption = None) -> None:
    """Write a commented studies.yml and an example dbt model to the workspace."""
    from carryout_workspace.settings.studies import DEFAULT_SETTINGS_FILE
    from carryout_workspace.user_models import write_example_model

    workspace = Workspace.locate(home)
    if workspace.settings_file.exists():
        raise UserError(f"{workspace.settings_file} already exists. Edit it, or rename it first.")
    workspace.create()
    write_atomic(workspace.settings_file, DEFAULT_SETTINGS_FILE.read_bytes())
    print(f"Wrote {workspace.settings_file}. Edit it, then `carryout ingest` and `carryout build`.")
    if not workspace.models_directory.exists():
        write_example_model(workspace)
        print(f"Your own dbt models go in {workspace.models_directory}, which has an example.")


def ingest_paths(
    paths: Annotated[
        list[Path], typer.Argument(help="Files, zip archives and directories.", readable=False)
    ],
    group: Annotated[str | None, typer.Option(help="Name the series GROUP/name.")] = None,
    column: Annotated[str | None, typer.Option(help="The header of the price column.")] = None,
    name: Annotated[str | None, typer.Option(help="The name of the file's only series.")] = None,
    contract: Annotated[
        str | None, typer.Option(help="The file's only contract, such as ZCZ24.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The only sheet to read.")] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="The field order of 01/02/2024.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="The decimal mark in 1,234.")
    ] = None,
    release_date: Annotated[
        datetime | None,
        typer.Option(help="The release date of a WASDE XML report.", formats=DATE_FORMATS),
    ] = None,
    final_only: Annotated[
        bool, typer.Option("--final-only", help="Read only Databento's final settlements.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Ingest price files and WASDE reports, detecting the layout of each."""
    from rich.console import Console

    from carryout_app.cli.ingest_output import print_ingest_result, print_ingest_summary
    from carryout_ingest.options import ReadOptions
    from carryout_ingest.pipeline import ingest_files

    options = ReadOptions(
        group=group and group.strip("/"),
        column=column,
        name=name,
        contract=contract,
        sheet=sheet,
        date_order=date_order,
        decimal=decimal,
        release_date=release_date and release_date.date(),
        final_only=final_only,
    )
    with Console(stderr=True).status("Reading"):
        results = ingest_files(Workspace.locate(home), paths, options)
    for result in sorted(results, key=lambda result: result.status == "rejected"):
        print_ingest_result(result)
    print_ingest_summary(results)


def fetch_data(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            help="wasde, worldbank, futures, cftc, cftc/COMMODITY, fred/ID, yahoo/TICKER, "
            "databento or databento/COMMODITY.",
            show_default="all that the workspace uses, except databento",
        ),
    ] = None,
    max_cost: Annotated[
        float | None,
        typer.Option(help="Buy from Databento if the total is at most this many dollars.", min=0),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Buy from Databento at any cost.")] = False,
    start_year: Annotated[
        int | None, typer.Option(help="The first year to buy from Databento.", min=1950, max=2099)
    ] = None,
    home: HomeOption = None,
) -> None:
    """Download new data from the publishers, and ingest it."""
    from carryout_app.cli.ingest_output import print_ingest_result, print_ingest_summary
    from carryout_app.cli.purchases import confirm_purchases
    from carryout_ingest.download.databento import PurchaseOptions
    from carryout_ingest.download.sources import fetch_sources
    from carryout_workspace.settings.loader import load_settings

    workspace = Workspace.locate(home)
    settings = load_settings(workspace.settings_file)
    confirm = partial(confirm_purchases, is_confirmed=yes, max_cost_usd=max_cost)
    options = PurchaseOptions(confirm, start_year)
    results = []
    for result in fetch_sources(workspace, settings, sources or [], datetime.now(UTC), options):
        print_ingest_result(result)
        results.append(result)
    print_ingest_summary(results)


def remove_data(
    targets: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files, file IDs, directories, series, contracts such as ZCZ24, or globs."
        ),
    ] = None,
    all_versions: Annotated[
        bool, typer.Option("--all-versions", help="Remove every version of an overwritten file.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Delete the originals of removed and replaced files.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Remove ingested files, series or contracts."""
    from carryout_ingest.pipeline import prune_originals, remove_sources

    if not targets and not prune:
        raise typer.BadParameter("Pass a file, a series, a contract or --prune.")
    workspace = Workspace.locate(home)
    if targets:
        for name in remove_sources(workspace, targets, all_versions=all_versions):
            typer.echo(f"{escape_control_characters(name)}: removed")
        typer.echo("Run `carryout build` to publish.")
    if prune:
        sizes = prune_originals(workspace)
        originals = format_count(len(sizes), "unreferenced original")
        typer.echo(f"Deleted {originals} ({sum(sizes) / 1e6:,.1f} MB).")


def show_status(home: HomeOption = None) -> None:
    """Show what is ingested, what is not yet published, and what each study still needs."""
    from carryout_app.cli.status import print_status

    print_status(Workspace.locate(home))
