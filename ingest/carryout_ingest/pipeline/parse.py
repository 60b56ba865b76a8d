"""Filling the parse cache: from a new file's content, or from its original on a cache miss."""

import io
from dataclasses import replace
from datetime import date
from pathlib import PurePath

import polars as pl

from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.readers.base import EmptyInputError, ReadContext, ReadResult
from carryout_ingest.readers.dispatch import read_file
from carryout_ingest.storage.originals import read_original
from carryout_ingest.storage.parse_cache import (
    FileSummary,
    get_rows_path,
    read_summary,
    write_entry,
)
from carryout_ingest.storage.registry import SourceFile
from carryout_workspace.errors import UserError
from carryout_workspace.settings.loader import load_markets
from carryout_workspace.workspace import Workspace


def parse_into_cache(workspace: Workspace, source_file: SourceFile, content: bytes) -> FileSummary:
    """Parse `content` with the options of `source_file`, and cache its rows and summary."""
    context = ReadContext(
        PurePath(source_file.name).stem,
        source_file.options,
        source_file.removed,
        symbol_parser=ContractSymbolParser(load_markets(workspace.settings_file)),
    )
    try:
        read_result = read_file(content, context)
    except UserError:
        if not source_file.removed:
            raise
        read_file(content, replace(context, removed_instruments=()))  # Any other cause
        raise EmptyInputError(
            "Each series and contract in the file was removed. To restore them, ingest the file "
            "by its path."
        ) from None
    summary = _summarize_result(read_result, context)
    buffer = io.BytesIO()
    rows = read_result.rows.with_columns(file_id=pl.lit(source_file.file_id))
    rows.write_parquet(buffer, compression="lz4", statistics=False)
    write_entry(workspace, source_file, buffer.getvalue(), summary)
    return summary


def refresh_parse_cache(workspace: Workspace, source_file: SourceFile) -> FileSummary:
    """Return the summary of `source_file`, parsing its original unless its entry is intact."""
    if summary := read_summary(workspace, source_file):
        return summary
    content = read_original(workspace, source_file)
    try:
        return parse_into_cache(workspace, source_file, content)
    except UserError as error:
        raise UserError(
            f"{source_file.source_path}: {error} Ingest the file again, or run "
            f"`carryout remove {source_file.file_id}`."
        ) from None


def load_rows(
    workspace: Workspace, source_file: SourceFile, columns: list[str] | None = None
) -> pl.DataFrame:
    """Return the parsed rows of `source_file`, with all columns by default."""
    refresh_parse_cache(workspace, source_file)
    return pl.read_parquet(get_rows_path(workspace, source_file), columns=columns, glob=False)


def load_release_dates(
    workspace: Workspace, source_files: list[SourceFile], layout: str | None = None
) -> dict[date, date]:
    """Map the first day of a month to its earliest WASDE release date in `source_files`.

    If `layout` is set, only the files with that layout count.
    """
    summaries = (refresh_parse_cache(workspace, source_file) for source_file in source_files)
    release_dates = [
        release_date
        for summary in summaries
        if layout in (None, summary.layout)
        for release_date in summary.release_dates
    ]
    return {
        release_date.replace(day=1): release_date
        for release_date in sorted(release_dates, reverse=True)
    }


def _summarize_result(read_result: ReadResult, context: ReadContext) -> FileSummary:
    rows, is_wasde = read_result.rows, read_result.table == "wasde"
    dates = rows["date"].unique().sort().to_list()
    # Quotes are sorted by instrument, and `commodity` is null except for contracts.
    is_first_quote = pl.col("instrument").ne_missing(pl.col("instrument").shift())
    first_quotes = rows.clear() if is_wasde else rows.filter(is_first_quote)
    return FileSummary(
        table=read_result.table,
        layout=read_result.layout,
        price_column=read_result.price_column,
        publisher=read_result.publisher,
        published_date=read_result.published_date,
        row_count=rows.height,
        first_instrument=None if is_wasde else rows["instrument"][0],
        series_count=first_quotes["commodity"].null_count(),
        contract_count=first_quotes["commodity"].count(),
        first_date=dates[0] if dates else None,
        last_date=dates[-1] if dates else None,
        release_dates=dates if is_wasde else [],
        diagnostics=context.diagnostics,
        series_labels=read_result.series_labels,
    )
