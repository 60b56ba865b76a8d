"""The export as one xlsx workbook: a guide sheet, then one sheet per figure name."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from carryout_app.report.blocks import (
    BAND_NOTICE,
    SYNTHETIC_NOTICE,
    Block,
    Column,
    Message,
    MetricRow,
    iter_figures,
)
from carryout_app.report.export.sections import Export

OPTIONS = {"in_memory": True, "nan_inf_to_errors": True, "default_date_format": "yyyy-mm-dd"}
HEADER_FORMAT = {"bold": True, "text_wrap": True, "valign": "top", "bg_color": "#dce9f5"}
GUIDE_COLUMNS = [Column(title) for title in ("Page", "Subject", "Sheet or item", "What it says")]

type Table = dict[Column, Any]


def render_xlsx(export: Export) -> bytes:
    """Render the workbook, with the notices in the first rows of every sheet."""
    notices = [SYNTHETIC_NOTICE, BAND_NOTICE] if export.is_synthetic else [BAND_NOTICE]
    guide_rows = [
        (section.page, section.subject, *description)
        for section in export.sections
        for block in section.blocks
        for description in _describe_block(block)
    ]
    sheets: dict[str, list[Table]] = defaultdict(list)
    sheets["Guide"].append(dict(zip(GUIDE_COLUMNS, zip(*guide_rows, strict=True), strict=True)))
    for section in export.sections:
        for figure in iter_figures(section.blocks):
            sheets[figure.name].append(figure.to_columns())
    buffer = io.BytesIO()
    with Workbook(buffer, OPTIONS) as workbook:
        for name, tables in sheets.items():
            _add_sheet(workbook, name, notices, tables)
    return buffer.getvalue()


def _describe_block(block: Block) -> Iterator[tuple[str, str]]:
    if isinstance(block, Message):
        yield "Remark", block.text
    elif isinstance(block, MetricRow):
        yield from ((label, f"{value}  {detail}") for label, value, detail in block.metrics)
    else:
        yield from ((figure.name, f"{figure.title}. {figure.caption}") for figure in block)


def _add_sheet(workbook: Workbook, name: str, notices: Sequence[str], tables: list[Table]) -> None:
    """Stack the rows of `tables`. Columns with different units or formats are not merged."""
    columns = list(dict.fromkeys(column for table in tables for column in table))
    sheet = workbook.add_worksheet(name)
    # By default, XlsxWriter converts text that looks like a formula or a URL into one.
    sheet.add_write_handler(str, Worksheet.write_string)
    sheet.write_column(0, 0, notices, workbook.add_format({"italic": True}))
    headings = [column.heading for column in columns]
    sheet.write_row(len(notices), 0, headings, workbook.add_format(HEADER_FORMAT))
    sheet.freeze_panes(len(notices) + 1, 0)
    for index, column in enumerate(columns):
        cell_format = workbook.add_format({"num_format": _convert_number_format(column.format)})
        sheet.set_column(index, index, 14 if column.format else 28, cell_format)
    row_index = len(notices) + 1
    for table in tables:
        for column, cells in table.items():
            sheet.write_column(row_index, columns.index(column), cells)
        row_index += len(cells)
    sheet.autofilter(len(notices), 0, row_index - 1, len(columns) - 1)


def _convert_number_format(format_spec: str) -> str:
    """Convert a Python format such as `.2f` or `+.0%` to an Excel number format."""
    _, point, suffix = format_spec.partition(".")
    if not point:
        return "General"
    return f"0.{'0' * int(suffix[:-1])}".rstrip(".") + "%" * format_spec.endswith("%")
