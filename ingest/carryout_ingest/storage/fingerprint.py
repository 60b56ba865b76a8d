"""The hash with which `carryout status` compares the registry with that of the last build."""

import hashlib

from carryout_ingest.storage.parse_cache import compute_parse_key
from carryout_ingest.storage.registry import SourceFile
from carryout_workspace.workspace import Workspace


def compute_input_fingerprint(workspace: Workspace, registry: list[SourceFile]) -> str:
    """Hash the parse key, and each file's ID, origin and ingest date in registry order."""
    entries = [
        (source_file.file_id, source_file.origin, source_file.get_ingest_time(workspace).date())
        for source_file in registry
    ]
    return hashlib.sha256(repr((compute_parse_key(workspace), entries)).encode()).hexdigest()[:16]
