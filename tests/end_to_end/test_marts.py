"""Every mart has a contract, a key test and descriptions, and retains its released columns."""

import json
from pathlib import Path

import pytest
import yaml

from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published

RELEASED_COLUMNS = yaml.safe_load(Path(__file__).with_name("released_columns.yml").read_bytes())


@pytest.fixture(scope="module")
def nodes(demo_home):
    """The nodes in the manifest of the demo's build."""
    manifest_path = Workspace(demo_home).work_directory / "target" / "manifest.json"
    return list(json.loads(manifest_path.read_bytes())["nodes"].values())


@pytest.fixture(scope="module")
def marts(nodes):
    """The nodes of the models in models/marts, by unique ID."""
    return {
        node["unique_id"]: node
        for node in nodes
        if node["resource_type"] == "model" and "marts" in node["fqn"]
    }


@pytest.mark.parametrize("mart", RELEASED_COLUMNS)
def test_mart_starts_with_released_columns(demo_home, mart):
    expected = list(RELEASED_COLUMNS[mart].items())
    columns = query_published(
        demo_home, f"select column_name, lower(column_type) from (describe {mart})"
    )
    assert columns.head(len(expected)).rows() == expected


def test_demo_has_rows_in_every_released_mart(demo_home):
    empty_marts = [
        mart
        for mart in RELEASED_COLUMNS
        if query_published(demo_home, f"from {mart} limit 1").is_empty()
    ]
    assert empty_marts == []


def test_published_tables_are_the_marts(demo_home, marts):
    table_names = query_published(demo_home, "show tables")["name"]
    assert set(table_names) == {mart["name"] for mart in marts.values()}


def test_every_mart_has_key_test(nodes, marts):
    tested_ids = {
        node["attached_node"]
        for node in nodes
        if node.get("test_metadata", {}).get("name") == "unique_key"
    }
    assert marts.keys() - tested_ids == set()


def test_every_mart_enforces_contract(marts):
    assert [mart["name"] for mart in marts.values() if not mart["contract"]["enforced"]] == []


def test_every_published_table_and_column_has_comment(demo_home):
    sql = """
        with comments as (
            select table_name, null as column_name, comment from duckdb_tables
            union all
            select table_name, column_name, comment from duckdb_columns
        )
        from comments where coalesce(comment, '') = ''"""
    assert query_published(demo_home, sql).rows() == []
