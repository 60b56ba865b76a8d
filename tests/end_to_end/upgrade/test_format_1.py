"""A synthetic workspace that commit fc4d86d wrote opens whole. See write_format_1.py."""

import shutil
from pathlib import Path

import pytest

from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import build_data_marts, invoke_command, query_published, run_command

# Each query gives the same rows before and after an upgrade.
QUERIES = [
    "select file_id, source_file, checksum, row_count from source_files",
    "select series, date, value, source_file from prices",
    "select commodity, month_code, contract_year, date, settle from futures_prices",
    "select spread, date, value, interest_rate_pct, pct_full_carry from calendar_spreads",
    "select study, method, series, cluster from clusters",
]


def query_rows(home, sql):
    return query_published(home, f"{sql} order by all").rows()


def read_stored_files(home):
    paths = [home / "studies.yml", *Workspace(home).originals_directory.glob("*/*")]
    return {path.relative_to(home): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def old_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("format_1")
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), home)
    return home


@pytest.fixture(scope="module")
def upgraded_home(old_home, tmp_path_factory):
    home = shutil.copytree(old_home, tmp_path_factory.mktemp("upgraded") / "data")
    run_command("carryout", "build", home=home)
    return home


@pytest.mark.parametrize("sql", QUERIES)
def test_upgraded_workspace_publishes_same_rows(old_home, upgraded_home, sql):
    assert query_rows(upgraded_home, sql) == query_rows(old_home, sql) != []


def test_upgrade_changes_no_original_or_setting(old_home, upgraded_home):
    assert read_stored_files(upgraded_home) == read_stored_files(old_home)


def test_workspace_without_derived_files_retains_options_and_removals(old_home, tmp_path):
    derived = shutil.ignore_patterns("work", "carryout.duckdb")
    marts = build_data_marts(shutil.copytree(old_home, tmp_path / "data", ignore=derived))
    assert set(marts["prices"]["series"]) == {
        "dollar",
        "auto/ASH",
        "auto/ELM",
        "auto/FIR",
        "auto/OAK",
    }
    for name in ["prices", "futures_prices"]:
        old_rows = query_published(old_home, f"from {name}")
        assert sorted(marts[name].select(old_rows.columns).rows()) == sorted(old_rows.rows())


def test_commands_read_old_results_before_first_build(old_home):
    assert "carryout build" in run_command("carryout", "status", home=old_home).stdout
    assert "dollar" in run_command("carryout", "sql", "from prices", home=old_home).stdout


@pytest.mark.parametrize("command", ["check", "export", "risk NZ", "roll Z", "whatif NZ --use 1"])
def test_commands_that_need_new_marts_request_build(old_home, command):
    with pytest.raises(UserError, match="Run `carryout build`"):
        invoke_command(old_home, *command.split())
