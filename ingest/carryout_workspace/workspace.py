"""The directory that contains all of a user's state."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError

HOME_VARIABLE = "CARRYOUT_HOME"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Workspace:
    """The paths in a workspace.

    `work_directory` and `published_database` are derived data: a build recreates them from
    `originals_directory`, `settings_file` and `models_directory`.
    """

    home: Path

    def __post_init__(self) -> None:
        if self.home.is_file():
            raise UserError(f"{self.home} is a file, but a workspace is a directory. Check --home.")
        format_version = self._read_metadata().get("format", FORMAT_VERSION)
        if isinstance(format_version, int) and format_version > FORMAT_VERSION:
            raise UserError(
                f"{self.home} has workspace format {format_version}, from a newer carryout; "
                f"this version reads format {FORMAT_VERSION}. Upgrade carryout."
            )
        if format_version != FORMAT_VERSION:
            raise UserError(
                f"{self.home} has workspace format {format_version!r}, which is older than format "
                f"{FORMAT_VERSION} or invalid. Restore {self.metadata_file}, or ingest the files "
                f"in {self.originals_directory} into a new workspace."
            )

    @classmethod
    def locate(cls, home: Path | None = None) -> Self:
        """Return the workspace at `home`, else at $CARRYOUT_HOME, else at ./data."""
        return cls(Path(home or os.environ.get(HOME_VARIABLE) or "data").expanduser().resolve())

    @property
    def settings_file(self) -> Path:
        return self.home / "studies.yml"

    @property
    def models_directory(self) -> Path:
        return self.home / "models"

    @property
    def published_database(self) -> Path:
        return self.home / "carryout.duckdb"

    @property
    def originals_directory(self) -> Path:
        return self.home / "originals"

    @property
    def work_directory(self) -> Path:
        return self.home / "work"

    @property
    def working_database(self) -> Path:
        return self.work_directory / "carryout.duckdb"

    @property
    def metadata_file(self) -> Path:
        return self.home / "workspace.json"

    @property
    def is_synthetic(self) -> bool:
        return self._read_metadata().get("synthetic", False)

    def create(self, *, synthetic: bool = False) -> None:
        """Create the directories and the metadata file, unless they exist."""
        self.work_directory.mkdir(parents=True, exist_ok=True)
        if not self.metadata_file.exists():
            metadata = {"format": FORMAT_VERSION, "synthetic": synthetic}
            write_atomic(self.metadata_file, json.dumps(metadata).encode())

    def _read_metadata(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.metadata_file.read_bytes()))
        except FileNotFoundError:
            return {}
        except ValueError, TypeError:
            raise UserError(
                f"{self.metadata_file} is corrupt. Delete it, and run the command again."
            ) from None
