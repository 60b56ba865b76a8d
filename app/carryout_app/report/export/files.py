"""The export of the report as an xlsx workbook and an HTML note."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from carryout_app.formatting import format_file_stem
from carryout_app.report.blocks import iter_figures
from carryout_app.report.export.html import render_html
from carryout_app.report.export.sections import Export, build_sections
from carryout_app.report.export.xlsx import render_xlsx
from carryout_app.report.queries import LOAD_ADVICE, open_report_connection
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

RENDERERS = {"xlsx": render_xlsx, "html": render_html}


def write_export(
    workspace: Workspace,
    output_directory: Path,
    as_of: date | None = None,
    studies: Sequence[str] = (),
) -> list[Path]:
    """Write or replace both files, named after `studies` and their last date; return the paths."""
    export = build_export(workspace, studies, {"as_of": str(as_of)} if as_of else {})
    stem = format_export_stem(workspace, studies, export.as_of)
    files = {
        output_directory / f"{stem}.{key}": render(export) for key, render in RENDERERS.items()
    }
    output_directory.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        write_atomic(path, content)
    return list(files)


def build_export(
    workspace: Workspace, studies: Sequence[str], choices: Mapping[str, str]
) -> Export:
    """Build the pages of `studies`, by default all, with the date and the scenario in `choices`."""
    with open_report_connection(workspace) as connection:
        sections = build_sections(connection, studies, choices)
    # The Data page has the date of the newest file, which may belong to another study.
    dated = [section for section in sections if section.page != "Data" or not studies]
    dates = [figure.as_of for section in dated for figure in iter_figures(section.blocks)]
    if not dates:
        raise UserError(
            f"No spread was quoted by {choices['as_of']}. Pass a later --as-of, or none."
            if "as_of" in choices
            else f"There is nothing to export. {LOAD_ADVICE}"
        )
    return Export(sections, max(dates), workspace.is_synthetic)


def format_export_stem(workspace: Workspace, studies: Sequence[str], as_of: date) -> str:
    return format_file_stem("carryout", "synthetic" * workspace.is_synthetic, *studies, as_of)
