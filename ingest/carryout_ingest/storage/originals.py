"""The workspace's copies of the input files, under originals/<checksum prefix>/."""

import hashlib
import io
import re
import shutil
import zipfile
from functools import lru_cache
from pathlib import Path

from carryout_ingest.storage.registry import SourceFile
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

CHECKSUM_DIRECTORY_PATTERN = re.compile("[0-9a-f]{16}")


def store_original(workspace: Workspace, source_file: SourceFile, content: bytes) -> bool:
    """Write `content` unless the original is intact. Return True if it was written."""
    if _describe_corruption(workspace, source_file) is None:
        return False
    path = source_file.get_original_path(workspace)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(path, content)
    return True


def verify_original(workspace: Workspace, source_file: SourceFile) -> None:
    """Raise UserError if the original is missing, or differs from its registered checksum."""
    if corruption := _describe_corruption(workspace, source_file):
        raise UserError(
            f"{source_file.get_original_path(workspace)}: {corruption} Ingest an intact copy of "
            f"{source_file.origin} to repair it, or run `carryout remove {source_file.file_id}`."
        )


def read_original(workspace: Workspace, source_file: SourceFile) -> bytes:
    """Verify the original, and return its content or that of its archive member."""
    verify_original(workspace, source_file)
    path = source_file.get_original_path(workspace)
    if source_file.member is None:
        return path.read_bytes()
    return _load_archive(path, source_file.checksum).read(source_file.member)


def delete_unreferenced_originals(workspace: Workspace, registry: list[SourceFile]) -> list[int]:
    """Delete the originals that `registry` does not reference, and return their sizes in bytes."""
    referenced_directories = {
        source_file.get_original_path(workspace).parent for source_file in registry
    }
    sizes = []
    for directory in set(workspace.originals_directory.glob("*/")) - referenced_directories:
        if CHECKSUM_DIRECTORY_PATTERN.fullmatch(directory.name):
            sizes += [path.stat().st_size for path in directory.iterdir()]
            shutil.rmtree(directory)
    return sizes


def _describe_corruption(workspace: Workspace, source_file: SourceFile) -> str | None:
    """Return a sentence on how the original is missing or corrupt, or None if it is intact."""
    path = source_file.get_original_path(workspace)
    try:
        stat = path.stat()
    except FileNotFoundError:
        return "The file does not exist."
    if _compute_checksum(path, (stat.st_size, stat.st_mtime_ns)) != source_file.checksum:
        return "The file is corrupt: its SHA-256 checksum differs from the one in ledger.json."
    return None


@lru_cache(maxsize=2)
def _load_archive(path: Path, checksum: str) -> zipfile.ZipFile:
    """Open an archive once for all of its members. It is in memory, so no file stays open."""
    return zipfile.ZipFile(io.BytesIO(path.read_bytes()))


@lru_cache(maxsize=16)
def _compute_checksum(path: Path, size_and_mtime: tuple[int, int]) -> str:
    """Hash a file. The result is cached, because each member of an archive verifies the archive."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
