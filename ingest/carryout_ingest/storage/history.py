"""Applying the options and removals of earlier commands to a file that is ingested again."""

from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from carryout_ingest.options import ReadOptions
from carryout_ingest.storage.registry import SourceFile
from carryout_ingest.storage.tombstones import Tombstone

# A file can be ingested once for each combination of these options: each is a separate reading.
READING_OPTION_NAMES = ("group", "name", "sheet")

type Record = SourceFile | Tombstone


class Reading(NamedTuple):
    """An entry to register, and the registered entry from which it inherits options, if any."""

    source_file: SourceFile
    parent: SourceFile | None = None


class IngestHistory:
    """The registry and the tombstones at the start of an ingest, indexed by path and by content."""

    def __init__(self, registry: list[SourceFile], tombstones: list[Tombstone]) -> None:
        self.registry = registry
        self.tombstones = tombstones
        self.file_ids = {source_file.file_id for source_file in registry}
        self.files_by_checksum: dict[str, list[SourceFile]] = defaultdict(list)
        for source_file in registry:
            self.files_by_checksum[source_file.checksum].append(source_file)
        self._records_by_key: dict[Hashable, list[Record]] = defaultdict(list)
        records: list[Record] = [*tombstones, *registry]
        for record in records:
            source_file = _get_source_file(record)
            self._records_by_key[source_file.source_path].append(record)
            self._records_by_key[source_file.content_key].append(record)

    def resolve_readings(self, new_file: SourceFile, directory: Path | None) -> list[Reading]:
        """Return one entry per reading of `new_file`, or none if the file has been removed.

        Parameters
        ----------
        new_file : SourceFile
            The file, with the options of the command. Each one that is set overrides the stored
            option, except that another group, name or sheet adds a reading.
        directory : Path or None
            The resolved directory that the command names, and that contains the file.
        """
        records = [
            record
            for key in (new_file.source_path, new_file.content_key)
            for record in self._records_by_key.get(key, [])
            if not _is_restored_by_scan(record, directory)
        ]
        matches = [record for record in records if _matches_reading(record, new_file.options)]
        if not matches:
            registered_files = [record for record in records if isinstance(record, SourceFile)]
            if not registered_files:
                return [Reading(new_file)]
            return [Reading(_inherit_state(new_file, registered_files[-1]), registered_files[-1])]
        records_by_reading: dict[Hashable, list[Record]] = defaultdict(list)
        for record in matches:
            records_by_reading[_get_reading_key(_get_source_file(record))].append(record)
        # A reading that was removed in favour of another must not return when the file changes.
        groups = [
            group
            for group in records_by_reading.values()
            if any(isinstance(record, SourceFile) for record in group)
        ] or [[*records_by_reading.values()][-1]]
        return [reading for group in groups if (reading := _continue_reading(new_file, group))]


def is_restored_by_file(tombstone: Tombstone, new_file: SourceFile) -> bool:
    """Return True if registering `new_file` makes `tombstone` obsolete."""
    old_file = tombstone.source_file
    is_same_file = old_file.content_key == new_file.content_key or (
        tombstone.scope == "path" and old_file.source_path == new_file.source_path
    )
    return is_same_file and _get_reading_key(old_file) == _get_reading_key(new_file)


def _continue_reading(new_file: SourceFile, records: list[Record]) -> Reading | None:
    """Continue the reading that `records` describe, or return None if a tombstone applies."""
    registered_files = [record for record in records if isinstance(record, SourceFile)]
    tombstones = [record for record in records if isinstance(record, Tombstone)]
    if copies := [file for file in registered_files if file.content_key == new_file.content_key]:
        return Reading(_inherit_state(new_file, copies[-1]), copies[-1])
    if any(
        tombstone.scope == "path" or tombstone.source_file.content_key == new_file.content_key
        for tombstone in tombstones
    ):
        return None
    if registered_files:
        return Reading(_inherit_state(new_file, registered_files[-1]), registered_files[-1])
    return Reading(_inherit_state(new_file, tombstones[-1].source_file))


def _inherit_state(new_file: SourceFile, old_file: SourceFile) -> SourceFile:
    """Copy the removed instruments of `old_file`, and the options that `new_file` does not set."""
    overrides = new_file.options.model_dump(exclude_defaults=True)
    if new_file.content_key != old_file.content_key:
        overrides.setdefault("release_date", None)  # It dates one report, not a path.
    options = old_file.options.model_copy(update=overrides)
    return new_file.model_copy(update={"options": options, "removed": old_file.removed})


def _is_restored_by_scan(record: Record, directory: Path | None) -> bool:
    if isinstance(record, Tombstone) and record.directory and directory:
        return directory.is_relative_to(record.directory)
    return False


def _matches_reading(record: Record, options: ReadOptions) -> bool:
    stored_options = _get_source_file(record).options
    return all(
        getattr(options, name) in (None, getattr(stored_options, name))
        for name in READING_OPTION_NAMES
    )


def _get_reading_key(source_file: SourceFile) -> tuple[str | None, ...]:
    return tuple(getattr(source_file.options, name) for name in READING_OPTION_NAMES)


def _get_source_file(record: Record) -> SourceFile:
    return record.source_file if isinstance(record, Tombstone) else record
