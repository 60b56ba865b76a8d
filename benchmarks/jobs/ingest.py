"""The whole WASDE history, from USDA's files into a new workspace or DuckDB file."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pandas as pd

from benchmarks.harness import THREAD_COUNT, Case, Peer
from carryout_ingest.pipeline import ingest_files
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import REFERENCE_DATA

WASDE_DIRECTORY = REFERENCE_DATA / "wasde"


def iter_cases() -> Iterator[Case]:
    if WASDE_DIRECTORY.is_dir():
        peer = Peer("pandas read_csv into DuckDB", _ingest_with_pandas, target_ratio=2)
        yield Case("WASDE history", _ingest_with_carryout, [peer])


def _ingest_with_carryout() -> int:
    """Ingest the files, including their checksums and fsync, and return the row count."""
    with tempfile.TemporaryDirectory() as directory:
        results = ingest_files(Workspace(Path(directory)), [WASDE_DIRECTORY])
    return sum(result.summary.row_count for result in results if result.summary)


def _ingest_with_pandas() -> int:
    """Load the files into DuckDB, and return the count of non-null values."""
    frames = (pd.read_csv(path, low_memory=False) for path in sorted(WASDE_DIRECTORY.iterdir()))
    wasde = pd.concat(frames, ignore_index=True)
    with (
        tempfile.TemporaryDirectory() as directory,
        duckdb.connect(
            Path(directory, "wasde.duckdb"), config={"threads": THREAD_COUNT}
        ) as connection,
    ):
        connection.register("frame", wasde)
        connection.execute("create table wasde as from frame")
    return wasde["Value"].count()
