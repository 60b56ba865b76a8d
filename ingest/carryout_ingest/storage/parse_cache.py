"""The parse cache, work/parsed/: each source file's rows as Parquet, and its summary as JSON.

`carryout status` imports this module, so it must not import polars or the readers.
"""

import hashlib
import sys
import zlib
from datetime import date
from functools import cache
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, ValidationError

import carryout_ingest
import carryout_workspace
from carryout_ingest.schemas import Diagnostic
from carryout_ingest.storage.registry import SourceFile
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.settings.loader import load_markets
from carryout_workspace.workspace import Workspace

# These publishers restate earlier values in each release of a series.
REVISING_PUBLISHERS = ("fred", "imf", "wdi", "worldbank")
# A test checks that this lists every distribution that the parsers and readers import.
PARSER_LIBRARIES = (
    "babel",
    "beautifulsoup4",
    "fastexcel",
    "holidays",
    "pandas",
    "polars",
    "pyarrow",
    "pydantic",
)
# The parser version includes every other file, so that it cannot omit a new or moved module.
UNHASHED_DIRECTORY_NAMES = {"__pycache__", "download", "synthetic"}


class FileSummary(BaseModel):
    """The layout, counts, date range and diagnostics of a parsed file."""

    table: str
    layout: str
    price_column: str | None
    publisher: str | None
    published_date: date | None
    row_count: int
    first_instrument: str | None
    series_count: int
    contract_count: int
    first_date: date | None
    last_date: date | None
    release_dates: list[date]
    diagnostics: list[Diagnostic]
    series_labels: dict[str, str]

    @property
    def report_count(self) -> int:
        return len(self.release_dates)

    @property
    def has_revisions(self) -> bool:
        return self.publisher in REVISING_PUBLISHERS


class _EntryMetadata(BaseModel):
    """The JSON file of an entry. `checksum` covers both the summary and the Parquet file."""

    checksum: int
    summary: FileSummary


def get_rows_path(workspace: Workspace, source_file: SourceFile) -> Path:
    """Return the path of the Parquet file that caches the rows of `source_file`."""
    name = f"{source_file.file_id}-{compute_parse_key(workspace)}.parquet"
    return _get_cache_directory(workspace) / name


def has_entry(workspace: Workspace, source_file: SourceFile) -> bool:
    """Return True if either file of the entry exists, whether or not it is intact."""
    rows_path = get_rows_path(workspace, source_file)
    return rows_path.exists() or rows_path.with_suffix(".json").exists()


def read_summary(workspace: Workspace, source_file: SourceFile) -> FileSummary | None:
    """Return the cached summary, or None if the summary or the rows are missing or corrupt."""
    rows_path = get_rows_path(workspace, source_file)
    try:
        metadata = _EntryMetadata.model_validate_json(rows_path.with_suffix(".json").read_bytes())
        checksum = _compute_entry_checksum(rows_path.read_bytes(), metadata.summary)
    except OSError, ValidationError:
        return None
    return metadata.summary if checksum == metadata.checksum else None


def write_entry(
    workspace: Workspace, source_file: SourceFile, rows_parquet: bytes, summary: FileSummary
) -> None:
    """Cache the rows and the summary of `source_file`."""
    rows_path = get_rows_path(workspace, source_file)
    rows_path.parent.mkdir(parents=True, exist_ok=True)
    checksum = _compute_entry_checksum(rows_parquet, summary)
    metadata = _EntryMetadata(checksum=checksum, summary=summary)
    write_atomic(rows_path, rows_parquet, sync=False)
    write_atomic(rows_path.with_suffix(".json"), metadata.model_dump_json().encode(), sync=False)


def delete_stale_entries(workspace: Workspace, source_files: list[SourceFile]) -> None:
    """Delete the entries of files not in `source_files`, and those of other parse keys."""
    current_stems = {get_rows_path(workspace, source_file).stem for source_file in source_files}
    for path in _get_cache_directory(workspace).glob("*"):
        if path.stem not in current_stems:
            path.unlink()


def compute_parse_key(workspace: Workspace) -> str:
    """Combine the parser version with the hash of the workspace's symbol table."""
    return f"{compute_parser_version()}-{load_markets(workspace.settings_file).symbol_table_hash}"


@cache
def compute_parser_version() -> str:
    """Hash the code, the reference data and the library versions that determine parsed rows."""
    versions = [sys.version_info[:2], *map(version, PARSER_LIBRARIES)]
    digest = hashlib.sha256(repr(versions).encode())
    for package in (carryout_ingest, carryout_workspace):
        for path in _list_package_files(Path(package.__path__[0])):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


def _list_package_files(package_directory: Path) -> list[Path]:
    paths = []
    for directory, directory_names, file_names in package_directory.walk():
        directory_names[:] = set(directory_names) - UNHASHED_DIRECTORY_NAMES
        paths += [directory / name for name in file_names if not name.startswith(".")]
    if not paths:
        raise RuntimeError(f"{package_directory} has no files to hash for the parser version.")
    return sorted(paths)


def _compute_entry_checksum(rows_parquet: bytes, summary: FileSummary) -> int:
    return zlib.crc32(summary.model_dump_json().encode(), zlib.crc32(rows_parquet))


def _get_cache_directory(workspace: Workspace) -> Path:
    return workspace.work_directory / "parsed"
