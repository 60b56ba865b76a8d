"""`carryout check` on the synthetic demo, whose last settle is of Friday 2025-11-21."""

import json
import shutil

import duckdb
import pytest

from carryout_workspace.errors import UserError
from tests.helpers.commands import invoke_command, run_command


@pytest.fixture(scope="module")
def copied_home(demo_home, tmp_path_factory):
    """The demo without its alerts."""
    home = tmp_path_factory.mktemp("check") / "demo"
    shutil.copytree(demo_home, home, ignore=shutil.ignore_patterns("work", "sample"))
    with duckdb.connect(home / "carryout.duckdb") as connection:
        connection.execute("delete from alerts")
    return home


def run_check(home, *options):
    result = invoke_command(home, "check", "--format", "json", *options, check=False)
    return result.exit_code, json.loads(result.stdout)


def test_check_lists_planted_decline_and_first_notice(demo_home):
    exit_code, findings = run_check(demo_home, "--today", "2025-11-21")
    assert (exit_code, findings["stale"], findings["is_synthetic"]) == (3, [], True)
    assert {(row["alert_code"], row["spread"], row["date"]) for row in findings["alerts"]} == {
        ("first_notice", "ZN", "2025-11-21"),
        ("outside_band", "NZ", "2025-11-21"),
        ("outside_week_range", "NZ", "2025-11-21"),
        ("seasonal_extreme", "NZ", "2025-11-21"),
    }


@pytest.mark.parametrize(
    ("options", "expected_inputs"),
    [
        ("--today 2025-11-23 --max-age 0", []),
        ("--today 2025-11-25", []),
        ("--today 2025-11-26", ["prices"]),
        ("--today 2025-12-22 --max-age 21", []),
        ("--today 2025-12-23 --max-age 21", ["prices", "wasde"]),
    ],
)
def test_check_exit_code_follows_age_of_inputs(copied_home, options, expected_inputs):
    """The last report is of 2025-11-12."""
    exit_code, findings = run_check(copied_home, *options.split())
    assert [row["input"] for row in findings["stale"]] == expected_inputs
    assert exit_code == (4 if expected_inputs else 0)


def test_check_reports_expired_series_and_unpublished_settings(copied_home, tmp_path):
    home = shutil.copytree(copied_home, tmp_path / "demo")
    (home / "studies.yml").write_text("studies: {corn: {kind: spreads, commodity: corn}}")
    with duckdb.connect(home / "carryout.duckdb") as connection:
        connection.execute("""
            update study_features set kind = 'series', label = feature
            where feature in ('corn_brazil', 'corn_china');
            delete from spread_features where feature = 'corn_china' and date >= '2025-11-21'""")
    exit_code, findings = run_check(home, "--today", "2025-11-21")
    assert exit_code == 4
    assert [(row["input"], row["last_date"]) for row in findings["stale"]] == [
        ("corn_china", "2025-11-20"),
        ("build", None),
    ]


def test_check_rejects_unknown_study(demo_home):
    with pytest.raises(UserError, match=r"named 'minerals'\. They are: corn\."):
        run_check(demo_home, "--study", "minerals")


def test_check_prints_text_without_importing_heavy_modules(demo_home):
    environment = {"PYTHONPROFILEIMPORTTIME": "1"}
    process = run_command("carryout", "check", home=demo_home, env=environment, check=False)
    assert process.returncode == 4
    assert "corn stale: The last settle is of 2025-11-21" in process.stdout
    assert "first_notice: Dec25/Jul26 has first notice on 2025-11-28, in 7 days." in process.stdout
    assert "synthetic" in process.stdout
    imported_modules = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert imported_modules & {"duckdb", "dbt", "pandas", "polars", "sklearn"} == {"duckdb"}
