"""The commands that present the report: report and export."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from carryout_app.cli.options import DATE_FORMATS, HomeOption
from carryout_workspace.workspace import Workspace


def start_report_server(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, show_default="8501, or the next free one")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Serve the report to a browser on this machine."""
    from carryout_app.report.server import serve_report

    serve_report(Workspace.locate(home), port)


def export_report(
    output_directory: Annotated[
        Path, typer.Option("--out", file_okay=False, help="The output directory.")
    ] = Path(),
    as_of: Annotated[
        datetime | None, typer.Option(formats=DATE_FORMATS, help="A past date to report as of.")
    ] = None,
    studies: Annotated[
        list[str] | None, typer.Option("--study", help="Export only this study. Repeatable.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Write the report as an xlsx workbook and an HTML note."""
    from carryout_app.report.export.files import write_export

    as_of_date = as_of.date() if as_of else None
    for path in write_export(Workspace.locate(home), output_directory, as_of_date, studies or []):
        print(f"Wrote {path}")
