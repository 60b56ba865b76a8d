"""The lock that allows one writer at a time in a workspace."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from carryout_workspace.workspace import Workspace


@contextmanager
def acquire_lock(workspace: Workspace) -> Iterator[None]:
    """Create the workspace and acquire its lock, blocking while another process owns it."""
    workspace.home.mkdir(parents=True, exist_ok=True)
    if owner := get_lock_owner(workspace):
        print(f"Waiting for {owner}, which has locked {workspace.home}", file=sys.stderr)
    with _make_file_lock(workspace):
        workspace.create()
        command = " ".join([Path(sys.argv[0]).stem, *sys.argv[1:2]])
        _get_owner_path(workspace).write_text(f"`{command}` (process {os.getpid()})", "utf-8")
        yield


def get_lock_owner(workspace: Workspace) -> str | None:
    """Describe the process that owns the lock, if any. The OS releases a killed owner's lock."""
    owner_path = _get_owner_path(workspace)
    if not os.access(owner_path, os.W_OK):
        return None  # Testing the lock would write to a workspace that is new or read-only.
    try:
        with _make_file_lock(workspace).acquire(blocking=False):
            return None
    except Timeout:
        return owner_path.read_text("utf-8") or "another ingest or build"


def _make_file_lock(workspace: Workspace) -> FileLock:
    return FileLock(workspace.home / "workspace.lock", thread_local=False)


def _get_owner_path(workspace: Workspace) -> Path:
    return workspace.work_directory / "lock_owner.txt"
