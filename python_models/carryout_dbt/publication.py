"""The description of the published database, in work/publication.json."""

from contextlib import suppress

from pydantic import BaseModel

from carryout_dbt.fingerprints import compute_code_fingerprint, compute_workspace_fingerprint
from carryout_dbt.project import PROJECT_DIRECTORY
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.workspace import Workspace

FILE_NAME = "publication.json"


class Publication(BaseModel):
    """What a published file was built from.

    Attributes
    ----------
    workspace_fingerprint
        None if a build with the same inputs could give other results, as a user's model can.
    mart_digests
        The content digest of each deterministic mart.
    file_signature
        The size and modification time of the file, which detect that it was replaced or written.
    """

    code_fingerprint: str
    workspace_fingerprint: str | None
    mart_digests: dict[str, str]
    file_signature: tuple[int, int] = (0, 0)


def read_publication(workspace: Workspace, code_fingerprint: str) -> Publication | None:
    """Return the description of the published file, if the code of `code_fingerprint` wrote it."""
    with suppress(OSError, ValueError):
        content = (workspace.work_directory / FILE_NAME).read_bytes()
        publication = Publication.model_validate_json(content)
        if (
            publication.code_fingerprint == code_fingerprint
            and publication.file_signature == _get_file_signature(workspace)
            and not workspace.published_database.with_suffix(".duckdb.wal").exists()
        ):
            return publication
    return None


def write_publication(workspace: Workspace, publication: Publication) -> None:
    """Describe the file that has just been published."""
    publication.file_signature = _get_file_signature(workspace)
    write_atomic(workspace.work_directory / FILE_NAME, publication.model_dump_json().encode())


def is_up_to_date(workspace: Workspace) -> bool:
    """Return True if a build would publish the tables that are published already."""
    publication = read_publication(workspace, compute_code_fingerprint(PROJECT_DIRECTORY))
    return bool(
        publication
        and publication.workspace_fingerprint == compute_workspace_fingerprint(workspace)
    )


def _get_file_signature(workspace: Workspace) -> tuple[int, int]:
    status = workspace.published_database.stat()
    return status.st_size, status.st_mtime_ns
