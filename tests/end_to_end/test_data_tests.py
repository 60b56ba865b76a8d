"""Every dbt data test passes on the demo workspace, and detects the defects planted for it.

Each file in planted_defects/ maps the name of a data test to one defect or to a list of them. A
defect is SQL that corrupts the working database; separate several statements with semicolons.
Each item of a list is planted alone, so a test with several conditions can have one per condition.
"""

import json
import os
import shutil
from pathlib import Path

import duckdb
import pytest
import yaml

from carryout_workspace.workspace import Workspace
from tests.helpers.forked_commands import run_dbt


def load_planted_defects():
    """Return a (data test name, SQL) pair per defect."""
    return [
        (test_name, defect)
        for path in sorted(Path(__file__).with_name("planted_defects").glob("*.yml"))
        for test_name, defects in yaml.safe_load(path.read_bytes()).items()
        for defect in ([defects] if isinstance(defects, str) else defects)
    ]


PLANTED_DEFECTS = load_planted_defects()
TEST_NAMES = [test_name for test_name, _ in PLANTED_DEFECTS]


@pytest.fixture(scope="module")
def workspace(demo_home, tmp_path_factory):
    """A writable copy of the demo workspace."""
    return Workspace(shutil.copytree(demo_home, tmp_path_factory.mktemp("data_tests") / "demo"))


@pytest.fixture(scope="module")
def data_tests(workspace):
    """The manifest node of each data test, with its compiled SQL, by name."""
    if os.environ.get("CARRYOUT_DEMO_HOME"):  # A prebuilt workspace's manifest may be stale.
        run_dbt("compile", "--select", "resource_type:test", home=workspace.home)
    manifest_path = workspace.work_directory / "target" / "manifest.json"
    nodes = json.loads(manifest_path.read_bytes())["nodes"].values()
    return {node["name"]: node for node in nodes if node["resource_type"] == "test"}


@pytest.fixture(scope="module")
def connection(workspace, data_tests):
    """A connection to the working database. It requires `data_tests`, as dbt locks that file."""
    with duckdb.connect(workspace.working_database) as connection:
        yield connection


@pytest.fixture
def transaction(connection):
    """The connection, inside a transaction that is rolled back after the test."""
    connection.begin()
    yield connection
    connection.rollback()


def count_failures(connection, data_test):
    [(failure_count,)] = connection.sql(data_test["compiled_code"]).count("*").fetchall()
    return failure_count


@pytest.mark.parametrize(("test_name", "defect"), PLANTED_DEFECTS, ids=TEST_NAMES)
def test_data_test_detects_planted_defect(transaction, data_tests, test_name, defect):
    assert count_failures(transaction, data_tests[test_name]) == 0
    transaction.execute(defect)
    assert count_failures(transaction, data_tests[test_name]) > 0


def test_every_data_test_has_planted_defect(data_tests):
    """One planted defect covers all uses of `unique_key`, which differ only in their columns."""
    generic_names = {
        test_name: node.get("test_metadata", {}).get("name")
        for test_name, node in data_tests.items()
    }
    uncovered = {name for name, generic in generic_names.items() if generic != "unique_key"}
    assert uncovered - set(TEST_NAMES) == set()
    assert "unique_key" in {generic_names.get(test_name) for test_name in TEST_NAMES}
