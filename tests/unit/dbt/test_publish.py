from pathlib import Path

import duckdb
import pytest

from carryout_dbt.publish import publish_marts
from carryout_workspace.database import connect_published
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published

MARTS = [{"name": "numbers", "description": "", "column_descriptions": {}}]
COUNT_QUERY = "select count(*) from numbers"


def publish_rows(workspace, row_count):
    with duckdb.connect() as connection:
        connection.execute("attach ':memory:' as carryout; use carryout")
        connection.execute(f"create table numbers as select hash(range) from range({row_count})")
        publish_marts(connection, workspace, MARTS)


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.create()
    publish_rows(workspace, 1)
    return workspace


def test_publish_affects_only_new_connections(workspace):
    with connect_published(workspace) as reader:
        publish_rows(workspace, 2)
        assert reader.sql(COUNT_QUERY).fetchall() == [(1,)]
        assert query_published(workspace.home, COUNT_QUERY).item() == 2


@pytest.mark.parametrize("free_bytes", [0, 20_000, 1_000_000])
def test_publish_on_full_disk_keeps_old_results_and_no_temporary_file(workspace, free_bytes):
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(UserError, match="keeps the old results"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (free_bytes, hard))
        try:
            publish_rows(workspace, 500_000)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
    assert query_published(workspace.home, COUNT_QUERY).item() == 1
    assert list(workspace.work_directory.iterdir()) == []


def test_publish_keeps_old_results_when_rename_is_denied(workspace, monkeypatch):
    def deny_access(source, target):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", deny_access)
    with pytest.raises(UserError, match="Close any program that has it open"):
        publish_rows(workspace, 2)
    assert query_published(workspace.home, COUNT_QUERY).item() == 1
