"""The record of the inputs from which each dbt node last passed, in work/build_state.json.

A record maps the digests of a node's inputs to that of its output, for one version of the code.
The comment of a relation names the digest of its present content, and anything that replaces the
relation deletes the comment. So a record applies only while the two agree, and a kill or a deleted
state file causes only recomputation.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress

from pydantic import BaseModel

from carryout_dbt.partitions import Checksums, Watermarks, compute_digest
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.workspace import Workspace


class NodeRecord(BaseModel):
    """The digests of a node's inputs by unique ID, or None if unknown, and that of its output."""

    inputs: dict[str, str] | None
    digest: str | None = None


class StateFile(BaseModel):
    """The records of one version of the code, and the checksums of each digest that they name."""

    code_fingerprint: str
    records: dict[str, NodeRecord] = {}
    checksums: dict[str, dict[str, int]] = {}


class BuildState:
    """The node records of a workspace. The caller owns the workspace lock."""

    def __init__(self, workspace: Workspace, code_fingerprint: str) -> None:
        self._path = workspace.work_directory / "build_state.json"
        self._file = StateFile(code_fingerprint=code_fingerprint)
        with suppress(OSError, ValueError):
            stored = StateFile.model_validate_json(self._path.read_bytes())
            if stored.code_fingerprint == code_fingerprint:
                self._file = stored
        self.records = self._file.records

    def store_checksums(self, checksums: Checksums) -> str:
        """Retain the checksums of a whole relation, and return their digest."""
        digest = compute_digest(checksums)
        self._file.checksums[digest] = dict(checksums)
        return digest

    def get_checksums(self, digest: str) -> Counter[str]:
        """Return a copy of the stored checksums of `digest`."""
        return Counter(self._file.checksums[digest])

    def find_watermarks(
        self,
        old_digests: Mapping[str, str],
        new_digests: Mapping[str, str],
        columns: Collection[str],
    ) -> Watermarks | None:
        """Return the rows in which the relations' two versions differ, or None if any row can."""
        checksums = self._file.checksums
        try:
            versions = [
                (checksums[old_digests[name]], checksums[digest])
                for name, digest in new_digests.items()
                if digest != old_digests[name]
            ]
        except KeyError:
            return None
        return Watermarks.from_versions(versions, columns)

    def write_file(self) -> None:
        """Write the records, without the checksums that none of them names."""
        used_digests = {
            digest
            for record in list(self.records.values())
            for digest in [record.digest, *(record.inputs or {}).values()]
        }
        for digest in self._file.checksums.keys() - used_digests:
            del self._file.checksums[digest]
        with suppress(OSError):
            write_atomic(self._path, self._file.model_dump_json().encode())
