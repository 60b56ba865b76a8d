"""The content-addressed store of task outputs: work/cache/<task_hash>/<output>.parquet."""

import glob
import json
import shutil
import time
import zlib
from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from pathlib import Path

import polars as pl

from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

UNREFERENCED_RETENTION = timedelta(days=14)
CHECKSUM_FILE = "checksums.json"
# Its modification time is that of the first publish that did not use the entry. Counting from the
# last use instead would delete the fits of a study that is removed for one build after a pause.
UNREFERENCED_MARKER_FILE = "unreferenced"
# Contains each model's outputs with no rows, which give SQL the columns of a model with no tasks.
SCHEMA_DIRECTORY = "schemas"


class TaskCache:
    """The task outputs of a workspace. The caller owns the workspace lock."""

    def __init__(self, workspace: Workspace) -> None:
        self.directory = workspace.work_directory / "cache"

    def has_valid_entry(self, task_hash: str) -> bool:
        """Return True if every file of the entry exists and has its recorded checksum."""
        try:
            checksums = json.loads((self.directory / task_hash / CHECKSUM_FILE).read_bytes())
            return bool(checksums) and all(
                zlib.crc32(self._get_output_path(task_hash, name).read_bytes()) == checksum
                for name, checksum in dict(checksums).items()
            )
        except OSError, ValueError, TypeError:
            return False

    def write_entry(self, task_hash: str, files: Mapping[str, bytes]) -> None:
        """Atomically store the Parquet `files` of a task, by output name.

        Nothing is synced: the checksums detect an entry that a power loss has truncated.
        """
        temporary_name = f".{task_hash}.tmp"
        temporary_directory = self.directory / temporary_name
        temporary_directory.mkdir(parents=True, exist_ok=True)
        try:
            for name, content in files.items():
                self._get_output_path(temporary_name, name).write_bytes(content)
            checksums = {name: zlib.crc32(content) for name, content in files.items()}
            (temporary_directory / CHECKSUM_FILE).write_text(json.dumps(checksums))
            self.delete_entry(task_hash)
            temporary_directory.rename(self.directory / task_hash)
        finally:
            shutil.rmtree(temporary_directory, ignore_errors=True)

    def write_schema(self, model: str, files: Mapping[str, bytes]) -> None:
        """Store the empty Parquet `files` of `model`, by output name."""
        for name, content in files.items():
            path = self._get_output_path(f"{SCHEMA_DIRECTORY}/{model}", name)
            if not path.is_file() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomic(path, content)

    def read_output(self, task_hash: str, name: str) -> pl.DataFrame:
        """Read one output of a task that another model has run."""
        if not self.has_valid_entry(task_hash):
            raise UserError(
                f"{self.directory / task_hash} is missing or corrupt. "
                "Build without --select to recompute it."
            )
        return pl.read_parquet(self._get_output_path(task_hash, name).read_bytes())

    def list_output_patterns(self, model: str, name: str, task_hashes: Iterable[str]) -> list[str]:
        """Return the files of output `name` as glob patterns, which `read_parquet` expects."""
        return [
            glob.escape(str(self._get_output_path(entry_name, name)))
            for entry_name in [f"{SCHEMA_DIRECTORY}/{model}", *task_hashes]
        ]

    def delete_entry(self, task_hash: str) -> None:
        """Delete an entry if it exists."""
        shutil.rmtree(self.directory / task_hash, ignore_errors=True)

    def delete_expired_entries(self, referenced_hashes: Collection[str]) -> None:
        """Delete the entries that have been unreferenced for `UNREFERENCED_RETENTION`."""
        for directory in list(self.directory.glob("*/")):
            marker = directory / UNREFERENCED_MARKER_FILE
            if directory.name in referenced_hashes or directory.name == SCHEMA_DIRECTORY:
                marker.unlink(missing_ok=True)
            elif not marker.exists():
                marker.touch()
            elif time.time() - marker.stat().st_mtime > UNREFERENCED_RETENTION.total_seconds():
                self.delete_entry(directory.name)

    def _get_output_path(self, entry_name: str, name: str) -> Path:
        return self.directory / entry_name / f"{name}.parquet"
