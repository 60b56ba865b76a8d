import subprocess
import sys
from unittest.mock import Mock

import duckdb
import pytest

from carryout_dbt.working_database import set_aside_corrupt_database
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.create()
    with duckdb.connect(workspace.working_database) as connection:
        connection.execute("create table existing as select 1")
    return workspace


def list_tables(workspace):
    set_aside_corrupt_database(workspace.working_database)
    with duckdb.connect(workspace.working_database) as connection:
        return connection.sql("show tables").fetchall()


@pytest.mark.parametrize("length", [0, 100, 5000])
def test_truncated_working_database_is_renamed(workspace, length):
    database = workspace.working_database
    content = database.read_bytes()[:length]
    database.write_bytes(content)
    assert list_tables(workspace) == []
    assert database.with_name("carryout.duckdb.corrupt").read_bytes() == content


def test_working_database_with_wrong_checksum_is_renamed_with_its_log(workspace):
    database = workspace.working_database
    database.write_bytes(b"\xff" * 8 + database.read_bytes()[8:])
    database.with_name("carryout.duckdb.wal").write_bytes(b"log")
    assert list_tables(workspace) == []
    assert database.with_name("carryout.duckdb.corrupt.wal").read_bytes() == b"log"


@pytest.mark.parametrize(
    "error",
    [
        duckdb.OutOfMemoryException("Out of Memory Error: failed to pin block"),
        duckdb.IOException("IO Error: Cannot open file: Permission denied"),
        duckdb.TransactionException("Failure while replaying WAL file: could not allocate block"),
    ],
)
def test_working_database_is_unchanged_after_unrelated_error(workspace, monkeypatch, error):
    with monkeypatch.context() as patch, pytest.raises(UserError, match=str(error)):
        patch.setattr(duckdb, "connect", Mock(side_effect=error))
        set_aside_corrupt_database(workspace.working_database)
    assert list_tables(workspace) == [("existing",)]


def test_working_database_in_use_is_not_deleted(workspace):
    client = (
        "import duckdb, sys; connection = duckdb.connect(sys.argv[1]); print(); sys.stdin.read()"
    )
    command = [sys.executable, "-u", "-c", client, workspace.working_database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        with pytest.raises(UserError, match="open in another program"):
            list_tables(workspace)
    assert list_tables(workspace) == [("existing",)]
