"""The unpublished changes and the rejected prices that `carryout status` reports."""

from datetime import date

import duckdb
import pytest
import yaml

from carryout_dbt.sources import load_ingested_tables, load_settings_tables
from carryout_ingest.pipeline import remove_sources
from carryout_workspace.settings.studies import Settings
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import invoke_command
from tests.helpers.ingestion import METALS_CSV, ingest_paths

SETTINGS_YAML = "studies: {}\n"
MARTS_SQL = """
    create table source_files as select file_id from raw.files;
    create table studies as select study, settings::varchar as settings from raw.studies;
    create table build_inputs as
        select input_fingerprint, settings::varchar as settings, models_fingerprint
        from raw.workspace;
    create table data_issues (severity text, subject text, message text, issue_code text)"""
REJECTIONS_SQL = """
    create table rejected_prices as
    select
        'a: b' || range as series, date '2020-01-01' + range::integer as date,
        46.75::double as value, if(range < 200, 'spike', 'stale') as reason_code,
        'x.csv' as source_file, range as source_row,
        if(range % 2 = 0, 467.5::double, null) as expected_value
    from range(300);
    insert into data_issues
    select 'warning', 's' || range, 'On ' || (date '2020-01-01' + range::integer), 'probable_split'
    from range(20)"""


@pytest.fixture
def workspace(tmp_path):
    """A workspace with no studies, whose published database has the marts that status reads."""
    workspace = Workspace(tmp_path / "home")
    (tmp_path / "metals.csv").write_text(METALS_CSV)
    ingest_paths(workspace, tmp_path / "metals.csv")
    workspace.settings_file.write_text(SETTINGS_YAML)
    with duckdb.connect(workspace.published_database) as connection:
        load_settings_tables(connection, workspace, code_fingerprint="")
        load_ingested_tables(connection, workspace)
        connection.execute(MARTS_SQL)
    return workspace


def run_status(workspace, sql=None):
    """Run `sql` on the published database, then return the output of `carryout status`."""
    if sql:
        with duckdb.connect(workspace.published_database) as connection:
            connection.execute(sql)
    return invoke_command(workspace.home, "status").stdout


def test_status_ignores_settings_that_affect_no_result(workspace):
    workspace.settings_file.write_text(SETTINGS_YAML + "fetch: {timeout_seconds: 7}")
    assert "Not yet published" not in run_status(workspace)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("interest", "{default_pct: 3.25}"),
        ("publication_lag_days", "{Gold: 3}"),
        ("price_overrides", "[{series: Gold, date: 2024-01-16, value: 2}]"),
    ],
)
def test_status_names_changed_setting(workspace, key, value):
    workspace.settings_file.write_text(f"{SETTINGS_YAML}{key}: {value}")
    assert f"Not yet published: the setting `{key}`." in run_status(workspace)


def test_status_detects_changed_origin(workspace, tmp_path):
    remove_sources(workspace, ["metals.csv"])
    (tmp_path / "moved").mkdir()
    ingest_paths(workspace, (tmp_path / "metals.csv").move_into(tmp_path / "moved"))
    assert "Not yet published: files that were ingested again" in run_status(workspace)


def test_status_requests_rebuild_of_database_without_build_inputs(workspace):
    output = run_status(workspace, "drop table build_inputs")
    assert "Not yet published: a build by this version of carryout." in output


def test_status_prints_totals_and_only_latest_rejections(workspace):
    output = run_status(workspace, REJECTIONS_SQL)
    assert "Rejected prices: 300 (200 spike, 100 stale)" in output
    assert "Probable splits: 20. The latest:\n  s19: On 2020-01-20" in output
    assert len(output.splitlines()) < 30


def test_status_prints_valid_price_overrides(workspace):
    lines = run_status(workspace, REJECTIONS_SQL).splitlines()
    text = "\n".join(["price_overrides:", *(line for line in lines if line.startswith("  - "))])
    override = Settings.model_validate(yaml.safe_load(text)).price_overrides[0]
    # 2020 is a leap year, whose 300th day is 26 October.
    assert (override.series, override.date, override.value) == (
        "a: b299",
        date(2020, 10, 26),
        46.75,
    )


def test_status_reports_changed_user_models(workspace):
    workspace.models_directory.mkdir()
    assert "Not yet published" not in run_status(workspace)
    (workspace.models_directory / "mine.sql").write_text("select 1")
    assert "Not yet published: the files in models/." in run_status(workspace)
