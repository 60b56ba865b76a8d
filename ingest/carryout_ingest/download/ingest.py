"""Ingesting one download, and turning its failure into an error."""

from collections.abc import Iterator

from carryout_ingest.download.http import DownloadError
from carryout_ingest.pipeline import IngestResult, ingest_input_file
from carryout_ingest.storage.inputs import InputFile
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace


def ingest_download(workspace: Workspace, input_file: InputFile) -> Iterator[IngestResult]:
    """Commit `input_file` and yield its results, then raise DownloadError if any part failed."""
    try:
        results = ingest_input_file(workspace, input_file)
    except UserError as error:
        raise DownloadError(f"{input_file.origin}: {error}") from None
    failures = [result for result in results if result.status in ("rejected", "skipped")]
    yield from (result for result in results if result not in failures)
    if failures:
        raise DownloadError(f"{failures[0].label}: {failures[0].reason}")
