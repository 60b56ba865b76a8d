"""Reading the input files of an ingest from paths, directories and zip archives.

Error messages omit the file's name, which the caller prints before them.
"""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from carryout_ingest.limits import check_limit
from carryout_ingest.options import DEFAULT_READ_OPTIONS, ReadOptions
from carryout_ingest.parsing.file_formats import ZIP_ERRORS
from carryout_ingest.readers.base import EmptyInputError
from carryout_workspace.errors import UserError

DATA_SUFFIX_PATTERN = re.compile(r"\.(?:csv|tsv|txt|xls[xmb]?|ods|parquet|xml|zip)")
ZIP_MAGIC = b"PK"
# An xlsx, xlsb or ods workbook is a zip archive that has one of these members.
WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}


@dataclass(frozen=True)
class InputFile:
    """A file's content and read options. `origin` is its absolute path or its URL."""

    name: str
    origin: str
    content: bytes
    options: ReadOptions = DEFAULT_READ_OPTIONS

    @cached_property
    def checksum(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        """The content as a zip archive. Opening it takes time in proportion to its members."""
        return zipfile.ZipFile(io.BytesIO(self.content))


def list_files(path: Path) -> list[Path]:
    """List a directory recursively, without hidden files and workspaces. A file lists itself."""
    if not path.is_dir():
        return [path]
    if _is_workspace(path):
        raise UserError("The directory is a workspace. Put the input files in another directory.")
    try:
        file_paths = list(_walk_directory(path, (path.resolve(),)))
    except OSError as error:
        raise UserError(f"The directory cannot be listed: {error}.") from None
    if not file_paths:
        raise UserError("The directory contains no files.")
    return file_paths


def validate_data_file_name(name: str) -> None:
    """Raise EmptyInputError if `name` is that of a document, an image or another non-data file."""
    path = PurePath(name.lower())
    if not DATA_SUFFIX_PATTERN.fullmatch(path.suffix) or path.stem in ("readme", "license"):
        raise EmptyInputError("The name is not that of a CSV, TSV, workbook, Parquet or XML file.")


def read_input_file(path: Path, options: ReadOptions) -> InputFile:
    """Read a regular file that is within the size limit."""
    try:
        if path.exists() and not path.is_file():
            raise UserError("The path is not a regular file. Save the data to a file first.")
        check_limit("bytes", path.stat().st_size)
        return InputFile(
            format_path(path.name), format_path(path.resolve()), path.read_bytes(), options
        )
    except OSError as error:
        raise UserError(f"The file cannot be opened: {error.strerror}.") from None


def list_members(input_file: InputFile) -> list[str | None]:
    """List the non-hidden members of a zip archive. Return [None] for any other file."""
    if not input_file.content.startswith(ZIP_MAGIC):
        return [None]
    try:
        members = input_file.archive.infolist()
    except ZIP_ERRORS:
        return [None]  # The readers report a corrupt archive.
    check_limit("zip members", len(members))
    check_limit("unpacked bytes", sum(member.file_size for member in members))
    names = {member.filename for member in members if not member.is_dir()}
    if names & WORKBOOK_MEMBERS:
        return [None]
    visible_names = sorted(name for name in names if not any(map(_is_hidden, name.split("/"))))
    if not visible_names:
        raise UserError("The zip archive contains no files.")
    return [*visible_names]


def read_member(input_file: InputFile, member: str | None) -> bytes:
    """Extract `member` from a zip archive. Return the whole file if `member` is None."""
    if member is None:
        return input_file.content
    validate_data_file_name(member)
    if member.lower().endswith(".zip"):
        raise UserError("Nested zip archives are not supported. Extract the outer archive first.")
    try:
        check_limit("bytes", input_file.archive.getinfo(member).file_size)
        return input_file.archive.read(member)
    except ZIP_ERRORS as error:
        raise UserError(
            f"The file cannot be extracted ({error}). Download the archive again."
        ) from None


def format_path(path: Path | str) -> str:
    """Replace the undecodable bytes of a path, because ledger.json must be valid Unicode."""
    return str(path).encode(errors="replace").decode()


def _walk_directory(directory: Path, ancestors: tuple[Path, ...]) -> Iterator[Path]:
    """Yield the files under `directory`, skipping symbolic links that lead back to `ancestors`."""
    for child in sorted(directory.iterdir()):
        if _is_hidden(child.name):
            continue
        if not child.is_dir():
            yield child
        elif not _is_workspace(child):
            target = child.resolve()
            if not any(ancestor.is_relative_to(target) for ancestor in ancestors):
                yield from _walk_directory(child, (*ancestors, target))


def _is_workspace(directory: Path) -> bool:
    return (directory / "workspace.json").exists()


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) and name not in (".", "..")
