"""originals/tombstones.json: the files that left the registry, which a directory scan skips.

They are not in ledger.json, where a reader of format 1 would take them for ingested files. The
registry takes precedence over a tombstone, so the two files need no joint commit.
"""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from carryout_ingest.storage.registry import SourceFile
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace


class Tombstone(BaseModel, frozen=True):
    """A file that was removed, or superseded by a file at another path.

    Attributes
    ----------
    source_file : SourceFile
        The file's last registry entry.
    scope : {"version", "path"}
        Whether a scan skips only this content, or also any later content at the same path.
    directory : str or None
        The directory whose removal removed the file. A scan of that directory restores it.
    """

    source_file: SourceFile
    scope: Literal["version", "path"] = "version"
    directory: str | None = None


_TOMBSTONES_ADAPTER = TypeAdapter(list[Tombstone])


def read_tombstones(workspace: Workspace) -> list[Tombstone]:
    """Return the tombstones, oldest first."""
    path = _get_tombstones_path(workspace)
    try:
        return _TOMBSTONES_ADAPTER.validate_json(path.read_bytes()) if path.exists() else []
    except ValidationError:
        raise UserError(
            f"{path} is corrupt. Restore it, or delete it: ingesting a directory then adds the "
            "removed files again."
        ) from None


def write_tombstones(workspace: Workspace, tombstones: list[Tombstone]) -> None:
    """Replace the tombstones atomically. The caller owns the workspace lock."""
    content = _TOMBSTONES_ADAPTER.dump_json(tombstones, indent=1, exclude_defaults=True)
    write_atomic(_get_tombstones_path(workspace), content)


def _get_tombstones_path(workspace: Workspace) -> Path:
    return workspace.originals_directory / "tombstones.json"
