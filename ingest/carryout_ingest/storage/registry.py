"""The registry, originals/ledger.json: the ingested files and their read options.

One atomic replacement of that file commits an ingest or a removal, so neither is ever partial.
"""

import hashlib
import json
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from carryout_ingest.options import DEFAULT_READ_OPTIONS, ReadOptions
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

# The options of workspace format 1, in hash order. Editing this tuple changes every file_id.
FORMAT_1_OPTION_NAMES = (
    "group",
    "name",
    "contract",
    "column",
    "sheet",
    "date_order",
    "decimal",
    "release_date",
)


class SourceFile(BaseModel, frozen=True):
    """An ingested file. The field names are the JSON keys of ledger.json.

    Attributes
    ----------
    original_name : str
        The name of the input file.
    checksum : str
        The SHA-256 of the input file.
    origin : str
        The absolute path or the URL of the input file.
    member : str or None
        The path within the input file, if that is a zip archive.
    options : ReadOptions
        The options with which the file is parsed.
    removed : tuple of str
        The instruments that `carryout remove` has excluded.
    ingested_at : datetime or None
        When the file was ingested, in UTC. Entries that version 0.1 wrote have none.
    """

    original_name: str
    checksum: str
    origin: str
    member: str | None = None
    options: ReadOptions = DEFAULT_READ_OPTIONS
    removed: tuple[str, ...] = ()
    ingested_at: datetime | None = None

    @property
    def name(self) -> str:
        return (self.member or self.original_name).rpartition("/")[2]

    @property
    def source_path(self) -> str:
        return f"{self.origin}/{self.member}" if self.member else self.origin

    @property
    def content_key(self) -> tuple[str, str, str | None]:
        """The fields that identical copies of a file share, whatever their paths and options."""
        return self.original_name, self.checksum, self.member

    @property
    def file_id(self) -> str:
        """A hash of the fields that determine the parsed rows, published as `file_id`.

        The payload is fixed. An option added after format 1 enters it only when it is set, so
        adding one changes no existing ID.
        """
        set_options = self.options.model_dump(mode="json", exclude_defaults=True)
        payload = {
            "original_name": self.original_name,
            "checksum": self.checksum,
            "member": self.member,
            "options": dict.fromkeys(FORMAT_1_OPTION_NAMES) | set_options,
            "removed": self.removed,
        }
        payload_json = json.dumps(payload, ensure_ascii=False, separators=(",", ":"))
        return hashlib.sha256(payload_json.encode()).hexdigest()[:16]

    def get_original_path(self, workspace: Workspace) -> Path:
        """Return the path of the workspace's copy of the input file."""
        return workspace.originals_directory / self.checksum[:16] / self.original_name

    def get_ingest_time(self, workspace: Workspace) -> datetime:
        """Return `ingested_at`, else the mtime of the original, else that of the registry."""
        if self.ingested_at:
            return self.ingested_at
        original_path = self.get_original_path(workspace)
        path = original_path if original_path.exists() else get_registry_path(workspace)
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)


_REGISTRY_ADAPTER = TypeAdapter(list[SourceFile])


def read_registry(workspace: Workspace) -> list[SourceFile]:
    """Return the ingested files, in the order of ingestion."""
    path = get_registry_path(workspace)
    try:
        return _REGISTRY_ADAPTER.validate_json(path.read_bytes()) if path.exists() else []
    except ValidationError:
        raise UserError(
            f"{path} is corrupt. Restore it, or delete it and ingest your files again."
        ) from None


def write_registry(workspace: Workspace, source_files: list[SourceFile]) -> None:
    """Replace the registry atomically. The caller owns the workspace lock.

    An entry without `ingested_at` gets one, because copying a workspace can reset its mtimes.
    """
    entries = [
        source_file.model_copy(update={"ingested_at": source_file.get_ingest_time(workspace)})
        for source_file in source_files
    ]
    content = _REGISTRY_ADAPTER.dump_json(entries, indent=1, exclude_defaults=True)
    write_atomic(get_registry_path(workspace), content)


def get_registry_path(workspace: Workspace) -> Path:
    """Return the path of ledger.json."""
    return workspace.originals_directory / "ledger.json"
