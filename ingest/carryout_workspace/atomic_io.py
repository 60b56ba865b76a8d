"""Atomic file replacement: after a crash or power loss, the path has the old or the new content."""

import os
from pathlib import Path


def replace_atomic(source: Path, target: Path) -> None:
    """Sync `source` and rename it to `target`, which must be on the same file system."""
    _sync_path(source, os.O_RDWR)
    source.replace(target)
    if os.name == "posix":  # Windows cannot open a directory.
        _sync_path(target.parent, os.O_RDONLY)


def write_atomic(target: Path, content: bytes, *, sync: bool = True) -> None:
    """Write `content` to a temporary file, then rename that file to `target`.

    Without `sync`, a power loss can truncate `target`, so its reader must verify a checksum.
    """
    temporary_path = target.with_name(f".{target.name}.tmp")
    try:
        temporary_path.write_bytes(content)
        (replace_atomic if sync else Path.replace)(temporary_path, target)
    finally:
        temporary_path.unlink(missing_ok=True)


def _sync_path(path: Path, open_flags: int) -> None:
    descriptor = os.open(path, open_flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
