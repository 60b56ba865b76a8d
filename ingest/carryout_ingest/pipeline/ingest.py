"""Ingesting files: parse each one, store its original, then commit all of them to the registry."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import chain
from pathlib import Path
from typing import Literal

import polars as pl

from carryout_ingest.options import DEFAULT_READ_OPTIONS, ReadOptions
from carryout_ingest.pipeline.parse import (
    load_release_dates,
    parse_into_cache,
    refresh_parse_cache,
)
from carryout_ingest.pipeline.supersession import (
    find_superseded_files,
    is_continuation,
    is_possible_correction,
)
from carryout_ingest.readers.base import EmptyInputError
from carryout_ingest.readers.wasde_xml import MissingReleaseDateError
from carryout_ingest.storage.history import IngestHistory, Reading, is_restored_by_file
from carryout_ingest.storage.inputs import (
    InputFile,
    format_path,
    list_files,
    list_members,
    read_input_file,
    read_member,
    validate_data_file_name,
)
from carryout_ingest.storage.originals import store_original
from carryout_ingest.storage.parse_cache import FileSummary
from carryout_ingest.storage.registry import SourceFile, read_registry, write_registry
from carryout_ingest.storage.tombstones import Tombstone, read_tombstones, write_tombstones
from carryout_workspace.errors import UserError
from carryout_workspace.lock import acquire_lock
from carryout_workspace.settings.loader import load_markets
from carryout_workspace.workspace import Workspace

MAX_INGEST_WORKERS = 4

REMOVED_FILE_REASON = (
    "The file was removed, or replaced by a corrected copy. To restore it, ingest it by its path."
)

type IngestStatus = Literal["ingested", "replaced", "repaired", "unchanged", "skipped", "rejected"]


@dataclass(frozen=True)
class IngestResult:
    """The status of one file. An added file has a `summary`, and a failed one a `reason`.

    `notes` are sentences about the earlier copies of an added file.
    """

    label: str
    status: IngestStatus
    summary: FileSummary | None = None
    reason: str = ""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class ParseResult:
    """The reading of one file or archive member, or the error that parsing it raised.

    `retry_input` is the input file and reading of a WASDE report that lacks a release date. It
    is None in every other case, so that the content of parsed files is not retained in memory.
    `is_repair` is True if the file has overwritten a missing or corrupt original.
    """

    label: str
    outcome: Reading | UserError
    retry_input: tuple[InputFile, Reading] | None = None
    is_repair: bool = False


def ingest_files(
    workspace: Workspace, paths: Iterable[Path], options: ReadOptions = DEFAULT_READ_OPTIONS
) -> list[IngestResult]:
    """Ingest files, zip archives and directories. A rejected file does not affect the others.

    A file in `paths` is read whole, with exactly `options`. A file in a directory retains the
    options and removals of earlier commands.
    """
    load_markets(workspace.settings_file)  # An invalid setting is one error, not one per file.
    with acquire_lock(workspace):
        history = IngestHistory(read_registry(workspace), read_tombstones(workspace))
        parse_results = _parse_paths(workspace, history, sorted(paths), options)
        return _commit_results(workspace, history, parse_results)


def ingest_input_file(workspace: Workspace, input_file: InputFile) -> list[IngestResult]:
    """Ingest a file that is in memory. A zip archive has one result per member."""
    with acquire_lock(workspace):
        history = IngestHistory(read_registry(workspace), read_tombstones(workspace))
        parse_results = _parse_members(workspace, history, input_file, input_file.origin)
        return _commit_results(workspace, history, parse_results)


def _parse_paths(
    workspace: Workspace, history: IngestHistory, paths: list[Path], options: ReadOptions
) -> list[ParseResult]:
    """Parse the files under `paths` in threads. The results are in a deterministic order."""
    # The directory is None for an explicit path, even if a directory in `paths` contains it.
    directories_by_path: dict[Path, Path | None] = {}
    explicit_paths, listing_failures = set(paths), []
    for path in paths:
        try:
            file_paths, directory = list_files(path), path.resolve()
        except UserError as error:
            listing_failures.append(ParseResult(format_path(path), error))
            continue
        for file_path in file_paths:
            directories_by_path[file_path] = None if file_path in explicit_paths else directory
    # Two copies of a file write to the same paths, so they must not be parsed concurrently.
    locks_by_checksum: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def parse_path(path: Path) -> list[ParseResult]:
        label, directory = format_path(path), directories_by_path[path]
        try:
            if directory:  # An explicit path is parsed whatever its suffix.
                validate_data_file_name(path.name)
            input_file = read_input_file(path, options)
            with locks_by_checksum[input_file.checksum]:
                return _parse_members(workspace, history, input_file, label, directory)
        except UserError as error:
            return [ParseResult(label, error.with_traceback(None))]

    # Two workers per core, because each one blocks on disk I/O.
    with ThreadPoolExecutor(min(2 * pl.thread_pool_size(), MAX_INGEST_WORKERS)) as executor:
        results_by_file = list(executor.map(parse_path, directories_by_path))
    return [*listing_failures, *chain.from_iterable(results_by_file)]


def _parse_members(
    workspace: Workspace,
    history: IngestHistory,
    input_file: InputFile,
    label: str,
    directory: Path | None = None,
) -> list[ParseResult]:
    """Parse each reading of each member. `directory` is the one whose scan found the file."""
    is_repair = False
    for registered_file in history.files_by_checksum.get(input_file.checksum, []):
        is_repair |= store_original(workspace, registered_file, input_file.content)
    results = []
    for member in list_members(input_file):
        member_label = f"{label}/{member}" if member else label
        new_file = SourceFile(
            original_name=input_file.name,
            checksum=input_file.checksum,
            origin=input_file.origin,
            member=member,
            options=input_file.options,
            ingested_at=datetime.now(UTC),
        )
        readings = [Reading(new_file)]
        if directory or is_repair:  # A repair must not reset the file's options or removals.
            readings = history.resolve_readings(new_file, directory)
        if not readings:
            results.append(ParseResult(member_label, EmptyInputError(REMOVED_FILE_REASON)))
        for reading in readings:
            result = _parse_reading(workspace, history, input_file, reading, member_label)
            results.append(replace(result, is_repair=is_repair))
    return results


def _parse_reading(
    workspace: Workspace,
    history: IngestHistory,
    input_file: InputFile,
    reading: Reading,
    label: str,
) -> ParseResult:
    """Parse an unregistered reading into the cache, and store the original if that succeeds."""
    source_file = reading.source_file
    if source_file.file_id not in history.file_ids:
        try:
            parse_into_cache(workspace, source_file, read_member(input_file, source_file.member))
        except UserError as error:
            is_undated = isinstance(error, MissingReleaseDateError)
            retry_input = (input_file, reading) if is_undated else None
            # The traceback's frames would retain the file's content.
            return ParseResult(label, error.with_traceback(None), retry_input)
        store_original(workspace, source_file, input_file.content)
    return ParseResult(label, reading)


def _commit_results(
    workspace: Workspace, history: IngestHistory, parse_results: list[ParseResult]
) -> list[IngestResult]:
    """Register the parsed files, and write the registry and the tombstones if they changed."""
    registry, tombstones = list(history.registry), list(history.tombstones)
    results = [
        _register_result(workspace, registry, tombstones, parse_result)
        for parse_result in parse_results
        if not parse_result.retry_input
    ]
    # These come last, because any other file of this ingest can supply their release date.
    if undated_reports := [result for result in parse_results if result.retry_input]:
        release_dates = load_release_dates(workspace, registry)
        for report in undated_reports:
            parse_result = _retry_undated_report(workspace, history, report, release_dates)
            results.append(_register_result(workspace, registry, tombstones, parse_result))
    if tombstones != history.tombstones:
        write_tombstones(workspace, tombstones)
    if registry != history.registry:
        write_registry(workspace, registry)
    return results


def _retry_undated_report(
    workspace: Workspace,
    history: IngestHistory,
    report: ParseResult,
    release_dates: dict[date, date],
) -> ParseResult:
    """Parse `report` again with its month's release date. Return it as is if there is none."""
    match report:
        case ParseResult(label, MissingReleaseDateError(month=month), (input_file, reading)) if (
            month in release_dates
        ):
            source_file = reading.source_file
            options = source_file.options.model_copy(update={"release_date": release_dates[month]})
            dated_reading = Reading(source_file.model_copy(update={"options": options}))
            return _parse_reading(workspace, history, input_file, dated_reading, label)
    return report


def _register_result(
    workspace: Workspace,
    registry: list[SourceFile],
    tombstones: list[Tombstone],
    parse_result: ParseResult,
) -> IngestResult:
    """Add a parsed file to `registry`, and update `tombstones`. Both are modified in place."""
    label, outcome = parse_result.label, parse_result.outcome
    if isinstance(outcome, UserError):
        status: IngestStatus = "skipped" if isinstance(outcome, EmptyInputError) else "rejected"
        return IngestResult(label, status, reason=str(outcome))
    new_file = outcome.source_file
    name, file_id = new_file.name, new_file.file_id
    same_name_files = [source_file for source_file in registry if source_file.name == name]
    if registered_file := next((file for file in same_name_files if file.file_id == file_id), None):
        if not _is_reverted(workspace, same_name_files, registered_file, new_file):
            return IngestResult(label, "repaired" if parse_result.is_repair else "unchanged")
        registry.remove(registered_file)
        same_name_files.remove(registered_file)
    try:
        _validate_inherited_name(workspace, outcome)
    except UserError as error:
        return IngestResult(label, "rejected", reason=str(error))
    superseded_files = find_superseded_files(workspace, same_name_files, new_file)
    tombstones[:] = [entry for entry in tombstones if not is_restored_by_file(entry, new_file)]
    for old_file in superseded_files:
        registry.remove(old_file)
        if old_file.content_key == new_file.content_key:  # Its values were already known.
            ingest_time = old_file.get_ingest_time(workspace)
            new_file = new_file.model_copy(update={"ingested_at": ingest_time})
        elif old_file.origin != new_file.origin:  # A scan that finds it must not revert this.
            tombstones.append(Tombstone(source_file=old_file))
    registry.append(new_file)
    return IngestResult(
        label,
        "replaced" if superseded_files else "ingested",
        refresh_parse_cache(workspace, new_file),
        notes=_describe_earlier_copies(workspace, same_name_files, superseded_files, new_file),
    )


def _is_reverted(
    workspace: Workspace,
    same_name_files: list[SourceFile],
    registered_file: SourceFile,
    new_file: SourceFile,
) -> bool:
    """Return True if `new_file` reverts its path to the earlier version `registered_file`.

    A publisher's revision retains its position, because its ingest date must not change.
    """
    versions = [
        source_file
        for source_file in same_name_files
        if (source_file.source_path, source_file.options)
        == (new_file.source_path, new_file.options)
    ]
    return (
        registered_file in versions[:-1]
        and not refresh_parse_cache(workspace, registered_file).has_revisions
    )


def _validate_inherited_name(workspace: Workspace, reading: Reading) -> None:
    """Raise UserError if a stored --name or --contract could label another instrument."""
    new_file, parent = reading
    if not parent or parent.content_key == new_file.content_key:
        return
    for option_name in ("name", "contract"):
        value = getattr(parent.options, option_name)
        is_inherited = value and value == getattr(new_file.options, option_name)
        if is_inherited and not is_continuation(workspace, parent, new_file):
            raise UserError(
                f"The file was last ingested with --{option_name} {value!r}, but its values do "
                "not continue that copy's, so it may contain another instrument. Ingest it by "
                f"its path, with --{option_name}."
            )


def _describe_earlier_copies(
    workspace: Workspace,
    same_name_files: list[SourceFile],
    superseded_files: list[SourceFile],
    new_file: SourceFile,
) -> tuple[str, ...]:
    """Name the options that `new_file` resets, and the versions that it may be meant to replace."""
    new_options = new_file.options.model_dump(exclude_defaults=True)
    notes = [
        f"The earlier copy was read with --{name.replace('_', '-')} {value}, and this one is not."
        for old_file in superseded_files
        for name, value in old_file.options.model_dump(exclude_defaults=True).items()
        if name not in new_options
    ]
    notes += [
        "An earlier version of this file overlaps it, and stays ingested. If this file corrects "
        f"it, run `carryout remove {old_file.file_id}`."
        for old_file in same_name_files
        if old_file not in superseded_files
        and is_possible_correction(workspace, old_file, new_file)
    ]
    return tuple(notes)
