"""An updated workspace equals a clean build, and an update computes only what has changed."""

import shutil

import pytest

from carryout_dbt.publication import is_up_to_date
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published, run_command
from tests.helpers.workspace_changes import WorkspaceChanger


def test_every_mart_equals_clean_build_after_updates(updates, rebuilt_home):
    def read_table(home, table):
        rows = query_published(home, f"from {table} order by all")
        return rows.drop("models_fingerprint", strict=False)

    tables = query_published(updates.home, "show tables")["name"]
    assert len(tables) > 40
    assert [
        table
        for table in tables
        if not read_table(updates.home, table).equals(read_table(rebuilt_home, table))
    ] == []


def test_partitioned_tables_are_exact_after_each_update(updates):
    assert updates.inexact_tables == []


def test_new_day_reuses_unaffected_models_and_replaces_part_of_daily_tables(updates):
    assert updates.compiled_names.isdisjoint(["int_cluster_fits", "clusters", "balance_sheets"])
    assert updates.partial_names >= {"calendar_spreads", "seasonal_bands", "spread_board"}
    assert "int_outlook_fits: 0 to compute" in updates.logs[-1]


def test_build_without_changes_does_not_publish(updates):
    publish_time = (updates.home / "carryout.duckdb").stat().st_mtime_ns
    assert run_command("carryout", "build", home=updates.home).stdout.startswith("Up to date")
    assert (updates.home / "carryout.duckdb").stat().st_mtime_ns == publish_time


def add_user_model(changer):
    (changer.home / "models").mkdir()
    (changer.home / "models/one.sql").write_text("select 1 as one")


@pytest.mark.parametrize(
    "change",
    [
        WorkspaceChanger.add_correction,
        WorkspaceChanger.add_override,
        WorkspaceChanger.remove_contract,
        add_user_model,
        lambda changer: (changer.home / "carryout.duckdb").touch(),
        lambda changer: (changer.home / "carryout.duckdb").unlink(),
    ],
    ids=["file", "setting", "removal", "model", "results written", "results deleted"],
)
def test_workspace_is_not_up_to_date_after_change(updates, tmp_path, change):
    derived = shutil.ignore_patterns("cache", "target")
    home = shutil.copytree(updates.home, tmp_path / "home", ignore=derived)
    assert is_up_to_date(Workspace(home))
    change(WorkspaceChanger(home, seed=1))
    assert not is_up_to_date(Workspace(home))


def test_workspace_with_user_models_is_never_up_to_date(rebuilt_home):
    assert not is_up_to_date(Workspace(rebuilt_home))
