"""Distinguishing a corrected copy of an ingested file from a revision or another export."""

from datetime import date
from pathlib import Path

import polars as pl

from carryout_ingest.pipeline.parse import load_rows, refresh_parse_cache
from carryout_ingest.storage.parse_cache import FileSummary
from carryout_ingest.storage.registry import SourceFile
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

# A correction may delete this many dates from the ends of a file, or this fraction of its dates.
MAX_DELETED_DATE_COUNT = 10
MAX_DELETED_DATE_FRACTION = 0.1


def find_superseded_files(
    workspace: Workspace, same_name_files: list[SourceFile], new_file: SourceFile
) -> list[SourceFile]:
    """Return the entries of `same_name_files`, in registry order, that `new_file` replaces.

    In an uncertain case both files stay, and the dbt models resolve their overlap.
    """
    copies = [file for file in same_name_files if file.options.group == new_file.options.group]
    return [file for file in copies if _is_superseded(workspace, file, new_file, copies)]


def is_continuation(workspace: Workspace, old_file: SourceFile, new_file: SourceFile) -> bool:
    """Return True if the files have equal values on over half of their shared observations."""
    shared_count, restated_count = _count_shared_observations(
        _load_observations(workspace, old_file), _load_observations(workspace, new_file)
    )
    return 2 * restated_count < shared_count


def is_possible_correction(
    workspace: Workspace, old_file: SourceFile, new_file: SourceFile
) -> bool:
    """Return True if `new_file` overwrote `old_file`, overlaps it and adds no later date."""
    if old_file.source_path != new_file.source_path or old_file.options != new_file.options:
        return False
    try:
        old_rows = _load_observations(workspace, old_file)
    except UserError:
        return False
    new_rows = _load_observations(workspace, new_file)
    shared_count, _ = _count_shared_observations(old_rows, new_rows)
    return (
        shared_count > 0
        and not _ends_later(new_rows["date"], old_rows["date"])
        and not refresh_parse_cache(workspace, new_file).has_revisions
    )


def _is_superseded(
    workspace: Workspace, old_file: SourceFile, new_file: SourceFile, copies: list[SourceFile]
) -> bool:
    old_options, new_options = old_file.options, new_file.options
    if (new_file.checksum, new_file.member) == (old_file.checksum, old_file.member):
        return (new_options.sheet, new_options.name) == (old_options.sheet, old_options.name)
    is_same_path = new_file.source_path == old_file.source_path
    try:
        if _is_earlier_revision(workspace, old_file, new_file, copies):
            return False
        old_rows = _load_observations(workspace, old_file)
    except UserError:
        # The old file is unreadable. If it is one of several versions, its loss must be reported.
        return is_same_path and len(copies) == 1
    new_rows = _load_observations(workspace, new_file)
    if not _covers_observations(old_rows, new_rows):
        return False
    shared_count, restated_count = _count_shared_observations(old_rows, new_rows)
    has_same_bounds = _get_date_bounds(new_rows["date"]).equals(_get_date_bounds(old_rows["date"]))
    if not is_same_path:
        return restated_count < shared_count and has_same_bounds
    if has_same_bounds and new_rows["date"].n_unique() == 1 and Path(new_file.origin).is_absolute():
        # In a user's one-day file, mostly different values can be another day's, wrongly dated.
        return 2 * restated_count <= shared_count
    return _is_correction(old_rows, new_rows)


def _is_earlier_revision(
    workspace: Workspace, old_file: SourceFile, new_file: SourceFile, copies: list[SourceFile]
) -> bool:
    """Return True if `old_file` records what a publisher's values were on an earlier day.

    The dbt models use each revision from its ingest date. So the copy before a restatement stays
    for its values, and the first copy after it stays for its date.
    """
    new_summary = refresh_parse_cache(workspace, new_file)
    if (
        not new_summary.has_revisions
        or old_file.options != new_file.options
        or old_file.get_ingest_time(workspace).date() >= new_file.get_ingest_time(workspace).date()
    ):
        return False
    old_summary = refresh_parse_cache(workspace, old_file)
    if _get_recency_date(old_summary) > _get_recency_date(new_summary):
        return False  # Retained, the old copy would outrank the new one in `prices`.
    if old_file != copies[-1]:
        return True  # The ingest of the next copy retained it.
    old_rows = _load_observations(workspace, old_file)
    return any(
        _count_shared_observations(old_rows, _load_observations(workspace, neighbour))[1]
        for neighbour in [new_file, *copies[-2:-1]]
    )


def _get_recency_date(summary: FileSummary) -> date:
    return summary.published_date or summary.last_date or date.min


def _is_correction(old_rows: pl.DataFrame, new_rows: pl.DataFrame) -> bool:
    """Return True if `new_rows`, from the same path, makes `old_rows` obsolete.

    A correction can delete invalid dates at either end. A rolling window that has advanced, or a
    much shorter export, omits valid dates.
    """
    old_dates, new_dates = old_rows["date"].unique(), new_rows["date"].unique()
    _, restated_count = _count_shared_observations(old_rows, new_rows)
    first_date, last_date = _get_date_bounds(new_dates)
    omitted_count = (~old_dates.is_between(first_date, last_date)).sum()
    if omitted_count == 0 or _ends_later(new_dates, old_dates):
        return omitted_count == 0
    if restated_count and first_date <= _get_date_bounds(old_dates)[0]:
        return True
    return omitted_count <= max(MAX_DELETED_DATE_COUNT, MAX_DELETED_DATE_FRACTION * len(old_dates))


def _load_observations(workspace: Workspace, source_file: SourceFile) -> pl.DataFrame:
    """Project quotes or WASDE rows onto the columns `value`, `instrument` and `date`."""
    rows = load_rows(workspace, source_file)
    if "instrument" in rows:
        return rows.select("value", "instrument", "date")
    return rows.select("value", instrument="report_title", date="report_month")


def _count_shared_observations(old_rows: pl.DataFrame, new_rows: pl.DataFrame) -> tuple[int, int]:
    """Count the old rows whose instrument and date are in `new_rows`, and those restated there."""
    shared_rows = old_rows.join(new_rows, on=["instrument", "date"], how="semi")
    restated_rows = shared_rows.join(new_rows, on=new_rows.columns, how="anti", nulls_equal=True)
    return shared_rows.height, restated_rows.height


def _covers_observations(old_rows: pl.DataFrame, new_rows: pl.DataFrame) -> bool:
    """Return True if `new_rows` matches over half of `old_rows`, and some of every instrument."""
    matched_rows = old_rows.join(new_rows, on=["instrument", "date"], how="semi")
    return (
        2 * matched_rows.height > old_rows.height
        and matched_rows["instrument"].n_unique() == old_rows["instrument"].n_unique()
    )


def _ends_later(dates: pl.Series, other_dates: pl.Series) -> bool:
    return _get_date_bounds(dates)[1] > _get_date_bounds(other_dates)[1]


def _get_date_bounds(dates: pl.Series) -> pl.Series:
    return dates.sort().gather([0, -1])
