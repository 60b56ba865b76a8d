"""Plain dbt in a clone, from the originals alone, with models in the workspace."""

import json

import pytest

from carryout_workspace.user_models import compute_models_fingerprint
from tests.helpers.commands import ROOT, query_published
from tests.helpers.documents import find_commands
from tests.helpers.forked_commands import run_dbt


@pytest.mark.parametrize("table", ["tightest_years", "tightest_year"])
def test_user_model_is_published(rebuilt_home, table):
    assert set(query_published(rebuilt_home, f"from {table}")["commodity"]) >= {"corn", "soybeans"}


def test_user_description_is_published(rebuilt_home):
    sql = "select comment from duckdb_tables where table_name = 'tightest_years'"
    assert query_published(rebuilt_home, sql).item() == "Each year's lowest ratio."


def test_disabled_example_is_not_published(rebuilt_home):
    assert "example" not in query_published(rebuilt_home, "show tables")["name"]


def test_build_leaves_user_files_unchanged(rebuilt_home, documented_models):
    models = documented_models
    assert {name: (rebuilt_home / "models" / name).read_text() for name in models} == models


def test_build_records_models_fingerprint(rebuilt_home):
    fingerprint = query_published(rebuilt_home, "select models_fingerprint from build_inputs")
    assert fingerprint.item() == compute_models_fingerprint(rebuilt_home / "models")


def test_documented_partial_dbt_commands_do_not_publish(project, rebuilt_home):
    published = (rebuilt_home / "carryout.duckdb").stat().st_mtime_ns
    _, *others = find_commands(ROOT / "docs/commands.md", "dbt")
    for arguments in others:
        log = run_dbt(*arguments, home=rebuilt_home, project=project).stdout
        assert "Nothing to do" not in log
    assert (rebuilt_home / "carryout.duckdb").stat().st_mtime_ns == published
    catalog = json.loads((rebuilt_home / "work/target/catalog.json").read_bytes())
    assert "model.carryout.spread_outlook" in catalog["nodes"]
